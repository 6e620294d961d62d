//! First Aid as a page.

use super::setup::named;
use super::test::{hidden_note, test_needs};
use super::words::reason;
use crate::deathwatch::Event;
use crate::render::page::Page;
use crate::table::{TestSetup, Treatment};
use crate::text::{counted, listed};

pub fn aid(
    setup: &TestSetup,
    Treatment { aid, patient }: &Treatment,
    roll: i32,
    hides_numbers: bool,
) -> Page {
    let (medic, passes) = (named(&setup.who, "The medic"), setup.test().passes(roll));
    let patient =
        patient.as_ref().map(|patient| named(patient, "the patient")).filter(|patient| *patient != medic);
    let lead = match patient {
        Some(patient) => format!("{medic} treats {patient}"),
        None => format!("{medic} takes First Aid"),
    };
    let healed = aid.events(passes).into_iter().find_map(|event| match event {
        Event::Mended { critical, wounds } => {
            let parts = [
                (critical > 0).then(|| format!("{critical} critical damage")),
                (wounds > 0).then(|| counted(wounds, "Wound")),
            ];
            Some(listed(parts.into_iter().flatten(), "and")).filter(|parts| !parts.is_empty())
        }
        _ => None,
    });
    let result = match (passes, aid.is_staunching()) {
        (true, _) if hides_numbers => "success".to_owned(),
        (false, _) if hides_numbers => "failure".to_owned(),
        (true, true) => "the Blood Loss stops".to_owned(),
        (false, true) => "the Blood Loss goes on".to_owned(),
        (_, false) => format!("{} healed", healed.as_deref().unwrap_or("nothing")),
    };
    let mut page = Page::new(format!("{lead}: {result}"));
    if hides_numbers {
        hidden_note(&mut page);
        return page;
    }
    page.gap();
    page.line(test_needs(setup));
    page.line(format!("Rolls {roll}: {}", if passes { "success" } else { "failure" }));
    if passes && !aid.is_staunching() {
        let (damage, light) = (aid.damage, aid.light);
        let doubled =
            aid.narthecium.as_ref().map(|why| format!(", doubled by {}", reason(why))).unwrap_or_default();
        page.line(if aid.is_light() {
            format!(
                "{damage} damage is light (up to {light}): Intelligence Bonus {}{doubled}",
                aid.intelligence_bonus
            )
        } else {
            format!("{damage} damage is heavy (over {light}): 1{doubled}")
        });
    }
    page
}

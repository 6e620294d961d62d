//! First Aid as a page.

use super::test::test_needs;
use super::words::reason;
use crate::deathwatch::{Aid, Event};
use crate::render::names::named;
use crate::render::page::Page;
use crate::render::parts::{after, positive, unless_empty};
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
    let lead = patient.map_or_else(|| "takes First Aid".to_owned(), |patient| format!("treats {patient}"));
    let healed = aid.events(passes).into_iter().find_map(|event| match event {
        Event::Mended { critical, wounds } => {
            let critical = positive(critical).map(|critical| format!("{critical} critical damage"));
            let wounds = positive(wounds).map(|wounds| counted(wounds, "Wound"));
            unless_empty(listed(critical.into_iter().chain(wounds), "and"))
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
    let mut page = Page::new(format!("{medic} {lead}: {result}"));
    if hides_numbers {
        return page;
    }
    page.gap();
    page.line(test_needs(setup));
    page.line(format!("Rolls {roll}: {}", if passes { "success" } else { "failure" }));
    if passes && !aid.is_staunching() {
        let Aid { damage, light, intelligence_bonus, .. } = aid;
        let doubled = after(", doubled by ", aid.narthecium.as_ref().map(reason));
        page.line(if aid.is_light() {
            format!(
                "{damage} damage is light (up to {light}): Intelligence Bonus {intelligence_bonus}{doubled}"
            )
        } else {
            format!("{damage} damage is heavy (over {light}): 1{doubled}")
        });
    }
    page
}

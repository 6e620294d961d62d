//! Plain and opposed tests as pages.

use super::reference::left_out;
use super::words::{changed, degrees, held, own_terms, terms};
use crate::deathwatch::{Decider, OpposedResult, OpposedRoll, Test, Working, sum};
use crate::render::names::named;
use crate::render::number::added;
use crate::render::page::Page;
use crate::render::parts::{after, positive};
use crate::table::{OpposedSetup, TestSetup};
use crate::text::capitalised;

/// `Genericus's Dodge`; `None` for a bare number.
fn tested(setup: &TestSetup) -> Option<String> {
    let skill = setup.aptitude.as_ref().map(|aptitude| aptitude.name.clone());
    match (&setup.who.name, skill) {
        (Some(who), Some(skill)) => Some(format!("{who}'s {skill}")),
        (who, skill) => skill.or_else(|| who.clone()),
    }
}

pub fn test_name(setup: &TestSetup) -> String {
    format!("{} at {}", tested(setup).unwrap_or_else(|| "A test".to_owned()), setup.test().needed())
}

pub fn test_needs(setup: &TestSetup) -> String {
    format!("Needs {}{}", setup.test().needed(), after(": ", working(setup, false)))
}

/// If `is_at_hidden`, without what depends on the opponent.
fn working(setup: &TestSetup, is_at_hidden: bool) -> Option<String> {
    let Working { test, mut changes, mut modifiers } = setup.working();
    let base = test.value - sum(&changes);
    if is_at_hidden {
        (changes, modifiers) = (own_terms(&changes), own_terms(&modifiers));
    }
    let skill = setup.aptitude.as_ref().map(|aptitude| {
        format!("{}{} ", aptitude.name, if aptitude.is_untrained { ", untrained," } else { "" })
    });
    let test = Test { value: base + sum(&changes), modifier: setup.modifier + sum(&modifiers) };
    (test.modifier != 0 || skill.is_some() || !modifiers.is_empty()).then(|| {
        let (skill, value) = (skill.unwrap_or_default(), changed(test.value, &changes));
        format!("{skill}{value}{}{}{}", terms(&modifiers), added(setup.modifier), held(test))
    })
}

pub fn test(setup: &TestSetup, roll: i32, hides_numbers: bool) -> Page {
    let test = setup.test();
    let outcome = if test.passes(roll) { "success" } else { "failure" };
    let lead = tested(setup).map_or_else(|| capitalised(outcome), |tested| format!("{tested}, {outcome}"));
    if hides_numbers {
        return Page::new(lead);
    }
    let mut page = Page::new(format!(
        "{lead}: {roll} against {}, {}",
        test.needed(),
        degrees(test.degrees(roll), outcome)
    ));
    let Working { changes, modifiers, .. } = setup.working();
    let is_changed = test.modifier != 0 || !changes.is_empty() || !modifiers.is_empty();
    if is_changed || setup.aptitude.as_ref().is_some_and(|aptitude| aptitude.is_untrained) {
        page.line(test_needs(setup));
    }
    page.footer.extend(setup.fighter.iter().filter_map(|fighter| left_out(&setup.who, &fighter.sheet)));
    page
}

fn sides(setup: &OpposedSetup) -> [(String, &TestSetup); 2] {
    [("The roller", &setup.roller), ("The opponent", &setup.opponent)]
        .map(|(unnamed, side)| (named(&side.who, unnamed), side))
}

pub fn opposed_name(setup: &OpposedSetup) -> String {
    let opponent = tested(&setup.opponent).map_or(String::new(), |tested| tested + " at ");
    format!("{} against {opponent}{}", test_name(&setup.roller), setup.opponent.test().needed())
}

pub fn opposed_needs(setup: &OpposedSetup) -> Vec<String> {
    let needs = |(name, side): (String, &TestSetup)| {
        let more = positive(side.contender().unnatural_degrees()).map(|more| degrees(more, "success"));
        format!("{name}. {}{}", test_needs(side), after("; Unnatural adds ", more))
    };
    let [roller, opponent] = sides(setup).map(needs);
    vec![roller, opponent, "Degrees: those by which the roller wins".to_owned()]
}

pub fn opposed(setup: &OpposedSetup, rolled: &OpposedRoll, hides_numbers: bool) -> Page {
    let [(roller, _), (opponent, _)] = sides(setup);
    let why = rolled.decider.filter(|_| !hides_numbers).map(|decider| match decider {
        Decider::Pass => "the only one to pass",
        Decider::Degrees => "on degrees of success",
        Decider::Bonus => "on the higher bonus",
        Decider::Roll => "on the lower roll",
    });
    let mut page = Page::new(match rolled.result {
        OpposedResult::Win => format!("{roller} wins{}", after(", ", why)),
        OpposedResult::Lose => format!("{opponent} wins{}", after(", ", why)),
        OpposedResult::Stalemate => "Stalemate".to_owned(),
    });
    page.gap();
    for ((name, side), roll) in sides(setup).into_iter().zip(rolled.rolls) {
        if hides_numbers && side.who.hidden {
            continue;
        }
        if hides_numbers && side.depends_on_opponent() {
            page.heading(format!("{name} rolls {roll}"));
            page.step(working(side, true).unwrap_or_default());
            continue;
        }
        let contender = side.contender();
        let result =
            contender.degrees(roll).map_or("a failure".to_owned(), |count| degrees(count, "success"));
        page.heading(format!("{name} rolls {roll}: {result}"));
        page.step(test_needs(side));
        if contender.test.passes(roll) && contender.unnatural_degrees() > 0 {
            page.step(format!("Unnatural adds {} of them", contender.unnatural_degrees()));
        }
        if rolled.decider == Some(Decider::Bonus) && !hides_numbers {
            page.step(format!("Bonus {}", contender.bonus));
        }
    }
    page
}

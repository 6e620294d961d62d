//! A Deathwatch attack or test as a page.

mod aid;
mod attack;
mod attempt;
mod dice;
mod fear;
mod fight;
mod grapple;
mod hidden;
mod hit;
pub(super) mod json;
pub(super) mod matrix;
mod odds;
mod power;
mod reference;
mod remarks;
mod setup;
mod squad;
mod test;
mod verdict;
mod words;

pub use odds::{TACTICS, advice_notes, needed_to_down, odds_notes, odds_verdict, subject_name};
pub use power::power_in_full;
pub use reference::{implied, sheet, weapon};
pub use squad::ability_in_full;

use super::page::{Detail, Page};
use crate::table::DeathwatchRoll;

pub fn roll(roll: &DeathwatchRoll, detail: Detail, hides_numbers: bool) -> Page {
    let mut page = match roll {
        DeathwatchRoll::Attack(setup, outcome) => {
            return attack::attack(setup, outcome, detail, hides_numbers);
        }
        DeathwatchRoll::Ability(setup) => return squad::ability(setup),
        DeathwatchRoll::Test(setup, roll) if let Some(treatment) = &setup.treatment => {
            aid::aid(setup, treatment, *roll, hides_numbers)
        }
        DeathwatchRoll::Fear(setup, fear, rolled) => fear::fear(setup, *fear, *rolled, hides_numbers),
        DeathwatchRoll::Opposed(setup, rolled, damage) if let Some(struggle) = &setup.struggle => {
            grapple::struggle(setup, struggle, (rolled, damage.as_deref()), detail, hides_numbers)
        }
        DeathwatchRoll::Test(setup, roll) => test::test(setup, *roll, hides_numbers),
        DeathwatchRoll::Opposed(setup, rolled, _) => test::opposed(setup, rolled, hides_numbers),
        DeathwatchRoll::Power(setup, cast) => power::power(setup, cast, hides_numbers),
    };
    page.footer.extend(hides_numbers.then(|| "A hidden sheet: Steps shows the GM its numbers".to_owned()));
    page
}

//! Add a die, and Change spend.

use super::CheckSetup;
use crate::app::amend::{Amended, Amendment, Draft, Prompt};
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Choice};
use crate::wfrp3::{Colour, Roll, Spend};

/// As many as a menu holds.
const MOST_SPENDS: usize = 25;

/// The other spends of the same dice, best first.
pub struct Spends {
    pub setup: Box<CheckSetup>,
    pub others: Vec<Spend>,
}

pub fn of_check(setup: &CheckSetup, roll: &Roll) -> Vec<Amendment> {
    let has_other_spends = !setup.check.other_spends(roll, 1).is_empty();
    [Amendment::AddDie].into_iter().chain(has_other_spends.then_some(Amendment::ChangeSpend)).collect()
}

pub fn amend(
    setup: Box<CheckSetup>,
    roll: &Roll,
    amendment: Amendment,
    input: Option<&str>,
    draft: Draft,
) -> Result<Amended, Refusal> {
    Ok(match (amendment, input) {
        (Amendment::AddDie, None) => Amended::Ask(Prompt::Colour),
        (Amendment::AddDie, Some(colour)) => {
            let (colour, mut call) = (Colour::read(colour)?, draft.call);
            if let Some(play) = setup.check.play {
                // With a green die added to red ones, the card must not turn over.
                call = call.with("side", play.side.name());
            }
            let extra = format!("{} 1 {colour}", text::plain(call.get("extra").unwrap_or_default()));
            let draft = Draft { call: call.with("extra", extra), spend: None, ..draft };
            Amended::Redo(draft, format!("A {colour} die is added"))
        }
        (Amendment::ChangeSpend, None) => {
            let others = setup.check.other_spends(roll, MOST_SPENDS);
            if others.is_empty() {
                refuse!("These dice can be spent in no other way.");
            }
            Amended::Ask(Prompt::Spends(Spends { setup, others }))
        }
        (Amendment::ChangeSpend, Some(key)) => {
            let draft = Draft { spend: Some(key.to_owned()), ..draft };
            Amended::Redo(draft, "The same dice, spent another way".to_owned())
        }
        _ => return Err(amendment.unfit()),
    })
}

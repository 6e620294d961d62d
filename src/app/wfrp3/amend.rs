//! Add a die, and Change spend.

use super::CheckSetup;
use crate::app::amend::{Amended, Amendment, Attempt, Prompt};
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Choice};
use crate::wfrp3::{Colour, Line, Roll, Spend};

/// As many as a menu holds.
const MOST_SPENDS: usize = 25;

/// The other spends of the same dice, best first, each with the lines that it buys.
pub struct Spends {
    pub setup: Box<CheckSetup>,
    pub others: Vec<(Spend, Vec<Line>)>,
}

pub fn of_check(roll: &Roll) -> Vec<Amendment> {
    [Amendment::AddDie].into_iter().chain(roll.has_other_spends.then_some(Amendment::ChangeSpend)).collect()
}

pub fn amend(
    setup: Box<CheckSetup>,
    roll: &Roll,
    amendment: Amendment,
    input: Option<&str>,
    attempt: Attempt,
) -> Result<Amended, Refusal> {
    Ok(match (amendment, input) {
        (Amendment::AddDie, None) => Amended::Ask(Prompt::Colour),
        (Amendment::AddDie, Some(colour)) => {
            let (colour, mut call) = (Colour::read(colour)?, attempt.call);
            if let Some(action) = setup.check.action {
                // With a green die added to red ones, the card must not turn over.
                call = call.with("side", action.side.name());
            }
            let extra = format!("{} 1 {colour}", text::plain(call.get("extra").unwrap_or_default()));
            let attempt = Attempt { call: call.with("extra", extra), spend: None, ..attempt };
            Amended::Redo(attempt, format!("A {colour} die is added"))
        }
        (Amendment::ChangeSpend, None) => {
            let others = setup.check.other_spends(roll, MOST_SPENDS);
            if others.is_empty() {
                refuse!("These dice can be spent in no other way.");
            }
            Amended::Ask(Prompt::Spends(Spends { setup, others }))
        }
        (Amendment::ChangeSpend, Some(key)) => {
            let attempt = Attempt { spend: Some(key.to_owned()), ..attempt };
            Amended::Redo(attempt, "The same dice, spent another way".to_owned())
        }
        _ => return Err(amendment.unfit()),
    })
}

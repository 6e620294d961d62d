//! Fate and Dodge.

use super::AttackSetup;
use crate::app::amend::{Amended, Amendment, Attempt, Prompt};
use crate::deathwatch::{Delivery, Outcome, Test};
use crate::refusal::{Refusal, refuse};

pub fn of_attack(setup: &AttackSetup, outcome: &Outcome, attempt: &Attempt) -> Vec<Amendment> {
    let attack = &setup.attack;
    let has_hit = outcome.volley.is_some();
    let fate = matches!(attack.delivery, Delivery::Shot(_)) && !has_hit && !attempt.is_fated;
    let dodge = has_hit && attack.dodge.is_none() && attack.can_be_dodged();
    fate.then_some(Amendment::Fate).into_iter().chain(dodge.then_some(Amendment::Dodge)).collect()
}

pub fn of_test(test: Test, roll: i32, attempt: &Attempt) -> Vec<Amendment> {
    Vec::from_iter((!test.passes(roll) && !attempt.is_fated).then_some(Amendment::Fate))
}

pub fn amend(amendment: Amendment, input: Option<&str>, attempt: Attempt) -> Result<Amended, Refusal> {
    Ok(match (amendment, input) {
        (Amendment::Fate, _) if attempt.is_fated => {
            refuse!("Fate has rerolled this once, and the second result stands.")
        }
        (Amendment::Fate, _) => {
            let reroll = Attempt { dice: Vec::new(), is_entered: false, is_fated: true, ..attempt };
            Amended::Redo(reroll, "Fate rerolls it".to_owned())
        }
        (Amendment::Dodge, None) => Amended::Ask(Prompt::Dodge),
        (Amendment::Dodge, Some(needed)) => {
            let call = attempt.call.with("dodge", needed);
            Amended::Redo(Attempt { call, ..attempt }, "The target tries to Dodge".to_owned())
        }
        _ => return Err(amendment.unfit()),
    })
}

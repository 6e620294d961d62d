//! What a Deathwatch effect can say, and what all those on someone come to.

mod bearer;
mod change;
mod consequence;
mod fact;
mod status;
#[cfg(test)]
mod tests;
mod topic;
mod trigger;
mod victim;
mod working;

pub use bearer::Bearer;
pub use change::{Bar, Change, Number};
pub use consequence::{Amount, Consequence, Consequences};
pub use fact::{Fact, Facts};
pub use status::Status;
pub use topic::{Topic, Topics};
pub use trigger::{Time, Trigger};
pub use victim::Cause;
pub use working::Working;

use super::{Characteristic, Deathwatch};
use crate::effect::{Clause, Requirement, Terms};
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor};

pub type Effect = crate::effect::Effect<Deathwatch>;

impl Terms for Deathwatch {
    type Change = Change;
    type Fact = Fact;
    type Trigger = Trigger;

    fn read_change(text: &mut Cursor<'_>) -> Result<Change, Refusal> {
        Change::read(text)
    }

    fn fact_names() -> impl Iterator<Item = (&'static str, Fact)> {
        Fact::ALL.iter().flat_map(|&fact| fact.spellings().iter().map(move |&name| (name, fact)))
    }

    fn trigger(text: &mut Cursor<'_>) -> Result<Option<Trigger>, Refusal> {
        Trigger::read(text)
    }

    fn protects(change: &Change) -> bool {
        matches!(
            change,
            Change::Add(Number::Armour, _)
                | Change::Bonus(Characteristic::T, _)
                | Change::DoubleCover
                | Change::No(Bar::BodyArmour)
        )
    }

    fn objection(Clause { change, is_incoming, when }: &Clause<Self>) -> Option<&'static str> {
        let is_of_attacks = Self::protects(change)
            || matches!(change, Change::No(Bar::Hits) | Change::Dice(_) | Change::MagnitudeDie)
            || matches!(change, Change::Add(number, _) if number.is_of_hits());
        let is_of_bearer = |(each, _): &(Requirement<Fact>, bool)| matches!(each, Requirement::Fact(fact) if fact.is_of_bearer());
        let names_other = when.iter().any(|(each, _)| matches!(each, Requirement::Against(_)));
        match change {
            _ if *is_incoming && !is_of_attacks => {
                Some("This is the bearer's own, so it cannot be incoming. Leave incoming out.")
            }
            Change::Rule(_) if !when.is_empty() => Some("A rule always holds. Leave when and against out."),
            Change::Add(Number::Attacks | Number::Initiative | Number::Fear, _)
            | Change::No(Bar::Actions)
                if !when.iter().all(is_of_bearer) =>
            {
                Some("This is settled before any roll, so only solo, squad, alone or horde may follow when.")
            }
            Change::Quality(..) | Change::Add(Number::RateOfFire, _) if names_other => {
                Some("A weapon is the same for all its targets. Leave against out.")
            }
            _ => None,
        }
    }

    fn explained(change: &Change) -> Option<&'static str> {
        if let Change::Rule(talent) = change { Some(talent.help()) } else { None }
    }
}

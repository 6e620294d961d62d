//! Who may press the buttons under a roll.

use super::amend::StoredInputs;
use crate::refusal::{Refusal, refuse};
use crate::table::request::{Request, Secret};
use crate::table::state::Table;

/// What a button asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    /// What is the roller's to do.
    Roller,
    /// The defender's to decide, and the roller's too unless the roll waits for it.
    Defence,
    Steps,
    /// What the opposing creature does.
    Gm,
}

impl Table {
    pub fn check_claim(
        &self,
        claim: Claim,
        past: &StoredInputs,
        roller: u64,
        is_secret: bool,
    ) -> Result<(), Refusal> {
        let user = self.viewer.user();
        if user != roller && is_secret && is_for_roller_alone(past) {
            refuse!("These buttons answer only to whoever rolled.");
        }
        if claim == Claim::Gm && self.viewer.check_gm().is_err() && !self.runs_fight_of(past) {
            refuse!("Only the GM can spend a creature's points.");
        }
        let is_defender = claim != Claim::Roller && past.snapshot.defenders.contains(&user);
        if is_defender || self.viewer.check_gm().is_ok() || self.runs_fight_of(past) {
            return Ok(());
        }
        if claim == Claim::Defence && past.is_waiting() {
            refuse!("That is for the player who is attacked to decide, or the GM.");
        }
        if user != roller {
            let defender = if claim == Claim::Roller { "" } else { ", to the player who is attacked" };
            refuse!("These buttons answer only to whoever rolled{defender}, and to the GM.");
        }
        Ok(())
    }

    fn runs_fight_of(&self, past: &StoredInputs) -> bool {
        let both = self.fight.as_ref().zip(past.in_fight.as_ref());
        both.is_some_and(|(tracker, part)| tracker.header.id == part.fight && tracker.is_run_by(self.viewer))
    }
}

fn is_for_roller_alone(past: &StoredInputs) -> bool {
    matches!(past.decisions.call.request(), Ok(Request::Roll(roll)) if roll.options.secret == Some(Secret::Me))
}

//! The roll that follows from another at its roller's wish: a Force Strike, after a force weapon has wounded.

use super::{Resolution, StoredInputs};
use crate::dice::Fair;
use crate::refusal::{Refusal, refuse};
use crate::table::deathwatch;
use crate::table::question::Asked;
use crate::table::request::Request;
use crate::table::state::Table;

impl Table {
    /// It is a new roll, with the table as it stands now.
    pub fn follow_up(
        &self,
        past: &StoredInputs,
        answer: Option<&str>,
        fair: Fair,
    ) -> Result<Asked<Resolution>, Refusal> {
        let Some(call) = past.follow_up.clone() else { refuse!("Nothing follows from that roll.") };
        self.check_is_recent(past)?;
        let call = match deathwatch::force_strike(call, answer) {
            Asked::First(question) => return Ok(Asked::First(question)),
            Asked::Done(call) => call,
        };
        let Request::Roll(request) = call.request()? else { refuse!("That is not a roll.") };
        self.roll(&call, &request, fair).map(Asked::Done)
    }

    fn check_is_recent(&self, past: &StoredInputs) -> Result<(), Refusal> {
        let Some(part) = &past.in_fight else { return Ok(()) };
        // One Next is often pressed a moment too soon.
        if self
            .running_fight()
            .is_none_or(|now| now.header.id != part.fight || now.clock().turns > part.turns + 1)
        {
            refuse!(
                "The fight has moved on since that blow. If the table allows it, use dw power power:force-strike."
            );
        }
        Ok(())
    }
}

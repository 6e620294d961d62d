//! The Focus Power test that may follow a force weapon's wound.

use crate::deathwatch::Level;
use crate::refusal::{Refusal, refuse};
use crate::table::call::Call;
use crate::table::question::{Asked, MenuItem, Question};
use crate::text::{Choice, capitalised};

/// `call` at the `level` that its psyker has chosen, or else the question.
pub fn force_strike(call: Call, is_in_time: bool, level: Option<&str>) -> Result<Asked<Call>, Refusal> {
    if !is_in_time {
        refuse!(
            "The fight has moved on since that blow. If the table allows it, use dw power power:force-strike."
        );
    }
    let item = |level: &Level| MenuItem::new(capitalised(level.name()), level).described(level.help());
    Ok(match level {
        Some(level) => Asked::Done(call.with("level", level)),
        None => Asked::First(Question::menu("How hard?", Level::ALL.iter().map(item))),
    })
}

//! The Focus Power test that may follow a force weapon's wound.

use crate::deathwatch::Level;
use crate::table::call::Call;
use crate::table::question::{Asked, MenuItem, Question};
use crate::text::{Choice, capitalised};

/// `call` at the `level` that its psyker has chosen, or else the question.
pub fn force_strike(call: Call, level: Option<&str>) -> Asked<Call> {
    let item = |level: &Level| MenuItem {
        label: capitalised(level.name()),
        description: level.help().to_owned(),
        value: level.name().to_owned(),
    };
    match level {
        Some(level) => Asked::Done(call.with("level", level)),
        None => {
            Asked::First(Question::Menu { text: "How hard?", items: Level::ALL.iter().map(item).collect() })
        }
    }
}

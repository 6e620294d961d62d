//! How a character stands between fights. It is stored: a new field needs a default, and none may change its meaning.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::games::Played;
use crate::rulebook::{Profile, System};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Carried {
    system: System,
    /// Null when it is as good as rested, so that it is whole under any later sheet too.
    #[serde(rename = "condition")]
    state: Value,
    /// It was written between fights. What a fight wrote has yet to recover from that fight.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_settled: bool,
}

pub fn stored(state: &impl Serialize) -> Value {
    serde_json::to_value(state).expect("a condition is plain data")
}

impl Carried {
    pub fn rested(system: System) -> Self {
        Self { system, state: Value::Null, is_settled: false }
    }

    pub fn out_of_fight<G: Played>(sheet: &G::Sheet, state: &G::State) -> Self {
        let rested = Self::rested(G::Sheet::SYSTEM);
        if G::returning(sheet, state) == G::rested(sheet) {
            rested
        } else {
            Self { state: stored(state), ..rested }
        }
    }

    pub fn between_fights<G: Played>(sheet: &G::Sheet, state: &G::State) -> Self {
        let rested = Self::rested(G::Sheet::SYSTEM);
        if *state == G::rested(sheet) {
            rested
        } else {
            Self { state: stored(state), is_settled: true, ..rested }
        }
    }

    /// How it stands now, and would start a fight. With a sheet of the other game, it starts afresh.
    pub fn state<G: Played>(&self, sheet: &G::Sheet) -> G::State {
        let is_spent = !self.state.is_null() && self.system == G::Sheet::SYSTEM;
        match is_spent.then(|| G::State::deserialize(&self.state).ok()).flatten() {
            None => G::rested(sheet),
            Some(state) if self.is_settled => G::between_fights(sheet, &state, G::in_play(&state).clone()),
            Some(state) => G::returning(sheet, &state),
        }
    }
}

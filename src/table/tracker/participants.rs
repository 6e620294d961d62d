//! Who was in a roll.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Tracker;
use crate::fight::Id;

/// The combatants that a roll found, so that its buttons find the same ones whoever's turn it is by then.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Participants {
    pub actor: Option<Id>,
    /// By the words that named them.
    pub named: BTreeMap<String, Id>,
    /// How each stood when the roll began to wait.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub found: Vec<(Id, Value)>,
}

impl Tracker {
    /// For Again. A roll that was a creature's because it was its turn is now that of the fellow whose turn it is.
    pub fn participants_again(&self, past: &Participants) -> Participants {
        let was = past.actor.and_then(|id| self.seat(id)).filter(|was| was.player.is_none());
        let fellow =
            self.acting().filter(|now| now.player.is_none() && was.is_some_and(|was| was.team == now.team));
        Participants { actor: fellow.map(|now| now.id).or(past.actor), ..past.clone() }
    }
}

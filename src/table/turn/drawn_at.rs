//! What a control carries, so that it needs nothing but its id and the fight.

use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;
use serde::{Deserialize, Serialize};

use crate::fight::Id;
use crate::table::tracker::Tracker;

/// The moment of a fight at which controls were drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DrawnAt {
    pub fight: i64,
    pub turn: i32,
    pub who: Id,
    /// How much had been done in the turn. An action counts one more, so it cannot be tapped twice.
    pub actions: i32,
}

/// What is chosen in a turn's menus.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picks {
    pub targets: Vec<Id>,
    pub settings: Vec<Code>,
}

/// Stands for a setting, an action or a name, whose words would not fit an id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Code(pub u32);

impl Code {
    pub const BITS: u32 = 24;

    pub fn of(words: &impl Hash) -> Self {
        Self((FxBuildHasher.hash_one(words) >> (u64::BITS - Self::BITS)) as u32)
    }
}

impl DrawnAt {
    /// `None` before the first turn.
    pub fn of(tracker: &Tracker) -> Option<Self> {
        let clock = tracker.clock();
        Some(Self {
            fight: tracker.header.id,
            turn: clock.turns,
            who: clock.turn()?.who,
            actions: clock.actions,
        })
    }

    pub fn is_same_turn(self, other: Self) -> bool {
        self == Self { actions: self.actions, ..other }
    }
}

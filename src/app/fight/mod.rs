//! A channel's fight: the pure [`Fight`](crate::fight::Fight) of either game, with who runs it and the sheets that it keeps.

mod commands;
mod delays;
mod games;
mod joining;
mod kept;
mod rolls;
mod seats;
mod suggest;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use commands::Sight;
pub(crate) use games::each_game;
pub use games::{AnyFight, Events, Played};
pub use kept::{Carried, CharacterChange, KeptSheet, Movement};
pub use rolls::{Aftermath, Applied, Aside, Cast, InFight};
pub use seats::Defending;

use super::{Secrecy, Table, Viewer};
use crate::fight::{Clock, Entry, Event, Id, Veil};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::grouped;

/// In place of a user who has asked to be forgotten.
pub const FORGOTTEN: u64 = 0;

#[derive(Clone)]
pub struct Tracker {
    pub heading: Particulars,
    /// By the number of the step that brought each.
    pub sheets: BTreeMap<i32, Arc<KeptSheet>>,
    pub fight: AnyFight,
}

/// What is known of a fight without opening it.
#[derive(Clone)]
pub struct Particulars {
    pub id: i64,
    /// New at every change, so that a step taken from a stale copy is never stored.
    pub revision: i64,
    /// How many are stored, and can be undone.
    pub steps: i32,
    /// Whoever started it.
    pub gm: u64,
    pub name: Option<String>,
}

impl Tracker {
    pub fn clock(&self) -> &Clock {
        each_game!(&self.fight, fight => fight.state().clock())
    }

    pub fn entries(&self) -> Vec<&Entry> {
        each_game!(&self.fight, fight => fight.state().entries().collect())
    }

    /// `None` if it has left.
    pub fn entry(&self, id: Id) -> Option<&Entry> {
        each_game!(&self.fight, fight => Some(&fight.state().get(id)?.entry))
    }

    /// Whose turn it is.
    pub fn acting(&self) -> Option<&Entry> {
        self.entry(self.clock().turn()?.who)
    }

    pub fn is_standing(&self, id: Id) -> bool {
        each_game!(&self.fight, fight => fight.is_standing(id))
    }

    pub(super) fn find(&self, typed: &str) -> Result<Option<&Entry>, Refusal> {
        Ok(each_game!(&self.fight, fight => fight.find(typed)?.map(|id| fight.entry(id))))
    }

    pub fn secrecy(&self, entry: &Entry) -> Secrecy {
        match entry.veil {
            Veil::Open => Secrecy::Open,
            Veil::Hidden => Secrecy::KeptBy(self.heading.gm),
            Veil::ServerSecret => Secrecy::Gm,
        }
    }

    pub fn is_run_by(&self, viewer: Viewer) -> bool {
        // Outside a server there would be nobody else.
        let plays = || self.entries().iter().any(|entry| entry.player == Some(viewer.user()));
        viewer.acts_for(self.heading.gm) || self.heading.gm == FORGOTTEN && plays()
    }

    fn is_played_by(&self, entry: &Entry, viewer: Viewer) -> bool {
        self.is_run_by(viewer) || entry.player == Some(viewer.user())
    }

    /// The hidden combatants that the step which it has just taken brought in or changed.
    pub fn touched_secrets(&self) -> Vec<Id> {
        let mut touched: Vec<_> = each_game!(&self.fight, fight => fight.log().iter().filter_map(|event| match event {
            Event::Joined(combatant, _) => Some(combatant.entry.id),
            Event::Befell(id, _) => Some(*id),
            _ => None,
        }).collect());
        touched.dedup();
        touched.retain(|&id| self.entry(id).is_some_and(Entry::is_hidden));
        touched
    }

    /// A copy on which to take a step.
    fn step(&self) -> Result<Self, Refusal> {
        if self.heading.steps >= limits::FIGHT_STEPS {
            let limit = grouped(limits::FIGHT_STEPS);
            refuse!("The limit is {limit} steps a fight. Use fight end, and start another.");
        }
        Ok(self.fork())
    }

    pub fn fork(&self) -> Self {
        let fight = each_game!(&self.fight, fight => Played::wrap(fight.fork()));
        Self { heading: self.heading.clone(), sheets: self.sheets.clone(), fight }
    }
}

impl Table {
    /// The channel's fight, unless it is over.
    pub fn running_fight(&self) -> Option<&Tracker> {
        self.fight.as_deref().filter(|tracker| !tracker.clock().is_over)
    }
}

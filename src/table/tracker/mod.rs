//! A channel's fight: the pure [`Fight`](crate::fight::Fight) of either game, with who runs it and the sheets that it keeps.

mod carried;
mod games;
mod participants;
mod snapshot;

pub use carried::{Carried, stored};
pub use games::{AnyChanged, AnyFight, Changed, Events, Played};
pub(crate) use games::{each_game, in_game};
pub use participants::Participants;
pub use snapshot::{CharacterChange, Movement, Owner, SheetSnapshot};

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::fight::{Clock, CounterChange, Counters, Event, HiddenBy, Id, Seat, Team};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::table::viewer::{Hiding, Viewer};
use crate::text::grouped;

/// In place of a user who has asked to be forgotten.
pub const FORGOTTEN: u64 = 0;

#[derive(Clone)]
pub struct Tracker {
    pub header: FightHeader,
    /// By the number of the step that brought each.
    pub sheets: BTreeMap<i32, Arc<SheetSnapshot>>,
    pub fight: AnyFight,
}

/// What is known of a fight without opening it.
#[derive(Clone)]
pub struct FightHeader {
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
        each_game!(&self.fight, fight => fight.position().clock())
    }

    pub fn seats(&self) -> Vec<&Seat> {
        each_game!(&self.fight, fight => fight.position().seats().collect())
    }

    /// `None` if it has left.
    pub fn seat(&self, id: Id) -> Option<&Seat> {
        each_game!(&self.fight, fight => Some(&fight.position().get(id)?.seat))
    }

    /// Whose turn it is.
    pub fn acting(&self) -> Option<&Seat> {
        self.seat(self.clock().turn()?.who)
    }

    /// Those who may take the turn in progress.
    pub fn open_to(&self) -> Vec<&Seat> {
        each_game!(&self.fight, fight => fight.open_to().map(|id| fight.seat(id)).collect())
    }

    pub fn is_standing(&self, id: Id) -> bool {
        each_game!(&self.fight, fight => fight.is_standing(id))
    }

    /// Whether a whole side has fallen.
    pub fn is_won(&self) -> bool {
        let seats = self.seats();
        let has_fallen = |&team: &Team| {
            let mut members = seats.iter().filter(|seat| seat.team == team).peekable();
            members.peek().is_some() && members.all(|seat| !self.is_standing(seat.id))
        };
        [Team::Heroes, Team::Foes].iter().any(has_fallen)
    }

    pub fn find(&self, typed: &str) -> Result<Option<&Seat>, Refusal> {
        Ok(each_game!(&self.fight, fight => fight.find(typed)?.map(|id| fight.seat(id))))
    }

    pub fn hiding(&self, seat: &Seat) -> Hiding {
        match seat.hidden_by {
            HiddenBy::Nobody => Hiding::Open,
            HiddenBy::FightGm => Hiding::KeptBy(self.header.gm),
            HiddenBy::ServerGms => Hiding::Gm,
        }
    }

    /// The character that `seat` is of, if it is one.
    pub fn owner(&self, seat: &Seat) -> Option<&Owner> {
        self.sheets[&seat.sheet].character.as_ref()
    }

    /// Its players' characters, each with its seat, even once it is over.
    pub fn party(&self) -> Vec<(&Seat, &Owner)> {
        self.seats().into_iter().filter_map(|seat| Some((seat, self.owner(seat)?))).collect()
    }

    pub fn counters(&self) -> &Counters {
        each_game!(&self.fight, fight => fight.counters())
    }

    pub fn change_counter(&mut self, change: CounterChange) {
        each_game!(&mut self.fight, fight => fight.happen(Event::Counted(change)));
    }

    pub fn stop_waiting_for(&mut self, roll: i64) {
        each_game!(&mut self.fight, fight => fight.happen(Event::Settled(roll)));
    }

    pub fn is_run_by(&self, viewer: Viewer) -> bool {
        // Outside a server there would be nobody else.
        let plays = || self.seats().iter().any(|seat| seat.player == Some(viewer.user()));
        viewer.acts_for(self.header.gm) || self.header.gm == FORGOTTEN && plays()
    }

    pub fn is_played_by(&self, seat: &Seat, viewer: Viewer) -> bool {
        self.is_run_by(viewer) || seat.player == Some(viewer.user())
    }

    /// The combatants that the step which it has just taken brought in or changed.
    pub fn touched(&self) -> Vec<Id> {
        let mut touched: Vec<_> = each_game!(&self.fight, fight => fight.log().iter().filter_map(|event| match event {
            Event::Joined(combatant, _) => Some(combatant.seat.id),
            Event::Befell(id, _) => Some(*id),
            _ => None,
        }).collect());
        touched.dedup();
        touched
    }

    pub fn touched_hidden(&self) -> Vec<Id> {
        let mut touched = self.touched();
        touched.retain(|&id| self.seat(id).is_some_and(Seat::is_hidden));
        touched
    }

    /// A copy on which to take a step.
    pub fn step(&self) -> Result<Self, Refusal> {
        if self.header.steps >= limits::FIGHT_STEPS {
            let limit = grouped(limits::FIGHT_STEPS);
            refuse!("The limit is {limit} steps a fight. Use fight end, and start another.");
        }
        Ok(self.fork())
    }

    /// As it stands once the step that it has just taken is stored.
    pub fn as_stored(&self) -> Self {
        let mut stored = self.fork();
        stored.header.steps += 1;
        stored
    }

    pub fn fork(&self) -> Self {
        self.with_counters(self.counters().clone())
    }

    /// A [`fork`](Self::fork) in a channel that has `counters`.
    pub fn with_counters(&self, counters: Counters) -> Self {
        let fight = each_game!(&self.fight, fight => Played::wrap(fight.with_counters(counters)));
        Self { header: self.header.clone(), sheets: self.sheets.clone(), fight }
    }
}

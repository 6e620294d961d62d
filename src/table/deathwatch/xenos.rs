//! Settling whether a creature in a fight is xenos, when its sheet does not tell.

use std::sync::Arc;

use crate::deathwatch::{self, Deathwatch};
use crate::fight::{Fight, Seat};
use crate::refusal::{Refusal, refuse};
use crate::table::state::Table;
use crate::table::tracker::{Played, SheetSnapshot, Tracker};

impl Table {
    /// The fight once the creatures that have the sheet `number` are xenos.
    pub fn make_xenos(&self, tracker: &Tracker, number: i32) -> Result<Tracker, Refusal> {
        self.check_runs(tracker)?;
        let is_asked_about = |seat: &&Seat| {
            seat.sheet == number && self.viewer.sees(tracker.hiding(seat)) && tracker.may_be_xenos(seat)
        };
        let ids: Vec<_> = tracker.seats().into_iter().filter(is_asked_about).map(|seat| seat.id).collect();
        let Some(mut fight) =
            Deathwatch::fight_in(&tracker.fight).filter(|_| !ids.is_empty()).map(Fight::fork)
        else {
            refuse!("That has been answered already, or the creature has left the fight.");
        };
        if !tracker.clock().waiting.is_empty() {
            refuse!("An attack waits for its defender. Press this again once it is answered.");
        }
        let (old, mut after) = (&tracker.sheets[&number], tracker.step()?);
        let (text, entries) = (deathwatch::Sheet::as_xenos(&old.text), old.entries.clone());
        let snapshot = SheetSnapshot { text, entries, character: None, readings: <_>::default(), ..**old };
        let number = tracker.header.steps + 1;
        for id in ids {
            fight.refit(id, snapshot.read(snapshot.profiles)?, number);
        }
        after.fight = Deathwatch::wrap(fight);
        after.sheets.insert(number, Arc::new(snapshot));
        Ok(after)
    }
}

impl Tracker {
    /// Whether it is a creature whose sheet does not tell.
    pub fn may_be_xenos(&self, seat: &Seat) -> bool {
        let fight = Deathwatch::fight_in(&self.fight);
        seat.player.is_none() && fight.is_some_and(|fight| fight.fighter(seat.id).sheet.may_be_xenos())
    }
}

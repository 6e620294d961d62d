//! Who can be brought into a fight by taps, and what is asked about them.

use std::sync::Arc;

use crate::deathwatch::{self, Deathwatch};
use crate::fight::{Fight, Game, Seat};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Entry, Kind, Source, System};
use crate::table::state::Table;
use crate::table::tracker::{Played, SheetSnapshot, Tracker, in_game};
use crate::table::viewer::Hiding;
use crate::text::checked_name;

impl Table {
    /// The fight in progress, if it is the one that a button was made for.
    pub fn fight_called(&self, id: i64) -> Result<&Tracker, Refusal> {
        let tracker = self.fight_in_progress()?;
        if tracker.header.id != id {
            refuse!("That fight is over. Use the newest board, which fight show brings.");
        }
        Ok(tracker)
    }

    /// Of `game`, or of both.
    pub fn ready_made(&self, game: Option<System>) -> impl Iterator<Item = &Entry> {
        let sheets = self.catalogue.entries(Kind::Sheet);
        sheets.filter(move |entry| entry.about.is_some() && game.is_none_or(|game| entry.is_of(game)))
    }

    /// The creatures that the viewer may add, the server's own first.
    pub fn foes(&self, game: Option<System>) -> impl Iterator<Item = &Entry> {
        self.library(self.profiles()).entries(Kind::Sheet).filter(move |entry| {
            entry.about.is_none()
                && !matches!(entry.source, Source::Character(_))
                && game.is_none_or(|game| entry.is_of(game))
                && self.viewer.sees(Hiding::hidden_if(entry.hidden))
        })
    }

    /// The name that a sheet starts with, or that stands over a stat block.
    pub fn name_in_sheet(&self, typed: &str) -> Option<String> {
        let library = self.library(self.profiles());
        let identity = in_game!(library.system_of(Kind::Sheet, typed), G => {
            library.find::<<G as Game>::Sheet>(typed).ok()?.identity
        });
        // That changes to a hidden sheet can be read would tell of it.
        checked_name(&identity.name.filter(|_| self.viewer.sees(Hiding::hidden_if(identity.hidden)))?).ok()
    }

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
    /// The first creature that the step which it has just taken brought in.
    pub fn newcomer(&self) -> Option<&Seat> {
        let number = self.header.steps + 1;
        self.seats().into_iter().find(|seat| seat.sheet == number && seat.player.is_none())
    }

    /// Whether it is a creature whose sheet does not tell.
    pub fn may_be_xenos(&self, seat: &Seat) -> bool {
        let fight = Deathwatch::fight_in(&self.fight);
        seat.player.is_none() && fight.is_some_and(|fight| fight.fighter(seat.id).sheet.may_be_xenos())
    }
}

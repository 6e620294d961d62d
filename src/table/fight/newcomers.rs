//! Who can be brought into a fight by taps.

use crate::fight::{Game, Seat};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Entry, Kind, Source, System};
use crate::table::state::Table;
use crate::table::tracker::{Tracker, in_game};
use crate::table::viewer::Hiding;
use crate::text::checked_name;

impl Table {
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
}

impl Tracker {
    /// Refuses a button that was made for another fight.
    pub fn check_is(&self, id: i64) -> Result<&Self, Refusal> {
        if self.header.id != id {
            refuse!("That fight is over. Use the newest board, which fight show brings.");
        }
        Ok(self)
    }

    /// The first creature that the step which it has just taken brought in.
    pub fn newcomer(&self) -> Option<&Seat> {
        let number = self.header.steps + 1;
        self.seats().into_iter().find(|seat| seat.sheet == number && seat.player.is_none())
    }
}

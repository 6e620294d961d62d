//! A player's character: a sheet, saved options, or both.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::fight::Seat;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Entry, Kind, Source, System};
use crate::table::option::Saved;
use crate::table::tracker::{Carried, Played, Tracker};
use crate::text::{self, quoted};
use crate::{deathwatch, wfrp3};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Character {
    pub player: u64,
    pub name: String,
    /// The options of `character save`, as a [`Call`] holds them.
    pub defaults: BTreeMap<String, String>,
    /// That of its sheet.
    pub game: Option<System>,
    /// `None` until its first fight or `character set`. Till then, rolls cost it nothing.
    pub carried: Option<Carried>,
    /// The fight that it is in, in any channel, which alone may change how it stands.
    pub fight: Option<i64>,
}

/// A character's sheet, and how it stands between fights unless it is rested.
pub enum CharacterSheet {
    Deathwatch(Arc<deathwatch::Sheet>, Option<deathwatch::CombatState>),
    Wfrp3(Box<wfrp3::Sheet>, Option<wfrp3::CombatState>),
}

impl Character {
    pub fn among<'a>(all: impl Iterator<Item = &'a Self> + Clone, typed: &str) -> Result<&'a Self, Refusal> {
        let Some(found) = all.clone().find(|character| text::key(&character.name) == text::key(typed)) else {
            let hint = text::did_you_mean(typed, all.map(|character| character.name.as_str()));
            refuse!("You have no character called {} here.{hint} See character list.", quoted(typed));
        };
        Ok(found)
    }

    pub fn is(&self, player: u64, name: &str) -> bool {
        self.player == player && text::is_same_name(&self.name, name)
    }

    /// How it stands with `sheet`, outside a fight.
    pub fn state<G: Played>(&self, sheet: &G::Sheet) -> G::State {
        self.carried.as_ref().map_or_else(|| G::rested(sheet), |carried| carried.state::<G>(sheet))
    }

    /// Its sheet, under its name.
    pub fn entry(&self) -> Option<Entry> {
        let (name, sheet) = (self.name.clone(), self.defaults.get("sheet")?.clone());
        Some(Entry::new(Kind::Sheet, self.game, name, sheet, Source::Character(self.player)))
    }

    pub fn has_no_sheet(&self) -> Refusal {
        let name = &self.name;
        Refusal::new(format!(
            "{name} has no sheet. Give it one, as in character save name:{name} sheet:space-marine bs 52."
        ))
    }

    pub fn seat_in<'t>(&self, tracker: &'t Tracker) -> Option<&'t Seat> {
        let is_own = |seat: &&Seat| tracker.owner(seat).is_some_and(|it| self.is(it.player, &it.name));
        tracker.seats().into_iter().find(is_own)
    }

    pub fn saved(&self) -> Result<Saved, Refusal> {
        Saved::read(&self.defaults).map_err(|_| {
            Refusal::new(format!("An option saved on {} can no longer be read. Save it again.", self.name))
        })
    }
}

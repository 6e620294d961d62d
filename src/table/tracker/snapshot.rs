//! A fight in the form that is stored: sheets as text, and conditions as JSON.
//! A new field needs a default, and none may change its meaning.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use anyhow::Context;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::carried::Carried;
use super::games::{AnyFight, Played, each_game, in_game};
use super::{FightHeader, Tracker};
use crate::deathwatch::Profiles;
use crate::fight::{Fight, Id, Position, Seat};
use crate::refusal::Refusal;
use crate::rulebook::{Catalogue, Entry, Kind, Library, Profile, ServerRules, System};
use crate::text::{Choice, Cursor, Reading, is_same_name};

/// A sheet as it was when it joined, whatever is then done to homebrew or the catalogue.
#[derive(Serialize, Deserialize)]
pub struct SheetSnapshot {
    pub system: System,
    pub text: String,
    /// All that the text names.
    pub entries: Catalogue,
    pub profiles: Profiles,
    pub character: Option<Owner>,
    #[serde(skip)]
    pub readings: Readings,
}

/// A sheet as it reads under each of the [`Profiles`]. Reading it costs more than a roll does.
pub type Readings = [OnceLock<Box<dyn Any + Send + Sync>>; Profiles::ALL.len()];

/// The character that a sheet is of.
#[derive(Serialize, Deserialize)]
pub struct Owner {
    pub player: u64,
    pub name: String,
    /// What it carried into the fight.
    pub brought: Option<Carried>,
}

/// What a step does to a character, beyond its fight.
pub struct CharacterChange<'a> {
    pub player: u64,
    pub name: &'a str,
    pub movement: Movement,
    /// What a character that joins was found with, which is what an undo puts back.
    pub brought: Option<&'a Carried>,
    pub carried: Option<Carried>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Movement {
    Joins,
    /// Its leaving, or the fight's end, is undone.
    Returns,
    Stays,
    Leaves,
    /// Its joining is undone.
    NeverCame,
}

impl SheetSnapshot {
    pub fn player(&self) -> Option<u64> {
        self.character.as_ref().map(|owner| owner.player)
    }

    /// Whether its text is just the name of a sheet that was saved or is built in.
    pub fn is_only_a_name(&self) -> bool {
        self.entries.entries(Kind::Sheet).flat_map(Entry::names).any(|name| is_same_name(name, &self.text))
    }

    pub fn read<T: Profile>(&self, profiles: Profiles) -> Result<T, Refusal> {
        let reading = &self.readings[profiles as usize];
        if let Some(sheet) = reading.get().and_then(|sheet| sheet.downcast_ref::<T>()) {
            return Ok(sheet.clone());
        }
        let server_rules = ServerRules::default();
        let library = server_rules.library(profiles).with_catalogue(&self.entries).reading(Reading::Stored);
        let sheet = library.find::<T>(&self.text)?.profile;
        let sheet = if self.character.is_some() { sheet.for_player() } else { sheet };
        reading.get_or_init(|| Box::new(sheet.clone()));
        Ok(sheet)
    }

    /// With `changes`, whose names are found on `library`.
    pub fn changed<T: Profile>(&self, changes: &str, library: Library<'_>) -> Result<T, Refusal> {
        T::read(Some(self.read(library.profiles)?), Cursor::new(changes), library)
    }
}

impl Tracker {
    /// `sheets` are those that `position` names.
    pub fn open(
        header: FightHeader,
        position: &Position<Value>,
        sheets: BTreeMap<i32, Arc<SheetSnapshot>>,
    ) -> anyhow::Result<Self> {
        fn open<G: Played>(
            position: &Position<Value>,
            sheets: &BTreeMap<i32, Arc<SheetSnapshot>>,
        ) -> anyhow::Result<AnyFight> {
            let position = position.converted(|state| G::State::deserialize(state))?;
            let sheet = |number| {
                let snapshot = sheets.get(&number).context("a fight has lost a sheet")?;
                anyhow::Ok(snapshot.read(snapshot.profiles)?)
            };
            Fight::<G>::resumed(position, sheet).map(G::wrap)
        }
        let game = sheets.values().next().map_or(System::Deathwatch, |sheet| sheet.system);
        Ok(Self { header, fight: in_game!(game, G => open::<G>(position, &sheets))?, sheets })
    }

    pub fn stored_position(&self) -> serde_json::Result<String> {
        each_game!(&self.fight, fight => serde_json::to_string(fight.position()))
    }

    /// What takes it back to `before`, as the JSON of a [`fight::Undo`](crate::fight::Undo).
    pub fn way_back(&self, before: &Self) -> serde_json::Result<String> {
        fn between<G: Played>(after: &Fight<G>, before: &AnyFight) -> serde_json::Result<String> {
            // A fight changes its game only while it is empty.
            let emptied;
            let before = if let Some(before) = G::fight_in(before) {
                before.position()
            } else {
                emptied = each_game!(before, fight => fight.position().emptied());
                &emptied
            };
            serde_json::to_string(&after.position().way_back(before))
        }
        each_game!(&self.fight, fight => between(fight, &before.fight))
    }

    /// The characters that come or go by `after`, or that would leave it otherwise than they would now.
    pub fn character_changes<'a>(&'a self, after: &'a Self) -> Vec<CharacterChange<'a>> {
        fn carried<G: Played>(fight: &Fight<G>, id: Id) -> Carried {
            Carried::out_of_fight::<G>(fight.fighter(id).sheet, fight.fighter(id).state)
        }
        fn lasts<G: Played>(fight: &Fight<G>, after: &AnyFight, id: Id) -> bool {
            let leaving = |fight: &Fight<G>| G::returning(fight.fighter(id).sheet, fight.fighter(id).state);
            G::fight_in(after).is_some_and(|after| leaving(after) != leaving(fight))
        }
        let is_in = |tracker: &Self, id| !tracker.clock().is_over && tracker.seat(id).is_some();
        let is_undone = after.header.steps < self.header.steps;
        let newcomers = after.seats().into_iter().filter(|seat| self.seat(seat.id).is_none());
        let change = |&Seat { id, .. }: &Seat| {
            let newest = if after.seat(id).is_some() { after } else { self };
            let sheet = &newest.sheets[&newest.seat(id)?.sheet];
            let Owner { player, name, brought } = sheet.character.as_ref()?;
            let movement = match (is_in(self, id), is_in(after, id), is_undone) {
                (true, true, _) if each_game!(&self.fight, fight => lasts(fight, &after.fight, id)) => {
                    Movement::Stays
                }
                (false, true, false) => Movement::Joins,
                (false, true, true) => Movement::Returns,
                (true, false, false) => Movement::Leaves,
                (true, false, true) => Movement::NeverCame,
                (true, true, _) | (false, false, _) => return None,
            };
            let carried = match movement {
                Movement::Joins => brought.clone().or(Some(Carried::rested(sheet.system))),
                Movement::NeverCame => brought.clone(),
                _ => Some(each_game!(&newest.fight, fight => carried(fight, id))),
            };
            Some(CharacterChange { player: *player, name, movement, brought: brought.as_ref(), carried })
        };
        self.seats().into_iter().chain(newcomers).filter_map(change).collect()
    }
}

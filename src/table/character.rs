//! A player's character: a sheet, saved options, or both.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::request::{CharacterCommand, Request, Saved, ServerCommand};
use super::{Call, Carried, Table};
use crate::deathwatch::{self, Deathwatch, Profiles};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Kind, Listing, Source, System};
use crate::text::{self, quoted};
use crate::wfrp3::{self, Wfrp3};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Character {
    pub player: u64,
    pub name: String,
    /// The options of `character save`, as a [`Call`] holds them.
    pub defaults: BTreeMap<String, String>,
    /// `None` when it is rested.
    pub carried: Option<Carried>,
}

/// A character's sheet, and how it stands between fights unless it is rested.
pub enum CharacterSheet {
    Deathwatch(Arc<deathwatch::Sheet>, Option<deathwatch::CombatState>),
    Wfrp3(Box<wfrp3::Sheet>, Option<wfrp3::CombatState>),
}

impl Character {
    pub fn among<'a>(characters: &'a [Self], typed: &str) -> Result<&'a Self, Refusal> {
        let Some(found) = characters.iter().find(|character| text::key(&character.name) == text::key(typed))
        else {
            let hint = text::did_you_mean(typed, characters.iter().map(|character| character.name.as_str()));
            refuse!("You have no character called {} here.{hint} See character list.", quoted(typed));
        };
        Ok(found)
    }

    /// Its sheet, under its name.
    pub fn listing(&self) -> Option<Listing<'_>> {
        let sheet = self.defaults.get("sheet")?;
        Some(Listing::new(Kind::Sheet, &self.name, sheet, Source::Character(self.player)))
    }

    pub(super) fn saved(&self) -> Result<Saved, Refusal> {
        let call = Call { options: self.defaults.clone(), ..Call::new("character save") };
        match call.with("name", &self.name).request()? {
            Request::Server(ServerCommand::Character(CharacterCommand::Save(save))) => Ok(save.options),
            _ => unreachable!("the command is character save"),
        }
    }
}

impl Table {
    pub fn sheet_of(&self, character: &Character) -> Result<Option<CharacterSheet>, Refusal> {
        let Some(listing) = character.listing() else { return Ok(None) };
        let (library, carried) = (self.library(self.profiles()), character.carried.as_ref());
        Ok(Some(match library.system(listing) {
            System::Deathwatch => {
                let sheet = library.read(listing)?;
                let state = carried.and_then(|carried| carried.returning::<Deathwatch>(&sheet));
                CharacterSheet::Deathwatch(sheet, state)
            }
            System::Wfrp3 => {
                let sheet = library.read(listing)?;
                let state = carried.and_then(|carried| carried.returning::<Wfrp3>(&sheet));
                CharacterSheet::Wfrp3(Box::new(sheet), state)
            }
        }))
    }

    /// The weapons' numbers under the preset in use.
    pub(super) fn profiles(&self) -> Profiles {
        self.server_rules
            .preset(&self.preset)
            .map_or(Profiles::Core, |preset| preset.rules.deathwatch.profiles)
    }

    /// The viewer's character, which may rest.
    pub fn resting(&self) -> Result<&Character, Refusal> {
        let Some(character) = &self.character else {
            refuse!("You play no character here. Choose one with character use.");
        };
        if self.running_fight().is_some_and(|tracker| tracker.seat_of(character).is_some()) {
            refuse!("{} is in the fight here. Rest when it has ended, or use fight set.", character.name);
        }
        Ok(character)
    }
}

//! A player's character: a sheet, saved options, or both.

use std::collections::BTreeMap;

use super::request::{CharacterCommand, Request, Save, Saved, ServerCommand};
use super::{Call, Table};
use crate::deathwatch::{Profiles, Weapon};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Kind, Listing, Source};
use crate::text::{self, checked_name, listed, quoted};
use crate::wfrp3::Card;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Character {
    pub player: u64,
    pub name: String,
    /// The options of `character save`, as a [`Call`] holds them.
    pub defaults: BTreeMap<String, String>,
}

impl Character {
    pub fn among<'a>(characters: &'a [Self], typed: &str) -> Result<&'a Self, Refusal> {
        let Some(found) = characters.iter().find(|character| text::key(&character.name) == text::key(typed))
        else {
            let hint = text::did_you_mean(typed, characters.iter().map(|character| character.name.as_str()));
            refuse!("name" => "You have no character called {} here.{hint} See character list.", quoted(typed));
        };
        Ok(found)
    }

    /// Its sheet, under its name.
    pub fn listing(&self) -> Option<Listing<'_>> {
        let sheet = self.defaults.get("sheet")?;
        Some(Listing::new(Kind::Target, &self.name, sheet, Source::Character(self.player)))
    }

    pub(super) fn saved(&self) -> Result<Saved, Refusal> {
        let call = Call { options: self.defaults.clone(), ..Call::new("character save") };
        match call.with("name", &self.name).request()? {
            Request::Server(ServerCommand::Character(CharacterCommand::Save(save))) => Ok(save.options),
            _ => unreachable!("the command is character save"),
        }
    }

    /// The character after `character save`. Options that were not typed stay as they were.
    pub fn after(before: Option<Self>, save: &Save, call: &Call, table: &Table) -> Result<Self, Refusal> {
        let shelf = table.shelf(Profiles::Core);
        if let Some(weapon) = &save.options.weapon {
            shelf.find::<Weapon>(weapon).blame("weapon")?;
        }
        if let Some(card) = save.options.card.as_ref().filter(|card| !text::is_none(card)) {
            shelf.find::<Card>(card).blame("card")?;
        }
        let mut defaults = before.map(|character| character.defaults).unwrap_or_default();
        let cleared = text::plain(save.clear.as_deref().unwrap_or_default()).to_lowercase();
        for option in cleared.split([' ', ',']).filter(|option| !option.is_empty()) {
            if defaults.remove(option).is_none() {
                let saved =
                    if defaults.is_empty() { "nothing".to_owned() } else { listed(defaults.keys(), "and") };
                refuse!("clear" => "{} is not saved on this character, which holds {saved}.", quoted(option));
            }
        }
        let typed = call.clone().without(&["name", "clear"]).options;
        defaults.extend(typed.into_iter().map(|(option, value)| (option, text::plain(&value))));
        defaults.retain(|_, value| !text::is_none(value));
        Ok(Self { player: table.viewer.user(), name: checked_name(&save.name)?, defaults })
    }
}

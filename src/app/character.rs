//! A player's saved options, and when each applies.

use std::collections::BTreeMap;

use super::request::Save;
use super::{Call, Table};
use crate::deathwatch::{Profiles, Weapon};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::checked_name;
use crate::text::{self, listed, quoted};
use crate::wfrp3::Card;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Character {
    pub name: String,
    /// Option names and values, as a [`Call`] holds them.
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

    /// `call` with the saved options that it leaves open.
    pub(super) fn fill(&self, mut call: Call) -> Call {
        let known = call.known_options();
        let card = call.get("card").or(self.defaults.get("card").map(String::as_str));
        let has_card = card.is_some_and(|card| text::key(card) != "none");
        let has_stance_dice = call.has("pool") || call.has("stance");
        let applies = |option: &str| match option {
            "bs" => call.command != "odds matrix",
            // The saved rounds are in the saved weapon.
            "ammo" => call.get("weapon").is_none_or(|typed| {
                self.defaults.get("weapon").is_some_and(|saved| text::key(saved) == text::key(typed))
            }),
            "stance" => !has_stance_dice,
            "characteristic" | "training" => !call.has("pool"),
            "damage" | "cr" | "pierce" | "side" => has_card,
            _ => true,
        };
        let open = self
            .defaults
            .iter()
            .filter(|(option, _)| known.contains(option) && !call.has(option) && applies(option));
        let open: Vec<_> = open.map(|(option, value)| (option.clone(), value.clone())).collect();
        call.options.extend(open);
        call
    }

    /// The character after `character save`. Options that were not typed stay as they were.
    pub fn saved(before: Option<Self>, save: &Save, call: &Call, table: &Table) -> Result<Self, Refusal> {
        if let Some(weapon) = &save.weapon {
            table.binder.find::<Weapon>(weapon, Profiles::Core).blame("weapon")?;
        }
        if let Some(card) = &save.card {
            table.binder.find::<Card>(card, Profiles::Core).blame("card")?;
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
        Ok(Self { name: checked_name(&save.name)?, defaults })
    }
}

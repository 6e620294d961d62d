//! A player's saved options, and when each applies.

use std::collections::BTreeMap;

use super::request::{Save, yes_or_no};
use super::{Call, Table};
use crate::deathwatch::{Profiles, Quality, Weapon};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Binder, checked_name};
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
    pub(super) fn fill(&self, mut call: Call, binder: &Binder) -> Call {
        let known = call.known_options();
        let saved = |option: &str| self.defaults.get(option).map(String::as_str);
        let weapon = |typed: Option<&str>| binder.find::<Weapon>(typed?, Profiles::Core).ok();
        // A mental check is no use of the character's usual attack.
        let usual_card =
            saved("card").filter(|_| call.get("mental").is_none_or(|mental| yes_or_no(mental) == Ok(false)));
        let card = || binder.find::<Card>(call.get("card").or(usual_card)?, Profiles::Core).ok();
        let has_stance_dice = call.has("pool") || call.has("stance");
        let applies = |option: &str| match option {
            "bs" => call.command != "odds matrix",
            // The saved rounds are in the saved weapon, or with none saved, in any that takes them.
            "ammo" => weapon(call.get("weapon").or(saved("weapon"))).is_some_and(|used| {
                used.profile.has(Quality::Bolt)
                    && weapon(saved("weapon")).is_none_or(|usual| usual.title.name == used.title.name)
            }),
            "card" => usual_card.is_some(),
            "stance" => !has_stance_dice,
            "characteristic" | "training" => !call.has("pool"),
            "side" => card().is_some(),
            "damage" | "cr" | "pierce" => card().is_some_and(|card| card.profile.is_attack()),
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
        if let Some(card) = save.card.as_ref().filter(|card| !text::is_none(card)) {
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
        defaults.retain(|_, value| !text::is_none(value));
        Ok(Self { name: checked_name(&save.name)?, defaults })
    }
}

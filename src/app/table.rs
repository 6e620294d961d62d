//! The table at which a command is given: whose rules, which character, and whether the GM asks.

use std::sync::Arc;

use super::request::RulesChoice;
use super::{Call, Character};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Binder, HouseRules, Named, Profile};

/// Reads the rules file that a `rules` value names, if it names one.
type OpenFile = fn(&str) -> Result<Option<Binder>, Refusal>;

#[derive(Clone)]
pub struct Table {
    pub binder: Arc<Binder>,
    /// The preset in use here.
    pub preset: String,
    pub character: Option<Character>,
    pub is_gm: bool,
    /// Only the terminal has one: in the bot, `rules` is never a path.
    pub open_file: Option<OpenFile>,
}

#[derive(Clone, Debug)]
pub struct RulesUsed {
    pub preset: String,
    /// What `with` changed, as it was understood.
    pub changes: String,
    pub rules: HouseRules,
}

impl Table {
    /// A player with no character, under the preset that `binder` has for the first of `channels`.
    pub fn new(binder: Arc<Binder>, channels: impl IntoIterator<Item = u64>) -> Self {
        let preset = binder.preset_in(channels).to_owned();
        Self { binder, preset, character: None, is_gm: false, open_file: None }
    }

    /// `call` with the character's options, and the character's name if any of them applied.
    pub(super) fn complete(&self, call: &Call) -> (Call, Option<String>) {
        let Some(character) = &self.character else { return (call.clone(), None) };
        let filled = character.fill(call.clone(), &self.binder);
        let name = (filled != *call).then(|| character.name.clone());
        (filled, name)
    }

    /// This table as `choice` changes it for one call.
    pub(super) fn under(&self, choice: &RulesChoice) -> Result<(Self, RulesUsed), Refusal> {
        let mut table = self.clone();
        if let Some(typed) = &choice.rules {
            table.preset.clone_from(typed);
            if let Some(binder) = self.open_file.map_or(Ok(None), |open| open(typed))? {
                binder.preset_in([]).clone_into(&mut table.preset);
                table.binder = Arc::new(binder);
            }
        }
        let preset = table.binder.preset(&table.preset).blame("rules")?;
        let rules = preset.rules.clone().with(choice.with.as_deref().unwrap_or_default()).blame("with")?;
        let used =
            RulesUsed { preset: preset.name.clone(), changes: rules.changes_from(&preset.rules), rules };
        Ok((table, used))
    }

    pub(super) fn find<T: Profile>(
        &self,
        option: &str,
        typed: &str,
        rules: &HouseRules,
    ) -> Result<Named<T>, Refusal> {
        // Before the changes are read, since even a complaint about them would say something of it.
        if !self.is_gm
            && self
                .binder
                .named_first(T::KIND, typed)
                .is_some_and(|(listing, is_adjusted)| listing.hidden && is_adjusted)
        {
            refuse!(option => "Only the GM can adjust a hidden target. Give its name alone.");
        }
        self.binder.find(typed, rules.deathwatch.profiles).blame(option)
    }
}

//! `rules list`, `rules show` and `lookup`.

use std::sync::Arc;

use crate::deathwatch::Profiles;
use crate::refusal::{Blame, Refusal};
use crate::rulebook::{AnyProfile, Entry, Kind, ServerRules, Source, System};
use crate::table::character::CharacterSheet;
use crate::table::deathwatch::deathwatch_items;
use crate::table::option::RulesChoice;
use crate::table::request::Lookup;
use crate::table::state::{RulesUsed, Table};
use crate::table::viewer::Hiding;
use crate::table::wfrp3::wfrp3_items;
use crate::text;

pub enum Reference {
    Presets {
        server_rules: Arc<ServerRules>,
        in_use: String,
        page: i32,
        played: Option<System>,
    },
    Preset(RulesUsed),
    Catalogue(Arc<ServerRules>),
    /// A weapon, a target and a card may share a name.
    Entries(Vec<LookedUp>, RulesUsed),
}

#[derive(Clone)]
pub struct LookedUp {
    pub entry: Entry,
    /// Under each of [`Profiles`]. `None` when it is hidden from whoever asks.
    pub numbers: Option<[AnyProfile; 2]>,
}

impl Reference {
    pub fn shows_hidden_numbers(&self) -> bool {
        matches!(self, Self::Entries(entries, _) if entries.iter().any(|found| found.entry.hidden && found.numbers.is_some()))
    }
}

impl Table {
    pub fn reference(&self, lookup: Lookup, mut choice: RulesChoice) -> Result<Reference, Refusal> {
        let (table, rules) = self.under(&choice, None)?;
        Ok(match lookup {
            Lookup::Presets { page } => Reference::Presets {
                server_rules: table.server_rules,
                in_use: rules.preset,
                page,
                played: rules.played,
            },
            Lookup::Preset(None) => Reference::Preset(rules),
            Lookup::Preset(Some(name)) => {
                choice.rules = Some(table.server_rules.preset(&name).blame("name")?.name.clone());
                Reference::Preset(table.under(&choice, None)?.1)
            }
            Lookup::Entry(None) => Reference::Catalogue(table.server_rules),
            Lookup::Entry(Some(name)) => Reference::Entries(table.entries(&name)?, rules),
        })
    }

    fn entries(&self, typed: &str) -> Result<Vec<LookedUp>, Refusal> {
        let own = self.written_on_own_sheet();
        let among_own = |is_called: &dyn Fn(&str) -> bool| -> Vec<_> {
            own.iter().filter(|item| is_called(&item.entry.name)).cloned().collect()
        };
        let (key, listed) = (text::key(typed), self.library(Profiles::Core).called(typed));
        let mut found = among_own(&|name| text::has_key(name, &key));
        if found.is_empty() && listed.is_err() {
            found = among_own(&|name| text::runs_of_words(name).any(|run| text::has_key(run, &key)));
        }
        let listed = if found.is_empty() { listed.blame("name")? } else { listed.unwrap_or_default() };
        for entry in listed {
            found.push(self.entry(entry)?);
        }
        Ok(found)
    }

    /// The weapons, armour, cards and effects of the viewer's character that no name in the library gives as they are.
    pub fn written_on_own_sheet(&self) -> Vec<LookedUp> {
        let Some(character) = &self.character else { return Vec::new() };
        let written = match self.sheet_of(character) {
            Ok(Some(CharacterSheet::Deathwatch(sheet, _))) => deathwatch_items(&sheet),
            Ok(Some(CharacterSheet::Wfrp3(sheet, _))) => wfrp3_items(&sheet),
            _ => Vec::new(),
        };
        let library = self.library(self.profiles());
        let own = |(kind, name, profile): (Kind, String, AnyProfile)| {
            let text = profile.to_string();
            let is_it = |entry: &Entry| {
                text::is_same_name(&entry.name, &name)
                    && library.read_any(entry).is_ok_and(|listed| listed.to_string() == text)
            };
            let is_listed = library.entries(kind).any(is_it);
            let entry = Entry::new(kind, character.game, name, text, Source::Character(character.player));
            (!is_listed).then(|| LookedUp { entry, numbers: Some([profile.clone(), profile]) })
        };
        written.into_iter().filter_map(own).collect()
    }

    fn entry(&self, entry: &Entry) -> Result<LookedUp, Refusal> {
        let read = |profiles| self.library(profiles).read_any(entry);
        let is_seen = self.viewer.sees(Hiding::hidden_if(entry.hidden));
        let numbers = if is_seen { Some([read(Profiles::Core)?, read(Profiles::Errata)?]) } else { None };
        Ok(LookedUp { entry: entry.clone(), numbers })
    }
}

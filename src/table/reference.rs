//! `rules list`, `rules show` and `lookup`.

use std::sync::Arc;

use crate::deathwatch::Profiles;
use crate::refusal::{Blame, Refusal};
use crate::rulebook::{AnyProfile, Entry, ServerRules};
use crate::table::option::RulesChoice;
use crate::table::request::Lookup;
use crate::table::state::{RulesUsed, Table};
use crate::table::viewer::Hiding;

pub enum Reference {
    Presets {
        server_rules: Arc<ServerRules>,
        in_use: String,
        page: i32,
    },
    Preset(RulesUsed),
    Catalogue(Arc<ServerRules>),
    /// A weapon, a target and a card may share a name.
    Entries(Vec<LookedUp>, RulesUsed),
}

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
            Lookup::Presets { page } => {
                Reference::Presets { server_rules: table.server_rules, in_use: rules.preset, page }
            }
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
        let found = self.library(Profiles::Core).called(typed).blame("name")?;
        found.into_iter().map(|entry| self.entry(entry)).collect()
    }

    fn entry(&self, entry: &Entry) -> Result<LookedUp, Refusal> {
        let read = |profiles| self.library(profiles).read_any(entry);
        let is_seen = self.viewer.sees(Hiding::hidden_if(entry.hidden));
        let numbers = if is_seen { Some([read(Profiles::Core)?, read(Profiles::Errata)?]) } else { None };
        Ok(LookedUp { entry: entry.clone(), numbers })
    }
}

//! `rules list`, `rules show` and `lookup`.

use std::sync::Arc;

use super::request::{Lookup, RulesChoice};
use super::{Hiding, RulesUsed, Table};
use crate::deathwatch::Profiles;
use crate::refusal::{Blame, Refusal};
use crate::rulebook::{AnyProfile, Kind, Listing, ServerRules, Source, System};

pub enum Reference {
    Presets {
        server_rules: Arc<ServerRules>,
        in_use: String,
        page: i32,
    },
    Preset(RulesUsed),
    Catalogue(Arc<ServerRules>),
    /// A weapon, a target and a card may share a name.
    Entries(Vec<Article>, RulesUsed),
}

pub struct Article {
    pub name: String,
    pub aliases: Vec<String>,
    pub kind: Kind,
    pub system: System,
    pub source: Source,
    pub hidden: bool,
    pub doubt: Option<String>,
    /// Under each of [`Profiles`]. `None` when it is hidden from whoever asks.
    pub numbers: Option<[AnyProfile; 2]>,
}

impl Reference {
    pub fn shows_hidden_numbers(&self) -> bool {
        matches!(self, Self::Entries(entries, _) if entries.iter().any(|entry| entry.hidden && entry.numbers.is_some()))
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

    fn entries(&self, typed: &str) -> Result<Vec<Article>, Refusal> {
        let found = self.library(Profiles::Core).called(typed).blame("name")?;
        found.into_iter().map(|listing| self.entry(listing)).collect()
    }

    fn entry(&self, listing: Listing<'_>) -> Result<Article, Refusal> {
        let read = |profiles| self.library(profiles).read_any(listing);
        let is_seen = self.viewer.sees(Hiding::hidden_if(listing.hidden));
        let numbers = if is_seen { Some([read(Profiles::Core)?, read(Profiles::Errata)?]) } else { None };
        Ok(Article {
            name: listing.name.to_owned(),
            aliases: listing.aliases.to_vec(),
            kind: listing.kind,
            system: self.library(Profiles::Core).system(listing),
            source: listing.source,
            hidden: listing.hidden,
            doubt: listing.doubt.map(str::to_owned),
            numbers,
        })
    }
}

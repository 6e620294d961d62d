//! `rules list`, `rules show` and `lookup`.

use std::sync::Arc;

use super::request::{Lookup, RulesChoice};
use super::{RulesUsed, Table};
use crate::deathwatch::{self, Profiles, Weapon};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Binder, Kind, Listing};
use crate::text::{self, did_you_mean, quoted};
use crate::wfrp3::{self, Card};

pub enum Reference {
    Presets {
        binder: Arc<Binder>,
        in_use: String,
        page: i32,
    },
    Preset(RulesUsed),
    Catalogue(Arc<Binder>),
    /// A weapon, a target and a card may share a name.
    Entries(Vec<Entry>, RulesUsed),
}

pub struct Entry {
    pub name: String,
    pub aliases: Vec<String>,
    pub kind: Kind,
    pub is_homebrew: bool,
    pub hidden: bool,
    pub doubt: Option<String>,
    /// `None` when it is hidden from whoever asks.
    pub sheet: Option<Sheet>,
}

pub enum Sheet {
    /// Under each of [`Profiles`].
    Weapon(Box<[Weapon; 2]>),
    DeathwatchTarget(deathwatch::Target),
    Wfrp3Target(wfrp3::Target),
    Card(Card),
}

impl Reference {
    pub fn shows_hidden_numbers(&self) -> bool {
        matches!(self, Self::Entries(entries, _) if entries.iter().any(|entry| entry.hidden && entry.sheet.is_some()))
    }
}

impl Table {
    pub fn reference(&self, lookup: Lookup, mut choice: RulesChoice) -> Result<Reference, Refusal> {
        let (table, rules) = self.under(&choice)?;
        Ok(match lookup {
            Lookup::Presets { page } => {
                Reference::Presets { binder: table.binder, in_use: rules.preset, page }
            }
            Lookup::Preset(None) => Reference::Preset(rules),
            Lookup::Preset(Some(name)) => {
                choice.rules = Some(table.binder.preset(&name).blame("name")?.name.clone());
                Reference::Preset(table.under(&choice)?.1)
            }
            Lookup::Entry(None) => Reference::Catalogue(table.binder),
            Lookup::Entry(Some(name)) => Reference::Entries(table.entries(&name)?, rules),
        })
    }

    fn entries(&self, typed: &str) -> Result<Vec<Entry>, Refusal> {
        let key = text::key(typed);
        let found =
            self.binder.all_listings().filter(|listing| listing.names().any(|name| text::key(name) == key));
        let entries = found.map(|listing| self.entry(listing)).collect::<Result<Vec<_>, _>>()?;
        if entries.is_empty() {
            let hint = did_you_mean(typed, self.binder.all_listings().flat_map(Listing::names));
            refuse!("name" => "Nothing is called {}.{hint} Leave name out for a list.", quoted(typed));
        }
        Ok(entries)
    }

    fn entry(&self, listing: Listing<'_>) -> Result<Entry, Refusal> {
        let sheet = match listing.kind {
            Kind::Weapon => {
                Sheet::Weapon(Box::new([listing.read(Profiles::Core)?, listing.read(Profiles::Errata)?]))
            }
            Kind::Target if listing.is_wfrp3_target() => Sheet::Wfrp3Target(listing.read(Profiles::Core)?),
            Kind::Target => Sheet::DeathwatchTarget(listing.read(Profiles::Core)?),
            Kind::Card => Sheet::Card(listing.read(Profiles::Core)?),
        };
        Ok(Entry {
            name: listing.name.to_owned(),
            aliases: listing.aliases.to_vec(),
            kind: listing.kind,
            is_homebrew: listing.is_homebrew,
            hidden: listing.hidden,
            doubt: listing.doubt.map(str::to_owned),
            sheet: (self.is_gm || !listing.hidden).then_some(sheet),
        })
    }
}

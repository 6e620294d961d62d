//! What is built in from `config/`, and finding a name among that and a server's own.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{Binder, HouseRules, Kind};
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Choice, did_you_mean, quoted};

pub const DEFAULT_PRESET: &str = "mass-reactive";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BuiltIn {
    name: String,
    #[serde(default)]
    aliases: Vec<String>,
    profile: String,
    errata: Option<String>,
    doubt: Option<String>,
}

/// For each [`Kind`].
static CATALOGUE: LazyLock<[Vec<BuiltIn>; 3]> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        entry: Vec<BuiltIn>,
    }
    let files = [
        include_str!("../../config/weapons.toml"),
        include_str!("../../config/targets.toml"),
        include_str!("../../config/cards.toml"),
    ];
    files.map(|file| toml::from_str::<File>(file).expect("a test reads the catalogue").entry)
});

static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        preset: Vec<Row>,
    }
    #[derive(Deserialize)]
    struct Row {
        name: String,
        about: String,
        with: String,
    }
    let file: File =
        toml::from_str(include_str!("../../config/presets.toml")).expect("a test reads the presets");
    let rules = |with: &str| HouseRules::default().with(with).expect("a test reads the presets");
    file.preset
        .into_iter()
        .map(|row| Preset { rules: rules(&row.with), name: row.name, about: Some(row.about) })
        .collect()
});

#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub name: String,
    /// Only a built-in preset has one.
    pub about: Option<String>,
    pub rules: HouseRules,
}

/// A weapon, target or card, built in or homebrew.
#[derive(Clone, Copy, Debug)]
pub struct Listing<'a> {
    pub kind: Kind,
    pub name: &'a str,
    pub aliases: &'a [String],
    pub profile: &'a str,
    pub errata: Option<&'a str>,
    pub doubt: Option<&'a str>,
    pub is_homebrew: bool,
    pub hidden: bool,
}

impl Preset {
    pub fn is_built_in(&self) -> bool {
        self.about.is_some()
    }
}

impl<'a> Listing<'a> {
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        [self.name].into_iter().chain(self.aliases.iter().map(String::as_str))
    }

    pub fn built_in(kind: Kind) -> impl Iterator<Item = Self> {
        CATALOGUE[kind as usize].iter().map(move |entry| Self {
            kind,
            name: &entry.name,
            aliases: &entry.aliases,
            profile: &entry.profile,
            errata: entry.errata.as_deref(),
            doubt: entry.doubt.as_deref(),
            is_homebrew: false,
            hidden: false,
        })
    }
}

impl Binder {
    /// The server's own first, and then the built-in ones that they do not replace.
    pub fn listings(&self, kind: Kind) -> impl Iterator<Item = Listing<'_>> {
        let own = self.homebrew.iter().filter(move |((other, _), _)| *other == kind).map(
            move |((_, key), entry)| {
                Listing {
                    kind,
                    name: &entry.name,
                    // It answers to the aliases of the built-in entry that it replaces.
                    aliases: Listing::built_in(kind)
                        .find(|other| !other.aliases.is_empty() && text::key(other.name) == *key)
                        .map_or(&[], |other| other.aliases),
                    profile: &entry.profile,
                    errata: None,
                    doubt: None,
                    is_homebrew: true,
                    hidden: entry.hidden,
                }
            },
        );
        let is_replaced =
            move |name| !self.homebrew.is_empty() && self.homebrew.contains_key(&(kind, text::key(name)));
        own.chain(Listing::built_in(kind).filter(move |listing| !is_replaced(listing.name)))
    }

    pub fn all_listings(&self) -> impl Iterator<Item = Listing<'_>> {
        Kind::ALL.iter().flat_map(|&kind| self.listings(kind))
    }

    pub fn all_presets(&self) -> impl Iterator<Item = &Preset> {
        PRESETS.iter().chain(self.presets.values())
    }

    pub fn preset(&self, typed: &str) -> Result<&Preset, Refusal> {
        let key = text::key(typed);
        let Some(preset) =
            self.presets.get(&key).or_else(|| PRESETS.iter().find(|preset| text::key(&preset.name) == key))
        else {
            let hint = did_you_mean(typed, self.all_presets().map(|preset| preset.name.as_str()));
            refuse!("No preset is called {}.{hint} The command rules list shows them all.", quoted(typed));
        };
        Ok(preset)
    }
}

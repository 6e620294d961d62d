//! Named profiles as text: those built in from `config/`, a server's characters, or what one roll used.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::Kind;

/// Stored with rolls and fights, as JSON.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Catalogue(BTreeMap<Kind, Vec<Filed>>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Filed {
    name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    aliases: Vec<String>,
    profile: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    errata: Option<String>,
    #[serde(skip_serializing)]
    doubt: Option<String>,
    #[serde(default, skip_serializing)]
    minor: bool,
    #[serde(default, skip_serializing_if = "Source::is_built_in")]
    source: Source,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    hidden: bool,
}

/// Where a listing comes from. Of two with one name, the earlier here wins, so no player can capture a GM's name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Homebrew,
    #[default]
    BuiltIn,
    /// This player's.
    Character(u64),
}

/// A weapon, sheet or card that has a name.
#[derive(Clone, Copy, Debug)]
pub struct Listing<'a> {
    pub kind: Kind,
    pub name: &'a str,
    pub aliases: &'a [String],
    pub profile: &'a str,
    /// Changes to the profile under `profiles=errata`.
    pub errata: Option<&'a str>,
    pub doubt: Option<&'a str>,
    /// `odds matrix` leaves it out unless it is asked for.
    pub is_minor: bool,
    pub source: Source,
    pub hidden: bool,
}

macro_rules! built_in {
    ($folder:literal: $($kind:ident in $file:literal),+) => {
        LazyLock::new(|| Catalogue::read(&[$((Kind::$kind, include_str!(concat!($folder, $file)))),+]))
    };
}

static CURRENT: LazyLock<Arc<Catalogue>> = built_in!("../../config/":
    Weapon in "weapons.toml", Sheet in "targets.toml", Card in "cards.toml",
    Weapon in "wfrp3/weapons.toml", Sheet in "wfrp3/creatures.toml", Armour in "wfrp3/armour.toml");

static FIRST_RELEASE: LazyLock<Arc<Catalogue>> = built_in!("../../config/first-release/": Weapon in "weapons.toml", Sheet in "targets.toml", Card in "cards.toml");

impl Source {
    #[allow(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    fn is_built_in(&self) -> bool {
        *self == Self::BuiltIn
    }
}

impl<'a> Listing<'a> {
    pub fn names(self) -> impl Iterator<Item = &'a str> {
        [self.name].into_iter().chain(self.aliases.iter().map(String::as_str))
    }

    pub fn new(kind: Kind, name: &'a str, profile: &'a str, source: Source) -> Self {
        Self {
            kind,
            name,
            aliases: &[],
            profile,
            errata: None,
            doubt: None,
            is_minor: false,
            source,
            hidden: false,
        }
    }
}

impl Catalogue {
    pub fn current() -> &'static Arc<Self> {
        &CURRENT
    }

    /// What the names in a roll of database 1 meant.
    pub fn first_release() -> &'static Arc<Self> {
        &FIRST_RELEASE
    }

    fn read(files: &[(Kind, &str)]) -> Arc<Self> {
        #[derive(Deserialize)]
        struct File {
            entry: Vec<Filed>,
        }
        let entries = |file| toml::from_str::<File>(file).expect("a test reads the catalogue").entry;
        let mut catalogue = Self::default();
        for &(kind, file) in files {
            catalogue.0.entry(kind).or_default().extend(entries(file));
        }
        Arc::new(catalogue)
    }

    pub fn listings(&self, kind: Kind) -> impl Iterator<Item = Listing<'_>> {
        self.0.get(&kind).into_iter().flatten().map(move |entry| Listing {
            aliases: &entry.aliases,
            errata: entry.errata.as_deref(),
            doubt: entry.doubt.as_deref(),
            is_minor: entry.minor,
            hidden: entry.hidden,
            ..Listing::new(kind, &entry.name, &entry.profile, entry.source)
        })
    }

    /// Keeps a copy of `listing`, once.
    pub fn keep(&mut self, listing: Listing<'_>) {
        if self.listings(listing.kind).all(|kept| (kept.name, kept.source) != (listing.name, listing.source))
        {
            self.add(listing);
        }
    }

    pub fn drop_characters(&mut self) {
        for entries in self.0.values_mut() {
            entries.retain(|entry| !matches!(entry.source, Source::Character(_)));
        }
    }

    fn add(&mut self, listing: Listing<'_>) {
        self.0.entry(listing.kind).or_default().push(Filed {
            name: listing.name.to_owned(),
            aliases: listing.aliases.to_vec(),
            profile: listing.profile.to_owned(),
            errata: listing.errata.map(str::to_owned),
            doubt: None,
            minor: false,
            source: listing.source,
            hidden: listing.hidden,
        });
    }
}

impl<'a> FromIterator<Listing<'a>> for Catalogue {
    fn from_iter<I: IntoIterator<Item = Listing<'a>>>(listings: I) -> Self {
        let mut catalogue = Self::default();
        listings.into_iter().for_each(|listing| catalogue.add(listing));
        catalogue
    }
}

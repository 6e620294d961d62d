//! Named profiles as text: those built in from `config/`, a server's characters, or what one roll used.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::Not;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize, Serializer};

use super::{Kind, System};
use crate::text::{self, Initials};

/// Stored with rolls and fights, as a JSON list.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "Vec<Entry>")]
pub struct Catalogue(BTreeMap<Kind, Vec<(Initials, Arc<Entry>)>>);

/// A weapon, sheet, card or the like that has a name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub kind: Kind,
    /// Guessed once, when it is typed. `None` if it serves both games.
    pub game: Option<System>,
    pub name: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    pub profile: String,
    /// Changes to the profile under `profiles=errata`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub errata: Option<String>,
    #[serde(skip)]
    pub doubt: Option<String>,
    /// What Join says of a ready-made character. No other entry has one.
    #[serde(skip)]
    pub about: Option<String>,
    /// `odds matrix` leaves it out unless it is asked for, and a word of its name captures no pasted sheet.
    #[serde(skip)]
    pub is_minor: bool,
    /// A built-in effect that menus and suggestions offer to give.
    #[serde(skip)]
    pub is_condition: bool,
    #[serde(default, skip_serializing_if = "Source::is_built_in")]
    pub source: Source,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub hidden: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Homebrew,
    #[default]
    BuiltIn,
    /// This player's.
    Character(u64),
}

/// Where a library notes the entries that it reads. They can be had only once it is done, so nothing depends on them meanwhile.
#[derive(Default)]
pub struct Notes(RefCell<Catalogue>);

macro_rules! built_in {
    ($($game:ident $kind:ident in $file:literal,)+) => {
        [$((System::$game, Kind::$kind, include_str!(concat!("../../config/", $file)))),+]
    };
}

static CURRENT: LazyLock<Arc<Catalogue>> = LazyLock::new(|| {
    let files = built_in!(
        Deathwatch Weapon in "deathwatch/weapons.toml",
        Deathwatch Sheet in "deathwatch/creatures.toml",
        Deathwatch Sheet in "deathwatch/characters.toml",
        Deathwatch Effect in "deathwatch/effects.toml",
        Deathwatch Power in "deathwatch/powers.toml",
        Deathwatch Ability in "deathwatch/abilities.toml",
        Wfrp3 Effect in "wfrp3/effects.toml",
        Wfrp3 Card in "wfrp3/cards.toml",
        Wfrp3 Weapon in "wfrp3/weapons.toml",
        Wfrp3 Sheet in "wfrp3/creatures.toml",
        Wfrp3 Sheet in "wfrp3/characters.toml",
        Wfrp3 Armour in "wfrp3/armour.toml",
    );
    Arc::new(files.into_iter().flat_map(|(game, kind, file)| read(game, kind, file)).collect())
});

fn read(game: System, kind: Kind, file: &str) -> impl Iterator<Item = Entry> {
    #[derive(Deserialize)]
    struct File {
        entry: Vec<Row>,
    }
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Row {
        name: String,
        #[serde(default)]
        aliases: Vec<String>,
        profile: String,
        errata: Option<String>,
        doubt: Option<String>,
        about: Option<String>,
        #[serde(default)]
        minor: bool,
        #[serde(default)]
        condition: bool,
    }
    let rows = toml::from_str::<File>(file).expect("a test reads the catalogue").entry.into_iter();
    rows.map(move |Row { name, aliases, profile, errata, doubt, about, minor: is_minor, condition }| Entry {
        aliases,
        errata,
        doubt,
        about,
        is_minor,
        is_condition: condition,
        ..Entry::new(kind, Some(game), name, profile, Source::BuiltIn)
    })
}

impl Source {
    #[allow(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
    fn is_built_in(&self) -> bool {
        *self == Self::BuiltIn
    }
}

impl Entry {
    /// Of two entries with one name, the lower wins, so no player can capture a GM's name.
    pub(super) fn precedence(&self) -> u8 {
        match self.source {
            Source::Homebrew => 0,
            // A ready-made character gives way to the player's own, which is saved under its name.
            Source::BuiltIn if self.about.is_some() => 3,
            Source::BuiltIn => 1,
            Source::Character(_) => 2,
        }
    }

    pub fn new(kind: Kind, game: Option<System>, name: String, profile: String, source: Source) -> Self {
        let (aliases, errata, doubt, about, is_minor, is_condition, hidden) = Default::default();
        Self {
            kind,
            game,
            name,
            aliases,
            profile,
            errata,
            doubt,
            about,
            is_minor,
            is_condition,
            source,
            hidden,
        }
    }

    /// It answers to the aliases of the built-in entry that it replaces.
    pub fn homebrew(kind: Kind, game: Option<System>, name: String, profile: String, hidden: bool) -> Self {
        let key = text::key(&name);
        let replaced = CURRENT.entries(kind).find(|other| text::has_key(&other.name, &key));
        let aliases = replaced.map(|other| other.aliases.clone()).unwrap_or_default();
        Self { aliases, hidden, ..Self::new(kind, game, name, profile, Source::Homebrew) }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.name].into_iter().chain(&self.aliases).map(String::as_str)
    }

    pub fn is_of(&self, game: System) -> bool {
        self.game.is_none_or(|own| own == game)
    }

    /// A game that it can be read as.
    pub fn system(&self) -> System {
        self.game.unwrap_or(System::Deathwatch)
    }
}

impl Catalogue {
    pub fn current() -> &'static Arc<Self> {
        &CURRENT
    }

    pub(super) fn empty() -> &'static Self {
        static EMPTY: Catalogue = Catalogue(BTreeMap::new());
        &EMPTY
    }

    pub fn entries(&self, kind: Kind) -> impl Iterator<Item = &Entry> {
        self.starting(kind, Initials::ANY)
    }

    /// Those whose names a text with these `initials` may start with.
    pub(super) fn starting(&self, kind: Kind, initials: Initials) -> impl Iterator<Item = &Entry> {
        let all = self.0.get(&kind).map_or(&[][..], Vec::as_slice);
        all.iter().filter(move |(own, _)| own.meets(initials)).map(|(_, entry)| &**entry)
    }

    pub fn drop_characters(&mut self) {
        for entries in self.0.values_mut() {
            entries.retain(|(_, entry)| !matches!(entry.source, Source::Character(_)));
        }
    }

    fn lacks(&self, entry: &Entry) -> bool {
        self.entries(entry.kind).all(|other| (&other.name, other.source) != (&entry.name, entry.source))
    }

    fn add(&mut self, entry: Entry) {
        self.0.entry(entry.kind).or_default().push((Initials::of_all(entry.names()), entry.into()));
    }
}

impl FromIterator<Entry> for Catalogue {
    fn from_iter<I: IntoIterator<Item = Entry>>(entries: I) -> Self {
        let mut catalogue = Self::default();
        entries.into_iter().for_each(|entry| catalogue.add(entry));
        catalogue
    }
}

impl From<Vec<Entry>> for Catalogue {
    fn from(entries: Vec<Entry>) -> Self {
        Self::from_iter(entries)
    }
}

impl Serialize for Catalogue {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.values().flatten().map(|(_, entry)| &**entry))
    }
}

impl Notes {
    pub(super) fn add(&self, entry: &Entry) {
        let mut noted = self.0.borrow_mut();
        if noted.lacks(entry) {
            noted.add(entry.clone());
        }
    }

    /// They are shared, not copied.
    pub(super) fn add_all(&self, entries: &Catalogue) {
        let mut noted = self.0.borrow_mut();
        for shared @ (_, entry) in entries.0.values().flatten() {
            if noted.lacks(entry) {
                noted.0.entry(entry.kind).or_default().push(shared.clone());
            }
        }
    }

    pub fn into_entries(self) -> Catalogue {
        self.0.into_inner()
    }
}

//! What WFRP3 keeps in the library.

use super::effects::HasEffects;
use super::{Identity, Kind, Library, Named, Profile, System};
use crate::refusal::Refusal;
use crate::text::{self, Cursor, Reading};
use crate::wfrp3::{Armour, Card, Finder, Item, Likeness, Sheet, Weapon, Wfrp3};

/// Whether `text` starts as a whole WFRP3 profile does.
pub(super) fn claims(kind: Kind, text: Cursor<'_>) -> bool {
    match kind {
        Kind::Weapon => Weapon::starts(&text),
        Kind::Sheet => Sheet::starts(text),
        Kind::Armour | Kind::Card => true,
        Kind::Effect | Kind::Power | Kind::Ability => false,
    }
}

impl<T> From<Named<T>> for Item<T> {
    fn from(Named { profile, identity }: Named<T>) -> Self {
        Self { is_listed: identity.name.is_some() && !identity.is_adjusted, name: identity.name, profile }
    }
}

impl Finder for Library<'_> {
    fn weapon(&self, typed: &str) -> Result<Item<Weapon>, Refusal> {
        self.find(typed).map(Item::from)
    }

    fn armour(&self, typed: &str) -> Result<Item<Armour>, Refusal> {
        self.find(typed).map(Item::from)
    }

    fn card(&self, typed: &str) -> Result<Item<Card>, Refusal> {
        self.find(typed).map(Item::from)
    }

    fn is_stored(&self) -> bool {
        self.reading != Reading::Typed
    }
}

impl Library<'_> {
    /// How `words` stand to the names of WFRP3's sheets.
    fn likeness(self, words: &str) -> Likeness {
        let (wanted, mut likeness) = (text::key(words), Likeness::None);
        for entry in self.entries(Kind::Sheet).filter(|entry| entry.system() == System::Wfrp3) {
            let is_same = |run: &str| {
                [wanted.as_str(), wanted.trim_end_matches('s')].contains(&text::key(run).as_str())
            };
            let found = if entry.names().flat_map(text::runs_of_words).any(is_same) {
                // A pasted Goblin is not our Ditch Goblin with changes.
                if entry.is_minor && !entry.names().any(is_same) {
                    continue;
                }
                Likeness::Same
            } else if entry.names().any(|name| Cursor::new(words).phrase(name)) {
                Likeness::Longer
            } else if let Some(meant) = text::nearest(words, entry.names()) {
                Likeness::Close(meant.to_owned())
            } else {
                continue;
            };
            if found > likeness {
                likeness = found;
            }
        }
        likeness
    }
}

impl Profile for Sheet {
    const KIND: Kind = Kind::Sheet;
    const SYSTEM: System = System::Wfrp3;
    const EXAMPLE: &str = "toughness 4 soak 2 threshold 12";

    fn read(base: Option<Self>, text: Cursor<'_>, library: Library<'_>) -> Result<Self, Refusal> {
        Self::read(base, text, &library)
    }

    fn read_whole(text: Cursor<'_>, library: Library<'_>) -> Result<Named<Self>, Refusal> {
        let (profile, label) = Self::read_labelled(&text, &library, |words| library.likeness(words))?;
        Ok(Named { profile, identity: Identity::labelled(label) })
    }
}

impl HasEffects for Wfrp3 {
    const SYSTEM: System = System::Wfrp3;
    const EXAMPLE: &str = "+1 white when melee; +2 damage";
}

impl Profile for Weapon {
    const KIND: Kind = Kind::Weapon;
    const SYSTEM: System = System::Wfrp3;
    const EXAMPLE: &str = "5/3 ranged pierce 1";

    fn read(base: Option<Self>, text: Cursor<'_>, _: Library<'_>) -> Result<Self, Refusal> {
        Self::read(base, text)
    }
}

impl Profile for Armour {
    const KIND: Kind = Kind::Armour;
    const SYSTEM: System = System::Wfrp3;
    const EXAMPLE: &str = "1/2";

    fn read(base: Option<Self>, text: Cursor<'_>, _: Library<'_>) -> Result<Self, Refusal> {
        Self::read(base, text)
    }
}

impl Profile for Card {
    const KIND: Kind = Kind::Card;
    const SYSTEM: System = System::Wfrp3;
    const EXAMPLE: &str = "1S +0; 3S +2; 2B +1 critical";

    fn read(base: Option<Self>, text: Cursor<'_>, library: Library<'_>) -> Result<Self, Refusal> {
        match base {
            Some(card) if text.is_done() => Ok(card),
            Some(_) => {
                Err(text
                    .refusal("A named card takes no changes. Type the whole card; lookup shows its text."))
            }
            None => Self::read(text, &library),
        }
    }
}

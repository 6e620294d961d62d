//! What can be named in a roll, and which game's type each kind of text is read as.

use std::fmt;
use std::sync::Arc;

use super::{Entry, Library, Source};
use crate::effect::Effect;
use crate::fight::{Id, Seat};
use crate::refusal::Refusal;
use crate::text::{self, Cursor, choice};
use crate::{deathwatch, wfrp3};

choice! {
    pub enum Kind {
        Weapon = "weapon",
        Sheet = "target" | "sheet",
        Card = "card",
        Armour = "armour" | "armor",
        Effect = "effect" | "talent",
        Power = "power",
        Ability = "ability",
    }
}

choice! {
    /// Which game.
    pub enum System {
        Deathwatch = "Deathwatch",
        Wfrp3 = "WFRP3",
    }
}

/// A profile, with the name that it goes by.
#[derive(Clone, Debug)]
pub struct Named<T> {
    pub profile: T,
    pub identity: Identity,
}

#[derive(Clone, Debug, Default)]
pub struct Identity {
    /// `None` if it was typed in whole.
    pub name: Option<String>,
    pub is_adjusted: bool,
    /// The name was only typed over a whole profile, and is no entry's.
    pub is_label: bool,
    pub hidden: bool,
    /// Whose character it is.
    pub player: Option<u64>,
    /// Who it is in the channel's fight.
    pub combatant: Option<Id>,
    /// The words that found it there.
    pub named_by: Option<String>,
}

pub trait Profile: fmt::Display + Clone + Send + Sync + 'static {
    const KIND: Kind;
    const SYSTEM: System;
    const EXAMPLE: &str;
    /// Takes a hidden one's place while a player's options are checked, so it should strain the limits most.
    const STAND_IN: &str = Self::EXAMPLE;
    /// Only its own grammar can tell a name with changes from a label, so [`Self::read_whole`] reads both.
    const FINDS_NAMES: bool = false;

    /// Reads a whole profile, or with a `base`, changes to it. Names inside it are found on `library`.
    fn read(base: Option<Self>, text: Cursor<'_>, library: Library<'_>) -> Result<Self, Refusal>;

    /// Reads a whole profile, with any name that its own text gives it.
    fn read_whole(text: Cursor<'_>, library: Library<'_>) -> Result<Named<Self>, Refusal> {
        Self::read(None, text, library).map(|profile| Named { profile, identity: Identity::default() })
    }

    /// Reads `text` as a name of its own before a whole profile, if it is that. Any other reading comes first.
    fn read_titled(_text: &str, _library: Library<'_>) -> Option<Result<Named<Self>, Refusal>> {
        None
    }

    /// Gives it its entry's name, if it goes by that in a roll.
    #[must_use]
    fn called(self, _name: &str) -> Self {
        self
    }

    /// What it means as a player's character.
    #[must_use]
    fn for_player(self) -> Self {
        self
    }
}

impl Kind {
    /// What a name of this kind stands for, whether it is to attack or be attacked.
    pub(super) fn noun(self) -> &'static str {
        if self == Self::Sheet { "creature" } else { crate::text::Choice::name(self) }
    }

    /// [`text::plain`], but that quotes around the whole of an effect are its reminder's.
    pub(super) fn plain(self, typed: &str) -> String {
        let kept = matches!(self, Self::Effect | Self::Power | Self::Ability)
            .then(|| text::plain(&format!("{typed};")));
        kept.filter(|kept| kept.starts_with('"') && kept.ends_with("\";"))
            .unwrap_or_else(|| text::plain(typed))
    }

    pub fn plural(self) -> String {
        match self {
            Self::Armour => self.to_string(),
            Self::Ability => "abilities".to_owned(),
            _ => format!("{self}s"),
        }
    }
}

impl From<&Seat> for Identity {
    fn from(seat: &Seat) -> Self {
        Self {
            name: Some(seat.name.clone()),
            hidden: seat.is_hidden(),
            player: seat.player,
            combatant: Some(seat.id),
            ..Self::default()
        }
    }
}

impl Identity {
    /// Of a profile that was typed in whole. It counts as adjusted, as its name does not tell its numbers.
    pub(super) fn labelled(label: Option<String>) -> Self {
        Self { is_adjusted: label.is_some(), is_label: label.is_some(), name: label, ..Self::default() }
    }

    pub fn of(entry: &Entry, is_adjusted: bool) -> Self {
        let player = if let Source::Character(player) = entry.source { Some(player) } else { None };
        Self { name: Some(entry.name.clone()), is_adjusted, hidden: entry.hidden, player, ..Self::default() }
    }
}

/// Declares [`AnyProfile`]: each line is a kind of homebrew in one game.
macro_rules! any_profile {
    ($($variant:ident($profile:ty),)+) => {
        #[derive(Clone)]
        pub enum AnyProfile {
            $($variant(Box<$profile>),)+
        }

        impl AnyProfile {
            pub fn system(&self) -> System {
                match self {
                    $(Self::$variant(_) => <$profile>::SYSTEM,)+
                }
            }
        }

        impl fmt::Display for AnyProfile {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                match self {
                    $(Self::$variant(profile) => profile.fmt(f),)+
                }
            }
        }

        impl<'a> Library<'a> {
            /// `typed` as whichever game's `kind` it is, with the entry that it starts from.
            pub fn find_any(
                self,
                kind: Kind,
                typed: &str,
            ) -> Result<(AnyProfile, Option<&'a Entry>), Refusal> {
                self.find_any_checked(kind, typed, |_, _| Ok(()))
            }

            pub fn find_any_checked(
                self,
                kind: Kind,
                typed: &str,
                may_read: impl FnOnce(&'a Entry, bool) -> Result<(), Refusal>,
            ) -> Result<(AnyProfile, Option<&'a Entry>), Refusal> {
                let system = self.system_of(kind, typed);
                $(if (kind, system) == (<$profile>::KIND, <$profile>::SYSTEM) {
                    let (named, base) = self.find_checked::<$profile>(typed, may_read)?;
                    return Ok((AnyProfile::$variant(Box::new(named.profile)), base));
                })+
                Err(Refusal::new(format!("{system} has no such thing as a {kind}.")))
            }

            pub fn read_any(self, entry: &'a Entry) -> Result<AnyProfile, Refusal> {
                let system = entry.system();
                $(if (entry.kind, system) == (<$profile>::KIND, <$profile>::SYSTEM) {
                    return self.read(entry).map(|profile| AnyProfile::$variant(Box::new(profile)));
                })+
                Err(Refusal::new(format!("{system} has no such thing as a {}.", entry.kind)))
            }
        }
    };
}

any_profile! {
    DeathwatchWeapon(deathwatch::Weapon),
    DeathwatchSheet(deathwatch::Sheet),
    Power(Arc<deathwatch::Power>),
    Ability(deathwatch::Ability),
    Wfrp3Sheet(wfrp3::Sheet),
    Wfrp3Weapon(wfrp3::Weapon),
    Armour(wfrp3::Armour),
    Card(wfrp3::Card),
    DeathwatchEffect(Arc<Effect<deathwatch::Deathwatch>>),
    Wfrp3Effect(Arc<Effect<wfrp3::Wfrp3>>),
}

//! Turns what a user typed (a name, a name with changes, or a whole profile) into a game's type.

use std::fmt::Display;

use super::{Binder, Kind, Listing};
use crate::deathwatch::{self, Profiles, Weapon};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Cursor, did_you_mean, quoted};
use crate::wfrp3::{self, Card};

/// A profile, with the name that it goes by.
#[derive(Clone, Debug)]
pub struct Named<T> {
    pub profile: T,
    pub title: Title,
}

#[derive(Clone, Debug, Default)]
pub struct Title {
    /// `None` if it was typed in whole.
    pub name: Option<String>,
    pub is_adjusted: bool,
    pub hidden: bool,
}

pub trait Profile: Display + Sized {
    const KIND: Kind;

    /// Reads a whole profile, or with a `base`, changes to it.
    fn read(base: Option<Self>, text: Cursor<'_>) -> Result<Self, Refusal>;
}

impl Profile for Weapon {
    const KIND: Kind = Kind::Weapon;

    fn read(base: Option<Self>, text: Cursor<'_>) -> Result<Self, Refusal> {
        Self::read(base, text)
    }
}

impl Profile for deathwatch::Target {
    const KIND: Kind = Kind::Target;

    fn read(base: Option<Self>, text: Cursor<'_>) -> Result<Self, Refusal> {
        Self::read(base, text)
    }
}

impl Profile for wfrp3::Target {
    const KIND: Kind = Kind::Target;

    fn read(base: Option<Self>, text: Cursor<'_>) -> Result<Self, Refusal> {
        Self::read(base, text)
    }
}

impl Profile for Card {
    const KIND: Kind = Kind::Card;

    fn read(base: Option<Self>, text: Cursor<'_>) -> Result<Self, Refusal> {
        match base {
            Some(card) if text.is_done() => Ok(card),
            Some(_) => {
                Err(text
                    .refusal("A named card takes no changes. Type the whole card; lookup shows its text."))
            }
            None => Self::read(text),
        }
    }
}

impl Listing<'_> {
    pub fn is_wfrp3_target(self) -> bool {
        self.kind == Kind::Target && wfrp3::Target::starts(Cursor::new(self.profile))
    }

    pub fn read<T: Profile>(self, profiles: Profiles) -> Result<T, Refusal> {
        if self.is_homebrew {
            // Homebrew builds on the catalogue alone, so removing one entry never breaks another.
            // The first refusal is replaced because it would quote the profile, which may be hidden.
            let named = Binder::default().find(self.profile, profiles);
            return named.map(|named| named.profile).map_err(|_| self.for_the_other_game());
        }
        let core =
            T::read(None, Cursor::new(&text::plain(self.profile))).map_err(|_| self.for_the_other_game())?;
        match self.errata.filter(|_| profiles == Profiles::Errata) {
            Some(errata) => T::read(Some(core), Cursor::new(errata)),
            None => Ok(core),
        }
    }

    fn for_the_other_game(self) -> Refusal {
        let (game, example) = if self.is_wfrp3_target() {
            ("WFRP3", "armour 8 tb 8 wounds 20")
        } else {
            ("Deathwatch", "toughness 4 soak 2 threshold 12")
        };
        Refusal::new(format!("{} is a {game} target. Name another, or type one: {example}", self.name))
    }
}

impl Binder {
    pub fn find<T: Profile>(&self, typed: &str, profiles: Profiles) -> Result<Named<T>, Refusal> {
        let typed = text::plain(typed);
        if typed.chars().count() > limits::PROFILE_CHARS {
            refuse!(
                "That is longer than the limit of {} characters. Shorten it.",
                text::grouped(limits::PROFILE_CHARS as i64)
            );
        }
        let whole = Cursor::new(&typed);
        let mut changes = whole.clone();
        let listing = self.take_name(T::KIND, &mut changes);
        let named = |listing: Listing<'_>| {
            let profile = T::read(Some(listing.read(profiles)?), changes.clone())?;
            let name = Some(listing.name.to_owned());
            Ok(Named {
                profile,
                title: Title { name, is_adjusted: !changes.is_done(), hidden: listing.hidden },
            })
        };
        if let Some(listing) = listing.filter(|_| changes.is_done()) {
            return named(listing);
        }
        // A whole profile comes before a name with changes, so that no name can capture `armour 8 tb 4`.
        match (T::read(None, whole), listing) {
            (Ok(profile), _) => Ok(Named { profile, title: Title::default() }),
            (Err(_), Some(listing)) => named(listing),
            (Err(refusal), None) => Err(self.nearest_name(T::KIND, &typed, refusal)),
        }
    }

    fn take_name(&self, kind: Kind, text: &mut Cursor<'_>) -> Option<Listing<'_>> {
        text.longest(self.listings(kind).flat_map(|listing| listing.names().map(move |name| (name, listing))))
    }

    /// The entry whose name `typed` starts with, and whether changes follow it.
    pub fn named_first(&self, kind: Kind, typed: &str) -> Option<(Listing<'_>, bool)> {
        let typed = text::plain(typed);
        let mut text = Cursor::new(&typed);
        self.take_name(kind, &mut text).map(|listing| (listing, !text.is_done()))
    }

    /// `typed` as a whole profile in its standard form.
    pub fn spelled_out(&self, kind: Kind, typed: &str) -> Result<String, Refusal> {
        fn spell<T: Profile>(binder: &Binder, typed: &str) -> Result<String, Refusal> {
            binder.find::<T>(typed, Profiles::Core).map(|named| named.profile.to_string())
        }
        let is_wfrp3 = wfrp3::Target::starts(Cursor::new(&text::plain(typed)))
            || self.named_first(kind, typed).is_some_and(|(listing, _)| listing.is_wfrp3_target());
        match kind {
            Kind::Weapon => spell::<Weapon>(self, typed),
            Kind::Card => spell::<Card>(self, typed),
            Kind::Target if is_wfrp3 => spell::<wfrp3::Target>(self, typed),
            Kind::Target => spell::<deathwatch::Target>(self, typed),
        }
    }

    /// Text that is no profile from its first word on, or that has no number, was meant as a name.
    fn nearest_name(&self, kind: Kind, typed: &str, refusal: Refusal) -> Refusal {
        let names = || self.listings(kind).flat_map(Listing::names);
        let words = typed.split(|c: char| c.is_ascii_digit()).next().unwrap_or(typed);
        let first_word = words.split(' ').next().unwrap_or(words);
        let starts_wrong = refusal.place().is_some_and(|place| place.before.is_empty());
        let hint = [words, first_word]
            .map(|words| did_you_mean(words, names()))
            .into_iter()
            .find(|hint| !hint.is_empty());
        match hint {
            Some(hint) if starts_wrong || words == typed => {
                Refusal::new(format!("No {kind} is called {}.{hint}", quoted(typed)))
            }
            None if words == typed && starts_wrong => {
                let example = refusal.message().rsplit("An example: ").next().unwrap_or_default();
                Refusal::new(format!(
                    "No {kind} is called {}. See lookup for the names, or type a profile: {example}",
                    quoted(typed)
                ))
            }
            _ => refusal,
        }
    }
}

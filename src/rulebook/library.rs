//! Turns what a user typed (a name, a name with changes, or a whole profile) into a game's type.

use std::cell::RefCell;

use super::memo::Memo;
use super::{
    Catalogue, Identity, Kind, Listing, Marks, Named, Profile, ServerRules, Source, System, deathwatch, wfrp3,
};
use crate::deathwatch::{Profiles, Reading};
use crate::limits;
use crate::odds::Halt;
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Choice, Cursor, did_you_mean, listed, quoted, slug};

/// All that has a name at one table.
#[derive(Clone, Copy)]
pub struct Library<'a> {
    server_rules: &'a ServerRules,
    catalogue: &'a Catalogue,
    characters: Option<&'a Catalogue>,
    pub profiles: Profiles,
    pub reading: Reading,
    /// Where a copy goes of each listing that is read.
    used: Option<&'a RefCell<Catalogue>>,
    /// Of this kind, only what is built in is in reach.
    built_in_only: Option<Kind>,
    /// Once it is set the shelf is empty, so that reading a sheet of many names ends at once.
    halt: Option<&'a Halt>,
}

/// A listing, and the changes that were typed after its name.
pub(super) type Stem<'a, 't> = (Listing<'a>, Cursor<'t>);

pub(super) fn choices<'a>(listings: impl Iterator<Item = &'a Listing<'a>>) -> String {
    listed(listings.take(8).map(|listing| slug(listing.name)), "or")
}

impl ServerRules {
    pub fn library(&self, profiles: Profiles) -> Library<'_> {
        let catalogue = Catalogue::current();
        Library {
            server_rules: self,
            catalogue,
            characters: None,
            profiles,
            reading: Reading::Typed,
            used: None,
            built_in_only: None,
            halt: None,
        }
    }

    #[cfg(test)]
    pub fn find<T: Profile>(&self, typed: &str, profiles: Profiles) -> Result<Named<T>, Refusal> {
        self.library(profiles).find(typed)
    }
}

impl<'a> Library<'a> {
    pub fn with_catalogue(self, catalogue: &'a Catalogue) -> Self {
        Self { catalogue, ..self }
    }

    pub fn with_characters(self, characters: &'a Catalogue) -> Self {
        Self { characters: Some(characters), ..self }
    }

    pub fn reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    pub fn halted_by(self, halt: &'a Halt) -> Self {
        Self { halt: Some(halt), ..self }
    }

    pub fn noting_in(self, used: &'a RefCell<Catalogue>) -> Self {
        Self { used: Some(used), ..self }
    }

    /// A stored profile starts from the catalogue alone, so that removing one entry never breaks another.
    pub fn for_stored(self, kind: Kind) -> Self {
        Self { built_in_only: Some(kind), ..self }
    }

    /// The server's own, the built-in ones that they do not replace, and then characters.
    pub fn listings(self, kind: Kind) -> impl Iterator<Item = Listing<'a>> {
        let Self { server_rules, catalogue, .. } = self;
        let is_whole = self.built_in_only != Some(kind);
        let own = server_rules.homebrew.iter().filter(move |((other, _), _)| is_whole && *other == kind);
        let own = own.map(move |((_, key), entry)| {
            // It answers to the aliases of the built-in entry that it replaces.
            let is_replaced =
                |other: &Listing<'_>| !other.aliases.is_empty() && text::has_key(other.name, key);
            Listing {
                aliases: catalogue.listings(kind).find(is_replaced).map_or(&[], |other| other.aliases),
                hidden: entry.hidden,
                ..Listing::new(kind, &entry.name, &entry.profile, Source::Homebrew)
            }
        });
        let is_in_reach = move |listing: &Listing<'_>| match listing.source {
            Source::BuiltIn if is_whole => {
                server_rules.homebrew.is_empty()
                    || !server_rules.homebrew.contains_key(&(kind, text::key(listing.name)))
            }
            source => is_whole || source == Source::BuiltIn,
        };
        let others = [catalogue].into_iter().chain(self.characters).flat_map(move |all| all.listings(kind));
        let most = if self.halt.is_some_and(Halt::is_set) { 0 } else { usize::MAX };
        own.chain(others.filter(is_in_reach)).take(most)
    }

    pub fn all_listings(self) -> impl Iterator<Item = Listing<'a>> {
        Kind::ALL.iter().flat_map(move |&kind| self.listings(kind))
    }

    pub fn system(self, listing: Listing<'_>) -> System {
        match listing.source {
            Source::BuiltIn if wfrp3::claims(listing.kind, Cursor::new(listing.profile)) => System::Wfrp3,
            Source::BuiltIn => System::Deathwatch,
            _ => self.for_stored(listing.kind).system_of(listing.kind, listing.profile),
        }
    }

    /// Which game `typed` belongs to: that of the name which it starts with, or else by its words.
    pub fn system_of(self, kind: Kind, typed: &str) -> System {
        let typed = text::plain(typed);
        let named = self.by_name(kind, &typed, None);
        let is_bare_name = named.as_ref().is_some_and(|(_, changes)| changes.is_done());
        // A creature's printed line may start with any name. One number could be in a note on a named sheet.
        if kind == Kind::Sheet && !is_bare_name {
            let marks = Marks::of(&typed);
            if marks.game() == Some(System::Wfrp3)
                && (marks.wfrp3 > 1 || !self.starts_with_name(kind, &typed))
            {
                return System::Wfrp3;
            }
        }
        let starts_as_wfrp3 = (!is_bare_name && wfrp3::claims(kind, Cursor::new(&typed))) || {
            let named = named.or_else(|| self.by_words(kind, &typed, None).into_iter().next());
            named.is_some_and(|(listing, _)| self.system(listing) == System::Wfrp3)
        };
        // A pasted row or block may be of a Great Weapon, or an Orc.
        if starts_as_wfrp3 && (is_bare_name || !deathwatch::claims(kind, &typed)) {
            System::Wfrp3
        } else {
            System::Deathwatch
        }
    }

    pub fn starts_with_name(self, kind: Kind, typed: &str) -> bool {
        self.by_name(kind, typed, None).is_some() || !self.by_words(kind, typed, None).is_empty()
    }

    pub fn find<T: Profile>(self, typed: &str) -> Result<Named<T>, Refusal> {
        self.find_checked(typed, |_, _| Ok(())).map(|(named, _)| named)
    }

    /// `may_read` is asked about a named listing, and whether changes follow, before any of it is read.
    pub fn find_checked<T: Profile>(
        self,
        typed: &str,
        may_read: impl FnOnce(Listing<'a>, bool) -> Result<(), Refusal>,
    ) -> Result<(Named<T>, Option<Listing<'a>>), Refusal> {
        let most = if T::KIND == Kind::Sheet { limits::SHEET_CHARS } else { limits::PROFILE_CHARS };
        self.reading.check_length(typed, most)?;
        let typed = text::plain(typed);
        let otherwise = |refusal: Refusal| {
            let titled = T::read_titled(&typed, self)
                .unwrap_or_else(|| Err(self.misspelt(T::KIND, &typed).unwrap_or(refusal)));
            titled
                .map(|named| (named, None))
                .map_err(|refusal| self.of_other_game::<T>(&typed).unwrap_or(refusal))
        };
        let (listing, changes) = match self.by_name(T::KIND, &typed, Some(T::SYSTEM)) {
            Some((listing, changes)) if changes.is_done() => (listing, changes),
            _ if T::FINDS_NAMES => {
                let named = T::read_whole(Cursor::new(&typed), self)?;
                let name = named.identity.name.as_deref().filter(|_| !named.identity.is_label);
                let listing = name.and_then(|name| self.by_name(T::KIND, name, Some(T::SYSTEM)));
                let listing = listing.map(|(listing, _)| listing);
                return Ok((named, listing));
            }
            // A whole profile comes before a name with changes, so that no name can capture `armour 8 tb 4`.
            named => match (T::read_whole(Cursor::new(&typed), self), named) {
                (Ok(whole), _) => return Ok((whole, None)),
                (Err(_), Some(named)) => named,
                (Err(refusal), None) => match self.by_part::<T>(&typed, refusal) {
                    Ok(named) => named,
                    Err(refusal) => return otherwise(refusal),
                },
            },
        };
        self.check_is_one(listing)?;
        let identity = Identity::of(listing, !changes.is_done());
        may_read(listing, identity.is_adjusted)?;
        match self.read(listing).and_then(|base| T::read(Some(base), changes, self)) {
            Ok(profile) => Ok((Named { profile, identity }, Some(listing))),
            Err(refusal) => otherwise(refusal),
        }
    }

    pub fn read<T: Profile>(self, listing: Listing<'_>) -> Result<T, Refusal> {
        let (name, system) = (listing.name, self.system(listing));
        if system != T::SYSTEM {
            refuse!("{name} is a {system} {}. Name another, or type one: {}", listing.kind, T::EXAMPLE);
        }
        if let Some(used) = self.used {
            used.borrow_mut().keep(listing);
        }
        if listing.source != Source::BuiltIn {
            // The cause would quote the profile, which may be hidden.
            let broken = |cause: Refusal| {
                let cause = if listing.hidden { "" } else { cause.message() };
                Refusal::new(format!("{name} can no longer be read, and must be saved again. {cause}"))
            };
            return self
                .for_stored(listing.kind)
                .reading(Reading::Stored)
                .find(listing.profile)
                .map(|named| named.profile)
                .map(
                    |sheet: T| {
                        if matches!(listing.source, Source::Character(_)) {
                            sheet.for_player()
                        } else {
                            sheet
                        }
                    },
                )
                .map_err(broken);
        }
        self.remembered(listing).map_or_else(|| self.read_built_in(listing), Ok)
    }

    /// `None` where it could read otherwise here: from a stored copy, or with homebrew in place of a part.
    fn remembered<T: Profile>(self, listing: Listing<'_>) -> Option<T> {
        if !std::ptr::eq(self.catalogue, &raw const **Catalogue::current()) {
            return None;
        }
        let read = || {
            let parts = RefCell::default();
            let profile =
                ServerRules::default().library(self.profiles).noting_in(&parts).read_built_in(listing)?;
            Ok(Memo { profile, parts: parts.into_inner() })
        };
        let memo = Memo::<T>::of(listing.name, self.profiles, read).ok()?;
        let parts = || Kind::ALL.iter().flat_map(|&kind| memo.parts.listings(kind));
        let homebrew = &self.server_rules.homebrew;
        let is_replaced =
            |part: Listing<'_>| part.names().any(|name| homebrew.contains_key(&(part.kind, text::key(name))));
        if !homebrew.is_empty() && parts().any(is_replaced) {
            return None;
        }
        if let Some(used) = self.used {
            parts().for_each(|part| used.borrow_mut().keep(part));
        }
        Some(memo.profile.clone())
    }

    fn read_built_in<T: Profile>(self, listing: Listing<'_>) -> Result<T, Refusal> {
        let core = T::read(None, Cursor::new(&text::plain(listing.profile)), self)?;
        match listing.errata.filter(|_| self.profiles == Profiles::Errata) {
            Some(errata) => T::read(Some(core), Cursor::new(errata), self),
            None => Ok(core),
        }
    }

    /// The longest name that `typed` starts with, in `system` if it has one.
    pub(super) fn by_name<'t>(
        self,
        kind: Kind,
        typed: &'t str,
        system: Option<System>,
    ) -> Option<Stem<'a, 't>> {
        let start = |listing: Listing<'a>| {
            let mut text = Cursor::new(typed);
            text.longest(listing.names().map(|name| (name, ()))).map(|()| (listing, text))
        };
        self.listings(kind).filter_map(start).min_by_key(|(listing, changes)| {
            (
                system.is_some_and(|system| system != self.system(*listing)),
                changes.rest().len(),
                listing.source,
            )
        })
    }

    /// All that is called `typed`, or else the one thing that has it as whole words of its name.
    pub fn called(self, typed: &str) -> Result<Vec<Listing<'a>>, Refusal> {
        let key = text::key(typed);
        let matching = |is_called: &dyn Fn(&str) -> bool| {
            self.all_listings().filter(|listing| listing.names().any(is_called)).collect::<Vec<_>>()
        };
        let whole = [key.as_str(), key.trim_start_matches("astartes")]
            .map(|key| matching(&|name| text::has_key(name, key)));
        if let Some(found) = whole.into_iter().find(|found| !found.is_empty()) {
            return Ok(found);
        }
        match &matching(&|name| text::runs_of_words(name).any(|run| text::has_key(run, &key)))[..] {
            [only] => Ok(vec![*only]),
            [] => {
                let hint = did_you_mean(typed, self.all_listings().flat_map(Listing::names));
                refuse!("Nothing is called {}.{hint} Leave name out for a list.", quoted(typed))
            }
            several => refuse!("{} fits more than one name. Use {}.", quoted(typed), choices(several.iter())),
        }
    }

    /// The sheets that have the most of `typed`'s first words as whole words of their names, or as their plural.
    pub(super) fn by_words<'t>(
        self,
        kind: Kind,
        typed: &'t str,
        system: Option<System>,
    ) -> Vec<Stem<'a, 't>> {
        let start = |listing: Listing<'a>| {
            let mut text = Cursor::new(typed);
            let plurals: Vec<_> = text::runs_of_words(listing.name).map(|run| format!("{run}s")).collect();
            let runs = plurals.iter().flat_map(|plural| [plural, &plural[..plural.len() - 1]]);
            text.longest(runs.map(|run| (run, ()))).map(|()| (listing, text))
        };
        let sheets = self.listings(kind).filter(|_| kind == Kind::Sheet).filter_map(start);
        let mut found: Vec<_> = sheets
            .filter(|(listing, _)| system.is_none_or(|system| system == self.system(*listing)))
            .collect();
        let least = found.iter().map(|(_, changes)| changes.rest().len()).min();
        found.retain(|(_, changes)| Some(changes.rest().len()) == least);
        found.sort_by_key(|(listing, _)| (text::key(listing.name), listing.source));
        found.dedup_by_key(|(listing, _)| text::key(listing.name));
        found
    }

    fn check_is_one(self, listing: Listing<'_>) -> Result<(), Refusal> {
        let is_character = |listing: &Listing<'_>| matches!(listing.source, Source::Character(_));
        let is_namesake = |other: Listing<'_>| {
            is_character(&other)
                && other.source != listing.source
                && text::key(other.name) == text::key(listing.name)
        };
        if is_character(&listing) && self.listings(listing.kind).any(is_namesake) {
            refuse!(
                "Two players have a character called {}. One of them must save it under another name.",
                listing.name
            );
        }
        Ok(())
    }
}

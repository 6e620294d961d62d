//! Turns what a user typed (a name, a name with changes, or a whole profile) into a game's type.

use super::memo::Memo;
use super::{
    Catalogue, Entry, Identity, Kind, Marks, Named, Notes, Profile, ServerRules, Source, System, deathwatch,
    effects, wfrp3,
};
use crate::deathwatch::Profiles;
use crate::limits;
use crate::odds::Halt;
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Choice, Cursor, Initials, Reading, did_you_mean, listed, quoted, slug};

/// All that has a name at one table.
#[derive(Clone, Copy)]
pub struct Library<'a> {
    server_rules: &'a ServerRules,
    catalogue: &'a Catalogue,
    characters: &'a Catalogue,
    pub profiles: Profiles,
    pub reading: Reading,
    /// Where a copy goes of each entry that is read.
    used: Option<&'a Notes>,
    /// Of this kind, only what is built in is in reach.
    built_in_only: Option<Kind>,
    /// Once it is set the library is empty, so that reading a sheet of many names ends at once.
    halt: Option<&'a Halt>,
}

/// An entry, and the changes that were typed after its name.
pub(super) type Stem<'a, 't> = (&'a Entry, Cursor<'t>);

pub(super) fn choices<'a>(entries: impl Iterator<Item = &'a &'a Entry>) -> String {
    listed(entries.take(8).map(|entry| slug(&entry.name)), "or")
}

impl ServerRules {
    pub fn library(&self, profiles: Profiles) -> Library<'_> {
        let catalogue = Catalogue::current();
        Library {
            server_rules: self,
            catalogue,
            characters: Catalogue::empty(),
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
        Self { characters, ..self }
    }

    pub fn reading(self, reading: Reading) -> Self {
        Self { reading, ..self }
    }

    pub fn halted_by(self, halt: &'a Halt) -> Self {
        Self { halt: Some(halt), ..self }
    }

    pub fn noting_in(self, used: &'a Notes) -> Self {
        Self { used: Some(used), ..self }
    }

    /// A stored profile starts from the catalogue alone, so that removing one entry never breaks another.
    pub fn for_stored(self, kind: Kind) -> Self {
        Self { built_in_only: Some(kind), ..self }
    }

    /// The server's own, the built-in ones that they do not replace, and then characters.
    pub fn entries(self, kind: Kind) -> impl Iterator<Item = &'a Entry> {
        self.among(kind, Initials::ANY)
    }

    /// All whose names `text` starts with, each with what follows the longest of its names.
    pub(super) fn starting<'t>(self, kind: Kind, text: &Cursor<'t>) -> impl Iterator<Item = Stem<'a, 't>> {
        self.among(kind, Initials::of(text.rest())).filter_map(move |entry| {
            let mut rest = text.clone();
            rest.longest(entry.names().map(|name| (name, ()))).map(|()| (entry, rest))
        })
    }

    fn among(self, kind: Kind, initials: Initials) -> impl Iterator<Item = &'a Entry> {
        let Self { server_rules, catalogue, characters, .. } = self;
        let is_whole = self.built_in_only != Some(kind);
        let own = server_rules.homebrew.iter().filter(move |((other, _), _)| is_whole && *other == kind);
        let own = own.map(|(_, entry)| entry);
        let is_in_reach = move |entry: &&Entry| match entry.source {
            Source::BuiltIn if is_whole => {
                server_rules.homebrew.is_empty()
                    || !server_rules.homebrew.contains_key(&(kind, text::key(&entry.name)))
            }
            source => is_whole || source == Source::BuiltIn,
        };
        let others = catalogue.starting(kind, initials).chain(characters.starting(kind, initials));
        let is_halted = self.halt.is_some_and(Halt::is_set);
        own.chain(others.filter(is_in_reach)).filter(move |_| !is_halted)
    }

    pub fn all_entries(self) -> impl Iterator<Item = &'a Entry> {
        Kind::ALL.iter().flat_map(move |&kind| self.entries(kind))
    }

    /// Which game `typed` belongs to: that of the name which it starts with, or else by its words.
    pub fn system_of(self, kind: Kind, typed: &str) -> System {
        let typed = kind.plain(typed);
        let named = self.by_name(kind, &typed, None);
        let is_bare_name = named.as_ref().is_some_and(|(_, changes)| changes.is_done());
        if kind == Kind::Effect && !is_bare_name {
            return effects::game_of(&typed).unwrap_or(System::Deathwatch);
        }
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
            named.is_some_and(|(entry, _)| entry.is_of(System::Wfrp3))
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

    /// `may_read` is asked about a named entry, and whether changes follow, before any of it is read.
    pub fn find_checked<T: Profile>(
        self,
        typed: &str,
        may_read: impl FnOnce(&'a Entry, bool) -> Result<(), Refusal>,
    ) -> Result<(Named<T>, Option<&'a Entry>), Refusal> {
        let most = if T::KIND == Kind::Sheet { limits::SHEET_CHARS } else { limits::PROFILE_CHARS };
        self.reading.check_length(typed, most)?;
        let typed = T::KIND.plain(typed);
        let otherwise = |refusal: Refusal| {
            let titled = T::read_titled(&typed, self)
                .unwrap_or_else(|| Err(self.misspelt(T::KIND, &typed).unwrap_or(refusal)));
            titled
                .map(|named| (named, None))
                .map_err(|refusal| self.of_other_game::<T>(&typed).unwrap_or(refusal))
        };
        let (entry, changes) = match self.by_name(T::KIND, &typed, Some(T::SYSTEM)) {
            Some((entry, changes)) if changes.is_done() => (entry, changes),
            _ if T::FINDS_NAMES => {
                let named = T::read_whole(Cursor::new(&typed), self)?;
                let name = named.identity.name.as_deref().filter(|_| !named.identity.is_label);
                let entry = name.and_then(|name| self.by_name(T::KIND, name, Some(T::SYSTEM)));
                let entry = entry.map(|(entry, _)| entry);
                return Ok((named, entry));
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
        self.check_is_one(entry)?;
        let identity = Identity::of(entry, !changes.is_done());
        may_read(entry, identity.is_adjusted)?;
        match self.read(entry).and_then(|base| T::read(Some(base), changes, self)) {
            Ok(profile) => Ok((Named { profile, identity }, Some(entry))),
            Err(refusal) => otherwise(refusal),
        }
    }

    pub fn read<T: Profile>(self, entry: &Entry) -> Result<T, Refusal> {
        let (name, system) = (&entry.name, entry.system());
        if !entry.is_of(T::SYSTEM) {
            refuse!("{name} is a {system} {}. Name another, or type one: {}", entry.kind, T::EXAMPLE);
        }
        if let Some(used) = self.used {
            used.add(entry);
        }
        if entry.source != Source::BuiltIn {
            // The cause would quote the profile, which may be hidden.
            let broken = |cause: Refusal| {
                let cause = if entry.hidden { "" } else { cause.message() };
                Refusal::new(format!("{name} can no longer be read, and must be saved again. {cause}"))
            };
            return self
                .for_stored(entry.kind)
                .reading(Reading::Stored)
                .find(&entry.profile)
                .map(|named: Named<T>| named.profile.called(name))
                .map(
                    |sheet: T| {
                        if matches!(entry.source, Source::Character(_)) { sheet.for_player() } else { sheet }
                    },
                )
                .map_err(broken);
        }
        self.remembered(entry).map_or_else(|| self.read_built_in(entry), Ok)
    }

    /// `None` where it could read otherwise here: from a stored copy, or with homebrew in place of a part.
    fn remembered<T: Profile>(self, entry: &Entry) -> Option<T> {
        if !std::ptr::eq(self.catalogue, &raw const **Catalogue::current()) {
            return None;
        }
        let read = || {
            let parts = Notes::default();
            let profile =
                ServerRules::default().library(self.profiles).noting_in(&parts).read_built_in(entry)?;
            Ok(Memo { profile, parts: parts.into_entries() })
        };
        let memo = Memo::<T>::of(&entry.name, self.profiles, read).ok()?;
        let parts = || Kind::ALL.iter().flat_map(|&kind| memo.parts.entries(kind));
        let homebrew = &self.server_rules.homebrew;
        let is_replaced =
            |part: &Entry| part.names().any(|name| homebrew.contains_key(&(part.kind, text::key(name))));
        if !homebrew.is_empty() && parts().any(is_replaced) {
            return None;
        }
        if let Some(used) = self.used {
            used.add_all(&memo.parts);
        }
        Some(memo.profile.clone())
    }

    fn read_built_in<T: Profile>(self, entry: &Entry) -> Result<T, Refusal> {
        let core = T::read(None, Cursor::new(&entry.kind.plain(&entry.profile)), self)?.called(&entry.name);
        match entry.errata.as_deref().filter(|_| self.profiles == Profiles::Errata) {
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
        self.starting(kind, &Cursor::new(typed)).min_by_key(|(entry, changes)| {
            (system.is_some_and(|system| !entry.is_of(system)), changes.rest().len(), entry.precedence())
        })
    }

    /// All that is called `typed`, or else the one thing that has it as whole words of its name.
    pub fn called(self, typed: &str) -> Result<Vec<&'a Entry>, Refusal> {
        let key = text::key(typed);
        let matching = |is_called: &dyn Fn(&str) -> bool| {
            self.all_entries().filter(|entry| entry.names().any(is_called)).collect::<Vec<_>>()
        };
        let whole = [key.as_str(), key.trim_start_matches("astartes")]
            .map(|key| matching(&|name| text::has_key(name, key)));
        if let Some(found) = whole.into_iter().find(|found| !found.is_empty()) {
            return Ok(found);
        }
        match &matching(&|name| text::runs_of_words(name).any(|run| text::has_key(run, &key)))[..] {
            [only] => Ok(vec![*only]),
            [] => {
                let hint = did_you_mean(typed, self.all_entries().flat_map(Entry::names));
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
        let start = |entry: &'a Entry| {
            let mut text = Cursor::new(typed);
            let plurals: Vec<_> = text::runs_of_words(&entry.name).map(|run| format!("{run}s")).collect();
            let runs = plurals.iter().flat_map(|plural| [plural, &plural[..plural.len() - 1]]);
            text.longest(runs.map(|run| (run, ()))).map(|()| (entry, text))
        };
        let sheets = self.entries(kind).filter(|_| kind == Kind::Sheet).filter_map(start);
        let mut found: Vec<_> =
            sheets.filter(|(entry, _)| system.is_none_or(|system| entry.is_of(system))).collect();
        let least = found.iter().map(|(_, changes)| changes.rest().len()).min();
        found.retain(|(_, changes)| Some(changes.rest().len()) == least);
        found.sort_by_key(|(entry, _)| (text::key(&entry.name), entry.precedence()));
        found.dedup_by_key(|(entry, _)| text::key(&entry.name));
        found
    }

    fn check_is_one(self, entry: &Entry) -> Result<(), Refusal> {
        let is_character = |entry: &&Entry| matches!(entry.source, Source::Character(_));
        let is_namesake = |other: &Entry| {
            is_character(&other)
                && other.source != entry.source
                && text::key(&other.name) == text::key(&entry.name)
        };
        if is_character(&entry) && self.entries(entry.kind).any(is_namesake) {
            refuse!(
                "Two players have a character called {}. One of them must save it under another name.",
                entry.name
            );
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::deathwatch::Sheet;

    #[test]
    fn a_halt_ends_the_look_ups_within_a_sheet() {
        let reads = |is_halted| {
            let (rules, halt) = (ServerRules::default(), Halt::from(Arc::new(AtomicBool::new(is_halted))));
            rules.library(Profiles::Core).halted_by(&halt).find::<Sheet>("ws 40; weapons: knife").is_ok()
        };
        assert_eq!([false, true].map(reads), [true, false]);
    }
}

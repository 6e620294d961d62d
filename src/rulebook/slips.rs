//! What to make of words that are neither a name nor a profile.

use super::library::{Stem, choices};
use super::{Entry, Kind, Library, Marks, Profile};
use crate::refusal::{Refusal, refuse};
use crate::text::{self, did_you_mean, quoted, slug};

impl<'a> Library<'a> {
    /// The refusal for `Tyranid Warior`, whose first word is right and whose second is then taken for a change.
    pub(super) fn misspelt(self, kind: Kind, typed: &str) -> Option<Refusal> {
        let mut names = self.entries(kind).filter(|_| kind == Kind::Sheet).flat_map(Entry::names);
        let slip = names.find_map(|meant| {
            let words = Some(meant.split([' ', '-']).count()).filter(|&words| words > 1)?;
            let name: String = typed.split_inclusive([' ', '-']).take(words).collect();
            let name = name.trim_end_matches(|c: char| !c.is_alphanumeric());
            let (key, wanted) = (text::key(name), text::key(meant));
            let is_slip =
                strsim::damerau_levenshtein(&key, &wanted) <= wanted.len() / 5 && key != wanted + "s";
            is_slip.then(|| format!("No creature is called {}. Did you mean {}?", quoted(name), slug(meant)))
        });
        slip.filter(|_| self.by_name(kind, typed, None).is_none()).map(Refusal::new)
    }

    /// The refusal for a sheet that is written for the other game, whose words are not at fault.
    pub(super) fn of_other_game<T: Profile>(self, typed: &str) -> Option<Refusal> {
        let marks = (T::KIND == Kind::Sheet).then(|| Marks::of(typed))?;
        let game =
            marks.game().filter(|&game| game != T::SYSTEM && !self.starts_with_name(T::KIND, typed))?;
        let wanted = T::SYSTEM;
        (marks.deathwatch + marks.wfrp3 > 1).then(|| {
            Refusal::new(format!(
                "That is a {game} sheet, and this needs one for {wanted}, such as: {}",
                T::EXAMPLE
            ))
        })
    }

    /// `typed` is neither a name nor, as `refusal` says, a profile. It may be part of a name, or a slip.
    pub(super) fn by_part<'t, T: Profile>(
        self,
        typed: &'t str,
        refusal: Refusal,
    ) -> Result<Stem<'a, 't>, Refusal> {
        let (kind, noun) = (T::KIND, T::KIND.noun());
        let words = typed.split(|c: char| c.is_ascii_digit()).next().unwrap_or(typed);
        let starts_wrong = refusal.place().is_some_and(|place| place.before.is_empty());
        if !starts_wrong && words != typed {
            return Err(refusal);
        }
        match &self.by_words(kind, typed, Some(T::SYSTEM))[..] {
            [] => {}
            [only] => return Ok(only.clone()),
            several => {
                let names = choices(several.iter().map(|(entry, _)| entry));
                refuse!("{} fits more than one {noun}. Use {names}.", quoted(words.trim()));
            }
        }
        let names = || self.entries(kind).filter(|&entry| entry.is_of(T::SYSTEM)).flat_map(Entry::names);
        let first_word = words.split(' ').next().unwrap_or(words);
        // The last word before a number is that of a change.
        let name = words.trim_end_matches(|c: char| !c.is_alphabetic()).rsplit_once(' ');
        let name = name
            .filter(|_| kind == Kind::Sheet && words != typed && refusal.message().starts_with('“'))
            .map(|(name, _)| name.trim_end_matches([',', ';']));
        match [name.unwrap_or(words), first_word]
            .map(|words| did_you_mean(words, names()))
            .iter()
            .find(|hint| !hint.is_empty())
        {
            Some(hint) => refuse!("No {noun} is called {}.{hint}", quoted(name.unwrap_or(typed))),
            None if starts_wrong
                && (words == typed || (name.is_some() && !refusal.message().contains("Did you mean"))) =>
            {
                refuse!(
                    "No {noun} is called {}. See lookup for the names, or type a profile: {}",
                    quoted(name.unwrap_or(typed)),
                    T::EXAMPLE
                )
            }
            None => Err(refusal),
        }
    }
}

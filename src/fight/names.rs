//! What combatants are called, and how little of that must be typed.

use super::{Entry, Fight, Game, Id, State};
use crate::refusal::{Refusal, refuse};
use crate::text::{self, listed, quoted};

/// `Tyranid Warrior 2` as its words and its number.
fn parts(name: &str) -> (&str, Option<u32>) {
    let words = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (words.trim_end_matches([' ', '-', '_', '#']), name[words.len()..].parse().ok())
}

/// A name with no number is the first of its own kind, but not of others that merely begin alike.
fn number_among(entry: &Entry, namesakes: &[&Entry]) -> Option<u32> {
    let mut numbered =
        namesakes.iter().map(|other| parts(&other.name)).filter(|(_, number)| number.is_some());
    let is_first = numbered.clone().next().is_none() || numbered.any(|(words, _)| words == entry.name);
    parts(&entry.name).1.or(is_first.then_some(1))
}

impl<C> State<C> {
    /// `name` itself for the first and only one, and otherwise numbered on from its namesakes.
    pub(super) fn free_names(&self, name: &str, count: usize) -> Vec<String> {
        let is_free = |name: &String| self.entries().all(|entry| text::key(&entry.name) != text::key(name));
        let number = |entry: &Entry| match parts(&entry.name) {
            _ if text::key(&entry.name) == text::key(name) => Some(1),
            (words, number) => number.filter(|_| text::key(words) == text::key(name)),
        };
        match self.entries().filter_map(number).map(u64::from).max() {
            None if count == 1 => vec![name.to_owned()],
            last => {
                let numbers = last.unwrap_or(0) + 1..;
                numbers.map(|number| format!("{name} {number}")).filter(is_free).take(count).collect()
            }
        }
    }
}

impl<G: Game> Fight<G> {
    /// As [`find`](Self::find), but once Orc is down, `orc` means the only other Orc that is standing.
    pub fn find_target(&self, typed: &str) -> Result<Option<Id>, Refusal> {
        let found = self.find(typed)?;
        let Some(fallen) = found.filter(|&id| !self.is_standing(id)) else { return Ok(found) };
        let is_heir =
            |entry: &&Entry| self.is_standing(entry.id) && parts(&entry.name).0 == self.entry(fallen).name;
        match self.state.entries().filter(is_heir).collect::<Vec<_>>()[..] {
            [only] if parts(typed.trim()).1.is_none() => Ok(Some(only.id)),
            _ => Ok(found),
        }
    }

    /// The combatant that `typed` names: in full, by whole words, or else by a word's start,
    /// as `horm` or `w2`. Of several that fit, the only one standing.
    pub fn find(&self, typed: &str) -> Result<Option<Id>, Refusal> {
        let typed = text::plain(typed);
        let (key, (words, number)) = (text::key(&typed), parts(&typed));
        if let Some(entry) = self.state.entries().find(|entry| text::has_key(&entry.name, &key)) {
            return Ok(Some(entry.id));
        }
        let words = text::key(words);
        let having = |fits: &dyn Fn(String) -> bool| -> Vec<&Entry> {
            let is_fit = |entry: &&Entry| text::runs_of_words(parts(&entry.name).0).map(text::key).any(fits);
            self.state.entries().filter(is_fit).collect()
        };
        let mut namesakes = having(&|run| run == words);
        if namesakes.is_empty() && !words.is_empty() {
            namesakes = having(&|run| run.starts_with(&words));
        }
        let mut fits = namesakes.clone();
        fits.retain(|entry| number.is_none() || number_among(entry, &namesakes) == number);
        if fits.iter().any(|entry| self.is_standing(entry.id)) {
            fits.retain(|entry| self.is_standing(entry.id));
        }
        let names = |entries: &[&Entry]| listed(entries.iter().take(6).map(|entry| &entry.name), "or");
        match fits[..] {
            [only] => Ok(Some(only.id)),
            [] if namesakes.is_empty() => Ok(None),
            [] => refuse!("Nobody in the fight is called {}. Use {}.", quoted(&typed), names(&namesakes)),
            _ => refuse!("{} fits more than one in the fight. Use {}.", quoted(&typed), names(&fits)),
        }
    }
}

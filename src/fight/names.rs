//! What combatants are called, and how little of that must be typed.

use super::{Fight, Game, Id, Position, Seat};
use crate::refusal::{Refusal, refuse};
use crate::text::{self, listed, quoted};

/// `Tyranid Warrior 2` as its words and its number.
fn parts(name: &str) -> (&str, Option<u32>) {
    let words = name.trim_end_matches(|c: char| c.is_ascii_digit());
    (words.trim_end_matches([' ', '-', '_', '#']), name[words.len()..].parse().ok())
}

/// A name with no number is the first of its own kind, but not of others that merely begin alike.
fn number_among(seat: &Seat, namesakes: &[&Seat]) -> Option<u32> {
    let mut numbered =
        namesakes.iter().map(|other| parts(&other.name)).filter(|(_, number)| number.is_some());
    let is_first = numbered.clone().next().is_none() || numbered.any(|(words, _)| words == seat.name);
    parts(&seat.name).1.or(is_first.then_some(1))
}

impl<C> Position<C> {
    /// `name` itself for the first and only one, and otherwise numbered on from its namesakes.
    pub(super) fn free_names(&self, name: &str, count: usize) -> Vec<String> {
        let is_free = |name: &String| self.seats().all(|seat| text::key(&seat.name) != text::key(name));
        let number = |seat: &Seat| match parts(&seat.name) {
            _ if text::key(&seat.name) == text::key(name) => Some(1),
            (words, number) => number.filter(|_| text::key(words) == text::key(name)),
        };
        match self.seats().filter_map(number).map(u64::from).max() {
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
            |seat: &&Seat| self.is_standing(seat.id) && parts(&seat.name).0 == self.seat(fallen).name;
        match self.position.seats().filter(is_heir).collect::<Vec<_>>()[..] {
            [only] if parts(typed.trim()).1.is_none() => Ok(Some(only.id)),
            _ => Ok(found),
        }
    }

    /// The combatant that `typed` names: in full, by whole words, or else by a word's start,
    /// as `horm` or `w2`. Of several that fit, the only one standing.
    pub fn find(&self, typed: &str) -> Result<Option<Id>, Refusal> {
        let typed = text::plain(typed);
        let (key, (words, number)) = (text::key(&typed), parts(&typed));
        if let Some(seat) = self.position.seats().find(|seat| text::has_key(&seat.name, &key)) {
            return Ok(Some(seat.id));
        }
        let words = text::key(words);
        let having = |fits: &dyn Fn(String) -> bool| -> Vec<&Seat> {
            let is_fit = |seat: &&Seat| text::runs_of_words(parts(&seat.name).0).map(text::key).any(fits);
            self.position.seats().filter(is_fit).collect()
        };
        let mut namesakes = having(&|run| run == words);
        if namesakes.is_empty() && !words.is_empty() {
            namesakes = having(&|run| run.starts_with(&words));
        }
        let mut fits = namesakes.clone();
        fits.retain(|seat| number.is_none() || number_among(seat, &namesakes) == number);
        if fits.iter().any(|seat| self.is_standing(seat.id)) {
            fits.retain(|seat| self.is_standing(seat.id));
        }
        let names = |seats: &[&Seat]| listed(seats.iter().take(6).map(|seat| &seat.name), "or");
        match fits[..] {
            [only] => Ok(Some(only.id)),
            [] if namesakes.is_empty() => Ok(None),
            [] => refuse!("Nobody in the fight is called {}. Use {}.", quoted(&typed), names(&namesakes)),
            _ => refuse!("{} fits more than one in the fight. Use {}.", quoted(&typed), names(&fits)),
        }
    }
}

//! Effects as entries, in either game.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Entry, Kind, Library, Profile, Source, System};
use crate::deathwatch::Deathwatch;
use crate::effect::{Effect, Effects, Terms};
use crate::refusal::Refusal;
use crate::text::{self, Cursor};
use crate::wfrp3::Wfrp3;

/// A game whose effects the library holds.
pub trait HasEffects: Terms {
    const SYSTEM: System;
    const EXAMPLE: &str;
}

impl<G: HasEffects> Profile for Arc<Effect<G>> {
    const KIND: Kind = Kind::Effect;
    const SYSTEM: System = G::SYSTEM;
    const EXAMPLE: &str = G::EXAMPLE;

    fn read(base: Option<Self>, mut text: Cursor<'_>, _: Library<'_>) -> Result<Self, Refusal> {
        match base {
            Some(effect) if text.is_done() => Ok(effect),
            Some(_) => {
                Err(text.refusal("A named effect takes no changes. Type all of it; lookup shows its text."))
            }
            None => {
                let effect = Effect::read("", &mut text)?;
                if text.is_done() {
                    Ok(effect.into())
                } else {
                    Err(text.refusal("This bracket was never opened."))
                }
            }
        }
    }

    fn called(self, name: &str) -> Self {
        Effect { name: name.into(), ..Arc::unwrap_or_clone(self) }.into()
    }
}

impl<G: HasEffects> Effects<G> for Library<'_> {
    fn effect(&self, text: &mut Cursor<'_>) -> Result<Option<Arc<Effect<G>>>, Refusal> {
        let found = self.starting(Kind::Effect, text).filter(|(entry, _)| entry.is_of(G::SYSTEM));
        let Some((entry, rest)) = found.min_by_key(|(entry, rest)| (rest.rest().len(), entry.precedence()))
        else {
            return Ok(None);
        };
        *text = rest;
        self.read(entry).map(Some)
    }

    fn after_name<'t>(&self, text: &'t str) -> Option<&'t str> {
        let text = Cursor::new(text);
        let found = self.starting(Kind::Effect, &text).filter(|(entry, _)| entry.is_of(G::SYSTEM));
        found.map(|(_, rest)| rest.untrimmed()).min_by_key(|rest| rest.len())
    }

    fn starting_with(&self, word: &str) -> Vec<Arc<Effect<G>>> {
        let entries = self.entries(Kind::Effect).filter(|entry| entry.is_of(G::SYSTEM) && !entry.hidden);
        let has_it = |entry: &&Entry| entry.profile.split(';').any(|part| Cursor::new(part).phrase(word));
        entries.filter(has_it).filter_map(|entry| self.read(entry).ok()).collect()
    }

    fn effect_names(&self) -> Vec<&str> {
        self.entries(Kind::Effect).filter(|entry| entry.is_of(G::SYSTEM)).flat_map(Entry::names).collect()
    }
}

impl<'a> Library<'a> {
    /// The effects to offer for giving: the server's own, and the built-in ones that are no talents.
    pub fn conditions(self, game: System) -> impl Iterator<Item = &'a str> {
        let is_offered = move |entry: &&Entry| {
            entry.is_of(game) && (entry.is_condition || entry.source == Source::Homebrew && !entry.hidden)
        };
        self.entries(Kind::Effect).filter(is_offered).map(|entry| entry.name.as_str())
    }
}

/// The game whose words `text` has, or in which the most of it can be read. `None` if it serves both.
pub(super) fn game_of(text: &str) -> Option<System> {
    /// How badly it fits: by what is left unread, and then by whether a word of the game is near the wrong one, or follows.
    fn misfit<G: Terms>(text: &str) -> Option<(usize, bool, Reverse<usize>)> {
        let refusal = Effect::<G>::read("", &mut Cursor::new(text)).err()?;
        let unread = refusal.place().map_or("", |place| place.after.as_str());
        let facts = unread.split(' ').filter(|word| Cursor::new(word).longest(G::fact_names()).is_some());
        Some((unread.len(), !refusal.message().contains(text::DID_YOU_MEAN), Reverse(facts.count())))
    }
    // A number that is too large says nothing of the game.
    let chars: Vec<char> = text.chars().collect();
    let runs = chars.chunk_by(|one, next| one.is_ascii_digit() && next.is_ascii_digit());
    let text: String = runs.flat_map(|run| if run.len() > 2 { &run[..1] } else { run }).collect();
    match (misfit::<Deathwatch>(&text), misfit::<Wfrp3>(&text)) {
        (None, None) => None,
        (deathwatch, wfrp3) if wfrp3 < deathwatch => Some(System::Wfrp3),
        _ => Some(System::Deathwatch),
    }
}

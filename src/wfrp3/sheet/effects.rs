//! A sheet's `talents:`, `traits:` and `effects:`, and the specialisations after its skills.

use std::sync::Arc;

use super::{Finder, Item, Sheet};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Cursor, did_you_mean, is_same_name, quoted};
use crate::wfrp3::{Effect, Fear, Skill};

impl Sheet {
    /// Returns whether `entry` is the whole name of an effect, or a rating of Fear or Terror.
    pub(super) fn add_named_effect(&mut self, entry: &str, library: &impl Finder) -> Result<bool, Refusal> {
        if let Some(Ok(fear)) = Fear::read(entry) {
            self.fear = Some(fear);
            return Ok(true);
        }
        let mut text = Cursor::new(entry);
        let effect = library.effect(&mut text)?.filter(|_| text.is_done());
        Ok(effect.map(|effect| self.hold(effect, true)).is_some())
    }

    /// A name, or `Keen (+1 white when ranged)`.
    pub(super) fn add_effect(&mut self, entry: &str, library: &impl Finder) -> Result<(), Refusal> {
        if self.add_named_effect(entry, library)? {
            return Ok(());
        }
        let written = entry.strip_suffix(')').and_then(|open| open.split_once('('));
        let Some((name, clauses)) = written.filter(|(name, _)| name.starts_with(char::is_alphabetic)) else {
            let hint = did_you_mean(entry, library.effect_names());
            refuse!("No effect is called {}.{hint}", quoted(entry));
        };
        let name = text::capitalised(&text::clip(name.replace(['"', ')'], "").trim(), limits::NAME_CHARS));
        let mut text = Cursor::new(clauses);
        let effect = Effect::read(&name, &mut text)?;
        if !text.is_done() {
            refuse!("A bracket in {name} was never opened.");
        }
        self.hold(effect.into(), false);
        Ok(())
    }

    /// In place of any of its name.
    fn hold(&mut self, effect: Arc<Effect>, is_listed: bool) {
        self.effects.retain(|other| !other.profile.is_called(&effect.name));
        self.effects.push(Item { name: Some(effect.name.to_string()), profile: effect, is_listed });
    }

    /// Returns whether it had one of this name.
    pub(super) fn remove_effect(&mut self, name: &str) -> bool {
        let is_fear = ["fear", "terror"].iter().any(|word| Cursor::new(name).phrase(word));
        self.effects.extract_if(.., |item| item.profile.is_called(name)).count() > 0
            || is_fear && self.fear.take().is_some()
    }

    /// Takes the `(haggling, gossip)` after a skill.
    pub(super) fn add_specialisations(&mut self, skill: Skill, text: &mut Cursor<'_>) {
        if !text.opens_bracket() || text.untrimmed().trim_start().starts_with("()") {
            return;
        }
        for name in text.take_while(|c| c != ')').split([',', ';']) {
            let name = text::clip(name.replace(['"', '('], "").trim(), limits::NAME_CHARS).to_lowercase();
            if !name.is_empty() && !self.specialisations.contains(&(skill, name.clone())) {
                self.specialisations.push((skill, name));
            }
        }
        self.specialisations.sort_by_key(|&(skill, _)| skill);
    }

    /// The skill of one of its specialisations, and that as it is spelt.
    pub fn specialisation(&self, typed: &str) -> Option<(Skill, &str)> {
        let found = self.specialisations.iter().find(|(_, name)| is_same_name(name, typed));
        found.map(|(skill, name)| (*skill, name.as_str()))
    }

    /// Each skill's training, with its specialisations in brackets.
    pub fn skills_in_words(&self, name: impl Fn(Skill) -> String) -> impl Iterator<Item = String> {
        self.skills.iter().map(move |(&skill, level)| {
            let own = self.specialisations.iter().filter(|(other, _)| *other == skill);
            match text::joined(own.map(|(_, name)| name), ", ") {
                none if none.is_empty() => format!("{} {level}", name(skill)),
                some => format!("{} {level} ({some})", name(skill)),
            }
        })
    }
}

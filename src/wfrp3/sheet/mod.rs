//! What a character or a creature is. How it stands is its [`CombatState`](super::CombatState).

mod effects;
mod label;
mod lists;
mod part;
mod reading;
#[cfg(test)]
mod tests;
mod text;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use label::Likeness;

use super::notes::speaks_of_rules;
use super::{
    Ability, Armour, Card, Characteristic, Defence, DefenceKind, Effect, Fear, Points, Quality, Skill,
    Stance, Track, Weapon, Wfrp3,
};
use crate::effect::Effects;
use crate::refusal::Refusal;
use crate::text::{has_key, key, runs_of_words};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub characteristics: BTreeMap<Characteristic, Rating>,
    pub threshold: Option<i32>,
    pub henchmen: Option<i32>,
    /// Typed in place of what the armour adds up to.
    soak: Option<i32>,
    defence: Option<i32>,
    /// A creature's damage rating and critical rating, in place of weapons.
    pub damage: Option<i32>,
    pub critical_rating: Option<i32>,
    /// Fortune points, or a creature's Aggression, Cunning and Expertise.
    pub points: Points,
    pub power: Option<i32>,
    pub favour: Option<i32>,
    pub stance: Stance,
    pub track: Option<Track>,
    /// It tracks fatigue and stress, as a character does.
    pub is_nemesis: bool,
    pub skills: BTreeMap<Skill, i32>,
    pub specialisations: Vec<(Skill, String)>,
    pub weapons: Vec<Item<Weapon>>,
    pub armour: Vec<Item<Armour>>,
    pub cards: Vec<Item<Card>>,
    /// The active defences among its cards.
    pub defences: Vec<Defence>,
    /// The defences that it uses unasked. `None` leaves the choice open.
    pub defend: Option<Vec<Defence>>,
    /// Its talents, traits and other effects.
    pub effects: Vec<Item<Arc<Effect>>>,
    /// What it causes in those who meet it.
    pub fear: Option<Fear>,
    /// Talents and skills that are for the table to apply.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rating {
    pub value: i32,
    pub fortune_dice: i32,
}

/// A weapon, a piece of armour or a card, with what it is called.
#[derive(Clone, Debug, PartialEq)]
pub struct Item<T> {
    /// `None` if it was written out with no name.
    pub name: Option<String>,
    pub profile: T,
    /// The name alone finds this profile in the library.
    pub is_listed: bool,
}

/// Where names are looked up. Each method takes a name, a name with changes, or a whole profile.
pub trait Finder: Effects<Wfrp3> {
    fn weapon(&self, typed: &str) -> Result<Item<Weapon>, Refusal>;
    fn armour(&self, typed: &str) -> Result<Item<Armour>, Refusal>;
    fn card(&self, typed: &str) -> Result<Item<Card>, Refusal>;

    /// Whether the text being read was accepted once, and so must not be refused now.
    fn is_stored(&self) -> bool;
}

impl<T> Item<T> {
    /// One that the library does not have.
    pub(super) fn written_out(name: Option<String>, profile: T) -> Self {
        Self { name, profile, is_listed: false }
    }

    /// The one item that `typed` is the name of, or else whole words of the name of.
    pub fn place_among(items: &[Self], typed: &str) -> Option<usize> {
        let wanted = key(typed);
        let named =
            || items.iter().enumerate().filter_map(|(place, item)| Some((place, item.name.as_deref()?)));
        let mut partly = named().filter(|(_, name)| runs_of_words(name).any(|run| has_key(run, &wanted)));
        let whole = named().find(|(_, name)| has_key(name, &wanted));
        whole.or_else(|| partly.next().filter(|_| partly.next().is_none())).map(|(place, _)| place)
    }
}

impl Sheet {
    pub fn characteristic(&self, characteristic: Characteristic) -> Option<i32> {
        self.characteristics.get(&characteristic).map(|rating| rating.value)
    }

    /// For the rules that cannot stop to ask.
    pub fn or_average(&self, characteristic: Characteristic) -> i32 {
        self.characteristic(characteristic).unwrap_or(Characteristic::AVERAGE)
    }

    pub fn training(&self, ability: Ability) -> i32 {
        match ability {
            Ability::Skill(skill) => self.skills.get(&skill).copied().unwrap_or(0),
            Ability::Bare(_) => 0,
        }
    }

    pub fn soak(&self) -> i32 {
        self.soak.unwrap_or_else(|| self.armour.iter().map(|piece| piece.profile.soak).sum())
    }

    pub fn defence(&self) -> i32 {
        self.defence.unwrap_or_else(|| self.armour.iter().map(|piece| piece.profile.defence).sum())
    }

    /// Whether it meets what a basic defence asks for.
    pub fn has_means_to(&self, kind: DefenceKind) -> bool {
        const LEAST: i32 = 3;
        let is_called = |name: &Option<String>, words: &[&str]| {
            name.as_deref().map(key).is_some_and(|name| words.iter().any(|word| name.contains(word)))
        };
        let is_melee = |weapon: &Item<Weapon>| {
            !weapon.profile.has(Quality::Ranged) && !is_called(&weapon.name, &["unarmed"])
        };
        let is_equipped = match kind {
            DefenceKind::Dodge => true,
            DefenceKind::Parry => self.damage.is_some() || self.weapons.iter().any(is_melee),
            DefenceKind::Block => {
                self.armour.iter().any(|piece| is_called(&piece.name, &["shield", "buckler"]))
            }
        };
        is_equipped && self.or_average(kind.skill().characteristic()) >= LEAST
    }

    /// The notes that could have changed a roll.
    pub fn rules_in_notes(&self) -> Vec<String> {
        self.notes.iter().filter(|note| speaks_of_rules(note)).cloned().collect()
    }

    /// All that the sheet holds and no roll applies.
    pub fn unapplied(&self) -> Vec<String> {
        let qualities = self.weapons.iter().flat_map(|weapon| {
            let name = weapon.name.as_deref().unwrap_or("weapon");
            weapon.profile.unapplied().map(move |quality| format!("{quality} ({name})"))
        });
        let threshold =
            self.henchmen.and(self.threshold).map(|_| "threshold (henchmen have none)".to_owned());
        let texts = self.cards.iter().filter(|card| !card.is_listed).flat_map(|card| {
            card.profile.rules_in_text().into_iter().map(|text| format!("“{text}” ({})", card.title()))
        });
        self.notes.iter().cloned().chain(qualities).chain(texts).chain(threshold).collect()
    }
}

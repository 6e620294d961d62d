//! The effects that a sheet always has, and those among them whose rules are in the code.

use std::sync::Arc;

use super::effect::{Effect, Fact, Topic, Topics};
use crate::effect::Requirement;
use crate::text::{choice, joined};

choice! {
    /// A rule with logic of its own. An effect brings one with `counts as`, and `lookup` shows its doc comment.
    pub enum Talent {
        /// A Marine: has Righteous Fury, which needs no confirming against xenos, and fights on with no Wounds
        DeathwatchTraining = "Deathwatch Training",
        /// Immune to Fear and Pinning, and as a horde, never breaks
        Fearless = "Fearless",
        /// A Tearing melee weapon rolls two more dice, and drops two
        FleshRender = "Flesh Render",
        /// Adds the Agility Bonus to initiative once more
        LightningReflexes = "Lightning Reflexes",
        /// No penalty for range
        Marksman = "Marksman",
        /// First Aid on a Marine is at +20, heals twice as much, and counts up to 3 × TB as light damage
        Narthecium = "Narthecium",
        /// Doubles the Magnitude lost to bursts and flame
        StormOfIron = "Storm of Iron",
        /// While it stands, the Tyranids on its side are Fearless
        Synapse = "Synapse",
        /// Has Righteous Fury, which must always be confirmed
        TouchedByTheFates = "Touched by the Fates",
        /// Halves a hit's critical damage, rounding up
        TrueGrit = "True Grit",
        /// With the melee half too, fires a pistol in the off hand
        TwoWeaponBallistic = "Two-Weapon Ballistic",
        /// Attacks with a second weapon
        TwoWeaponMelee = "Two-Weapon Melee",
        /// Fearless while a creature with Synapse stands on its side
        Tyranid = "Tyranid",
        /// Doubles the Magnitude lost to melee
        WhirlwindOfDeath = "Whirlwind of Death",
    }
}

/// The bare name stands for both of its kinds.
pub const TWO_WEAPON_WIELDER: &str = "Two-Weapon Wielder";
pub const BOTH_HANDS: [&str; 2] = ["Two-Weapon Wielder (Ballistic)", "Two-Weapon Wielder (Melee)"];

/// Where a sheet has an effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Listed {
    Talent,
    Gear,
    Effect,
    /// Under `effects`, with its text.
    WrittenOut,
}

/// A sheet's talents, traits, gear and other effects: one of each name, in the order of their names.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Talents {
    all: Vec<(Arc<Effect>, Listed)>,
    topics: Topics,
}

impl Talents {
    pub fn iter(&self) -> impl Iterator<Item = &Arc<Effect>> {
        self.all.iter().map(|(effect, _)| effect)
    }

    #[inline]
    pub fn has(&self, talent: Talent) -> bool {
        self.touch(Topic::Rule(talent))
    }

    #[inline]
    pub(super) fn touch(&self, topic: Topic) -> bool {
        self.topics.has(topic)
    }

    /// All of them if any is about `topic`, and else none.
    #[inline]
    pub(super) fn if_about(&self, topic: Topic) -> impl Iterator<Item = &Arc<Effect>> {
        let all = if self.touch(topic) { &self.all[..] } else { &[] };
        all.iter().map(|(effect, _)| effect)
    }

    pub fn has_named(&self, name: &str) -> bool {
        self.iter().any(|effect| effect.is_called(name))
    }

    /// In place of any of its name.
    pub(super) fn add(&mut self, effect: Arc<Effect>, listed: Listed) {
        self.remove(&effect.name);
        let place = self.all.partition_point(|(other, _)| other.name < effect.name);
        self.all.insert(place, (effect, listed));
        self.topics = Topics::of(&self.all.iter().map(|(effect, _)| effect));
    }

    pub(super) fn remove(&mut self, name: &str) {
        self.keep(|(effect, _)| !effect.is_called(name));
    }

    pub(super) fn clear(&mut self, lists: &[Listed]) {
        self.keep(|(_, listed)| !lists.contains(listed));
    }

    fn keep(&mut self, stays: impl Fn(&(Arc<Effect>, Listed)) -> bool) {
        if !self.all.iter().all(&stays) {
            self.all.retain(stays);
            self.topics = Topics::of(&self.all.iter().map(|(effect, _)| effect));
        }
    }

    /// How many of them a printed total holds, for a melee weapon or for a gun.
    pub(super) fn in_totals(&self, is_melee: bool) -> usize {
        let kind = if is_melee { Fact::Melee } else { Fact::Ranged };
        let wanted =
            [(kind, true), (Fact::InTotal, false)].map(|(fact, holds)| (Requirement::Fact(fact), holds));
        let clauses = self.iter().flat_map(|effect| &effect.clauses);
        clauses.filter(|clause| wanted.iter().all(|each| clause.when.contains(each))).count()
    }

    /// Those in `lists`, as a sheet's text has them.
    pub fn written(&self, lists: &[Listed]) -> String {
        let held = || self.all.iter().filter(|(_, listed)| lists.contains(listed));
        let has_both = BOTH_HANDS.iter().all(|half| held().any(|(effect, _)| *effect.name == **half));
        let each = held().filter_map(|(effect, listed)| {
            match BOTH_HANDS.iter().position(|half| *effect.name == **half) {
                Some(half) if has_both => (half == 0).then(|| TWO_WEAPON_WIELDER.to_owned()),
                _ if *listed == Listed::WrittenOut => Some(format!("{} ({effect})", effect.name)),
                _ => Some(effect.name.to_string()),
            }
        });
        joined(each, ", ")
    }
}

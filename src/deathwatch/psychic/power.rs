//! A psychic power, and what it comes to at one Psy Rating.

use std::fmt;
use std::sync::Arc;

use crate::deathwatch::{Arm, Characteristic, Consequences, Effect, Location, Quality, Sheet, Weapon};
use crate::text::is_same_name;

/// It is kept as its words, since any of its figures may hold `PR`.
#[derive(Clone, Debug, PartialEq)]
pub struct Power {
    pub name: Arc<str>,
    pub(super) text: String,
    /// The weapon that its damage starts from, with the length of the name that found it.
    pub(super) base: Option<(Weapon, usize)>,
    /// At rating 1, which tells what kind of power it is.
    pub least: RatedPower,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RatedPower {
    /// `None` for one that is no attack.
    pub damage: Option<PowerDamage>,
    /// It must beat each target's Willpower test.
    pub is_opposed: bool,
    pub is_sustained: bool,
    /// It goes through a force weapon that has just wounded: a free action, which nothing dodges or stops.
    pub follows_blow: bool,
    pub most_targets: Option<i32>,
    /// For each target that it reaches.
    pub befalls: Consequences,
    pub effect: Option<Arc<Effect>>,
    /// Those of the effect, with `PR` still in them.
    pub(super) effect_words: String,
    /// For the psyker, if the Focus Power test is passed.
    pub costs: Consequences,
}

#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::struct_excessive_bools, reason = "independent words of its profile")]
pub struct PowerDamage {
    pub weapon: Weapon,
    pub multiplier: Option<Multiplier>,
    /// It scores 1d10 more hits on a horde.
    pub is_area: bool,
    pub counts_size: bool,
    pub past_armour: bool,
    pub past_toughness: bool,
    /// Where it always hits.
    pub location: Option<Location>,
    /// A test that each target makes against it, which is no Reaction.
    pub test: Option<(Characteristic, Resistance)>,
}

/// What multiplies the dice.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Multiplier {
    /// As the house rule `psy-damage` has it.
    Rating,
    /// They are rolled once for each degree of success.
    Degrees,
}

/// What passing a power's test does for its target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Resistance {
    Avoids,
    Halves,
}

impl Power {
    /// The built-in one that every psyker with a force weapon has.
    pub const FORCE_STRIKE: &str = "Force Strike";

    pub fn is_attack(&self) -> bool {
        self.least.damage.is_some()
    }

    /// Its damage at rating 1, as a weapon of its name; `None` if it is no attack.
    pub fn arm(&self) -> Option<Arm> {
        Some(Arm::new(self.name.clone(), self.least.damage.as_ref()?.weapon.clone()))
    }

    /// Whether it is meant for foes.
    pub fn is_hostile(&self) -> bool {
        self.is_attack() || self.least.is_opposed || !self.least.befalls.is_empty()
    }

    #[must_use]
    pub fn called(self, name: &str) -> Self {
        Self { name: name.into(), ..self }
    }
}

impl Sheet {
    pub fn power(&self, name: &str) -> Option<&Arc<Power>> {
        self.powers.iter().find(|power| is_same_name(&power.name, name))
    }
}

impl RatedPower {
    /// Flame has its Agility test in place of a Dodge.
    pub fn can_be_dodged(&self) -> bool {
        !self.follows_blow && self.damage.as_ref().is_some_and(|damage| !damage.weapon.has(Quality::Flame))
    }
}

impl fmt::Display for Power {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

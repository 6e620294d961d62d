//! Talents and traits that change a roll. Those that only add a number are in `config/deathwatch/talents.toml`.

use std::collections::BTreeSet;
use std::fmt;
use std::sync::LazyLock;

use serde::Deserialize;

use crate::text::{Choice, choice, joined};

choice! {
    /// A talent or trait with a rule of its own in the code.
    pub enum Talent {
        Ambidextrous = "Ambidextrous",
        DeathwatchTraining = "Deathwatch Training",
        Fearless = "Fearless",
        FleshRender = "Flesh Render",
        LightningAttack = "Lightning Attack",
        LightningReflexes = "Lightning Reflexes",
        Marksman = "Marksman",
        MultipleArms = "Multiple Arms",
        StormOfIron = "Storm of Iron",
        SwiftAttack = "Swift Attack",
        TouchedByTheFates = "Touched by the Fates",
        TrueGrit = "True Grit",
        TwoWeaponBallistic = "Two-Weapon Wielder (Ballistic)",
        TwoWeaponMelee = "Two-Weapon Wielder (Melee)",
        TwoWeaponWielder = "Two-Weapon Wielder",
        WhirlwindOfDeath = "Whirlwind of Death",
    }
}

/// What a talent adds its number to.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum Boost {
    Hit,
    Damage,
    DamageDice,
    /// When a hit causes any.
    CriticalDamage,
    /// For each hit that wounds a horde.
    Magnitude,
    RateOfFire,
    Dodges,
    Parries,
}

/// Something true of an attack, on which a talent's number can depend.
#[derive(Clone, Copy, Debug, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
pub enum When {
    Melee,
    Ranged,
    Bolt,
    Heavy,
    Called,
    Charge,
    /// The attacker is no horde.
    Alone,
    Horde,
    /// The attacker is a horde of Magnitude 20 or more.
    LargeHorde,
    /// The damage is a creature's printed total.
    #[serde(skip)]
    Printed,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Adder {
    name: String,
    replaces: Option<String>,
    adds: Vec<Addition>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Addition {
    amount: i32,
    to: Boost,
    #[serde(default)]
    when: Vec<When>,
}

static ADDERS: LazyLock<Vec<Adder>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        talent: Vec<Adder>,
    }
    toml::from_str::<File>(include_str!("../../config/deathwatch/talents.toml"))
        .expect("a test reads the talents")
        .talent
});

/// The talents that someone has, by their names in [`Talents::known`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Talents(pub(super) BTreeSet<&'static str>);

impl Talents {
    /// Bare Two-Weapon Wielder is both of these.
    const HALVES: [Talent; 2] = [Talent::TwoWeaponBallistic, Talent::TwoWeaponMelee];

    /// Every talent that the bot applies.
    pub fn known() -> impl Iterator<Item = &'static str> {
        Talent::names().chain(ADDERS.iter().map(|adder| adder.name.as_str()))
    }

    pub fn has(&self, talent: Talent) -> bool {
        self.0.contains(talent.name())
            || (Self::HALVES.contains(&talent) && self.0.contains(Talent::TwoWeaponWielder.name()))
    }

    pub(super) fn add(&mut self, name: &'static str) {
        self.0.insert(name);
        if Self::HALVES.iter().all(|&half| self.has(half)) {
            self.0.retain(|name| Self::HALVES.iter().all(|half| half.name() != *name));
            self.0.insert(Talent::TwoWeaponWielder.name());
        }
    }

    pub(super) fn remove(&mut self, name: &str) {
        let whole = Talent::TwoWeaponWielder.name();
        let halves = Self::HALVES.map(Talent::name);
        if halves.contains(&name) && self.0.remove(whole) {
            self.0.extend(halves);
        }
        self.0.retain(|held| *held != name && !(name == whole && halves.contains(held)));
    }

    /// The talents that add to the damage of every blow, or of every shot.
    pub(super) fn always_adding(&self, is_melee: bool) -> impl Iterator<Item = &'static str> {
        let facts: &[When] = if is_melee { &[When::Melee] } else { &[When::Ranged] };
        self.adding(Boost::Damage, facts).map(|(name, _)| name)
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }

    /// These and `others` together.
    #[must_use]
    pub fn and(mut self, others: &Self) -> Self {
        others.names().for_each(|name| self.add(name));
        self
    }

    /// Each talent that adds to `boost` while `facts` are true, with what it adds.
    pub fn adding(&self, boost: Boost, facts: &[When]) -> impl Iterator<Item = (&'static str, i32)> {
        let held = || ADDERS.iter().filter(|adder| self.0.contains(adder.name.as_str()));
        let counted =
            held().filter(move |adder| held().all(|other| other.replaces.as_ref() != Some(&adder.name)));
        counted.flat_map(move |adder| {
            let applies =
                move |add: &&Addition| add.to == boost && add.when.iter().all(|fact| facts.contains(fact));
            adder.adds.iter().filter(applies).map(|add| (adder.name.as_str(), add.amount))
        })
    }

    /// The sum of [`adding`](Self::adding).
    pub fn added(&self, boost: Boost, facts: &[When]) -> i32 {
        self.adding(boost, facts).map(|(_, amount)| amount).sum()
    }
}

impl fmt::Display for Talents {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&joined(self.names(), ", "))
    }
}

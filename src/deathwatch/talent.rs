//! Talents and traits that change a roll. Those that only add a number are in `config/talents.toml`.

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
    toml::from_str::<File>(include_str!("../../config/talents.toml"))
        .expect("a test reads the talents")
        .talent
});

/// The talents that someone has, by their names in [`Talents::known`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Talents(pub(super) BTreeSet<&'static str>);

impl Talents {
    /// Every talent that the bot applies.
    pub fn known() -> impl Iterator<Item = &'static str> {
        Talent::names().chain(ADDERS.iter().map(|adder| adder.name.as_str()))
    }

    pub fn has(&self, talent: Talent) -> bool {
        self.0.contains(talent.name())
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().copied()
    }

    /// These and `others` together.
    #[must_use]
    pub fn and(mut self, others: &Self) -> Self {
        self.0.extend(others.names());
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

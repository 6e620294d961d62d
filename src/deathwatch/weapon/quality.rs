//! The qualities that a weapon can have.

use std::collections::BTreeMap;

use crate::text::{Choice, choice};

choice! {
    pub enum Quality {
        Bolt = "bolt",
        Tearing = "tearing",
        Accurate = "accurate",
        Balanced = "balanced",
        Blast = "blast",
        Concussive = "concussive",
        Defensive = "defensive",
        Devastating = "devastating",
        Felling = "felling",
        Flame = "flame",
        Force = "force" | "force-weapon",
        GyroStabilised = "gyro-stabilised" | "gyro-stabilized",
        LivingAmmunition = "living-ammunition" | "living-ammo",
        Maximal = "maximal",
        Melta = "melta",
        Natural = "natural",
        Overheats = "overheats" | "overheat" | "overheating",
        PowerField = "power-field",
        PowerFist = "power-fist",
        Primitive = "primitive",
        Proven = "proven",
        RazorSharp = "razor-sharp",
        Reliable = "reliable",
        Sanctified = "sanctified",
        Scatter = "scatter",
        Shocking = "shocking",
        Snare = "snare",
        Storm = "storm",
        Toxic = "toxic",
        TwinLinked = "twin-linked",
        Unbalanced = "unbalanced",
        Unreliable = "unreliable",
        Unwieldy = "unwieldy",
        Volatile = "volatile",
        DamagePerDegree = "damage-per-dos",
        Corrosive = "corrosive",
        Crippling = "crippling",
        Customised = "customised" | "customized",
        DeadlySnare = "deadly-snare",
        DrainLife = "drain-life",
        Fast = "fast",
        Flexible = "flexible",
        Gauss = "gauss",
        Graviton = "graviton",
        Hallucinogenic = "hallucinogenic",
        Haywire = "haywire",
        Inaccurate = "inaccurate",
        Indirect = "indirect",
        Irradiated = "irradiated",
        Lance = "lance",
        Mono = "mono",
        Recharge = "recharge",
        Smoke = "smoke",
        Special = "special",
        Spray = "spray",
        Tainted = "tainted",
        TwoHanded = "two-handed",
        Unstable = "unstable",
        WarpWeapon = "warp-weapon",
    }
}

impl Quality {
    #[rustfmt::skip]
    const LEFT_TO_THE_TABLE: &[Self] = &[
        Self::Corrosive, Self::Crippling, Self::Customised, Self::DeadlySnare, Self::DrainLife, Self::Fast,
        Self::Flexible, Self::Gauss, Self::Graviton, Self::Hallucinogenic, Self::Haywire, Self::Inaccurate,
        Self::Indirect, Self::Irradiated, Self::Lance, Self::Mono, Self::Recharge, Self::Smoke,
        Self::Special, Self::Spray, Self::Tainted, Self::TwoHanded, Self::Unstable, Self::WarpWeapon,
    ];

    /// It changes its wielder's Parry, and nothing else.
    pub fn is_for_parry(self) -> bool {
        matches!(self, Self::Balanced | Self::Unbalanced | Self::Unwieldy)
    }

    /// The highest rating, for a quality that needs one.
    pub fn top_rating(self) -> Option<i32> {
        match self {
            Self::Blast | Self::Devastating => Some(50),
            Self::Felling | Self::Proven => Some(10),
            _ => None,
        }
    }

    /// Whether some books print a number after it, which no rule here uses.
    pub(in crate::deathwatch) fn may_be_rated(self) -> bool {
        use Quality::{Concussive, Snare, Toxic};
        matches!(self, Concussive | Snare | Toxic) || !self.has_rule()
    }

    /// Whether any roll of the bot's applies it.
    pub fn has_rule(self) -> bool {
        !Self::LEFT_TO_THE_TABLE.contains(&self)
    }

    pub(in crate::deathwatch) fn is_for_melee(self) -> bool {
        use Quality::{Balanced, Defensive, PowerField, PowerFist, Unbalanced, Unwieldy};
        matches!(self, Balanced | Defensive | PowerField | PowerFist | Unbalanced | Unwieldy)
    }

    pub(in crate::deathwatch) fn is_for_guns(self) -> bool {
        use Quality::{Accurate, Bolt, Flame, GyroStabilised, LivingAmmunition, Melta, Scatter, Storm};
        matches!(self, Accurate | Bolt | Flame | GyroStabilised | LivingAmmunition | Melta | Scatter | Storm)
    }
}

/// Those of one weapon. Every hit asks about several.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Qualities {
    /// A bit for each.
    held: u64,
    ratings: BTreeMap<Quality, i32>,
}

impl Qualities {
    #[inline]
    pub fn has(&self, quality: Quality) -> bool {
        const { assert!(Quality::ALL.len() <= u64::BITS as usize) };
        self.held & 1 << quality as u32 != 0
    }

    pub fn rating(&self, quality: Quality) -> Option<i32> {
        self.ratings.get(&quality).copied()
    }

    pub fn iter(&self) -> impl Iterator<Item = Quality> {
        Quality::ALL.iter().copied().filter(|&quality| self.has(quality))
    }

    pub fn insert(&mut self, quality: Quality, rating: Option<i32>) {
        self.remove(quality);
        self.held |= 1 << quality as u32;
        self.ratings.extend(rating.map(|rating| (quality, rating)));
    }

    pub fn remove(&mut self, quality: Quality) {
        self.held &= !(1 << quality as u32);
        self.ratings.remove(&quality);
    }
}

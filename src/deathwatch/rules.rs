//! The Deathwatch house-rule options. Users see each value's doc comment as its help.

use std::fmt;

use crate::refusal::{Refusal, refuse};
use crate::text::{self, choice};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub profiles: Profiles,
    pub mass_reactive: MassReactive,
    pub fury: Fury,
    pub fury_confirm: FuryConfirm,
    pub fury_count: FuryCount,
    pub tearing: Tearing,
    pub dos_floor: DosFloor,
    pub fire_modes: FireModes,
    pub fields: Fields,
    pub psy_damage: PsyDamage,
}

impl Default for Rules {
    /// The core book's.
    fn default() -> Self {
        Self {
            profiles: Profiles::Core,
            mass_reactive: MassReactive::Off,
            fury: Fury::ExtraRoll,
            fury_confirm: FuryConfirm::Attack,
            fury_count: FuryCount::Once,
            tearing: Tearing::On,
            dos_floor: DosFloor::PerAttack,
            fire_modes: FireModes::Deathwatch,
            fields: Fields::PerAttack,
            psy_damage: PsyDamage::Multiply,
        }
    }
}

choice! {
    pub enum Profiles {
        /// Weapons have the core book's numbers
        Core = "core",
        /// Weapons have the errata's numbers
        Errata = "errata",
    }
}

choice! {
    pub enum MassReactive {
        /// Bolt weapons make one damage roll
        Off = "off",
        /// A bolt is deflected unless its first d10 + Pen reaches the armour
        Armour = "armour" | "armor",
        /// A bolt's first d10 + half its bonus + Pen must reach armour + TB
        Halved = "halved",
    }
}

choice! {
    pub enum Fury {
        /// Righteous Fury adds the whole damage roll again
        ExtraRoll = "extra-roll",
        /// Righteous Fury adds 1d10
        ExtraDie = "extra-die",
        /// Righteous Fury is a 1d5 critical, or 1 Wound if the hit did none
        Critical = "critical",
        /// No Righteous Fury
        Off = "off",
    }
}

choice! {
    pub enum FuryCount {
        /// A damage roll causes Fury once, however many 10s it shows
        Once = "once",
        /// Each 10 causes its own Fury
        PerDie = "per-die",
    }
}

choice! {
    pub enum Tearing {
        /// Tearing rolls one more die and drops the lowest
        On = "on",
        /// Tearing does nothing
        Off = "off",
    }
}

choice! {
    pub enum DosFloor {
        /// The first hit's lowest die is raised to the degrees of success
        PerAttack = "per-attack",
        /// Every hit's lowest die is raised to the degrees of success
        PerHit = "per-hit",
        /// Degrees of success raise no damage die
        Off = "off",
    }
}

choice! {
    pub enum FireModes {
        /// Single, semi and full auto are at +0, +10 and +20
        Deathwatch = "deathwatch",
        /// Single, semi and full auto are at +10, +0 and -10
        OnlyWar = "only-war",
        /// A burst's bonus needs a horde or several targets, or it is a penalty
        Spread = "spread",
    }
}

choice! {
    pub enum Fields {
        /// A force field is rolled once against the whole attack
        PerAttack = "per-attack",
        /// A force field is rolled against each hit
        PerHit = "per-hit",
    }
}

choice! {
    pub enum PsyDamage {
        /// A power's 1d10×PR is one die, multiplied by the Psy Rating
        Multiply = "multiply",
        /// A power's 1d10×PR is one die for each point of Psy Rating
        Dice = "dice",
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FuryConfirm {
    Attack,
    Percent(i32),
}

impl FuryConfirm {
    pub fn read(typed: &str) -> Result<Self, Refusal> {
        match typed.strip_suffix('%').map(|percent| text::number(percent, &(0..=100))) {
            Some(Ok(percent)) => Ok(Self::Percent(percent)),
            None if text::key(typed) == "attack" => Ok(Self::Attack),
            _ => refuse!(
                "{} is not a choice here. Use attack, or a whole percentage such as 50%.",
                text::quoted(typed)
            ),
        }
    }
}

impl fmt::Display for FuryConfirm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Attack => f.write_str("attack"),
            Self::Percent(percent) => write!(f, "{percent}%"),
        }
    }
}

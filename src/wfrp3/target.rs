//! The few numbers that an attack meets, taken from a sheet and how it stands.

use std::fmt;

use super::effect::Stat;
use super::sums::Sums;
use super::{Characteristic, Fighter, Frailty};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Target {
    pub toughness: i32,
    /// Armour only.
    pub soak: i32,
    pub defence: i32,
    pub stamina: Option<Stamina>,
    /// Suffered before this attack.
    pub wounds: i32,
    /// Those of them that are not critical.
    pub ordinary_wounds: i32,
    pub tracks_strain: bool,
    /// What effects add to each hit on it.
    pub more_damage: i32,
    pub frailty: Frailty,
}

/// How many wounds it can take.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stamina {
    /// It is down when its wounds exceed this.
    Threshold(i32),
    /// So many share their wounds, and one falls for each Toughness.
    Henchmen(i32),
}

impl Fighter<'_> {
    /// Before its effects, which depend on the attack.
    pub fn target(self) -> Target {
        let sheet = self.sheet;
        Target {
            toughness: sheet.or_average(Characteristic::Toughness),
            soak: sheet.soak(),
            defence: sheet.defence(),
            stamina: sheet.henchmen.map(Stamina::Henchmen).or(sheet.threshold.map(Stamina::Threshold)),
            wounds: self.state.wounds,
            ordinary_wounds: self.state.ordinary_wounds(),
            tracks_strain: self.tracks_strain(),
            more_damage: 0,
            frailty: Frailty::default(),
        }
    }
}

impl Target {
    pub(super) fn under(self, effects: &Sums) -> Self {
        Self {
            soak: (self.soak + effects[Stat::Soak] - effects[Stat::Pierce]).max(0),
            defence: (self.defence + effects[Stat::Defence]).clamp(0, 2 * crate::limits::POOL_DICE),
            more_damage: effects[Stat::Damage],
            frailty: effects.frailty(),
            ..self
        }
    }

    pub fn soak_against(&self, pierce: i32, ignores_armour: bool) -> i32 {
        if ignores_armour { 0 } else { (self.soak - pierce).max(0) }
    }

    /// Its threshold, or all its henchmen's wounds together.
    pub fn whole(self) -> Option<i32> {
        self.stamina.map(|stamina| match stamina {
            Stamina::Threshold(threshold) => threshold,
            Stamina::Henchmen(henchmen) => henchmen * self.toughness,
        })
    }

    pub fn is_henchmen(self) -> bool {
        matches!(self.stamina, Some(Stamina::Henchmen(_)))
    }

    /// The further wounds that down it, or the last of its henchmen.
    pub fn wounds_to_down(self) -> Option<i32> {
        self.whole().map(|whole| (whole + i32::from(!self.is_henchmen()) - self.wounds).max(0))
    }

    /// `None` if the target has neither a threshold nor henchmen.
    pub fn is_downed_by(self, wounds: i32) -> Option<bool> {
        self.wounds_to_down().map(|needed| wounds >= needed)
    }

    /// Whether, once it is down, so many `more` criticals make it dead.
    pub fn is_killed_by(self, more: i32) -> bool {
        self.wounds - self.ordinary_wounds + more > self.toughness
    }

    /// How many henchmen stand after `wounds` more.
    pub fn henchmen_after(self, wounds: i32) -> Option<i32> {
        let Stamina::Henchmen(henchmen) = self.stamina? else { return None };
        Some((henchmen - (self.wounds + wounds) / self.toughness).max(0))
    }

    pub fn henchmen_felled(self, wounds: i32) -> Option<i32> {
        Some(self.henchmen_after(0)? - self.henchmen_after(wounds)?)
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "toughness {} soak {}", self.toughness, self.soak)?;
        if let Some(Stamina::Threshold(threshold)) = self.stamina {
            write!(f, " threshold {threshold}")?;
        }
        if self.defence > 0 {
            write!(f, " defence {}", self.defence)?;
        }
        self.henchmen_after(0).map_or(Ok(()), |henchmen| write!(f, " henchmen {henchmen}"))
    }
}

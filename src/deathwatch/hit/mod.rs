//! The rules of one hit, shot or blow alike: its damage rolls, and what armour and Toughness leave of them.

mod critical;
mod dice;
mod side_effect;

pub use critical::Critical;
pub use dice::{DamageDice, DiceSoFar, Face, Raise};
pub use side_effect::{Affliction, SideEffect};

use super::attack::sum;
use super::{
    Ammo, Bonuses, DamageDie, DosFloor, Fury, FuryCount, MassReactive, Quality, Rules, Tearing, Test, Weapon,
};
use crate::limits;

/// A weapon's damage in its wielder's hands, and what degrees of success can do to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Payload {
    impact: Option<DamageDice>,
    pub main: DamageDice,
    pub pen: i32,
    floor: DosFloor,
    highest_floor: i32,
    is_sniping: bool,
    is_razor_sharp: bool,
    pub damage_a_degree: i32,
    /// For each degree after the first.
    dice_a_degree: i32,
}

/// The rolls that one hit makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct HitRolls {
    /// Mass Reactive's initial roll.
    pub impact: Option<DamageDice>,
    pub main: DamageDice,
    pub pen: i32,
    pub confirm: Confirm,
    pub target_kind: TargetKind,
    /// By the target's own test against a power.
    pub is_halved: bool,
}

/// How Righteous Fury is confirmed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Confirm {
    Automatic,
    /// By a d100 at or under this.
    Roll(i32),
}

/// What becomes of the damage that gets through.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TargetKind {
    /// Wounds, and then the Toughness that is tested if the weapon is Toxic.
    Flesh {
        resists_toxin: Option<Test>,
    },
    Hull,
    /// The Magnitude lost to a hit that wounds, and the more that is lost to every hit.
    Horde {
        wounding: i32,
        each: i32,
    },
}

/// What one hit meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Protection {
    pub worn: i32,
    pub cover: i32,
    pub toughness: i32,
}

/// How a hit's rolls came out.
#[derive(Clone, Copy, Debug)]
pub struct Blow {
    pub damage: i32,
    pub deflected: bool,
    /// It caused Fury under `fury=critical`.
    pub critical: bool,
}

/// What a blow does.
#[derive(Clone, Copy, Debug)]
pub struct Injury {
    /// Wounds, Structural Integrity or Magnitude lost.
    pub wounds: i32,
    /// It got past armour and Toughness.
    pub got_through: bool,
    /// It wounded only because of `fury=critical`.
    pub is_by_fury: bool,
    pub wears_cover: bool,
}

impl Confirm {
    pub fn by(self, roll: i32) -> bool {
        match self {
            Self::Automatic => true,
            Self::Roll(needed) => roll <= needed,
        }
    }
}

impl Payload {
    pub fn new(weapon: &Weapon, bonuses: &Bonuses, rules: &Rules, has_fury: bool, is_sniping: bool) -> Self {
        let is_halved = weapon.die == DamageDie::D5;
        let single_die = DamageDice {
            dice: 1,
            halved: is_halved.into(),
            drops: 0,
            accurate: 0,
            multiplied: 0,
            times: 1,
            bonus: 0,
            proven: weapon.rating(Quality::Proven),
            floor: 0,
            fury_from: if weapon.fires(Ammo::Hellfire) { 9 } else { 10 },
            most_furies: match (rules.fury, rules.fury_count) {
                _ if !has_fury => 0,
                (Fury::Off, _) => 0,
                (Fury::Critical, _) | (_, FuryCount::Once) => 1,
                (_, FuryCount::PerDie) => limits::DICE,
            },
        };
        let bonus = weapon.bonus + sum(&bonuses.damage);
        let impact = match rules.mass_reactive {
            MassReactive::Armour => Some(single_die),
            MassReactive::Halved => Some(DamageDice { bonus: bonus.div_euclid(2), ..single_die }),
            MassReactive::Off => None,
        };
        let impact = impact.filter(|_| weapon.has(Quality::Bolt));

        let (own, added) =
            (weapon.dice - i32::from(impact.is_some()), sum(&bonuses.dice).min(limits::DAMAGE_DICE));
        let tears = weapon.has(Quality::Tearing) && rules.tearing == Tearing::On && own + added > 0;
        let drops = if tears { 1 + i32::from(bonuses.renders_flesh) } else { 0 };
        let main = DamageDice {
            dice: own + drops + added,
            halved: if is_halved { own + drops } else { 0 },
            drops: drops as usize,
            bonus: bonus - impact.map_or(0, |impact| impact.bonus),
            ..single_die
        };
        Self {
            impact,
            main,
            pen: (weapon.pen + sum(&bonuses.pen)).max(0),
            floor: rules.dos_floor,
            highest_floor: weapon.die.value(10),
            is_sniping: is_sniping && weapon.has(Quality::Accurate),
            is_razor_sharp: weapon.has(Quality::RazorSharp),
            damage_a_degree: weapon.has(Quality::DamagePerDegree).into(),
            dice_a_degree: 0,
        }
    }

    /// A power's `own` dice count `times` over, or are rolled for each degree. No degrees raise them.
    pub fn make_psychic(&mut self, own: i32, times: i32, is_by_degree: bool) {
        // Tearing picks among all the dice, so none of them can be told from the power's own.
        let multiplied =
            if self.main.drops > 0 { self.main.dice } else { own - i32::from(self.impact.is_some()) };
        self.main = DamageDice { multiplied, times, ..self.main };
        self.impact = self.impact.map(|impact| DamageDice { multiplied: 1, times, ..impact });
        (self.floor, self.dice_a_degree) = (DosFloor::Off, if is_by_degree { own } else { 0 });
    }

    #[inline]
    pub fn strike(
        &self,
        degrees: i32,
        is_first_to_land: bool,
        confirm: Confirm,
        target_kind: TargetKind,
    ) -> HitRolls {
        let is_floored =
            self.floor == DosFloor::PerHit || (self.floor == DosFloor::PerAttack && is_first_to_land);
        // No die is below 1, so a floor of 1 is the same roll as no floor.
        let floor = if is_floored && degrees > 1 { degrees.min(self.highest_floor) } else { 0 };
        let more = ((degrees - 1).max(0) * self.dice_a_degree).min(limits::DAMAGE_DICE);
        let main = DamageDice {
            dice: self.main.dice + more,
            halved: self.main.halved + if self.main.halved > 0 { more } else { 0 },
            accurate: if self.is_sniping { (degrees / 2).min(2) } else { 0 },
            bonus: self.main.bonus + degrees * self.damage_a_degree,
            floor: if self.impact.is_some() { 0 } else { floor },
            ..self.main
        };
        let pen = if self.is_razor_sharp && degrees >= 2 { 2 * self.pen } else { self.pen };
        HitRolls {
            impact: self.impact.map(|impact| DamageDice { floor, ..impact }),
            main,
            pen,
            confirm,
            target_kind,
            is_halved: false,
        }
    }
}

impl Protection {
    /// Once the cover has lost this much of its armour.
    pub fn worn_by(self, worn: i32) -> Self {
        Self { cover: (self.cover - worn).max(0), ..self }
    }

    pub fn armour(self) -> i32 {
        self.worn + self.cover
    }

    pub fn armour_after(self, pen: i32) -> i32 {
        (self.armour() - pen).max(0)
    }

    /// What armour and Toughness leave of `damage`, which may be below 0.
    pub fn leaves(self, damage: i32, pen: i32) -> i32 {
        damage - self.armour_after(pen) - self.toughness
    }

    /// Whether a Mass Reactive shell's initial roll and Pen fall short.
    pub fn deflects(self, rule: MassReactive, impact: i32, pen: i32) -> bool {
        impact + pen < self.armour() + if rule == MassReactive::Halved { self.toughness } else { 0 }
    }
}

impl HitRolls {
    /// The damage of a hit whose rolls come to `total`.
    pub fn damage(&self, total: i32) -> i32 {
        if self.is_halved { (total + 1) / 2 } else { total }
    }

    #[inline]
    pub fn harm(&self, defence: Protection, blow: Blow) -> Injury {
        let through = if blow.deflected { 0 } else { defence.leaves(blow.damage, self.pen).max(0) };
        let wounds =
            through.max((blow.critical && !blow.deflected && self.target_kind != TargetKind::Hull).into());
        Injury {
            wounds: match self.target_kind {
                TargetKind::Horde { wounding, each } => wounds.min(1) * wounding + each,
                TargetKind::Flesh { .. } | TargetKind::Hull => wounds,
            },
            got_through: through > 0,
            is_by_fury: wounds > through,
            wears_cover: defence.cover > 0 && blow.damage + self.pen > defence.cover,
        }
    }
}

//! The rules of one hit: its damage rolls, and what armour and Toughness leave of them.

use super::{
    Ammo, Attack, Body, Delivery, DosFloor, Fury, FuryCount, Location, MassReactive, Mode, Quality, Target,
    Tearing,
};
use crate::limits;

/// The rolls that one hit makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Strike {
    /// Mass Reactive's initial roll.
    pub impact: Option<DamageRoll>,
    pub main: DamageRoll,
    pub pen: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DamageRoll {
    /// The dice that can tear and cause Fury, with Tearing's extra one.
    pub dice: i32,
    /// Accurate's dice, which do neither.
    pub accurate: i32,
    pub bonus: i32,
    tearing: bool,
    proven: i32,
    /// What the degrees of success raise the lowest kept die to.
    floor: i32,
    fury_from: i32,
    most_furies: i32,
}

/// All that the rules need to know of the dice rolled so far. Exact odds merge rolls on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Hand {
    sum: i32,
    /// The lowest kept die, or the floor while none is below it.
    lowest: i32,
    /// The die that Tearing would drop.
    spare: Option<i32>,
    pub furies: i32,
}

/// A die as the rules treated it.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub natural: i32,
    pub raised: Option<(Raise, i32)>,
    pub dropped: bool,
    pub accurate: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Raise {
    Proven,
    Degrees,
}

impl Face {
    pub fn value(self) -> i32 {
        self.raised.map_or(self.natural, |(_, value)| value)
    }
}

impl DamageRoll {
    pub fn count(&self) -> i32 {
        self.dice + self.accurate
    }

    pub fn empty_hand(&self) -> Hand {
        Hand { sum: 0, lowest: self.floor, spare: None, furies: 0 }
    }

    /// The hand after die number `index` (from 0) shows `face`.
    #[inline]
    pub fn take(&self, mut hand: Hand, index: i32, face: i32) -> Hand {
        let mut kept = face;
        if index < self.dice {
            if self.tearing {
                let Some(spare) = hand.spare else { return Hand { spare: Some(face), ..hand } };
                hand.spare = Some(spare.min(face));
                kept = spare.max(face);
            }
            hand.furies = (hand.furies + i32::from(kept >= self.fury_from)).min(self.most_furies);
        }
        let value = kept.max(self.proven);
        Hand { sum: hand.sum + value, lowest: hand.lowest.min(value), ..hand }
    }

    pub fn total(&self, hand: Hand) -> i32 {
        hand.sum + (self.floor - hand.lowest) + self.bonus
    }

    /// Marks the dice that were dropped or raised on the way to `hand`.
    pub fn explain(&self, hand: Hand, naturals: &[i32]) -> Vec<Face> {
        let dropped = naturals[..self.dice as usize].iter().rposition(|&face| Some(face) == hand.spare);
        let is_floored =
            |&index: &usize| Some(index) != dropped && naturals[index].max(self.proven) == hand.lowest;
        let floored = (0..naturals.len()).find(is_floored).filter(|_| hand.lowest < self.floor);
        let face = |(index, &natural): (usize, &i32)| {
            let dropped = Some(index) == dropped;
            let proven = (natural < self.proven && !dropped).then_some((Raise::Proven, self.proven));
            let raised = if Some(index) == floored { Some((Raise::Degrees, self.floor)) } else { proven };
            Face { natural, raised, dropped, accurate: index >= self.dice as usize }
        };
        naturals.iter().enumerate().map(face).collect()
    }

    /// What a confirmed Fury adds, and adds again while that shows a Fury of its own.
    pub fn fury_roll(&self, fury: Fury) -> Option<Self> {
        let again = Self { accurate: 0, floor: 0, most_furies: 1, ..*self };
        match fury {
            Fury::ExtraRoll => Some(again),
            Fury::ExtraDie => Some(Self { dice: 1, tearing: false, bonus: 0, ..again }),
            Fury::Critical | Fury::Off => None,
        }
    }
}

/// What one hit meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Defence {
    pub worn: i32,
    pub cover: i32,
    pub toughness: i32,
}

impl Defence {
    pub fn armour(self) -> i32 {
        self.worn + self.cover
    }

    pub fn armour_after(self, pen: i32) -> i32 {
        (self.armour() - pen).max(0)
    }

    pub fn wounds(self, damage: i32, pen: i32) -> i32 {
        (damage - self.armour_after(pen) - self.toughness).max(0)
    }

    /// What a Mass Reactive shell's initial roll and Pen must reach.
    pub fn resistance(self, rule: MassReactive) -> i32 {
        self.armour() + if rule == MassReactive::Halved { self.toughness } else { 0 }
    }

    pub fn deflects(self, rule: MassReactive, impact: i32, pen: i32) -> bool {
        impact + pen < self.resistance(rule)
    }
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
#[derive(Clone, Copy, Debug, Default)]
pub struct Harm {
    /// Wounds, Structural Integrity or Magnitude lost.
    pub wounds: i32,
    /// It got past armour and Toughness.
    pub got_through: bool,
    /// It wounded only because of `fury=critical`.
    pub is_by_fury: bool,
    pub wears_cover: bool,
}

impl Attack {
    /// The rolls of a hit at these degrees of success.
    pub(super) fn strike(&self, degrees: i32, is_first_to_land: bool) -> Strike {
        let (weapon, rules) = (&self.weapon, &self.rules);
        let is_floored = rules.dos_floor == DosFloor::PerHit
            || (rules.dos_floor == DosFloor::PerAttack && is_first_to_land);
        let is_sniping =
            matches!(&self.delivery, Delivery::Shot(shot) if shot.aimed && shot.mode == Mode::Single);
        let single_die = DamageRoll {
            dice: 1,
            accurate: 0,
            bonus: 0,
            tearing: false,
            proven: weapon.rating(Quality::Proven),
            // No die is below 1, so a floor of 1 is the same roll as no floor.
            floor: if is_floored && degrees > 1 { degrees.min(10) } else { 0 },
            fury_from: if weapon.fires(Ammo::Hellfire) { 9 } else { 10 },
            most_furies: match (rules.fury, rules.fury_count) {
                (Fury::Off, _) => 0,
                (Fury::Critical, _) | (_, FuryCount::Once) => 1,
                (_, FuryCount::PerDie) => limits::DICE,
            },
        };
        let impact = match rules.mass_reactive {
            MassReactive::Armour => Some(single_die),
            MassReactive::Halved => Some(DamageRoll { bonus: weapon.bonus.div_euclid(2), ..single_die }),
            MassReactive::Off => None,
        };
        let impact = impact.filter(|_| weapon.has(Quality::Bolt));

        let dice = weapon.dice + i32::from(weapon.has(Quality::Melta) && self.short_range)
            - i32::from(impact.is_some());
        let tearing = weapon.has(Quality::Tearing) && rules.tearing == Tearing::On && dice > 0;
        let main = DamageRoll {
            dice: dice + i32::from(tearing),
            accurate: if is_sniping && weapon.has(Quality::Accurate) { (degrees / 2).min(2) } else { 0 },
            bonus: weapon.bonus - impact.map_or(0, |impact| impact.bonus),
            tearing,
            floor: if impact.is_some() { 0 } else { single_die.floor },
            ..single_die
        };
        let pen = if weapon.has(Quality::RazorSharp) && degrees >= 2 { 2 * weapon.pen } else { weapon.pen };
        Strike { impact, main, pen }
    }

    /// What a hit on `location` meets, while the target has `cover` left.
    pub(super) fn defence(&self, target: &Target, location: Location, cover: i32) -> Defence {
        let ignores_armour = target.natural_armour && self.weapon.fires(Ammo::Hellfire);
        Defence {
            worn: if ignores_armour { 0 } else { target.armour(location) },
            cover: if location.is_behind_cover() { cover } else { 0 },
            toughness: target.toughness_against(&self.weapon),
        }
    }

    pub(super) fn harm(&self, target: &Target, defence: Defence, pen: i32, blow: Blow) -> Harm {
        let through = if blow.deflected { 0 } else { defence.wounds(blow.damage, pen) };
        let wounds = through.max((blow.critical && !blow.deflected && target.body != Body::Vehicle).into());
        let magnitude = || {
            let for_wounding = 1 + i32::from(self.weapon.fires(Ammo::Hellfire));
            wounds.min(1) * for_wounding + self.weapon.rating(Quality::Devastating)
        };
        Harm {
            wounds: if target.is_horde() { magnitude() } else { wounds },
            got_through: through > 0,
            is_by_fury: wounds > through,
            wears_cover: defence.cover > 0 && blow.damage + pen > defence.cover,
        }
    }
}

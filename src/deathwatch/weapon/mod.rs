//! A weapon's profile, and what ammunition does to it.

mod print;
mod quality;

pub(super) use quality::Qualities;
pub use quality::Quality;

use crate::refusal::{Refusal, refuse};
use crate::text::{Choice, choice};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weapon {
    /// `None` for bare damage, such as `1d10+3`, which can be fired or swung.
    pub(super) class: Option<Class>,
    pub dice: i32,
    pub die: DamageDie,
    pub bonus: i32,
    /// The bonus already holds the wielder's Strength Bonus, as the books print creatures' weapons.
    pub is_total: bool,
    /// It was written out on a sheet. A creature's then holds the talents that always add to its damage.
    pub(super) holds_talents: bool,
    pub pen: i32,
    /// The most hits in each [`Mode`]; 0 for a mode that the weapon lacks.
    pub(super) rate_of_fire: [i32; 3],
    pub range: Option<i32>,
    pub damage_type: Option<DamageType>,
    /// `None` if its rounds are not counted.
    pub clip: Option<i32>,
    pub reload: Option<Reload>,
    pub(super) qualities: Qualities,
    pub ammo: Option<Ammo>,
    /// Words in brackets, which no roll applies.
    pub(super) remarks: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum DamageDie {
    #[default]
    D10,
    /// A d10 halved, rounding up.
    D5,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reload {
    Half,
    /// This many Full Actions.
    Full(i32),
}

choice! {
    pub enum Class {
        Pistol = "pistol",
        Basic = "basic",
        Heavy = "heavy" | "mounted",
        Melee = "melee",
        Thrown = "thrown",
    }
}

choice! {
    pub enum Mode {
        Single = "single" | "single-shot",
        Semi = "semi" | "semi-auto",
        Full = "full" | "full-auto",
    }
}

choice! {
    pub enum DamageType {
        Energy = "energy" | "e",
        Explosive = "explosive" | "x",
        Impact = "impact" | "i",
        Rending = "rending" | "r",
    }
}

choice! {
    pub enum Ammo {
        /// The weapon's own rounds
        Standard = "standard" | "none",
        /// Ignores natural armour; Fury on 9 or 10; +1 Magnitude
        Hellfire = "hellfire",
        /// Pen 8; half as much range again
        Kraken = "kraken",
        /// Damage -2, Pen -2, Blast 2
        MetalStorm = "metal-storm",
        /// Pen 9, Felling 1; jams on 91 or more
        Vengeance = "vengeance",
        /// Plasma: +1d10, Pen +2, Blast +2, Overheats; 3 rounds
        Maximal = "maximal",
    }
}

impl DamageDie {
    /// With less, a roll that causes Fury could add nothing.
    pub(super) fn least_bonus(self) -> i32 {
        if self == Self::D5 { -2 } else { -5 }
    }

    /// What a d10 that shows `natural` is worth.
    pub fn value(self, natural: i32) -> i32 {
        match self {
            Self::D10 => natural,
            Self::D5 => (natural + 1) / 2,
        }
    }
}

impl Weapon {
    pub(super) const MOST_BONUS: i32 = 500;

    pub fn class(&self) -> Class {
        self.class.unwrap_or(Class::Basic)
    }

    /// Whether `dw melee` can use it.
    pub fn strikes(&self) -> bool {
        self.class.is_none_or(|class| class == Class::Melee)
    }

    /// Whether `dw shoot` can use it.
    pub fn shoots(&self) -> bool {
        self.class != Some(Class::Melee)
    }

    pub fn has(&self, quality: Quality) -> bool {
        self.qualities.has(quality)
    }

    /// 0 if it lacks the quality, or has it with no number.
    pub fn rating(&self, quality: Quality) -> i32 {
        self.qualities.rating(quality).unwrap_or(0)
    }

    pub fn qualities(&self) -> impl Iterator<Item = Quality> {
        self.qualities.iter()
    }

    /// Of two ratings, the higher stands.
    pub(super) fn gain(&mut self, quality: Quality, rating: Option<i32>) {
        self.qualities.insert(quality, rating.max(self.qualities.rating(quality)));
    }

    pub fn is_explosive(&self) -> bool {
        self.damage_type == Some(DamageType::Explosive)
    }

    pub fn fires(&self, ammo: Ammo) -> bool {
        self.ammo == Some(ammo)
    }

    pub fn rate_of_fire(&self, mode: Mode) -> i32 {
        self.rate_of_fire[mode as usize]
    }

    /// Slowest first. There is always one.
    pub fn modes(&self) -> impl Iterator<Item = Mode> {
        Mode::ALL.iter().copied().filter(|&mode| self.rate_of_fire(mode) > 0)
    }

    /// The rounds that each shot of its rate of fire spends.
    pub fn rounds_a_shot(&self) -> i32 {
        let barrels = if self.has(Quality::Storm) || self.has(Quality::TwinLinked) { 2 } else { 1 };
        barrels * if self.fires(Ammo::Maximal) { 3 } else { 1 }
    }

    /// The quality that helps or hinders a Parry, and by how much.
    pub fn balance(&self) -> Option<(Quality, i32)> {
        let modifiers = [(Quality::Defensive, 15), (Quality::Balanced, 10), (Quality::Unbalanced, -10)];
        modifiers.into_iter().find(|&(quality, _)| self.has(quality))
    }

    /// What the modifier to Parry is with it; `None` if it cannot parry.
    pub fn parry_modifier(&self) -> Option<i32> {
        let parries = self.strikes() && !self.has(Quality::Natural) && !self.has(Quality::Unwieldy);
        parries.then(|| self.balance().map_or(0, |(_, by)| by))
    }

    /// Whether [`loaded`](Self::loaded) accepts these rounds.
    pub fn takes(&self, ammo: Ammo) -> bool {
        match ammo {
            Ammo::Standard => true,
            // The books give plasma weapons Volatile, and print Maximal only in later lines.
            Ammo::Maximal => self.has(Quality::Maximal) || self.has(Quality::Volatile),
            Ammo::Hellfire | Ammo::Kraken | Ammo::MetalStorm | Ammo::Vengeance => self.has(Quality::Bolt),
        }
    }

    /// The weapon with the numbers that `ammo` gives it. Its other effects ask [`Weapon::fires`].
    pub fn loaded(mut self, ammo: Option<Ammo>) -> Result<Self, Refusal> {
        let Some(ammo) = ammo.filter(|&ammo| ammo != Ammo::Standard) else { return Ok(self) };
        if ammo == Ammo::Maximal && !self.takes(ammo) {
            refuse!("ammo" => "Only a plasma weapon fires on maximal. Leave ammo out, or add maximal to the weapon.");
        }
        if !self.takes(ammo) {
            refuse!("ammo" => "Only a bolt weapon fires {ammo} rounds. Leave ammo out, or add bolt to the weapon.");
        }
        self.ammo = Some(ammo);
        match ammo {
            Ammo::Hellfire if self.class() == Class::Heavy => {
                self.rate_of_fire = [1, 0, 0];
                self.qualities.insert(Quality::Blast, Some(3));
            }
            Ammo::Standard | Ammo::Hellfire => {}
            Ammo::Kraken => {
                self.pen = 8;
                self.range = self.range.map(|metres| metres * 3 / 2);
            }
            Ammo::MetalStorm => {
                self.bonus -= 2;
                self.pen = (self.pen - 2).max(0);
                self.qualities.insert(Quality::Blast, Some(2));
            }
            Ammo::Vengeance => {
                self.pen = 9;
                self.qualities.insert(Quality::Felling, Some(self.rating(Quality::Felling).max(1)));
            }
            Ammo::Maximal => {
                self.dice += 1;
                self.pen += 2;
                self.range = self.range.map(|metres| metres + 10);
                if let Some(blast) = self.qualities.rating(Quality::Blast) {
                    self.qualities.insert(Quality::Blast, Some(blast + 2));
                }
                self.qualities.insert(Quality::Overheats, None);
            }
        }
        Ok(self)
    }
}

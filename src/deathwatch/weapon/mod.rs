//! A weapon's profile, and what ammunition does to it.

mod profile;

use crate::refusal::{Refusal, refuse};
use crate::text::{Choice, choice};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weapon {
    pub dice: i32,
    pub bonus: i32,
    pub pen: i32,
    /// The most hits in each [`Mode`]; 0 for a mode that the weapon lacks.
    rate_of_fire: [i32; 3],
    pub range: Option<i32>,
    pub damage_type: Option<DamageType>,
    /// Each [`Quality`]'s rating: 0 if the weapon lacks it, and 1 if it takes no number.
    qualities: [i32; Quality::ALL.len()],
    pub ammo: Option<Ammo>,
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
    pub enum Quality {
        Bolt = "bolt",
        Heavy = "heavy",
        Tearing = "tearing",
        Accurate = "accurate",
        Blast = "blast",
        Devastating = "devastating",
        Felling = "felling",
        Flame = "flame",
        Melta = "melta",
        Overheats = "overheats",
        Proven = "proven",
        RazorSharp = "razor-sharp",
        Reliable = "reliable",
        Storm = "storm",
        TwinLinked = "twin-linked",
        Unreliable = "unreliable",
        Volatile = "volatile",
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
    }
}

impl Quality {
    /// The highest rating, for a quality that takes one.
    pub fn top_rating(self) -> Option<i32> {
        match self {
            Self::Blast | Self::Devastating => Some(50),
            Self::Felling | Self::Proven => Some(10),
            _ => None,
        }
    }
}

impl Weapon {
    pub fn has(&self, quality: Quality) -> bool {
        self.rating(quality) > 0
    }

    pub fn rating(&self, quality: Quality) -> i32 {
        self.qualities[quality as usize]
    }

    pub fn qualities(&self) -> impl Iterator<Item = Quality> {
        Quality::ALL.iter().copied().filter(|&quality| self.has(quality))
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

    /// The weapon with the numbers that `ammo` gives it. Its other effects ask [`Weapon::fires`].
    pub fn loaded(mut self, ammo: Option<Ammo>) -> Result<Self, Refusal> {
        let Some(ammo) = ammo.filter(|&ammo| ammo != Ammo::Standard) else { return Ok(self) };
        if !self.has(Quality::Bolt) {
            refuse!("ammo" => "Only a bolt weapon fires {ammo} rounds. Leave ammo out, or add bolt to the weapon.");
        }
        self.ammo = Some(ammo);
        match ammo {
            Ammo::Hellfire if self.has(Quality::Heavy) => {
                self.rate_of_fire = [1, 0, 0];
                self.qualities[Quality::Blast as usize] = 3;
            }
            Ammo::Standard | Ammo::Hellfire => {}
            Ammo::Kraken => {
                self.pen = 8;
                self.range = self.range.map(|metres| metres * 3 / 2);
            }
            Ammo::MetalStorm => {
                self.bonus -= 2;
                self.pen = (self.pen - 2).max(0);
                self.qualities[Quality::Blast as usize] = 2;
            }
            Ammo::Vengeance => {
                self.pen = 9;
                self.qualities[Quality::Felling as usize] = self.rating(Quality::Felling).max(1);
            }
        }
        Ok(self)
    }
}

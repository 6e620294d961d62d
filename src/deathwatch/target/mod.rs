//! What is being shot at.

mod profile;

use super::Location;

#[derive(Clone, Debug, PartialEq)]
pub struct Target {
    pub body: Body,
    armour: i32,
    /// Where a [`Location`]'s armour differs from the rest.
    armour_at: [Option<i32>; 6],
    pub natural_armour: bool,
    /// The Toughness Bonus, with the Unnatural multiplier already in it.
    toughness: i32,
    unnatural: i32,
    /// Wounds, Structural Integrity or Magnitude.
    pub wounds: Option<i32>,
    pub xenos: bool,
    pub field: Option<i32>,
    size: i32,
    dodges: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Body {
    Creature,
    Vehicle,
    Horde,
}

impl Target {
    pub fn armour(&self, location: Location) -> i32 {
        self.armour_at[location as usize].unwrap_or(self.armour)
    }

    pub fn toughness(&self, felling: i32) -> i32 {
        self.toughness * (self.unnatural - felling).max(1) / self.unnatural
    }

    pub fn is_horde(&self) -> bool {
        self.body == Body::Horde
    }

    pub fn can_dodge(&self) -> bool {
        self.dodges && !self.is_horde()
    }

    pub fn size_modifier(&self) -> i32 {
        match (self.body, self.wounds.unwrap_or(0)) {
            (Body::Creature | Body::Vehicle, _) => self.size,
            (Body::Horde, ..30) => 0,
            (Body::Horde, 30..60) => 30,
            (Body::Horde, 60..90) => 40,
            (Body::Horde, 90..120) => 50,
            (Body::Horde, 120..) => 60,
        }
    }

    pub fn is_downed_by(&self, wounds: i32) -> bool {
        self.wounds.is_some_and(|total| wounds >= total)
    }

    /// What goes past the target's Wounds. A horde has no critical damage.
    pub fn critical_damage(&self, wounds: i32) -> i32 {
        self.wounds.filter(|_| !self.is_horde()).map_or(0, |total| (wounds - total).max(0))
    }
}

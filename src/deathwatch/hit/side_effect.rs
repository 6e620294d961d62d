//! The tests that a weapon's qualities force on a creature that it hits.

use crate::deathwatch::{Characteristic, Quality, Test, Weapon};

#[derive(Clone, Copy, Debug)]
pub struct SideEffect {
    pub quality: Quality,
    pub characteristic: Characteristic,
    pub modifier: i32,
    /// What a failure brings.
    pub affliction: Affliction,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Affliction {
    /// 1d10 more Wounds.
    Poisoned,
    Stunned {
        rounds: i32,
    },
    Helpless,
}

impl SideEffect {
    const QUALITIES: [Quality; 4] = [Quality::Toxic, Quality::Shocking, Quality::Concussive, Quality::Snare];

    #[inline]
    pub fn can_come_from(weapon: &Weapon) -> bool {
        Self::QUALITIES.iter().any(|&quality| weapon.has(quality))
    }

    pub fn toxic(wounds: i32) -> Self {
        Self::of_toughness(Quality::Toxic, -5 * wounds, Affliction::Poisoned)
    }

    fn of_toughness(quality: Quality, modifier: i32, affliction: Affliction) -> Self {
        Self { quality, characteristic: Characteristic::T, modifier, affliction }
    }

    /// Those that a hit calls for, having dealt `wounds` through `armour`, in the order in which they are rolled.
    pub fn after(weapon: &Weapon, wounds: i32, armour: i32, degrees: i32) -> impl Iterator<Item = Self> {
        use Quality::{Concussive, Shocking, Toxic};
        let stuns = |rounds| Affliction::Stunned { rounds };
        let held = Self::QUALITIES.iter().filter(|&&quality| weapon.has(quality));
        held.filter_map(move |&quality| match quality {
            Toxic => (wounds > 0).then(|| Self::toxic(wounds)),
            Shocking => {
                (wounds > 0).then(|| Self::of_toughness(quality, 10 * armour, stuns((wounds + 1) / 2)))
            }
            Concussive => Some(Self::of_toughness(quality, -10 * degrees, stuns(1))),
            _ => Some(Self {
                characteristic: Characteristic::Ag,
                ..Self::of_toughness(quality, 0, Affliction::Helpless)
            }),
        })
    }

    /// For a creature whose `own` test of the characteristic is this.
    pub fn test(self, own: Test) -> Test {
        Test { modifier: own.modifier + self.modifier, ..own }
    }
}

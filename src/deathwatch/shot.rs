//! The attack roll: the number needed, jams, and how many hits it scores.

use super::{Ammo, FireModes, Location, Mode, Order, Quality, Target, Test, Weapon};
use crate::refusal::{Refusal, refuse};
use crate::text::{choice, listed};

choice! {
    pub enum Range {
        /// +30
        PointBlank = "point-blank",
        /// +10
        Short = "short",
        /// +0
        Normal = "normal",
        /// -10
        Long = "long",
        /// -30
        Extreme = "extreme",
    }
}

choice! {
    pub enum Aim {
        /// +10
        Half = "half",
        /// +20
        Full = "full",
    }
}

/// The reason for a modifier.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Modifier {
    Mode(Mode),
    Range(Range),
    Aim(Aim),
    Quality(Quality),
    Called,
    Size,
    Other,
}

#[derive(Clone, Debug)]
pub struct Shot {
    pub test: Test,
    /// Those that are not 0.
    pub modifiers: Vec<(Modifier, i32)>,
    pub mode: Mode,
    pub jams_from: i32,
    pub called: Option<Location>,
    pub aimed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    Hit { degrees: i32 },
    Miss,
    Jam,
}

/// The lowest roll that jams.
pub fn jams_from(weapon: &Weapon, mode: Mode) -> i32 {
    if weapon.has(Quality::Unreliable) || weapon.has(Quality::Overheats) || weapon.fires(Ammo::Vengeance) {
        91
    } else if mode == Mode::Single {
        96
    } else {
        94
    }
}

/// Whether the further d10 jams a Reliable weapon after all.
pub fn reliable_jams(d10: i32) -> bool {
    d10 == 10
}

fn mode_modifier(rule: FireModes, mode: Mode, is_spread: bool) -> i32 {
    let by_mode = match rule {
        FireModes::OnlyWar => [10, 0, -10],
        FireModes::Spread if !is_spread => [0, -10, -20],
        FireModes::Deathwatch | FireModes::Spread => [0, 10, 20],
    };
    by_mode[mode as usize]
}

impl Shot {
    pub fn new(
        weapon: &Weapon,
        target: Option<&Target>,
        rule: FireModes,
        order: &Order,
    ) -> Result<Self, Refusal> {
        let mode = order.mode_of(weapon)?;
        if order.called.is_some() && mode != Mode::Single {
            refuse!("called" => "A called shot must be a single shot, and this one is {mode} auto. Change the mode, or leave called out.");
        }
        let is_spread = order.targets > 1 || target.is_some_and(|target| target.is_horde());
        let range = order.range.unwrap_or(Range::Normal);
        let quality = |quality, bonus| weapon.has(quality).then_some((Modifier::Quality(quality), bonus));
        let modifiers = [
            Some((Modifier::Mode(mode), mode_modifier(rule, mode, is_spread))),
            Some((Modifier::Range(range), [30, 10, 0, -10, -30][range as usize])),
            order.aim.map(|aim| (Modifier::Aim(aim), [10, 20][aim as usize])),
            order.aim.and(quality(Quality::Accurate, 10)),
            quality(Quality::TwinLinked, 20),
            order.called.map(|_| (Modifier::Called, -20)),
            target.map(|target| (Modifier::Size, target.size_modifier())),
            Some((Modifier::Other, order.modifier)),
        ];
        let modifiers: Vec<_> = modifiers.into_iter().flatten().filter(|&(_, value)| value != 0).collect();
        Ok(Self {
            test: Test { value: order.bs, modifier: modifiers.iter().map(|(_, value)| value).sum() },
            modifiers,
            mode,
            jams_from: jams_from(weapon, mode),
            called: order.called,
            aimed: order.aim.is_some(),
        })
    }

    /// What the attack roll does, before Reliable has its say.
    pub fn trigger(&self, roll: i32) -> Trigger {
        if roll >= self.jams_from {
            Trigger::Jam
        } else if self.test.passes(roll) {
            Trigger::Hit { degrees: self.test.degrees(roll) }
        } else {
            Trigger::Miss
        }
    }

    pub fn hits(&self, weapon: &Weapon, degrees: i32) -> i32 {
        let extra = [0, degrees / 2, degrees][self.mode as usize];
        let hits = (1 + extra).min(weapon.rate_of_fire(self.mode));
        let hits = if weapon.has(Quality::Storm) { 2 * hits } else { hits };
        hits + i32::from(weapon.has(Quality::TwinLinked) && degrees >= 2)
    }

    pub fn first_location(&self, roll: i32) -> Location {
        self.called.unwrap_or(Location::from_d100(Location::swapped(roll)))
    }
}

impl Order {
    /// The mode asked for, or the weapon's first.
    pub(super) fn mode_of(&self, weapon: &Weapon) -> Result<Mode, Refusal> {
        let Some(mode) = weapon.modes().find(|&mode| self.mode.is_none_or(|wanted| wanted == mode)) else {
            let (rates, modes) = (weapon.rates(), listed(weapon.modes(), "or"));
            let loaded = weapon.ammo.map(|ammo| format!(" with {ammo} rounds")).unwrap_or_default();
            refuse!("mode" => "This weapon lacks that mode: its rate of fire{loaded} is {rates}. Use {modes}.");
        };
        Ok(mode)
    }
}

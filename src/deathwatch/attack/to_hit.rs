//! The attack roll that shots and blows share, and the reasons for which numbers change.

use super::attacker::sum;
use super::{Attack, Attacker, Defender, Delivery, Manoeuvre, Range, Shot};
use crate::deathwatch::{Affected, Boost, Location, Mode, Quality, Status, Test, When};
use crate::refusal::{Refusal, refuse};
use crate::text::choice;

choice! {
    pub enum Aim {
        /// +10
        Half = "half",
        /// +20
        Full = "full",
    }
}

/// Why a number changes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    Mode(Mode),
    Manoeuvre(Manoeuvre),
    Range(Range),
    Aim(Aim),
    Quality(Quality),
    Talent(&'static str),
    OwnStatus(Status),
    TargetStatus(Status),
    TwoWeapons,
    Called,
    /// A Fate point, spent beforehand.
    Fate,
    Size,
    Strength,
    /// A power fist, when only the Strength Bonus is known and the tens of Strength are taken as a Marine's.
    MarinesFist,
    /// An attacking horde's.
    Magnitude,
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ToHit {
    pub test: Test,
    /// Those that are not 0.
    pub modifiers: Vec<(Reason, i32)>,
    pub called: Option<Location>,
}

/// What any attack roll can be given.
pub(super) struct Aiming<'a> {
    pub attacker: &'a Attacker,
    /// Of several, the hardest to hit.
    pub defender: &'a Defender,
    pub facts: &'a [When],
    pub skill: i32,
    pub called: Option<Location>,
    pub modifier: i32,
}

pub const FATE_BONUS: (Reason, i32) = (Reason::Fate, 10);

impl Attack {
    /// A Fate point helps one test, so neither later attacks nor the confirmation of Fury.
    pub fn boost_with_fate(&mut self) -> Result<(), Refusal> {
        let (Delivery::Shot(Shot { to_hit, .. }) | Delivery::Swing(to_hit)) = &mut self.attempts[0].delivery
        else {
            refuse!("fate" => "A flame weapon makes no attack roll. Leave fate out.");
        };
        to_hit.modifiers.push(FATE_BONUS);
        to_hit.test.modifier = sum(&to_hit.modifiers);
        Ok(())
    }
}

impl Aim {
    pub(super) fn modifier(self) -> (Reason, i32) {
        (Reason::Aim(self), [10, 20][self as usize])
    }
}

impl Defender {
    /// What its statuses and its size add to a roll `against` it.
    pub(super) fn ease(&self, against: Affected) -> impl Iterator<Item = (Reason, i32)> {
        let target = &self.fighter;
        let statuses = target.modifiers(against).map(|(status, by)| (Reason::TargetStatus(status), by));
        statuses.chain([(Reason::Size, target.state.size_modifier(&target.sheet))])
    }
}

impl Aiming<'_> {
    /// The roll, with the modifiers that are particular to its kind first.
    pub fn with(&self, particular: impl IntoIterator<Item = (Reason, i32)>) -> ToHit {
        let (own, against) = if self.facts.contains(&When::Melee) {
            (Affected::OwnMelee, Affected::MeleeAgainst)
        } else {
            (Affected::OwnShot, Affected::ShotAgainst)
        };
        let modifiers: Vec<_> = particular
            .into_iter()
            .chain(self.called.map(|_| (Reason::Called, -20)))
            .chain(self.attacker.adding(Boost::Hit, self.facts))
            .chain(self.attacker.fighter.modifiers(own).map(|(status, by)| (Reason::OwnStatus(status), by)))
            .chain(self.defender.ease(against))
            .chain([(Reason::Other, self.modifier)])
            .filter(|&(_, value)| value != 0)
            .collect();
        ToHit { test: Test { value: self.skill, modifier: sum(&modifiers) }, modifiers, called: self.called }
    }
}

impl ToHit {
    pub fn first_location(&self, roll: i32) -> Location {
        self.called.unwrap_or(Location::from_d100(Location::swapped(roll)))
    }
}

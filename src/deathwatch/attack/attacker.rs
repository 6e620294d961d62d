//! Who attacks, and what their Strength, talents and numbers add to a weapon.

use super::Reason;
use crate::deathwatch::fighter::horde_dice;
use crate::deathwatch::{
    Boost, Characteristic, Class, Fighter, Quality, Sheet, Talent, Talents, Weapon, When,
};

#[derive(Clone, Debug)]
pub struct Attacker {
    pub fighter: Fighter,
    /// The sheet's, and any that were typed.
    pub talents: Talents,
    /// A Strength Bonus that was typed, in place of the sheet's.
    pub sb: Option<i32>,
    /// A player's character, or someone with no sheet.
    pub is_hero: bool,
}

/// Whether someone's 10s cause Righteous Fury.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FuryRight {
    None,
    /// It must be confirmed, even against xenos.
    Fated,
    Deathwatch,
}

/// What the attacker adds to a weapon, each with its reason.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bonuses {
    pub damage: Vec<(Reason, i32)>,
    pub dice: Vec<(Reason, i32)>,
    /// For each hit that causes critical damage.
    pub critical: Vec<(Reason, i32)>,
    /// For each hit that wounds a horde.
    pub magnitude: Vec<(Reason, i32)>,
    pub doubles_magnitude: Option<Talent>,
    pub renders_flesh: bool,
}

pub fn sum(terms: &[(Reason, i32)]) -> i32 {
    terms.iter().map(|(_, amount)| amount).sum()
}

impl Default for Attacker {
    /// Someone with no sheet.
    fn default() -> Self {
        Self::new(Sheet::default().into(), true)
    }
}

impl Attacker {
    pub fn new(fighter: Fighter, is_hero: bool) -> Self {
        Self { talents: fighter.sheet.talents.clone(), fighter, sb: None, is_hero }
    }

    pub(super) fn fury_right(&self) -> FuryRight {
        if self.is_hero || self.talents.has(Talent::DeathwatchTraining) {
            FuryRight::Deathwatch
        } else if self.talents.has(Talent::TouchedByTheFates) {
            FuryRight::Fated
        } else {
            FuryRight::None
        }
    }

    /// What is true of an attack with `weapon`, for its talents: `others`, and what follows from who makes it.
    pub(super) fn facts(&self, weapon: &Weapon, is_melee: bool, others: &[(When, bool)]) -> Vec<When> {
        let own = [
            (if is_melee { When::Melee } else { When::Ranged }, true),
            (When::Bolt, weapon.has(Quality::Bolt)),
            (When::Heavy, weapon.class() == Class::Heavy),
            (When::Printed, weapon.holds_talents && !self.is_hero),
        ];
        let holding = own.iter().chain(others).filter(|(_, holds)| *holds).map(|&(fact, _)| fact);
        holding.chain(self.fighter.facts().iter().copied()).collect()
    }

    pub(super) fn adding(&self, boost: Boost, facts: &[When]) -> impl Iterator<Item = (Reason, i32)> {
        let is_printed = boost == Boost::Damage && facts.contains(&When::Printed);
        let is_in_total = move |name: &str| {
            is_printed
                && self
                    .fighter
                    .sheet
                    .talents
                    .always_adding(facts.contains(&When::Melee))
                    .any(|held| held == name)
        };
        let added = self.talents.adding(boost, facts).filter(move |(name, _)| !is_in_total(name));
        added.map(|(name, amount)| (Reason::Talent(name), amount))
    }

    /// The half of Two-Weapon Wielder that it lacks to use `off_hand` beside a melee weapon, if any.
    pub fn lacks_for(&self, off_hand: &Weapon) -> Option<Talent> {
        let gun = (!off_hand.strikes()).then_some(Talent::TwoWeaponBallistic);
        [Talent::TwoWeaponMelee].into_iter().chain(gun).find(|&half| !self.talents.has(half))
    }

    /// What Strength adds to a melee weapon.
    pub(super) fn strength(&self, weapon: &Weapon) -> Vec<(Reason, i32)> {
        let sheet = &self.fighter.sheet;
        let own = sheet.bonus(Characteristic::S);
        let Some(bonus) = self.sb.or(own) else { return Vec::new() };
        if weapon.is_total {
            // A total on the sheet has the sheet's own SB in it, so another adds only the difference.
            let more = own.map(|own| bonus - own).filter(|&more| more != 0);
            let more = more.filter(|_| sheet.weapons.iter().any(|arm| arm.weapon == *weapon));
            return Vec::from_iter(more.map(|more| (Reason::Strength, more)));
        }
        let tens = match sheet.characteristic(Characteristic::S).filter(|_| self.sb.is_none()) {
            Some(strength) => (Reason::Quality(Quality::PowerFist), strength / 10),
            None => (Reason::MarinesFist, (bonus - 2).max(0) / 2),
        };
        [(Reason::Strength, bonus)]
            .into_iter()
            .chain(weapon.has(Quality::PowerFist).then_some(tens))
            .collect()
    }

    pub(super) fn weight_of_numbers(&self) -> Option<(Reason, i32)> {
        let dice = horde_dice(self.fighter.magnitude()?);
        (dice > 0).then_some((Reason::Magnitude, dice))
    }
}

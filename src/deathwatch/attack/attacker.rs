//! Who attacks, and what their Strength, effects and numbers add to a weapon.

use super::Reason;
use crate::deathwatch::effect::Topic;
use crate::deathwatch::fighter::horde_dice;
use crate::deathwatch::{
    Arm, Bearer, Change, Characteristic, Class, Fact, Facts, Fighter, Profiles, Quality, Rules, Sheet,
    Talent, Tracked, Weapon,
};

#[derive(Clone, Debug)]
pub struct Attacker {
    pub fighter: Fighter,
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

/// What the attacker, and both sides' effects, add to a weapon against one defender, each with its reason.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Bonuses {
    pub damage: Vec<(Reason, i32)>,
    pub dice: Vec<(Reason, i32)>,
    pub pen: Vec<(Reason, i32)>,
    /// For each hit that causes critical damage.
    pub critical: Vec<(Reason, i32)>,
    /// For each hit that wounds a horde.
    pub magnitude: Vec<(Reason, i32)>,
    /// For 1d5 more, once.
    pub magnitude_die: Option<Reason>,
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
        Self { fighter, sb: None, is_hero }
    }

    pub fn tracked(&self) -> Tracked<'_> {
        Tracked { sheet: &self.fighter.sheet, state: &self.fighter.state, is_character: self.is_hero }
    }

    pub fn has(&self, talent: Talent) -> bool {
        self.fighter.effects().has(talent)
    }

    pub(super) fn fury_right(&self) -> FuryRight {
        if self.is_hero || self.has(Talent::DeathwatchTraining) {
            FuryRight::Deathwatch
        } else if self.has(Talent::TouchedByTheFates) {
            FuryRight::Fated
        } else {
            FuryRight::None
        }
    }

    /// What is true of any attack of its with `weapon`.
    pub(super) fn facts(&self, weapon: &Weapon, is_melee: bool, rules: &Rules) -> Facts {
        Facts::of([if is_melee { Fact::Melee } else { Fact::Ranged }])
            .with(Fact::Bolt, weapon.has(Quality::Bolt))
            .with(Fact::Heavy, weapon.class() == Class::Heavy)
            .with(Fact::Flame, weapon.has(Quality::Flame))
            .with(Fact::Toxic, weapon.has(Quality::Toxic))
            .with(Fact::InTotal, weapon.holds_talents && !self.is_hero)
            .with(Fact::Errata, rules.profiles == Profiles::Errata)
    }

    /// Each quality that its effects give the weapon in hand, with its rating.
    pub fn granted(&self, facts: Facts) -> impl Iterator<Item = (Reason, (Quality, Option<i32>))> {
        let all = self.fighter.effects().when(facts).found(Topic::Quality, |change| match change {
            Change::Quality(quality, rating) => Some((quality, rating)),
            _ => None,
        });
        all.into_iter()
    }

    /// `arm` with those qualities.
    pub(super) fn wielding(&self, mut arm: Arm, facts: Facts) -> Arm {
        self.granted(facts).for_each(|(_, (quality, rating))| arm.weapon.gain(quality, rating));
        arm
    }

    /// The half of Two-Weapon Wielder that it lacks to use `off_hand` beside a melee weapon, if any.
    pub fn lacks_for(&self, off_hand: &Weapon) -> Option<Talent> {
        let gun = (!off_hand.strikes()).then_some(Talent::TwoWeaponBallistic);
        [Talent::TwoWeaponMelee].into_iter().chain(gun).find(|&half| !self.has(half))
    }

    /// What Strength adds to a melee weapon.
    pub(super) fn strength(&self, weapon: &Weapon, effects: Bearer<'_>) -> Vec<(Reason, i32)> {
        let mut terms = self.own_strength(weapon, effects);
        terms.extend(effects.bonus_changes(Characteristic::S));
        terms
    }

    fn own_strength(&self, weapon: &Weapon, effects: Bearer<'_>) -> Vec<(Reason, i32)> {
        let sheet = &self.fighter.sheet;
        let own = sheet.bonus(Characteristic::S);
        let Some(bonus) = self.sb.or(own) else { return Vec::new() };
        if weapon.is_total {
            // A total on the sheet has the sheet's own SB in it, so another adds only the difference.
            let more = own.map(|own| bonus - own).filter(|&more| more != 0);
            let more = more.filter(|_| {
                sheet.weapons.iter().any(|arm| arm.weapon.is_total && arm.weapon.damage() == weapon.damage())
            });
            return Vec::from_iter(more.map(|more| (Reason::Strength, more)));
        }
        let tens = match effects.characteristic(Characteristic::S).filter(|_| self.sb.is_none()) {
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

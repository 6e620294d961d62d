//! The attack roll that shots and blows share, and the reasons for which numbers change.

use std::sync::Arc;

use super::attacker::sum;
use super::{Attack, Attacker, Defender, Delivery, Manoeuvre, Range, Shot};
use crate::deathwatch::{Bar, Change, Characteristic, Fact, Facts, Location, Mode, Number, Quality, Test};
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
#[derive(Clone, Debug, PartialEq)]
pub enum Reason {
    Mode(Mode),
    Suppressing,
    Manoeuvre(Manoeuvre),
    Range(Range),
    Aim(Aim),
    Quality(Quality),
    /// The roller's own, by its name.
    Effect(Arc<str>),
    /// The roller's own, which holds only against some.
    EffectAgainst(Arc<str>),
    TargetEffect(Arc<str>),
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
    /// As it is used.
    PsyRating(i32),
    Other,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ToHit {
    pub test: Test,
    /// What effects did to the characteristic itself.
    pub changes: Vec<(Reason, i32)>,
    /// An effect by which it cannot hit.
    pub barred_by: Option<Reason>,
    /// Those that are not 0.
    pub modifiers: Vec<(Reason, i32)>,
    pub called: Option<Location>,
}

/// What any attack roll can be given.
pub(super) struct Aiming<'a> {
    pub attacker: &'a Attacker,
    pub facts: Facts,
    pub skill: i32,
    pub called: Option<Location>,
    pub modifier: i32,
}

pub const FATE_BONUS: (Reason, i32) = (Reason::Fate, 10);

impl Attack {
    /// A Fate point helps one test, so neither later attacks nor the confirmation of Fury.
    pub fn boost_with_fate(&mut self) -> Result<(), Refusal> {
        match &mut self.attempts[0].delivery {
            Delivery::Shot(Shot { to_hit, .. }) | Delivery::Swing(to_hit) => to_hit.boost_with_fate(),
            Delivery::Power(casting) => casting.focus.to_hit.boost_with_fate(),
            _ => refuse!("fate" => "A flame weapon makes no attack roll. Leave fate out."),
        }
        Ok(())
    }
}

impl Aim {
    pub(super) fn modifier(self) -> (Reason, i32) {
        (Reason::Aim(self), if self == Self::Full { 20 } else { 10 })
    }
}

impl Reason {
    /// Whether it would give away something of the target's sheet.
    pub fn tells_of_target(&self) -> bool {
        matches!(self, Self::Size | Self::EffectAgainst(_) | Self::TargetEffect(_))
    }
}

impl Aiming<'_> {
    /// The roll at the hardest of `defenders` to hit, with the modifiers that are particular to its kind first.
    pub fn at(
        &self,
        defenders: &[Defender],
        particular: &(impl Iterator<Item = (Reason, i32)> + Clone),
    ) -> ToHit {
        let each = defenders.iter().map(|defender| self.at_one(defender, particular.clone()));
        let ease = |to_hit: &ToHit| (to_hit.barred_by.is_none(), to_hit.test.needed(), to_hit.test.modifier);
        each.min_by_key(ease).expect("an attack has a target")
    }

    fn at_one(&self, defender: &Defender, particular: impl Iterator<Item = (Reason, i32)>) -> ToHit {
        let (attacker, target) = (&self.attacker.fighter, &defender.fighter);
        let own = attacker.effects().when(self.facts).against(target);
        let theirs = target.effects().when(self.facts).against(attacker).incoming();
        let tested = if self.facts.has(Fact::Melee) { Characteristic::Ws } else { Characteristic::Bs };
        let modifiers: Vec<_> = particular
            .chain(self.facts.has(Fact::TwoWeapons).then_some((Reason::TwoWeapons, -20)))
            .chain(self.called.map(|_| (Reason::Called, -20)))
            .chain(own.added(Number::Hit))
            .chain(own.modifiers(None, Some(tested)))
            .chain(theirs.added(Number::Hit))
            .chain([
                (Reason::Size, target.state.size_modifier(&target.sheet)),
                (Reason::Other, self.modifier),
            ])
            .filter(|&(_, value)| value != 0)
            .collect();
        let changes = own.changes(tested, self.skill);
        ToHit {
            test: Test { value: self.skill + sum(&changes), modifier: sum(&modifiers) },
            barred_by: [own, theirs].into_iter().find_map(|side| side.giving(Change::No(Bar::Hits))),
            changes,
            modifiers,
            called: self.called,
        }
    }
}

impl ToHit {
    pub fn boost_with_fate(&mut self) {
        self.modifiers.push(FATE_BONUS);
        self.test.modifier += FATE_BONUS.1;
    }

    pub fn first_location(&self, roll: i32) -> Location {
        self.called.unwrap_or_else(|| Location::from_d100(Location::swapped(roll)))
    }
}

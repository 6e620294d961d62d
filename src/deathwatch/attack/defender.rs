//! Who is attacked, and how they answer a hit.

use super::{Attempt, Delivery};
use crate::deathwatch::{Body, Defend, Fighter, Quality, Reaction, Reflexes, Sheet, Test, Tracked};

#[derive(Clone, Debug)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts about one defender")]
pub struct Defender {
    pub fighter: Fighter,
    /// The fighter's, worked out once for all trials.
    pub reflexes: Reflexes,
    /// False when no target was named, and the GM applies the damage.
    pub is_known: bool,
    pub is_character: bool,
    pub plan: ReactionPlan,
    /// Only then are critical rows, fire and Pinning rolled, and can its field overload.
    pub is_in_fight: bool,
    /// It spends a Fate point to reroll its first Reaction that fails.
    pub is_fated: bool,
}

/// How a defender meets the attempts that hit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ReactionPlan {
    /// It takes the hits, though a Reaction may amend the roll.
    Open,
    /// One Reaction, with the number that it needs.
    Typed(Reaction, i32),
    /// With its sheet's numbers, for as long as it has Reactions.
    Sheet(Defend),
    /// The roll stops at the hits, until someone says.
    Ask,
}

/// The Dodges and the Parries taken so far in this attack.
pub type Taken = [i32; 2];

/// A test that can cancel hits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Response {
    /// `None` for the Agility test against flame, which costs no Reaction.
    pub reaction: Option<Reaction>,
    pub needed: i32,
}

impl Response {
    pub fn name(self) -> &'static str {
        self.reaction.map_or("Agility", Reaction::name)
    }

    /// How many of `hits` are left after it rolls `roll`.
    pub fn leaves(self, roll: i32, hits: i32) -> i32 {
        let test = Test::unmodified(self.needed);
        if test.passes(roll) { (hits - 1 - test.degrees(roll)).max(0) } else { hits }
    }

    pub fn added_to(self, mut taken: Taken) -> Taken {
        if let Some(reaction) = self.reaction {
            taken[reaction as usize] += 1;
        }
        taken
    }
}

impl From<Fighter> for Defender {
    fn from(fighter: Fighter) -> Self {
        Self {
            reflexes: fighter.reflexes(),
            fighter,
            is_known: true,
            is_character: false,
            is_in_fight: false,
            is_fated: false,
            plan: ReactionPlan::Open,
        }
    }
}

impl Defender {
    pub fn unknown() -> Self {
        Self { is_known: false, ..Fighter::from(Sheet::default()).into() }
    }

    pub fn tracked(&self) -> Tracked<'_> {
        Tracked { sheet: &self.fighter.sheet, state: &self.fighter.state, is_character: self.is_character }
    }

    pub fn fights_on(&self) -> bool {
        self.fighter.sheet.fights_on(self.is_character)
    }

    /// The Wounds that odds count as downing it. One that has none left must still be hurt.
    pub fn wounds_to_down(&self) -> Option<i32> {
        self.fighter.wounds_left().map(|left| left.max(1))
    }

    /// Whether such a creature can take `reaction` against `attempt` at all.
    pub fn is_able(&self, reaction: Reaction, attempt: &Attempt) -> bool {
        let sheet = &self.fighter.sheet;
        attempt.allows(reaction)
            && match (&attempt.delivery, reaction) {
                (Delivery::Flame, _) => sheet.body == Body::Creature,
                (_, Reaction::Dodge) => sheet.can_dodge(),
                (_, Reaction::Parry) => !sheet.is_horde(),
            }
    }

    /// `reaction` at the number on its sheet; `None` if it cannot take it now. Flame is met with Agility instead.
    #[inline]
    pub fn response_by(&self, reaction: Reaction, attempt: &Attempt, taken: Taken) -> Option<Response> {
        if !self.is_able(reaction, attempt) {
            return None;
        }
        if matches!(attempt.delivery, Delivery::Flame) {
            return self.reflexes.agility.map(|needed| Response { reaction: None, needed });
        }
        Some(Response { reaction: Some(reaction), needed: self.reflexes.open(reaction, taken)? })
    }

    /// The Reactions among which it has yet to choose; empty when the roll need not wait.
    #[inline]
    pub fn choices(&self, attempt: &Attempt) -> Vec<Reaction> {
        if self.plan != ReactionPlan::Ask {
            return Vec::new();
        }
        let each = Reaction::ALL.into_iter();
        each.filter_map(|reaction| self.response_by(reaction, attempt, Taken::default())?.reaction).collect()
    }

    /// What it tries when `attempt` hits it.
    #[inline]
    pub fn response(&self, attempt: &Attempt, taken: Taken) -> Option<Response> {
        let by = |reaction| self.response_by(reaction, attempt, taken);
        let is_flame = matches!(attempt.delivery, Delivery::Flame);
        match self.plan {
            ReactionPlan::Typed(reaction, needed)
                if taken == Taken::default() && attempt.allows(reaction) =>
            {
                Some(Response {
                    reaction: Some(reaction).filter(|_| !is_flame),
                    // One who cannot still rolls, and fails, so that the dice say nothing about it.
                    needed: if self.is_able(reaction, attempt) { needed } else { 0 },
                })
            }
            // The Agility test is no Reaction, so it is nobody's choice.
            _ if is_flame => by(Reaction::Dodge),
            ReactionPlan::Open | ReactionPlan::Typed(..) | ReactionPlan::Sheet(Defend::None) => None,
            ReactionPlan::Sheet(Defend::Dodge) => by(Reaction::Dodge),
            ReactionPlan::Sheet(Defend::Parry) => by(Reaction::Parry),
            // One who is asked gets this far only when it has no Reaction to choose.
            ReactionPlan::Sheet(Defend::Best) | ReactionPlan::Ask => {
                match (by(Reaction::Dodge), by(Reaction::Parry)) {
                    (Some(dodge), Some(parry)) if dodge.needed > parry.needed => Some(dodge),
                    (dodge, parry) => parry.or(dodge),
                }
            }
        }
    }

    /// Whether its Parry can destroy the weapon of `attempt`.
    pub fn sunders(&self, attempt: &Attempt) -> bool {
        let is_powered =
            self.fighter.sheet.parry().is_some_and(|(_, arm)| arm.weapon.has(Quality::PowerField));
        is_powered && !attempt.weapon().has(Quality::PowerField) && !attempt.weapon().has(Quality::Natural)
    }
}

//! Fear: who causes it, who must test against it, and what a failure brings.

use super::{Bearer, Change, Characteristic, Effect, Event, Fact, Number, Reason, Talent, Test};
use crate::dice::{Dice, Purpose};
use crate::effect::{Active, Clause, EffectEvent, Requirement};
use crate::refusal::Refusal;

/// That of a horde of the most terrifying creatures.
pub const MOST_FEAR: i32 = 5;

/// One who meets a Fear of this rating.
#[derive(Clone, Copy, Debug)]
pub struct Fear {
    pub rating: i32,
    pub facing: Facing,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Facing {
    Fearless,
    /// A Marine is not tested, and his Willpower tests suffer.
    Solo,
    Tests,
}

#[derive(Clone, Copy, Debug)]
pub struct FearRoll {
    /// `None` for one who is not tested.
    pub roll: Option<i32>,
    /// After a failure: the d100 for the Shock table, and what the degrees add to it.
    pub shock: Option<[i32; 2]>,
}

impl Bearer<'_> {
    /// The Fear that it causes; 0 for none. A horde counts one higher.
    pub fn fear(self) -> i32 {
        let own = self.added(Number::Fear).map(|(_, rating)| rating).max().filter(|&rating| rating > 0);
        own.map_or(0, |rating| (rating + i32::from(self.sheet.is_horde())).min(MOST_FEAR))
    }

    pub fn facing(self) -> Facing {
        match () {
            () if self.is_fearless() => Facing::Fearless,
            () if self.has(Talent::DeathwatchTraining) => Facing::Solo,
            () => Facing::Tests,
        }
    }

    /// Whether a Fear of `rating` is new to it in this fight, and can do anything to it.
    pub fn has_to_face(self, rating: i32) -> bool {
        self.state.fear_faced < rating
            && match self.facing() {
                Facing::Fearless => false,
                Facing::Solo => true,
                Facing::Tests => self.sheet.characteristic(Characteristic::Wp).is_some(),
            }
    }
}

impl Fear {
    pub fn is_tested(self) -> bool {
        self.facing == Facing::Tests
    }

    pub fn modifier(self) -> (Reason, i32) {
        (Reason::Effect(format!("Fear {}", self.rating).into()), -10 * (self.rating - 1))
    }

    /// What a solo Marine's Willpower tests take.
    pub fn penalty(self) -> i32 {
        -10 * self.rating
    }

    pub fn roll(self, test: Test, dice: &mut impl Dice) -> Result<FearRoll, Refusal> {
        let roll = self.is_tested().then(|| Test::roll(dice)).transpose()?;
        let shock = match roll.filter(|&roll| !test.passes(roll)) {
            Some(roll) => {
                Some([dice.roll(100, Purpose::optional("the Shock table"))?, 10 * test.degrees(roll)])
            }
            None => None,
        };
        Ok(FearRoll { roll, shock })
    }

    /// What facing it does to one who has faced no greater than `faced` before.
    pub fn events(self, faced: i32) -> Vec<Event> {
        let mut events = vec![Event::FacedFear(self.rating)];
        if self.facing == Facing::Solo && self.rating >= faced {
            let change = Change::Tests(Some(Characteristic::Wp), self.penalty());
            let clause =
                Clause { change, is_incoming: false, when: vec![(Requirement::Fact(Fact::Solo), true)] };
            let effect = Effect { clauses: vec![clause], ..Effect::named("Facing Fear") };
            events.push(EffectEvent::Set(Active::new(effect.into(), None)).into());
        }
        events
    }
}

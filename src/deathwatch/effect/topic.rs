//! What some effects are about. Most questions are about something that none of a bearer's effects touches.

use super::{Bar, Change, Effect, Number};
use crate::deathwatch::{Characteristic, Talent};
use crate::text::Choice;

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    Number(Number),
    /// Its value, its bonus or its multiplier.
    Characteristic(Characteristic),
    Bar(Bar),
    Rule(Talent),
    Dice,
    Tests,
    Quality,
    Cover,
    Triggers,
    Replacing,
}

/// A bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Topics(u64);

impl Change {
    #[inline]
    pub(super) fn topic(self) -> Topic {
        match self {
            Self::Add(number, _) => Topic::Number(number),
            Self::Characteristic { each, .. } | Self::Bonus(each, _) | Self::Unnatural(each, _) => {
                Topic::Characteristic(each)
            }
            Self::No(bar) => Topic::Bar(bar),
            Self::Rule(talent) => Topic::Rule(talent),
            Self::Dice(_) | Self::MagnitudeDie => Topic::Dice,
            Self::Tests(..) | Self::Skill(..) => Topic::Tests,
            Self::Quality(..) => Topic::Quality,
            Self::DoubleCover => Topic::Cover,
        }
    }
}

impl Topic {
    #[inline]
    fn bit(self) -> u64 {
        const NUMBERS: usize = 6;
        const CHARACTERISTICS: usize = NUMBERS + Number::ALL.len();
        const BARS: usize = CHARACTERISTICS + Characteristic::ALL.len();
        const RULES: usize = BARS + Bar::ALL.len();
        const { assert!(RULES + Talent::ALL.len() <= u64::BITS as usize) };
        1 << match self {
            Self::Dice => 0,
            Self::Tests => 1,
            Self::Quality => 2,
            Self::Cover => 3,
            Self::Triggers => 4,
            Self::Replacing => 5,
            Self::Number(number) => NUMBERS + number as usize,
            Self::Characteristic(each) => CHARACTERISTICS + each as usize,
            Self::Bar(bar) => BARS + bar as usize,
            Self::Rule(talent) => RULES + talent as usize,
        }
    }
}

impl Topics {
    pub fn of(effect: &Effect) -> Self {
        let others =
            [(Topic::Triggers, !effect.triggers.is_empty()), (Topic::Replacing, effect.replaces.is_some())];
        let others = others.into_iter().filter_map(|(topic, has)| has.then_some(topic));
        let all = effect.clauses.iter().map(|clause| clause.change.topic()).chain(others);
        Self(all.fold(0, |bits, topic| bits | topic.bit()))
    }

    #[must_use]
    pub fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    #[inline]
    pub fn has(self, topic: Topic) -> bool {
        self.0 & topic.bit() != 0
    }
}

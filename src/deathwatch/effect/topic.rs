//! What some effects are about. Most questions are about something that none of a bearer's effects touches.

use std::sync::Arc;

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
    pub(super) fn is_in(self, effect: &Effect) -> bool {
        match self {
            Self::Triggers => !effect.triggers.is_empty(),
            Self::Replacing => effect.replaces.is_some(),
            _ => effect.clauses.iter().any(|clause| clause.change.topic() == self),
        }
    }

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
    /// Of the effects that no other of them replaces.
    pub fn of<'a>(effects: &(impl Iterator<Item = &'a Arc<Effect>> + Clone)) -> Self {
        let replaced: Vec<_> = effects.clone().filter_map(|effect| effect.replaces.as_deref()).collect();
        let counted = effects.clone().filter(|effect| !replaced.iter().any(|name| effect.is_called(name)));
        let topics = counted.flat_map(|effect| {
            let of_clauses = effect.clauses.iter().map(|clause| clause.change.topic());
            of_clauses.chain(effect.triggers.first().map(|_| Topic::Triggers))
        });
        Self(
            topics
                .chain(replaced.first().map(|_| Topic::Replacing))
                .fold(0, |bits, topic| bits | topic.bit()),
        )
    }

    #[inline]
    pub fn has(self, topic: Topic) -> bool {
        self.0 & topic.bit() != 0
    }
}

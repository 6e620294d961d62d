//! The WFRP3 house-rule options. Users see each value's doc comment as its help.

use std::fmt;

use crate::dice::{Dice, Purpose};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{self, choice};

#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub chaos_star: ChaosStar,
    pub exertion: Exertion,
    /// What ignoring armour is worth when no target is named.
    pub assumed_soak: i32,
    pub severities: Severities,
}

impl Default for Rules {
    fn default() -> Self {
        let severities = Severities(vec![1, 1, 2, 2, 2, 3, 3, 4]);
        Self { chaos_star: ChaosStar::Bane, exertion: Exertion::Once, assumed_soak: 2, severities }
    }
}

choice! {
    pub enum ChaosStar {
        /// A chaos star with no line left is a bane
        Bane = "bane",
        /// A chaos star with no line left is a challenge and a bane
        ChallengeAndBane = "challenge-and-bane",
    }
}

choice! {
    pub enum Exertion {
        /// Any exertion costs 1 fatigue
        Once = "once",
        /// Each exertion symbol costs 1 fatigue
        Each = "each",
    }
}

impl Exertion {
    pub fn fatigue(self, symbols: i32) -> i32 {
        match self {
            Self::Once => symbols.min(1),
            Self::Each => symbols,
        }
    }
}

/// The severities in the critical wound deck. Never empty.
#[derive(Clone, Debug, PartialEq)]
pub struct Severities(Vec<i32>);

impl Severities {
    pub fn read(typed: &str) -> Result<Self, Refusal> {
        let cards = typed.split([',', ' ']).filter(|card| !card.is_empty());
        let cards = cards.map(|card| text::number(card, &(0..=20))).collect::<Result<Vec<_>, _>>()?;
        if !(1..=limits::SEVERITIES).contains(&cards.len()) {
            refuse!("List the severities of 1 to {} cards, as in 1,1,2,3.", limits::SEVERITIES);
        }
        Ok(Self(cards))
    }

    pub(super) fn draw(&self, dice: &mut impl Dice) -> Result<i32, Refusal> {
        Ok(self.of(dice.roll(self.cards(), Purpose::DRAW)?))
    }

    pub fn cards(&self) -> i32 {
        self.0.len() as i32
    }

    /// The severity of card `number`, from 1.
    pub fn of(&self, number: i32) -> i32 {
        self.0[number as usize - 1]
    }

    pub fn sum(&self) -> i32 {
        self.0.iter().sum()
    }
}

impl fmt::Display for Severities {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&text::joined(&self.0, ","))
    }
}

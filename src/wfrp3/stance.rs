//! A stance, and the track along which it moves.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::Side;
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Cursor, quoted};

/// Steps from neutral: conservative below 0, and reckless above.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Stance(i32);

/// The stances that a character can take, as in `c1..r3`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Track {
    greenest: Stance,
    reddest: Stance,
}

impl Stance {
    pub const NEUTRAL: Self = Self(0);

    pub fn new(side: Side, depth: i32) -> Self {
        Self(if side == Side::Conservative { -depth } else { depth })
    }

    pub fn side(self) -> Option<Side> {
        (self != Self::NEUTRAL).then_some(if self.0 < 0 { Side::Conservative } else { Side::Reckless })
    }

    pub fn depth(self) -> i32 {
        self.0.abs()
    }

    /// `reckless 1`, where it prints as `r1`.
    pub fn in_words(self) -> String {
        self.side().map_or_else(|| self.to_string(), |side| format!("{side} {}", self.depth()))
    }

    pub fn steps_to(self, other: Self) -> i32 {
        (self.0 - other.0).abs()
    }

    /// One step on.
    pub fn toward(self, goal: Self) -> Self {
        Self(self.0 + (goal.0 - self.0).signum())
    }

    pub fn toward_neutral(self) -> Self {
        self.toward(Self::NEUTRAL)
    }

    /// Takes `c2`, `reckless 1`, `2 red` or `neutral`.
    pub(super) fn take(text: &mut Cursor<'_>) -> Option<Self> {
        let mut ahead = text.clone();
        let before = ahead.digits();
        let letters = [("c", Side::Conservative), ("r", Side::Reckless)];
        let stance = match ahead.keyword().or_else(|| ahead.longest(letters)) {
            Some(side) => Self::new(
                side,
                before.or_else(|| ahead.digits()).filter(|&depth| depth <= limits::POOL_DICE)?,
            ),
            None if before == Some(0) => Self::NEUTRAL,
            None => ahead
                .longest([("neutral", Self::NEUTRAL), ("n", Self::NEUTRAL)])
                .filter(|_| before.is_none())?,
        };
        *text = ahead;
        Some(stance)
    }

    pub fn read(typed: &str) -> Result<Self, Refusal> {
        let key = text::key(typed);
        let mut text = Cursor::new(&key);
        let Some(stance) = Self::take(&mut text).filter(|_| text.is_done()) else {
            refuse!(
                "{} is not a stance. Write neutral, or c or r and the steps, as in c2 or r1.",
                quoted(typed)
            );
        };
        Ok(stance)
    }
}

impl fmt::Display for Stance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.side() {
            None => f.write_str("neutral"),
            Some(Side::Conservative) => write!(f, "c{}", self.depth()),
            Some(Side::Reckless) => write!(f, "r{}", self.depth()),
        }
    }
}

impl Track {
    pub fn between(one: Stance, other: Stance) -> Self {
        Self { greenest: one.min(other), reddest: one.max(other) }
    }

    pub fn contains(self, stance: Stance) -> bool {
        (self.greenest..=self.reddest).contains(&stance)
    }

    /// The side that a card shows in a neutral stance: that of the longer half.
    pub fn neutral_side(self) -> Side {
        if self.greenest.0 + self.reddest.0 > 0 { Side::Reckless } else { Side::Conservative }
    }

    pub fn stances(self) -> impl Iterator<Item = Stance> + Clone {
        (self.greenest.0..=self.reddest.0).map(Stance)
    }

    pub(super) fn take(text: &mut Cursor<'_>) -> Result<Self, Refusal> {
        let start = text.clone();
        let one = Stance::take(text);
        text.take_while(|c| ".…-/".contains(c));
        text.phrase("to");
        let ends = one.zip(Stance::take(text));
        let ends = ends.ok_or_else(|| start.refusal("A track is its two ends, as in c1..r3."))?;
        Ok(Self::between(ends.0, ends.1))
    }

    pub fn read(typed: &str) -> Result<Self, Refusal> {
        let typed = text::plain(typed);
        let mut text = Cursor::new(&typed);
        let track = Self::take(&mut text)?;
        if text.is_done() {
            Ok(track)
        } else {
            Err(text.refusal("A track is its two ends alone, as in c1..r3."))
        }
    }
}

impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.greenest, self.reddest)
    }
}

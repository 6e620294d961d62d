//! How a player's dice compare with expectation.

use std::collections::BTreeMap;
use std::fmt;
use std::num::ParseIntError;

use serde::{Deserialize, Serialize, Serializer};

use super::Resolution;
use crate::dice::Purpose;
use crate::text::Choice;
use crate::wfrp3::Colour;

/// Stored by its name: `d10` or `blue`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub enum DieKind {
    Symbols(Colour),
    Numbered(i32),
}

pub struct Luck {
    pub die: DieKind,
    pub rolled: usize,
    pub mean: f64,
    pub expected: f64,
    /// How many standard errors the mean is above expectation.
    pub surprise: f64,
}

impl DieKind {
    /// The mean and the variance of a fair die's score.
    fn fair(self) -> (f64, f64) {
        match self {
            Self::Numbered(sides) => (f64::from(sides + 1) / 2.0, (f64::from(sides).powi(2) - 1.0) / 12.0),
            Self::Symbols(colour) => {
                let (scores, sides) =
                    ((1..=colour.sides()).map(|face| self.score(face)), f64::from(colour.sides()));
                let mean = scores.clone().sum::<f64>() / sides;
                (mean, scores.map(|score| (score - mean).powi(2)).sum::<f64>() / sides)
            }
        }
    }

    fn score(self, face: i32) -> f64 {
        f64::from(match self {
            Self::Symbols(colour) => colour.face(face).net().successes,
            Self::Numbered(_) => face,
        })
    }
}

impl fmt::Display for DieKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Symbols(colour) => colour.fmt(f),
            Self::Numbered(sides) => write!(f, "d{sides}"),
        }
    }
}

impl Serialize for DieKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl TryFrom<String> for DieKind {
    type Error = ParseIntError;

    fn try_from(name: String) -> Result<Self, ParseIntError> {
        let numbered = || name.trim_start_matches('d').parse().map(Self::Numbered);
        Colour::find(&name).map_or_else(numbered, |colour| Ok(Self::Symbols(colour)))
    }
}

impl Resolution {
    /// The dice that the bot rolled for this result, with their faces.
    pub fn faces_for_luck(&self) -> Vec<(DieKind, i32)> {
        // How many dice a hidden target called for is one of its numbers.
        let dice =
            self.dice.iter().filter(|die| die.fresh && !self.is_hidden() && !die.is_for(Purpose::DRAW));
        dice.map(|die| {
            let colour = Colour::from_purpose(&die.purpose);
            (colour.map_or(DieKind::Numbered(die.sides), DieKind::Symbols), die.face)
        })
        .collect()
    }
}

impl Luck {
    /// The most rolled kind first.
    pub fn of(faces: &[(DieKind, i32)]) -> Vec<Self> {
        let mut by_die = BTreeMap::<_, Vec<_>>::new();
        for &(die, face) in faces {
            by_die.entry(die).or_default().push(face);
        }
        let mut all: Vec<_> = by_die.into_iter().map(|(die, faces)| Self::of_one(die, &faces)).collect();
        all.sort_by_key(|luck| std::cmp::Reverse(luck.rolled));
        all
    }

    fn of_one(die: DieKind, faces: &[i32]) -> Self {
        let (expected, variance) = die.fair();
        let mean = faces.iter().map(|&face| die.score(face)).sum::<f64>() / faces.len() as f64;
        let surprise =
            if variance > 0.0 { (mean - expected) / (variance / faces.len() as f64).sqrt() } else { 0.0 };
        Self { die, rolled: faces.len(), mean, expected, surprise }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_close;

    #[test]
    fn luck_is_counted_in_standard_errors() {
        let luck = Luck::of(&[(DieKind::Numbered(6), 6); 35]);
        assert_close(luck[0].expected, 3.5);
        assert_close(luck[0].surprise, 2.5 * 12_f64.sqrt());
    }
}

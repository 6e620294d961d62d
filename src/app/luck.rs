//! How a player's dice compare with expectation.

use std::collections::BTreeMap;

use super::Resolution;
use crate::dice::Purpose;
use crate::text::Choice;
use crate::wfrp3::Colour;

/// One kind of die. A numbered die is scored by its face, and a WFRP3 die by its net successes.
pub struct Luck {
    pub die: String,
    pub rolled: usize,
    pub mean: f64,
    pub expected: f64,
    /// How many standard errors the mean is above expectation.
    pub surprise: f64,
}

/// The dice that the bot rolled for this result, as `d10` or `blue` with the face.
pub fn faces_for_luck(rolled: &Resolution) -> Vec<(String, i32)> {
    // How many dice a hidden target called for is one of its numbers.
    let dice = rolled
        .dice
        .iter()
        .filter(|die| die.fresh && !rolled.is_hidden() && die.purpose != Purpose::DRAW.to_string());
    dice.map(|die| {
        (
            Colour::from_purpose(&die.purpose)
                .map_or_else(|| format!("d{}", die.sides), |colour| colour.to_string()),
            die.face,
        )
    })
    .collect()
}

impl Luck {
    /// The most rolled kind first.
    pub fn of(faces: &[(String, i32)]) -> Vec<Self> {
        let mut by_die = BTreeMap::<_, Vec<_>>::new();
        for (die, face) in faces {
            by_die.entry(die).or_default().push(*face);
        }
        let mut all: Vec<_> =
            by_die.into_iter().filter_map(|(die, faces)| Self::of_one(die, &faces)).collect();
        all.sort_by_key(|luck| std::cmp::Reverse(luck.rolled));
        all
    }

    fn of_one(die: &str, faces: &[i32]) -> Option<Self> {
        let colour = Colour::find(die);
        let sides = colour.map(Colour::sides).or_else(|| die.strip_prefix('d')?.parse().ok())?;
        let score = |face| f64::from(colour.map_or(face, |colour| colour.face(face).net().successes));
        let expected = (1..=sides).map(score).sum::<f64>() / f64::from(sides);
        let variance =
            (1..=sides).map(|face| (score(face) - expected).powi(2)).sum::<f64>() / f64::from(sides);
        let mean = faces.iter().copied().map(score).sum::<f64>() / faces.len() as f64;
        let surprise =
            if variance > 0.0 { (mean - expected) / (variance / faces.len() as f64).sqrt() } else { 0.0 };
        Some(Self { die: die.to_owned(), rolled: faces.len(), mean, expected, surprise })
    }
}

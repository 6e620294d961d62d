//! A pool of dice: typed in, or built from a character's numbers.

use std::fmt;

use super::{Colour, Stance};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Choice, Cursor, choice, quoted};

const EXAMPLE: &str = "3b2r1y1p (b blue, g green, r red, y yellow, w white, p purple, k black)";

/// Short forms of a colour whose letters are also dice, and how to write what was probably meant.
const AMBIGUOUS: [(&str, &str); 4] = [
    ("exp", "y for expertise"),
    ("gr", "g for green"),
    ("bk", "k for black"),
    ("bl", "b for blue or k for black"),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pool([i32; 7]);

choice! {
    pub enum Difficulty {
        /// No purple dice
        Simple = "simple" | "0",
        /// 1 purple die
        Easy = "easy" | "1",
        /// 2 purple dice
        Average = "average" | "2",
        /// 3 purple dice
        Hard = "hard" | "3",
        /// 4 purple dice
        Daunting = "daunting" | "4",
        /// 5 purple dice
        Heroic = "heroic" | "5",
    }
}

impl Pool {
    /// `characteristic` blue dice, of which the stance turns some green or red.
    pub fn in_stance(characteristic: i32, stance: Stance) -> Self {
        let turned = stance.depth().min(characteristic);
        let blue = Self::of(Colour::Blue, characteristic - turned);
        stance.side().map_or(blue, |side| blue.with(side.colour(), turned))
    }

    pub fn of(colour: Colour, count: i32) -> Self {
        Self::default().with(colour, count)
    }

    pub fn with(mut self, colour: Colour, more: i32) -> Self {
        self.0[colour as usize] = self.count(colour).saturating_add(more);
        self
    }

    pub fn plus(self, other: Self) -> Self {
        other.colours().fold(self, |pool, (colour, count)| pool.with(colour, count))
    }

    pub fn count(self, colour: Colour) -> i32 {
        self.0[colour as usize]
    }

    /// The colours in the pool, in rolling order.
    pub fn colours(self) -> impl Iterator<Item = (Colour, i32)> {
        Colour::ALL.iter().copied().zip(self.0).filter(|&(_, count)| count > 0)
    }

    pub fn size(self) -> i32 {
        self.0.into_iter().fold(0, i32::saturating_add)
    }

    /// The characteristic that these dice stand for.
    pub fn characteristic(self) -> i32 {
        self.count(Colour::Blue) + self.count(Colour::Green) + self.count(Colour::Red)
    }

    pub fn checked(self) -> Result<Self, Refusal> {
        if !(1..=limits::POOL_DICE).contains(&self.size()) {
            refuse!("A pool has 1 to {} dice, as in 3b2r1y1p.", limits::POOL_DICE);
        }
        Ok(self)
    }

    /// `3 blue, 1 purple`.
    pub fn in_words(self) -> String {
        text::joined(self.colours().map(|(colour, count)| format!("{count} {colour}")), ", ")
    }

    pub fn read(typed: &str) -> Result<Self, Refusal> {
        let typed = text::plain(typed);
        let mut text = Cursor::new(&typed);
        let mut pool = Self::default();
        while !text.is_done() {
            let _ = text.symbol('+') || text.symbol('&') || text.phrase("and");
            let start = text.clone();
            let count = text.digits();
            if let Some(colour) = text.keyword() {
                pool = pool.with(colour, count.unwrap_or(1));
                text.longest([("dice", ()), ("die", ())]);
                continue;
            }
            let at_letters = text.clone();
            let is_spaced = start.rest().trim_start_matches(char::is_numeric).starts_with(' ');
            let letters = text.take_while(char::is_alphabetic).to_lowercase();
            let colours: Option<Vec<_>> = letters
                .chars()
                .map(|letter| Colour::ALL.iter().find(|colour| colour.letters().contains(letter)))
                .collect();
            match colours {
                _ if letters.is_empty() => {
                    return Err(at_letters.refusal(format!("A colour should stand here, as in {EXAMPLE}.")));
                }
                _ if letters == "x" && !text.at_break() && text.clone().keyword::<Colour>().is_some() => {
                    return Err(at_letters.refusal("x is a purple die. For a count, leave it out: 3 blue."));
                }
                _ if let Some((_, fix)) = AMBIGUOUS.iter().find(|(short, _)| *short == letters) => {
                    let advice = format!("Write {fix}, or give each die its own count");
                    let word = quoted(&letters);
                    return Err(at_letters.refusal(format!("{word} is ambiguous in a pool. {advice}.")));
                }
                // "3 grey" is a word gone wrong, though each of its letters is a die.
                Some(colours) if !(is_spaced && colours.len() > 1) => {
                    let counts = count.into_iter().chain(std::iter::repeat(1));
                    pool = colours
                        .into_iter()
                        .zip(counts)
                        .fold(pool, |pool, (&colour, count)| pool.with(colour, count));
                }
                _ if letters.contains('c') && text::nearest(&letters, Colour::names()).is_none() => {
                    return Err(at_letters
                        .refusal("c could be characteristic, conservative or challenge. Write b, g or p."));
                }
                _ => return Err(at_letters.unknown("a pool", Colour::names(), EXAMPLE)),
            }
        }
        pool.checked()
    }
}

impl fmt::Display for Pool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.colours().try_for_each(|(colour, count)| write!(f, "{count}{}", &colour.letters()[..1]))
    }
}

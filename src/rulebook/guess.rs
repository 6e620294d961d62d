//! Which game a sheet's text is of, by the words that have numbers after them.

use super::System;
use crate::text::{Cursor, key};

/// A Deathwatch characteristic is a percentage, and WFRP3's are dice.
const MOST_DICE: i32 = 10;
const LEAST_PERCENTAGE: i32 = 21;
/// A lead that settles it. Every roll asks, so the rest of a long sheet is not read.
const ENOUGH: usize = 3;

/// How many of a text's numbers only one game has.
#[derive(Default)]
pub struct Marks {
    pub deathwatch: usize,
    pub wfrp3: usize,
}

impl Marks {
    pub fn of(text: &str) -> Self {
        let (mut marks, mut text, mut word) = (Self::default(), Cursor::new(text), String::new());
        // Notes are anyone's words, and the S of a card's line is no Strength.
        while !text.is_done()
            && !text.rest().starts_with('"')
            && !["notes", "gear", "cards"].contains(&word.as_str())
        {
            if marks.deathwatch.abs_diff(marks.wfrp3) >= ENOUGH {
                break;
            }
            let is_change = text.clone().signed().is_some() && !text.rest().starts_with("- ");
            if let Some(number) = text.signed().map(i32::abs).or_else(|| text.digits()) {
                match game_of(&std::mem::take(&mut word), (!is_change).then_some(number)) {
                    Some(System::Deathwatch) => marks.deathwatch += 1,
                    Some(System::Wfrp3) => marks.wfrp3 += 1,
                    None => {}
                }
            } else if text.rest().starts_with(char::is_alphabetic) {
                let before =
                    std::mem::replace(&mut word, key(text.take_while(|c| c.is_alphabetic() || c == '/')));
                // The head of a stat block.
                marks.deathwatch += if (before.as_str(), word.as_str()) == ("ws", "bs") { ENOUGH } else { 0 };
            } else {
                text.take(text.rest().chars().next().map_or(0, char::len_utf8));
            }
        }
        marks
    }

    pub fn game(&self) -> Option<System> {
        match self.deathwatch.cmp(&self.wfrp3) {
            std::cmp::Ordering::Greater => Some(System::Deathwatch),
            std::cmp::Ordering::Less => Some(System::Wfrp3),
            std::cmp::Ordering::Equal => None,
        }
    }
}

/// `number` is `None` for a change, whose size tells nothing.
fn game_of(word: &str, number: Option<i32>) -> Option<System> {
    match (word, number) {
        ("soak" | "threshold" | "henchmen" | "a/c/e" | "ace" | "defence" | "defense", _)
        | ("st" | "to" | "tou" | "agil" | "strength" | "toughness", Some(..=MOST_DICE)) => {
            Some(System::Wfrp3)
        }
        ("ws" | "bs" | "tb" | "sb" | "s" | "t" | "per" | "psy" | "unnatural", _)
        | (
            "skill" | "str" | "strength" | "toughness" | "ag" | "agility" | "int" | "intelligence"
            | "perception" | "wp" | "willpower" | "fel" | "fellowship",
            Some(LEAST_PERCENTAGE..),
        ) => Some(System::Deathwatch),
        _ => None,
    }
}

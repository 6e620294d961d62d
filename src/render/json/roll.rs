//! What every live roll has, and plain dice.

use serde::Serialize;

use super::{Ruled, written};
use crate::dice::{Expression, Throw};
use crate::render::{deathwatch, wfrp3};
use crate::table::{CheckRoll, DiceRoll, Resolution, Rolled};

#[derive(Serialize)]
struct Roll<'a, T> {
    #[serde(flatten)]
    result: T,
    dice: Vec<i32>,
    entered: bool,
    label: Option<&'a str>,
}

#[derive(Serialize)]
struct PlainDice {
    expression: String,
    total: i64,
    totals: Vec<i64>,
    /// Whether every repeat passed.
    success: Option<bool>,
}

impl PlainDice {
    fn new(expression: &Expression, throws: &[Throw]) -> Self {
        let totals: Vec<_> = throws.iter().map(|throw| throw.total).collect();
        let all_pass = totals.iter().all(|&total| expression.passes(total) == Some(true));
        Self {
            expression: expression.to_string(),
            total: totals.iter().sum(),
            totals,
            success: expression.is_test().then_some(all_pass),
        }
    }
}

pub fn roll(resolution: &Resolution) -> String {
    match &resolution.rolled {
        Rolled::Deathwatch(roll) => deathwatch::json::roll(roll, resolution),
        Rolled::Wfrp3(CheckRoll { setup, roll }) => {
            whole(resolution, roll.as_ref().map(|roll| wfrp3::json::check(&setup.check, roll)))
        }
        Rolled::Dice(DiceRoll { expression, throws }) => {
            whole(resolution, PlainDice::new(expression, throws))
        }
    }
}

/// A game's own keys, with those that every roll has.
pub fn whole(resolution: &Resolution, result: impl Serialize) -> String {
    let dice = resolution.dice.iter().map(|die| die.face).collect();
    let roll = Roll {
        result,
        dice,
        entered: resolution.inputs.decisions.is_entered,
        label: resolution.label.as_deref(),
    };
    written(&Ruled::new(roll, &resolution.rules))
}

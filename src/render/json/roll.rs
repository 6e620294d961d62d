//! What every live roll has, and plain dice.

use serde::Serialize;

use super::{Ruled, deathwatch, wfrp3, written};
use crate::dice::{Expression, Throw};
use crate::table::{Resolution, Rolled};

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

pub fn roll(rolled: &Resolution) -> String {
    match &rolled.steps {
        Rolled::Attack(setup, outcome) => whole(rolled, deathwatch::attack(&setup.attack, outcome)),
        Rolled::Test(setup, roll) => whole(rolled, deathwatch::test(setup.test(), *roll)),
        Rolled::Opposed(setup, rolls) => whole(rolled, deathwatch::opposed(setup.opposed(), rolls)),
        Rolled::Check(setup, roll) => {
            whole(rolled, roll.as_ref().map(|roll| wfrp3::check(&setup.check, roll)))
        }
        Rolled::Dice(expression, throws) => whole(rolled, PlainDice::new(expression, throws)),
    }
}

fn whole(rolled: &Resolution, result: impl Serialize) -> String {
    let dice = rolled.dice.iter().map(|die| die.face).collect();
    let roll =
        Roll { result, dice, entered: rolled.inputs.decisions.is_entered, label: rolled.label.as_deref() };
    written(&Ruled::new(roll, &rolled.rules))
}

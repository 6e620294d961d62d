//! Plain dice.

use clap::Args;
use serde::Deserialize;

use crate::dice::{Expression, Throw};
use crate::odds::{Budget, Depth};
use crate::refusal::{Blame, Refusal};
use crate::table::figures::{Calculator, Measure, OddsOf, OddsOptions, Scale};
use crate::table::option::OptionKind;
use crate::table::scene::{GameRoll, Parties, Rollable, Scene};

#[derive(Args, Deserialize)]
pub struct PlainDice {
    /// Dice, as in 2d10+5, 4d6kh3 or 1d100<=45
    #[arg(allow_hyphen_values = true, value_name = OptionKind::Expression)]
    pub expression: String,
}

pub struct DiceRoll {
    pub expression: Expression,
    pub throws: Vec<Throw>,
}

impl GameRoll for DiceRoll {}

impl Rollable for PlainDice {
    type Setup = Expression;

    fn set_up(&self, _: &Scene) -> Result<(Expression, Parties), Refusal> {
        Ok((Expression::parse(&self.expression).blame("expression")?, Parties::default()))
    }
}

pub fn dice_odds(
    expression: &Expression,
    calculator: &mut Calculator<'_>,
    options: &OddsOptions,
    depth: Depth,
) -> Result<OddsOf, Refusal> {
    let exact = |budget: &mut Budget| {
        let odds = expression.exact(budget)?;
        if let Depth::Headlines = depth {
            budget.release(odds.curve.at_least.len());
        }
        Ok(odds)
    };
    let solved = calculator.solve(options, exact, |trials| expression.simulate(trials))?;
    let mut odds = OddsOf::new(&solved, Scale::Total, solved.odds.curve.clone());
    odds.figures.add(Measure::Success, solved.odds.success);
    odds.figures.add(Measure::Mean, solved.odds.mean);
    Ok(odds)
}

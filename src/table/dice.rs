//! Plain dice.

use clap::Args;

use super::request::OptionKind;
use super::{Prepared, Rollable, Scene};
use crate::dice::Expression;
use crate::refusal::{Blame, Refusal};

#[derive(Args)]
pub struct PlainDice {
    /// Dice, as in 2d10+5, 4d6kh3 or 1d100<=45
    #[arg(allow_hyphen_values = true, value_name = OptionKind::Expression)]
    pub expression: String,
}

impl Rollable for PlainDice {
    fn set_up(&self, _: &Scene) -> Result<Prepared, Refusal> {
        Expression::parse(&self.expression).map(Prepared::Dice).blame("expression")
    }
}

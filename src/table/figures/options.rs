//! The options that all odds share.

use clap::Args;
use serde::Deserialize;

use crate::limits;
use crate::table::option::{OptionKind, RulesChoice, number, one_of};
use crate::text::choice;

#[derive(Args, Default, Deserialize)]
pub struct OddsOptions {
    /// As in rules=core | option=1..5
    #[arg(long, value_name = OptionKind::Versus)]
    pub versus: Option<String>,
    #[command(flatten)]
    pub rules: RulesChoice,
    /// Exact by default
    #[arg(long, value_parser = one_of::<Method>())]
    pub method: Option<Method>,
    /// Rolls to simulate
    #[arg(long, value_parser = number(1..=limits::TRIALS))]
    pub trials: Option<i32>,
    /// Only some questions take one, and they declare it.
    #[arg(skip)]
    #[serde(skip)]
    pub goal: Option<String>,
}

impl From<RulesChoice> for OddsOptions {
    fn from(rules: RulesChoice) -> Self {
        Self { rules, ..Self::default() }
    }
}

choice! {
    pub enum Method {
        Exact = "exact",
        Simulate = "simulate",
    }
}

//! The options that all odds share, and those of the questions that have no roll.

use clap::Args;

use crate::app::request::{Holds, RulesChoice, number, one_of};
use crate::limits;
use crate::text::choice;

#[derive(Args, Default)]
pub struct OddsOptions {
    /// Compare with other options: option=value | rules=core
    #[arg(long, value_name = Holds::Versus)]
    pub versus: Option<String>,
    #[command(flatten)]
    pub rules: RulesChoice,
    /// Exact (the default), or by rolling many times
    #[arg(long, value_parser = one_of::<Method>())]
    pub method: Option<Method>,
    /// How many rolls to simulate (100,000)
    #[arg(long, value_parser = number(1..=limits::TRIALS))]
    pub trials: Option<i32>,
}

choice! {
    pub enum Method {
        Exact = "exact",
        Simulate = "simulate",
    }
}

#[derive(Args)]
pub struct Tabletop {
    /// How many hits landed
    #[arg(long, value_parser = number(1..=limits::HITS))]
    pub hits: i32,
    /// The d6 roll needed to wound
    #[arg(long, value_parser = number(1..=6))]
    pub wound: i32,
    /// The d6 roll needed to save; 7 for no save
    #[arg(long, value_parser = number(1..=7))]
    pub save: i32,
}

#[derive(Args)]
pub struct Matrix {
    /// Names parted by commas; all built-in ones if left out
    #[arg(long, value_name = Holds::Weapons)]
    pub weapons: Option<String>,
    /// Names parted by commas; all built-in ones if left out
    #[arg(long, value_name = Holds::Sheets)]
    pub targets: Option<String>,
    /// The shooter's Ballistic Skill (50)
    #[arg(long, value_parser = number(0..=200))]
    pub bs: Option<i32>,
    /// What each square shows (mean-wounds)
    #[arg(long, value_parser = one_of::<Metric>())]
    pub metric: Option<Metric>,
}

choice! {
    pub enum Metric {
        MeanWounds = "mean-wounds",
        Wound = "wound",
        Down = "down",
        AttacksToDown = "attacks-to-down",
    }
}

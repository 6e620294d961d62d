//! The options that all odds share, and those of the questions that have no roll.

use clap::Args;

use crate::deathwatch::Range;
use crate::limits;
use crate::table::request::{OddsQuestion, OptionKind, Request, RulesChoice, number, one_of};
use crate::text::choice;

#[derive(Args, Default)]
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

#[derive(Args)]
pub struct TabletopOptions {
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
pub struct MatrixOptions {
    /// Names, parted by commas
    #[arg(long, value_name = OptionKind::Weapons)]
    pub weapons: Option<String>,
    /// Names, parted by commas
    #[arg(long, value_name = OptionKind::Sheets)]
    pub targets: Option<String>,
    /// The shooter's Ballistic Skill (50)
    #[arg(long, value_parser = number(0..=200))]
    pub bs: Option<i32>,
    /// How far away the targets are
    #[arg(long, value_parser = one_of::<Range>())]
    pub range: Option<Range>,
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

#[derive(Args)]
pub struct Sides {
    /// As in: space-marine x4. Leave it out to use this channel's fight
    #[arg(long, value_name = OptionKind::AnySheets)]
    pub party: Option<String>,
    /// As in: ork-boy x6, hormagaunt horde 30. With no party, they are added to this channel's fight
    #[arg(long, value_name = OptionKind::AnySheets)]
    pub foes: Option<String>,
    /// Deathwatch: the rounds of shooting before melee (1)
    #[arg(long, value_parser = number(0..=100))]
    pub contact: Option<i32>,
}

/// A fight is always simulated, so it has no `method`.
#[derive(Args)]
pub struct WholeFight {
    #[command(flatten)]
    sides: Sides,
    /// Fights to play (10,000)
    #[arg(long, value_parser = number(1..=limits::TRIALS))]
    trials: Option<i32>,
    /// As in: rules=core | foes=ork-boy x6, or a range: foes=ork-boy x2..8
    #[arg(long, value_name = OptionKind::Versus)]
    versus: Option<String>,
    /// With a range in versus, the result to aim for: party-wins=75%
    #[arg(long, value_name = OptionKind::Goal)]
    goal: Option<String>,
    #[command(flatten)]
    rules: RulesChoice,
}

impl From<WholeFight> for Request {
    fn from(WholeFight { sides, trials, versus, goal, rules }: WholeFight) -> Self {
        Self::Odds(OddsQuestion::Fight(sides), OddsOptions { versus, rules, method: None, trials, goal })
    }
}

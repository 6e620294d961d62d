//! Advice and sweeps as JSON.

use serde::Serialize;

use super::odds::{Figures, Method};
use crate::odds::tidy_chance;
use crate::table::{self, Call, Cost, Measure, Measured};

/// Turns that never end are `null`.
#[derive(Serialize)]
pub struct Advice<'a> {
    target: Option<&'a str>,
    turns: f64,
    choices: Vec<Choice<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    buy: Option<Vec<Purchase<'a>>>,
    #[serde(flatten)]
    method: Method,
}

#[derive(Serialize)]
struct Choice<'a> {
    name: String,
    turns: f64,
    down: f64,
    hit: f64,
    mean_wounds: f64,
    about_best: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    roll: Option<&'a Call>,
    #[serde(flatten)]
    price: Price,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Price {
    Deathwatch { rounds: i32, costs_reaction: bool },
    Power { rounds: i32, costs_reaction: bool, perils: f64 },
    Wfrp3 { mean_fatigue: f64, delay: f64 },
}

#[derive(Serialize)]
struct Purchase<'a> {
    name: &'a str,
    turns: f64,
    saves: f64,
}

impl<'a> Advice<'a> {
    pub fn new(advice: &'a table::Advice) -> Self {
        let turns = advice.plays[0].turns;
        let choice = |play: &'a table::Candidate| Choice {
            name: play.short_name(),
            turns: play.turns,
            down: tidy_chance(play.finishes),
            hit: tidy_chance(play.hit),
            mean_wounds: play.wounds,
            about_best: advice.is_about_best(play),
            roll: play.call.as_ref(),
            price: match play.cost {
                Cost::Nothing => Price::Deathwatch { rounds: 0, costs_reaction: false },
                Cost::Rounds(rounds) => Price::Deathwatch { rounds, costs_reaction: false },
                Cost::Reaction => Price::Deathwatch { rounds: 0, costs_reaction: true },
                Cost::Perils(chance) => {
                    Price::Power { rounds: 0, costs_reaction: false, perils: tidy_chance(chance) }
                }
                Cost::Strain { fatigue, delay } => {
                    Price::Wfrp3 { mean_fatigue: fatigue, delay: tidy_chance(delay) }
                }
            },
        };
        let purchase = |offer: &'a table::Offer| Purchase {
            name: &offer.card,
            turns: offer.turns,
            saves: turns - offer.turns,
        };
        Self {
            target: advice.target.name.as_deref(),
            turns,
            choices: advice.plays.iter().map(choice).collect(),
            buy: advice.offers.as_ref().map(|offers| offers.iter().map(purchase).collect()),
            method: Method::Exact,
        }
    }
}

#[derive(Serialize)]
pub struct Sweep<'a> {
    metric: Measure,
    axes: Vec<&'static str>,
    #[serde(rename = "sweep")]
    points: Vec<super::Ruled<'a, Point>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    closest: Option<usize>,
}

#[derive(Serialize)]
struct Point {
    label: String,
    #[serde(flatten)]
    figures: Figures,
    #[serde(flatten)]
    method: Method,
}

impl<'a> Sweep<'a> {
    pub fn new(sweep: &'a table::Sweep<impl Measured>) -> Self {
        let points = sweep.points.variants.iter().map(|variant| {
            let ((basis, fell_back), figures) = (variant.answer.method(), variant.answer.figures().into());
            let point =
                Point { label: variant.label.to_string(), figures, method: Method::new(basis, fell_back) };
            super::Ruled::new(point, &variant.rules)
        });
        Self {
            metric: sweep.measure,
            axes: sweep.axes.iter().map(|axis| axis.variable.name()).collect(),
            points: points.collect(),
            goal: sweep.goal,
            closest: sweep.closest(),
        }
    }
}

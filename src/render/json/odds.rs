//! Odds as JSON, alone and compared.

use serde::Serialize;

use super::advice::{Advice, Sweep};
use super::{Keyed, Ruled, written};
use crate::fight::WhatIf;
use crate::odds::{Basis, Dist, tidy_chance};
use crate::render::deathwatch::matrix::json::{Matrix, MatrixShifts};
use crate::render::wfrp3::stances::json::Stances;
use crate::rulebook::RuleOption;
use crate::table::{self, Comparison, Danger, Measure, OddsAnswer, Scale};

#[derive(Serialize)]
#[serde(tag = "method", rename_all = "lowercase")]
pub enum Method {
    Exact,
    Simulate { trials: i32, too_costly: bool },
}

impl Method {
    pub fn new(basis: Basis, too_costly: bool) -> Self {
        match basis {
            Basis::Exact => Self::Exact,
            Basis::Trials(trials) => Self::Simulate { trials, too_costly },
        }
    }
}

/// An infinite figure is `null`.
#[derive(Serialize)]
pub struct Figures {
    #[serde(flatten)]
    values: Keyed<Measure, f64>,
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    intervals: Keyed<Measure, [f64; 2]>,
}

impl From<&table::Figures> for Figures {
    fn from(figures: &table::Figures) -> Self {
        let all = || figures.0.iter().copied();
        Self {
            values: all().map(|(measure, estimate)| (measure, estimate.value)).collect(),
            intervals: all().filter_map(|(measure, estimate)| Some((measure, estimate.interval?))).collect(),
        }
    }
}

#[derive(Serialize)]
struct Odds<'a> {
    #[serde(flatten)]
    figures: Figures,
    #[serde(flatten)]
    method: Method,
    curve_of: Scale,
    min: i64,
    step: i64,
    curve: &'a [f64],
    #[serde(skip_serializing_if = "Option::is_none")]
    down_by: Option<&'a [f64]>,
    #[serde(flatten)]
    symbols: Option<Symbols>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    targets: Vec<Figures>,
}

#[derive(Serialize)]
struct Symbols {
    net_successes: Keyed<i64, f64>,
    net_boons: Keyed<i64, f64>,
}

impl<'a> Odds<'a> {
    fn new(odds: &'a table::Odds) -> Self {
        let by_value = |dist: &Dist| {
            let possible = dist.iter().filter(|&(_, chance)| chance >= 1e-15);
            possible.map(|(value, chance)| (value, tidy_chance(chance))).collect()
        };
        Self {
            figures: (&odds.figures).into(),
            method: Method::new(odds.basis, odds.fell_back),
            curve_of: odds.scale,
            min: odds.curve.min,
            step: odds.curve.step,
            curve: &odds.curve.at_least,
            down_by: odds.down_by.as_deref(),
            symbols: (odds.symbols.as_ref()).map(|[successes, boons]| Symbols {
                net_successes: by_value(successes),
                net_boons: by_value(boons),
            }),
            targets: odds.each.iter().map(Figures::from).collect(),
        }
    }
}

#[derive(Serialize)]
struct Fight<'a> {
    #[serde(flatten)]
    figures: Figures,
    danger: Danger,
    #[serde(skip_serializing_if = "Option::is_none")]
    spread: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Keyed::is_empty")]
    wins_if: Keyed<WhatIf, f64>,
    party: Vec<Hero<'a>>,
    foes: &'a [String],
    #[serde(flatten)]
    method: Method,
}

#[derive(Serialize)]
struct Hero<'a> {
    name: &'a str,
    #[serde(flatten)]
    figures: Figures,
    mean_wounds_lost: f64,
    mean_points_spent: f64,
}

impl<'a> Fight<'a> {
    fn new(odds: &'a table::FightOdds) -> Self {
        let party = odds.party.iter().map(|hero| Hero {
            name: &hero.name,
            figures: (&table::Figures(vec![(Measure::Down, odds.basis.chance(hero.falls))])).into(),
            mean_wounds_lost: hero.wounds_lost,
            mean_points_spent: hero.points_spent,
        });
        Self {
            figures: (&odds.figures).into(),
            danger: odds.danger(),
            spread: odds.spread(),
            wins_if: Keyed(odds.what_ifs.clone()),
            party: party.collect(),
            foes: &odds.foes,
            method: Method::new(Basis::Trials(odds.trials), false),
        }
    }
}

/// The first answer's keys, and beside them the other answers.
#[derive(Serialize)]
struct Compared<'a, A, C> {
    #[serde(flatten)]
    first: Ruled<'a, A>,
    #[serde(flatten)]
    others: Option<Others<'a, A, C>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leads: Option<Vec<Lead>>,
}

#[derive(Serialize)]
struct Others<'a, A, C> {
    label: String,
    versus: Vec<Other<'a, A, C>>,
    rules_differ: Keyed<RuleOption, Vec<String>>,
}

#[derive(Serialize)]
struct Other<'a, A, C> {
    label: String,
    #[serde(flatten)]
    answer: Ruled<'a, A>,
    /// How it differs from the first.
    #[serde(flatten)]
    changes: C,
}

#[derive(Serialize)]
struct Difference {
    difference: Keyed<Measure, f64>,
}

#[derive(Serialize)]
struct Lead {
    label: String,
    from: i64,
    to: i64,
}

impl Difference {
    fn new(base: &table::Figures, other: &table::Figures) -> Self {
        let each = base
            .0
            .iter()
            .filter_map(|&(measure, before)| Some((measure, other.get(measure)? - before.value)));
        Self { difference: each.collect() }
    }
}

impl<'a, A, C> Compared<'a, A, C> {
    fn new<T>(comparison: &'a Comparison<T>, answer: fn(&'a T) -> A, changes: fn(&'a T, &'a T) -> C) -> Self {
        let (first, others) = (&comparison.variants[0], &comparison.variants[1..]);
        let versus = others.iter().map(|other| Other {
            label: other.label.to_string(),
            answer: Ruled::new(answer(&other.answer), &other.rules),
            changes: changes(&first.answer, &other.answer),
        });
        Self {
            first: Ruled::new(answer(&first.answer), &first.rules),
            others: (!others.is_empty()).then(|| Others {
                label: first.label.to_string(),
                versus: versus.collect(),
                rules_differ: Keyed(comparison.differing_rules()),
            }),
            leads: None,
        }
    }
}

pub fn odds(answer: &OddsAnswer) -> String {
    match answer {
        OddsAnswer::Roll(comparison) => {
            let mut compared = Compared::new(comparison, Odds::new, |base, other| {
                Difference::new(&base.figures, &other.figures)
            });
            compared.leads = compared.others.is_some().then(|| {
                let label = |variant: usize| comparison.variants[variant].label.to_string();
                let leads = comparison.leads().into_iter();
                leads.map(|lead| Lead { label: label(lead.variant), from: lead.from, to: lead.to }).collect()
            });
            written(&compared)
        }
        OddsAnswer::RollSweep(sweep) => written(&Sweep::new(sweep)),
        OddsAnswer::Fight(comparison) => written(&Compared::new(comparison, Fight::new, |base, other| {
            Difference::new(&base.figures, &other.figures)
        })),
        OddsAnswer::FightSweep(sweep) => written(&Sweep::new(sweep)),
        OddsAnswer::Advice(comparison) => written(&Compared::new(comparison, Advice::new, |_, _| ())),
        OddsAnswer::Matrix(comparison) => written(&Compared::new(comparison, Matrix::new, MatrixShifts::new)),
        OddsAnswer::Stances(comparison) => written(&Compared::new(comparison, Stances::new, |_, _| ())),
    }
}

//! The odds of one roll.

use crate::render::deathwatch::{self};
use crate::render::number::{amount, figure, margin, percent};
use crate::render::page::{Page, row_of};
use crate::render::roll::count_hint;
use crate::render::wfrp3;
use crate::table::{Measure, Measured, Odds, Prepared, Scale};
use crate::text::{Choice, clip, joined};

pub fn subject_name(prepared: &Prepared) -> String {
    match prepared {
        Prepared::Deathwatch(setup) => deathwatch::subject_name(setup),
        Prepared::Wfrp3(setup) => wfrp3::subject_name(setup),
        Prepared::Dice(expression) => clip(&expression.to_string(), 60),
    }
}

pub fn scale_name(scale: Scale) -> &'static str {
    match scale {
        Scale::Magnitude => "Magnitude",
        Scale::Successes => "net successes",
        Scale::Degrees => "degrees of success",
        Scale::Wounds | Scale::Damage | Scale::Total => scale.name(),
    }
}

pub fn row_label(odds: &Odds, measure: Measure) -> String {
    let is_mental = matches!(&odds.prepared, Prepared::Wfrp3(setup) if setup.check.mental);
    match measure {
        Measure::MeanFatigue if is_mental && odds.figures.get(Measure::MeanStress).is_none() => "Stress",
        Measure::MeanFatigue if is_mental => "With fatigue",
        Measure::Down if odds.figures.get(Measure::PerHit).is_some() => "Down",
        Measure::MeanWounds if odds.scale == Scale::Magnitude => "Magnitude",
        _ => measure.help(),
    }
    .to_owned()
}

/// A row of zeros says nothing, unless it is the answer.
pub fn is_worth_a_row(measure: Measure, value: f64) -> bool {
    value != 0.0
        || matches!(measure, Measure::Success | Measure::Hit | Measure::Wound | Measure::Down | Measure::Mean)
}

/// How the sentence about an attack ends.
pub fn and_downs(odds: &Odds) -> String {
    match odds.figures.get(Measure::AttacksToDown) {
        Some(attacks) if attacks.is_finite() => format!(
            ", and downs {} in {} attacks",
            if odds.each.is_empty() { "it" } else { "the first" },
            amount(attacks)
        ),
        _ => String::new(),
    }
}

fn verdict(odds: &Odds) -> String {
    let (name, headline) = (subject_name(&odds.prepared), odds.headline());
    let value = figure(headline, odds.figures.get(headline).unwrap_or(0.0));
    match &odds.prepared {
        Prepared::Deathwatch(setup) if let Some(verdict) = deathwatch::odds_verdict(setup, odds, &value) => {
            verdict
        }
        Prepared::Wfrp3(setup) => wfrp3::verdict(setup, odds),
        _ if headline == Measure::Success => format!("{name} succeeds {value} of the time"),
        _ => format!("{name} averages {value}"),
    }
}

/// The input as it was understood, and what the table's short labels mean.
pub fn understood(odds: &Odds) -> Vec<String> {
    match &odds.prepared {
        Prepared::Deathwatch(setup) => deathwatch::odds_notes(setup),
        Prepared::Wfrp3(setup) => wfrp3::odds_notes(setup, odds.down_by.is_some()),
        Prepared::Dice(expression) => {
            let each = (expression.repeats() > 1).then(|| "The odds are for each repeat".to_owned());
            each.into_iter().chain([expression.to_string()]).chain(count_hint(expression)).collect()
        }
    }
}

/// `1: 12% · 2: 48%…`, over the attacks in which the fight is decided.
fn down_by(chances: &[f64]) -> Option<String> {
    let first = chances.iter().position(|&chance| chance >= 0.005)?;
    let last = chances.iter().position(|&chance| chance >= 0.95).unwrap_or(chances.len() - 1);
    let attacks = (first..=last).step_by((last - first) / 5 + 1);
    Some(format!(
        "Down by attack {}",
        joined(attacks.map(|attack| format!("{attack}: {}", percent(chances[attack]))), " · ")
    ))
}

pub fn page(odds: &Odds) -> Page {
    let mut page = Page { footer: understood(odds), ..Page::new(verdict(odds)) };
    let figures =
        odds.figures.0.iter().filter(|(measure, estimate)| is_worth_a_row(*measure, estimate.value));
    let figures = figures.map(|&(measure, estimate)| {
        let value = figure(measure, estimate.value);
        row_of(row_label(odds, measure), [value].into_iter().chain(margin(measure, estimate)))
    });
    let curve = &odds.curve;
    let mut marks = match odds.scale {
        Scale::Total => [0.9, 0.5, 0.1].map(|chance| curve.reached_with(chance)).to_vec(),
        Scale::Degrees => (1..=4).collect(),
        _ => Vec::new(),
    };
    marks.dedup();
    let unit = if odds.scale == Scale::Degrees { "+ degrees" } else { " or more" };
    let marks = marks
        .into_iter()
        .filter(|&mark| curve.at(mark) > 0.0)
        .map(|mark| vec![format!("{mark}{unit}"), percent(curve.at(mark))]);
    page.table(figures.chain(marks));

    if let Some(first) = odds.each.first() {
        let heads = row_of("Target", first.0.iter().map(|&(measure, _)| row_label(odds, measure)));
        let rows = (1..).zip(&odds.each).map(|(number, figures): (i32, _)| {
            row_of(number.to_string(), figures.0.iter().map(|&(measure, each)| figure(measure, each.value)))
        });
        page.table_under(heads, rows);
    }
    match odds.down_by.as_deref() {
        Some(chances) => page.lines(down_by(chances)),
        None if odds.figures.get(Measure::Down).is_some() && odds.figures.get(Measure::PerHit).is_none() => {
            page.line("Too few simulated fights ended to say how many attacks it takes.");
        }
        None => {}
    }
    page.footer
        .extend(odds.figures.get(Measure::Perils).map(|_| "Should you push? Add versus:level=*".to_owned()));
    page
}

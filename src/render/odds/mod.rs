//! Odds as a page: a sentence that answers the question, then a table that fits a phone.

mod matrix;
mod roll;
mod stances;
mod versus;

pub(super) use matrix::title as matrix_title;
pub(super) use roll::{scale_name, subject_name};
pub(super) use stances::stance_name;

use super::page::Page;
use super::roll::rules_name;
use crate::app::{Comparison, Measure, OddsAnswer};
use crate::odds::Basis;
use crate::text::{grouped, joined};

pub fn odds(answer: &OddsAnswer) -> Page {
    match answer {
        OddsAnswer::Roll(comparison) => {
            let page = if comparison.variants.len() == 1 {
                roll::page(comparison.first())
            } else {
                versus::page(comparison)
            };
            signed(page, comparison, |odds| (odds.basis, odds.fell_back))
        }
        OddsAnswer::Matrix(comparison) => {
            signed(matrix::page(comparison), comparison, |matrix| (matrix.basis, matrix.fell_back))
        }
        OddsAnswer::Stances(comparison) => {
            signed(stances::page(comparison), comparison, |stances| (stances.basis, stances.fell_back))
        }
    }
}

/// `A`, `B`… for the variants of a comparison.
pub(super) fn letter(variant: usize) -> char {
    char::from(b'A' + variant as u8)
}

/// A measure inside a sentence.
pub(super) fn phrase(measure: Measure) -> &'static str {
    match measure {
        Measure::MeanWounds => "mean wounds",
        Measure::MeanAdjusted => "adjusted damage",
        Measure::Wound => "chance to wound",
        Measure::Down => "chance to down",
        Measure::AttacksToDown => "attacks to down",
        Measure::Success => "chance of success",
        Measure::Win => "chance to win",
        _ => "mean",
    }
}

fn legend<T>(page: &mut Page, comparison: &Comparison<T>) {
    for (index, variant) in comparison.variants.iter().enumerate() {
        page.line(format!("{}: {}", letter(index), variant.label));
    }
}

/// One value if all variants share it, or else each with its letter.
fn by_variant(values: &[String]) -> String {
    if values.iter().all(|value| *value == values[0]) {
        return values[0].clone();
    }
    joined(values.iter().enumerate().map(|(index, value)| format!("{} {value}", letter(index))), ", ")
}

/// Adds the rules that differ, the rules that were used and the method.
fn signed<T>(mut page: Page, comparison: &Comparison<T>, method: fn(&T) -> (Basis, bool)) -> Page {
    let differing = comparison.differing_rules();
    if !differing.is_empty() {
        page.heading("Rules that differ");
        for (option, values) in differing {
            page.step(format!("{option}: {}", by_variant(&values)));
        }
    }
    let rules: Vec<_> = comparison.variants.iter().map(|variant| rules_name(&variant.rules)).collect();
    page.credits.push(format!("rules: {}", by_variant(&rules)));
    page.credits.extend(comparison.character.iter().map(|name| format!("character: {name}")));
    let method = |answer| match method(answer) {
        (Basis::Exact, _) => "exact".to_owned(),
        (Basis::Trials(trials), fell_back) => {
            let why = if fell_back { "too costly to work out exactly, so " } else { "" };
            format!("{why}simulated over {} trials (± is the 95% interval)", grouped(trials))
        }
    };
    page.credits.push(by_variant(&comparison.answers().map(method).collect::<Vec<_>>()));
    page
}

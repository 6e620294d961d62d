//! Odds as a page: a sentence that answers the question, then a table that fits a phone.

mod advice;
mod fight;
pub(super) mod roll;
mod sweep;
pub(super) mod versus;
pub(super) mod words;

pub(super) use advice::target_name as advice_target;
pub(super) use fight::{condition, sampled, title as fight_title, verdict as fight_verdict};
pub(super) use roll::{scale_name, subject_name};

use super::deathwatch::matrix;
use super::page::{Block, Detail, Page};
use super::roll::rules_credit;
use super::wfrp3::stances;
use crate::odds::Basis;
use crate::render::parts::unless_empty;
use crate::table::{Comparison, Measured, OddsAnswer, Variable};
use crate::text::{grouped, joined};

/// Short of [`Detail::Full`], a comparison is its sentence and one table.
pub fn odds(answer: &OddsAnswer, detail: Detail) -> Page {
    let is_full = detail == Detail::Full;
    match answer {
        OddsAnswer::Roll(comparison) if comparison.variants.len() == 1 => {
            credited(roll::page(comparison.first()), comparison, Measured::method)
        }
        OddsAnswer::Roll(comparison) => {
            credited(versus::page(comparison, is_full), comparison, Measured::method)
        }
        OddsAnswer::RollSweep(sweep) => {
            let footer = shared(sweep.points.answers().map(roll::understood));
            credited(Page { footer, ..sweep::page(sweep, is_full) }, &sweep.points, Measured::method)
        }
        OddsAnswer::Fight(comparison) => {
            credited(fight::page(comparison, is_full), comparison, Measured::method)
        }
        OddsAnswer::FightSweep(sweep) => {
            let footer = fight::footer(&sweep.points, is_full);
            credited(Page { footer, ..sweep::page(sweep, is_full) }, &sweep.points, Measured::method)
        }
        OddsAnswer::Matrix(comparison) => {
            credited(matrix::page::page(comparison, is_full), comparison, |matrix| {
                (matrix.basis, matrix.fell_back)
            })
        }
        OddsAnswer::Stances(comparison) => {
            credited(stances::page::page(comparison, is_full), comparison, |stances| {
                (stances.basis, stances.fell_back)
            })
        }
        OddsAnswer::Advice(comparison) => {
            credited(advice::page(comparison, is_full), comparison, |_| (Basis::Exact, false))
        }
    }
}

/// The lines that every variant has.
pub(super) fn shared(mut all: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let mut lines = all.next().unwrap_or_default();
    all.for_each(|other| lines.retain(|line| other.contains(line)));
    lines
}

/// Adds the rules that differ unsaid, the rules that were used and the method.
fn credited<T>(mut page: Page, comparison: &Comparison<T>, method: fn(&T) -> (Basis, bool)) -> Page {
    let settings = || comparison.variants.iter().flat_map(|variant| &variant.label.settings);
    let changes_presets =
        settings().any(|setting| matches!(setting.variable, Variable::Option("rules" | "with")));
    if changes_presets && comparison.variants.len() <= 1 + crate::limits::VERSUS {
        let differing = comparison.differing_rules();
        let each = differing.iter().map(|(option, values)| format!("{option} {}", values.join(" / ")));
        page.footer.extend(
            unless_empty(joined(each, "; ")).map(|all| format!("Rules that differ, in order: {all}")),
        );
    }
    let first = &comparison.variants[0];
    let mut used = first.rules.clone();
    // The first point of a range of rules is not the table's choice, nor is one side of a rule off and on.
    let is_varied = !first.label.is_as_asked || comparison.rule_switch().is_some();
    for setting in first.label.settings.iter().filter(|_| is_varied) {
        if let Variable::Rule(rule) = setting.variable {
            used.rules.set(rule, &used.base.get(rule)).expect("a rule reads its own value");
        }
    }
    page.credits.push(rules_credit(&used));
    page.credits.extend(comparison.character().map(|name| format!("character: {name}")));

    let simulated = comparison.answers().map(method).filter_map(|(basis, fell_back)| match basis {
        Basis::Exact => None,
        Basis::Trials(trials) => Some((trials, fell_back)),
    });
    page.credits.push(match (simulated.clone().min(), simulated.clone().max()) {
        (Some((fewest, fell_back)), Some((most, _))) => {
            let some = if simulated.count() < comparison.variants.len() { "some " } else { "" };
            let why = if fell_back { "too costly to work out exactly, so " } else { "" };
            let more = if most > fewest { " or more" } else { "" };
            let has_margins =
                page.body.iter().any(|block| matches!(block, Block::Fixed(table) if table.contains('±')));
            let key = if has_margins { " (± is the 95% interval)" } else { "" };
            format!("{some}{why}simulated over {}{more} trials{key}", grouped(fewest))
        }
        _ => "exact".to_owned(),
    });
    page
}

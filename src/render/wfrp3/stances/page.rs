//! A card's stances: the best at each difficulty, and all of them at one.

use crate::render::number::{amount, difference, figure, margin};
use crate::render::odds::versus::legend;
use crate::render::odds::words::{NAME_ROOM, folded, letter, phrase, variant_column, with_variant};
use crate::render::page::{Page, row_of};
use crate::render::wfrp3::{self, adjusted_note, card_name};
use crate::table::{Comparison, Measure, StanceOdds, Stances, best_of};
use crate::text::{Choice, joined};
use crate::wfrp3::{Difficulty, Side};

/// A neutral stance goes by the colour of the card's side that it uses.
pub fn stance_name(odds: &StanceOdds) -> String {
    match (odds.stance.side(), odds.side) {
        (Some(_), _) => odds.stance.to_string(),
        (None, Side::Conservative) => "neutral (green)".to_owned(),
        (None, Side::Reckless) => "neutral (red)".to_owned(),
    }
}

/// In a narrow column.
fn stance_cell(odds: &StanceOdds) -> String {
    stance_name(odds).replace(' ', "\n")
}

fn verdict(stances: &Stances) -> String {
    let runs =
        Difficulty::ALL.chunk_by(|&a, &b| stance_name(stances.best(a)) == stance_name(stances.best(b)));
    let runs = runs.map(|run| {
        let name = stance_name(stances.best(run[0]));
        match run {
            [only] => format!("{name} at {only}"),
            _ if run.len() == Difficulty::ALL.len() => format!("{name} at every difficulty"),
            _ => format!("{name} from {} to {}", run[0], run[run.len() - 1]),
        }
    });
    format!("The best stance for {} is {}", card_name(&stances.setup), joined(runs, "; "))
}

fn value(stances: &Stances, odds: &StanceOdds) -> String {
    let margin =
        odds.figures.estimate(stances.measure).and_then(|estimate| margin(stances.measure, estimate));
    figure(stances.measure, stances.value(odds)) + &margin.unwrap_or_default()
}

fn row(name: &str, second: String, stances: &Stances, odds: &StanceOdds) -> Vec<String> {
    let cost = |measure| odds.figures.get(measure).unwrap_or(0.0);
    let delay = format!("{:.0}%", 100.0 * cost(Measure::Delay));
    row_of(name, [second, value(stances, odds), amount(cost(Measure::MeanFatigue)), delay])
}

fn short_name(measure: Measure) -> &'static str {
    match measure {
        Measure::MeanWounds => "Wounds",
        Measure::MeanAdjusted => "Damage",
        Measure::MeanPower | Measure::MeanFavour => measure.help(),
        _ => "Pass",
    }
}

/// Each choice's best stance, at the difficulty in focus.
fn summary(comparison: &Comparison<Stances>) -> Page {
    let best: Vec<_> = comparison.answers().map(|stances| (stances, stances.best(stances.focus))).collect();
    let leader = best_of(best.iter().map(|(stances, odds)| stances.value(odds)));
    let (stances, odds) = best[leader];
    let mut page = Page::new(format!(
        "At {}, the best is {} {}: {} {}",
        stances.focus,
        stance_name(odds),
        with_variant(comparison, leader),
        value(stances, odds),
        phrase(stances.measure)
    ));
    let (head, names) = variant_column(comparison);
    let row = |(name, &(stances, odds)): (&String, &(&Stances, _))| {
        vec![folded(name, NAME_ROOM), stance_cell(odds), value(stances, odds)]
    };
    page.table_under(row_of(head, ["Best", short_name(stances.measure)]), names.iter().zip(&best).map(row));
    page
}

fn tables(page: &mut Page, comparison: &Comparison<Stances>) {
    let stances = comparison.first();
    let short = short_name(stances.measure);
    let strain = if stances.setup.check.mental { "Stress" } else { "Fatigue" };
    let heads = |second| row_of("", [second, short, strain, "Delay"]);
    let best = Difficulty::ALL.iter().map(|&difficulty| {
        row(difficulty.name(), stance_cell(stances.best(difficulty)), stances, stances.best(difficulty))
    });

    if comparison.variants.len() > 1 {
        legend(page, comparison);
    }
    page.table_under(heads("Best"), best);
    for (index, other) in comparison.answers().enumerate().skip(1) {
        let row = |&difficulty: &Difficulty| {
            let (before, after) = (stances.best(difficulty), other.best(difficulty));
            let change = difference(stances.measure, other.value(after) - stances.value(before));
            vec![difficulty.to_string(), stance_cell(after), value(other, after), change]
        };
        let heads = row_of(letter(index), ["Best", short, &format!("{}−A", letter(index))]);
        page.table_under(heads, Difficulty::ALL.iter().map(row));
    }
    if comparison.variants.len() == 1 {
        page.heading(format!("Every stance, at {}", stances.focus));
        let hit =
            |odds: &StanceOdds| figure(Measure::Success, odds.figures.get(Measure::Success).unwrap_or(0.0));
        let all = stances.rows[stances.focus as usize].iter();
        page.table_under(heads("Hit"), all.map(|odds| row(&stance_cell(odds), hit(odds), stances, odds)));
    }
}

pub fn page(comparison: &Comparison<Stances>, is_full: bool) -> Page {
    let (stances, is_alone) = (comparison.first(), comparison.variants.len() == 1);
    let mut page = if is_alone { Page::new(verdict(stances)) } else { summary(comparison) };
    if is_alone || is_full {
        tables(&mut page, comparison);
    }
    let has_neutral = stances.rows[0].iter().any(|odds| odds.stance.side().is_none());
    let neutral = if has_neutral { "; neutral has none, and plays the card's green or red side" } else { "" };
    page.footer.push(format!("c is green dice and r red{neutral}"));
    page.footer.extend((stances.measure == Measure::MeanAdjusted).then(|| adjusted_note(&stances.setup)));
    page.footer.extend(wfrp3::understood(&stances.setup));
    page
}

//! The odds of several choices, side by side.

use super::roll::{is_worth_a_row, row_label, scale_name, understood};
use super::{legend, letter, phrase};
use crate::app::{Comparison, Measure, Odds};
use crate::render::number::{difference, figure, margin};
use crate::render::page::Page;
use crate::text::{Choice, joined, listed};

fn verdict(comparison: &Comparison<Odds>) -> String {
    let measure = comparison.first().headline();
    let estimate = |odds: &Odds| odds.figures.estimate(measure);
    let mut ranked: Vec<_> = comparison
        .variants
        .iter()
        .filter_map(|variant| Some((&variant.label, estimate(&variant.answer)?)))
        .collect();
    ranked.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    let [(leader, best), (rival, second)] = [ranked[0], ranked[1]];
    let [high, low] = [best, second].map(|estimate| figure(measure, estimate.value));
    let floor = best.interval.map_or(best.value, |[low, _]| low);
    let ceiling = second.interval.map_or(second.value, |[_, high]| high);
    let phrase = phrase(measure);
    if best.value - second.value < 1e-9 {
        format!("{leader} and {rival} tie on {phrase}, at {high}")
    } else if floor <= ceiling {
        format!("{leader} and {rival} are too close to call on {phrase}: {high} and {low}")
    } else {
        format!("{leader} leads on {phrase}: {high}, against {low} for {rival}")
    }
}

pub fn page(comparison: &Comparison<Odds>) -> Page {
    let first = comparison.first();
    let mut page = Page::new(verdict(comparison));
    legend(&mut page, comparison);

    let matters = |&measure: &Measure| {
        comparison
            .answers()
            .any(|odds| odds.figures.get(measure).is_some_and(|value| is_worth_a_row(measure, value)))
    };
    let others = Measure::ALL.iter().copied().filter(|&measure| first.figures.get(measure).is_none());
    let measures: Vec<_> =
        first.figures.0.iter().map(|&(measure, _)| measure).chain(others).filter(matters).collect();
    let value = |odds: &Odds, measure| {
        let estimate = odds.figures.estimate(measure)?;
        Some(figure(measure, estimate.value) + &margin(measure, estimate).unwrap_or_default())
    };
    let change = |odds: &Odds, measure| {
        Some(difference(measure, odds.figures.get(measure)? - first.figures.get(measure)?))
    };
    let column = |head: String, cell: &dyn Fn(Measure) -> Option<String>| -> Vec<String> {
        [head]
            .into_iter()
            .chain(measures.iter().map(|&measure| cell(measure).unwrap_or_else(|| "-".to_owned())))
            .collect()
    };
    let labels = column(String::new(), &|measure| Some(row_label(first, measure)));
    let answers = || comparison.answers().enumerate();
    let values: Vec<_> = answers()
        .map(|(index, odds)| column(letter(index).to_string(), &|measure| value(odds, measure)))
        .collect();
    let changes: Vec<_> = answers()
        .skip(1)
        .map(|(index, odds)| column(format!("{}−A", letter(index)), &|measure| change(odds, measure)))
        .collect();
    // A phone has room for three columns of figures.
    let together = [&values[..], &changes[..]].concat();
    let split: Vec<_> = if together.len() <= 3 {
        vec![&together[..]]
    } else {
        values.chunks(3).chain(changes.chunks(3)).collect()
    };
    for columns in split {
        page.table(
            (0..labels.len())
                .map(|row| [&labels].into_iter().chain(columns).map(|column| column[row].clone()).collect()),
        );
    }

    let leads = comparison.leads();
    if !leads.is_empty() {
        page.heading("Which has the best chance of at least…");
    }
    for index in 0..comparison.variants.len() {
        let own = leads.iter().filter(|lead| lead.variant == index);
        let spans: Vec<_> = own
            .map(|lead| {
                if lead.from == lead.to {
                    lead.from.to_string()
                } else {
                    format!("{} to {}", lead.from, lead.to)
                }
            })
            .collect();
        if !spans.is_empty() {
            let more = if spans.len() > 4 { ", and more" } else { "" };
            page.step(format!(
                "{}: {} {}{more}",
                letter(index),
                listed(spans.iter().take(4), "and"),
                scale_name(first.scale)
            ));
        }
    }

    // What all choices share is said once; the rest goes under each one's letter.
    let all: Vec<_> = comparison.answers().map(understood).collect();
    let is_shared = |line: &String| all.iter().all(|lines| lines.contains(line));
    page.footer.extend(all[0].iter().filter(|line| is_shared(line)).cloned());
    for (index, lines) in all.iter().enumerate() {
        let own = joined(
            lines.iter().filter(|line| !is_shared(line) && **line != comparison.variants[index].label),
            "; ",
        );
        page.footer.extend((!own.is_empty()).then(|| format!("{}: {own}", letter(index))));
    }
    page
}

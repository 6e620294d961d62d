//! The odds of several choices, side by side.

use super::roll::{is_worth_a_row, row_label, scale_name, subject_name, understood};
use super::shared;
use super::words::{
    NAME_ROOM, cell, column_head, folded, letter, phrase, variant_column, variant_name, with_variant,
};
use crate::render::number::{difference, figure};
use crate::render::page::{Page, row_of};
use crate::render::parts::{after, unless_empty};
use crate::table::{Comparison, Measure, Measured, Odds, RuleSwitch};
use crate::text::{Choice, capitalised, joined, listed};

/// The figures that a rule's effect has room for.
const CHANGES_SHOWN: usize = 5;

/// The headline, then the other figures that a choice would turn on, the most telling first.
pub fn telling(answer: &impl Measured) -> Vec<Measure> {
    use Measure::{AnyoneDown, AttacksToDown, Boons, Down, Lose, Mean, PerHit, Success, Wound};
    let others = [AnyoneDown, AttacksToDown, Down, Success, Wound, Lose, Boons, PerHit, Mean].into_iter();
    let others =
        others.filter(|&measure| measure != answer.headline() && answer.figures().get(measure).is_some());
    [answer.headline()].into_iter().chain(others).collect()
}

/// What a psyker weighs against the rest, if the choices differ in it.
pub fn risk<T: Measured>(comparison: &Comparison<T>) -> Option<Measure> {
    let perils = |answer: &T| answer.figures().get(Measure::Perils);
    comparison.answers().any(|answer| perils(answer) != perils(comparison.first())).then_some(Measure::Perils)
}

pub fn legend<T>(page: &mut Page, comparison: &Comparison<T>) {
    for index in 0..comparison.variants.len() {
        page.line(format!("{}: {}", letter(index), variant_name(comparison, index)));
    }
}

fn verdict<T: Measured>(comparison: &Comparison<T>) -> String {
    let measure = comparison.first().headline();
    let estimates = comparison
        .answers()
        .enumerate()
        .filter_map(|(index, answer)| Some((index, answer.figures().estimate(measure)?)));
    let mut ranked: Vec<_> = estimates.collect();
    ranked.sort_by(|a, b| b.1.value.total_cmp(&a.1.value));
    let [(leader, best), (rival, second)] = [ranked[0], ranked[1]];
    let [high, low] = [best, second].map(|estimate| figure(measure, estimate.value));
    let [leader, rival] = [leader, rival].map(|variant| with_variant(comparison, variant));
    let floor = best.interval.map_or(best.value, |[low, _]| low);
    let ceiling = second.interval.map_or(second.value, |[_, high]| high);
    let phrase = phrase(measure);
    if best.value - second.value < 1e-9 {
        format!("A tie on {phrase}: {high} {leader} and {rival}")
    } else if floor <= ceiling {
        format!("Too close to call on {phrase}: {high} {leader}, and {low} {rival}")
    } else if measure == Measure::Mean {
        format!("The mean is highest {leader}: {high}, against {low} {rival}")
    } else {
        format!(
            "{} {} best {leader}: {high}, against {low} {rival}",
            capitalised(phrase),
            if phrase.ends_with("wounds") { "are" } else { "is" }
        )
    }
}

/// The figures that a rule changes, without it and with it. `None` if it changes none beyond doubt.
fn rule_effect<T: Measured>(comparison: &Comparison<T>, switch: &RuleSwitch) -> Option<Page> {
    let sides = [switch.without, switch.with].map(|side| comparison.variants[side].answer.figures());
    let mut measures = telling(comparison.first());
    let others: Vec<_> =
        sides[0].0.iter().map(|&(measure, _)| measure).filter(|each| !measures.contains(each)).collect();
    measures.extend(others);
    let changes = measures.into_iter().filter_map(|measure| {
        let both = [sides[0].estimate(measure)?, sides[1].estimate(measure)?];
        let [before, after] = both.map(|estimate| figure(measure, estimate.value));
        (before != after && both[0].is_apart_from(both[1])).then_some((measure, before, after))
    });
    let changes: Vec<_> = changes.take(CHANGES_SHOWN).collect();
    let (measure, before, after) = changes.first()?;
    let (lead, phrase) = (capitalised(&with_variant(comparison, switch.with)), phrase(*measure));
    let goes = if phrase.ends_with("wounds") || phrase.starts_with("attacks") { "go" } else { "goes" };
    let mut page = Page::new(format!("{lead}, {phrase} {goes} from {before} to {after}"));
    let row =
        |(measure, before, after): (Measure, _, _)| vec![folded(measure.help(), NAME_ROOM), before, after];
    page.table_under(row_of("", ["without", "with"]), changes.into_iter().map(row));
    Some(page)
}

/// The sentence, and a row for each choice.
pub fn summary<T: Measured>(comparison: &Comparison<T>) -> Page {
    if let Some(page) = comparison.rule_switch().and_then(|switch| rule_effect(comparison, &switch)) {
        return page;
    }
    let mut page = Page::new(verdict(comparison));
    let measures: Vec<_> = telling(comparison.first()).into_iter().take(2).chain(risk(comparison)).collect();
    let (head, names) = variant_column(comparison);
    let heads = row_of(folded(&head, NAME_ROOM), measures.iter().copied().map(column_head));
    let row = |(name, answer): (&String, &T)| {
        row_of(folded(name, NAME_ROOM), measures.iter().map(|&measure| cell(answer, measure)))
    };
    page.table_under(heads, names.iter().zip(comparison.answers()).map(row));
    page
}

pub fn page(comparison: &Comparison<Odds>, is_full: bool) -> Page {
    let mut page = Page { footer: shared(comparison.answers().map(understood)), ..summary(comparison) };
    if comparison.rule_switch().is_some() {
        page.footer.insert(0, subject_name(&comparison.first().prepared));
    }
    if is_full {
        page.gap();
        legend(&mut page, comparison);
        every_figure(&mut page, comparison);
        leads(&mut page, comparison);
        let common = page.footer.clone();
        for (index, odds) in comparison.answers().enumerate() {
            let is_news = |line: &String| !common.contains(line) && *line != variant_name(comparison, index);
            let own = joined(understood(odds).into_iter().filter(is_news), "; ");
            page.footer.extend((!own.is_empty()).then(|| format!("{}: {own}", letter(index))));
        }
    }
    page
}

fn every_figure(page: &mut Page, comparison: &Comparison<Odds>) {
    let first = comparison.first();
    let matters = |&measure: &Measure| {
        comparison
            .answers()
            .any(|odds| odds.figures.get(measure).is_some_and(|value| is_worth_a_row(measure, value)))
    };
    let others = Measure::ALL.iter().copied().filter(|&measure| first.figures.get(measure).is_none());
    let measures: Vec<_> =
        first.figures.0.iter().map(|&(measure, _)| measure).chain(others).filter(matters).collect();
    // A phone has room for three columns of figures.
    let answers: Vec<_> = comparison.answers().enumerate().collect();
    for columns in answers.chunks(3) {
        let change = |measure| {
            let [(_, before), (_, after)] = answers[..] else { return None };
            let both = before.figures.get(measure).zip(after.figures.get(measure));
            Some(both.map_or("-".to_owned(), |(before, after)| difference(measure, after - before)))
        };
        let heads = columns.iter().map(|&(index, _)| letter(index).to_string());
        let heads = row_of("", heads.chain((answers.len() == 2).then(|| "B−A".to_owned())));
        let row = |&measure: &Measure| {
            let cells = columns.iter().map(|(_, odds)| cell(*odds, measure));
            row_of(folded(&row_label(first, measure), 15), cells.chain(change(measure)))
        };
        page.table_under(heads, measures.iter().map(row));
    }
}

fn leads(page: &mut Page, comparison: &Comparison<Odds>) {
    let leads = comparison.leads();
    if !leads.is_empty() {
        page.heading("Which has the best chance of at least…");
    }
    for index in 0..comparison.variants.len() {
        let own = leads.iter().filter(|lead| lead.variant == index);
        let spans: Vec<_> = own
            .map(|lead| lead.from.to_string() + &after(" to ", (lead.to != lead.from).then_some(lead.to)))
            .collect();
        let (more, unit) =
            (if spans.len() > 4 { ", and more" } else { "" }, scale_name(comparison.first().scale));
        let spans = unless_empty(listed(spans.iter().take(4), "and"));
        page.steps(spans.map(|spans| format!("{}: {spans} {unit}{more}", letter(index))));
    }
}

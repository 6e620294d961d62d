//! The best play now, and what each other choice would cost.

use super::shared;
use super::words::{NAME_ROOM, folded, variant_column, with_variant};
use crate::render::number::{amount, rough};
use crate::render::page::{Page, row_of};
use crate::render::parts::unless_empty;
use crate::render::{deathwatch, wfrp3};
use crate::table::{Advice, Candidate, Comparison, Cost, Offer, Prepared, best_of};
use crate::text::{capitalised, clip, joined, listed};

const SHOWN: usize = 6;
/// The choices about equal to the best that are named.
const EQUALS: usize = 3;
const COLUMNS: &str =
    "Hit and Wounds are this turn's. Turns lost: by doing that once, then playing the best; ≈ is within 2%";

pub fn target_name(advice: &Advice) -> &str {
    advice.target.name.as_deref().unwrap_or("the target")
}

fn verdict(advice: &Advice) -> String {
    let (best, target) = (&advice.plays[0], target_name(advice));
    let turns = amount(best.turns);
    match advice.offers.as_deref() {
        Some([offer, ..]) if offer.turns < best.turns - 1e-9 => {
            format!(
                "Buy {}: {target} would fall in {} turns on average, not {turns}",
                offer.card,
                amount(offer.turns)
            )
        }
        _ if best.turns.is_infinite() => format!("None of these can down {target}"),
        Some(_) => format!("No other card would down {target} sooner than your {turns} turns"),
        None => {
            let verdict = format!("Best now: {}, which downs {target} in {turns} turns", best.name());
            if verdict.chars().count() < 80 { verdict + " on average" } else { verdict }
        }
    }
}

/// A play's cells after its name, each under its head. One with nothing to say is `None`.
type Cells = Vec<(&'static str, Option<String>)>;

/// What a play does this turn, and how much later the target falls for it.
fn results(advice: &Advice, play: &Candidate) -> Cells {
    let attacks = play.hit > 0.0;
    let lost = match play.turns - advice.plays[0].turns {
        lost if !lost.is_finite() => None,
        _ if std::ptr::eq(play, &raw const advice.plays[0]) => Some("best".to_owned()),
        _ if advice.is_about_best(play) => Some("≈".to_owned()),
        lost => Some(format!("+{}", amount(lost))),
    };
    vec![
        ("Hit", attacks.then(|| rough(play.hit))),
        ("Wounds", attacks.then(|| format!("{:.1}", play.wounds))),
        ("Turns\nlost", lost),
    ]
}

fn costs(play: &Candidate) -> Cells {
    let (price, fatigue, delay) = match play.cost {
        Cost::Nothing => (None, 0.0, 0.0),
        Cost::Rounds(rounds) => (Some(format!("{rounds} ammo")), 0.0, 0.0),
        Cost::Reaction => (Some("Reaction".to_owned()), 0.0, 0.0),
        Cost::Perils(chance) => ((chance > 0.0).then(|| format!("{} Perils", rough(chance))), 0.0, 0.0),
        Cost::Strain { fatigue, delay } => (None, fatigue, delay),
    };
    vec![
        ("Down\nnow", (play.finishes > 0.0).then(|| rough(play.finishes))),
        ("Cost", price),
        ("Fatigue", (fatigue >= 0.05).then(|| format!("{fatigue:.1}"))),
        ("Delay", (delay > 0.0).then(|| rough(delay))),
    ]
}

/// What a brief page has in place of the table of [`costs`].
fn cost_line(best: &Candidate) -> Option<String> {
    let prices = costs(best).into_iter().skip(1).filter_map(|(head, cell)| {
        Some(if head == "Cost" { cell? } else { format!("{} {}", cell?, head.to_lowercase()) })
    });
    let cost = unless_empty(listed(prices, "and")).map(|cost| format!("Cost: {cost}."));
    let finish =
        (best.finishes >= 0.005).then(|| format!("Chance to down it now: {}.", rough(best.finishes)));
    unless_empty(joined(cost.into_iter().chain(finish), " "))
}

/// The plays of each weapon or card, in the order of their best. A brief page has room for few of each.
fn by_means(advice: &Advice, most: usize) -> Vec<Vec<&Candidate>> {
    let mut groups = Vec::<Vec<&Candidate>>::new();
    for play in &advice.plays {
        match groups.iter_mut().find(|group| group[0].means == play.means) {
            Some(group) => group.push(play),
            None => groups.push(vec![play]),
        }
    }
    let each = (most / groups.len()).max(1);
    groups.into_iter().take(most).map(|group| group.into_iter().take(each).collect()).collect()
}

/// Leaves out a column that would be empty, and so perhaps the whole table.
fn table(page: &mut Page, groups: &[Vec<&Candidate>], cells: impl Fn(&Candidate) -> Cells) {
    let first = cells(groups[0][0]);
    let is_filled = |&column: &usize| groups.iter().flatten().any(|play| cells(play)[column].1.is_some());
    let columns: Vec<_> = (0..first.len()).filter(is_filled).collect();
    if columns.is_empty() {
        return;
    }
    let mut rows = vec![row_of("", columns.iter().map(|&column| first[column].0))];
    for group in groups {
        rows.extend(group[0].way.is_some().then(|| vec![folded(&group[0].means, 30)]));
        for play in group {
            let name = play.way.as_ref().map_or_else(
                || folded(&play.means, NAME_ROOM - 3),
                |way| format!("· {}", folded(way.trim_start_matches("in "), NAME_ROOM - 1)),
            );
            let figures =
                columns.iter().map(|&column| cells(play).swap_remove(column).1.unwrap_or("-".to_owned()));
            rows.push(row_of(name, figures));
        }
    }
    page.table_with_headings(rows);
}

/// If the best play risks the Perils: each play that risks less than all that are better.
fn safer(page: &mut Page, advice: &Advice) {
    let perils = |play: &Candidate| if let Cost::Perils(chance) = play.cost { chance } else { 0.0 };
    let mut least = perils(&advice.plays[0]);
    for play in advice.plays.iter().filter(|play| play.turns.is_finite()) {
        if perils(play) < least {
            least = perils(play);
            let risk = if least > 0.0 { format!("{} Perils", rough(least)) } else { "no Perils".to_owned() };
            page.line(format!(
                "For {risk}: {}, {} turns lost",
                play.name(),
                amount(play.turns - advice.plays[0].turns)
            ));
        }
    }
}

fn plays(page: &mut Page, advice: &Advice, most: usize) {
    let equals: Vec<_> = advice.plays[1..].iter().filter(|play| advice.is_about_best(play)).collect();
    if !equals.is_empty() {
        let named = equals.iter().take(EQUALS).map(|play| clip(&play.name(), 50));
        let more = (equals.len() > EQUALS).then(|| format!("{} more", equals.len() - EQUALS));
        page.line(format!("About equal: {}", listed(named.chain(more), "and")));
    }
    let groups = by_means(advice, most);
    table(page, &groups, |play| results(advice, play));
    if most > SHOWN {
        table(page, &groups, costs);
    } else {
        page.lines(cost_line(&advice.plays[0]));
    }
    safer(page, advice);
    let rest = advice.plays.len() - groups.iter().flatten().count();
    if rest > 0 {
        page.line(format!("Details has {rest} more."));
    }
    page.footer.push(COLUMNS.to_owned());
}

/// Each choice of `versus`, with its best play.
fn compared(comparison: &Comparison<Advice>) -> Page {
    let turns = |advice: &Advice| advice.plays[0].turns;
    let (first, others) = (comparison.first(), comparison.answers().skip(1));
    let rival = 1 + best_of(others.map(|other| -turns(other)));
    let (lead, other) = (capitalised(&with_variant(comparison, rival)), &comparison.variants[rival].answer);
    let (target, then, now) = (target_name(other), amount(turns(other)), amount(turns(first)));
    let mut page = Page::new(match (turns(other).is_finite(), turns(first).is_finite()) {
        (false, _) => format!("{lead}, none of these can down {target}"),
        (true, false) => format!("{lead}, {target} falls in {then} turns on average, and otherwise never"),
        _ if then == now => format!("{lead}, {target} falls no sooner or later: {now} turns on average"),
        _ => format!("{lead}, {target} falls in {then} turns on average, not {now}"),
    });
    let (head, names) = variant_column(comparison);
    let row = |(name, advice): (&String, &Advice)| {
        vec![folded(name, 12), folded(&advice.plays[0].name(), NAME_ROOM - 1), amount(turns(advice))]
    };
    let rows = names.iter().zip(comparison.answers()).map(row);
    page.table_under(row_of(folded(&head, 12), ["Best now", "Turns"]), rows);
    page
}

pub fn page(comparison: &Comparison<Advice>, is_full: bool) -> Page {
    let mut page = if comparison.variants.len() == 1 {
        alone(comparison.first(), is_full)
    } else {
        compared(comparison)
    };
    if is_full && comparison.variants.len() > 1 {
        for (index, advice) in comparison.answers().enumerate() {
            page.gap();
            page.heading(capitalised(&with_variant(comparison, index)));
            table(&mut page, &by_means(advice, SHOWN), |play| results(advice, play));
        }
        page.footer.push(COLUMNS.to_owned());
    }
    page.footer.extend(shared(comparison.answers().map(understood)));
    page
}

fn alone(advice: &Advice, is_full: bool) -> Page {
    let (mut page, most) = (Page::new(verdict(advice)), if is_full { usize::MAX } else { SHOWN });
    if let Some(chosen) = advice.chosen {
        let why = "does the most harm for the effort of downing it";
        let open = if chosen.passes_over_hidden { ", of those that are not hidden" } else { "" };
        if chosen.among > 1 {
            page.line(format!("{} first: it {why}{open}.", target_name(advice)));
        } else if chosen.passes_over_hidden {
            page.line(format!("{} is the only foe that is not hidden.", target_name(advice)));
        }
    }
    let all = advice.offers.as_deref().unwrap_or_default();
    let (offers, idle) =
        all.split_at(all.partition_point(|offer| offer.turns < advice.plays[0].turns - 1e-9));
    if !offers.is_empty() {
        let row = |offer: &Offer| {
            let saved = advice.plays[0].turns - offer.turns;
            let saved = if saved.is_finite() { amount(saved) } else { "-".to_owned() };
            vec![folded(&offer.card, NAME_ROOM + 4), amount(offer.turns), saved]
        };
        page.table_under(row_of("With", ["Turns", "Saves"]), offers.iter().take(most).map(row));
    }
    if is_full {
        page.list("These save nothing: ", idle.iter().map(|offer| &offer.card));
    }
    if offers.is_empty() || is_full {
        plays(&mut page, advice, most);
    }
    page
}

fn understood(advice: &Advice) -> Vec<String> {
    let (mut attacks, mut checks) = (Vec::new(), Vec::new());
    for setup in &advice.setups {
        match setup {
            Prepared::Deathwatch(setup) => attacks.push(setup),
            Prepared::Wfrp3(setup) => checks.push(&**setup),
            Prepared::Dice(_) => {}
        }
    }
    if checks.is_empty() { deathwatch::advice_notes(&attacks) } else { wfrp3::advice_notes(&checks) }
}

//! The best play now, and what each other choice would cost.

use super::words::{NAME_ROOM, folded};
use crate::render::number::{amount, percent};
use crate::render::page::Page;
use crate::render::{deathwatch, wfrp3};
use crate::table::{Advice, Candidate, Cost, Offer, Prepared};
use crate::text::{clip, joined};

const SHOWN: usize = 6;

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
        None => format!("Best now: {}, which downs {target} in {turns} turns on average", best.name()),
    }
}

/// Whole percents keep the table narrow.
fn rough(chance: f64) -> String {
    match chance * 100.0 {
        ..=0.0 => "0%".to_owned(),
        ..0.5 => "<1%".to_owned(),
        usual @ ..99.5 => format!("{usual:.0}%"),
        _ => percent(chance).replace(".9", ""),
    }
}

/// A play's cells after its name, each under its head. One with nothing to say is `None`.
fn cells(play: &Candidate) -> [(&'static str, Option<String>); 5] {
    let (price, fatigue, delay) = match play.cost {
        Cost::Nothing => (None, 0.0, 0.0),
        Cost::Rounds(rounds) => (Some(format!("{rounds} ammo")), 0.0, 0.0),
        Cost::Reaction => (Some("Reaction".to_owned()), 0.0, 0.0),
        Cost::Strain { fatigue, delay } => (None, fatigue, delay),
    };
    [
        ("Turns", Some(amount(play.turns))),
        ("Now", (play.finishes > 0.0).then(|| rough(play.finishes))),
        ("Cost", price),
        ("Fatigue", (fatigue >= 0.05).then(|| format!("{fatigue:.1}"))),
        ("Delay", (delay > 0.0).then(|| rough(delay))),
    ]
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

fn plays(page: &mut Page, advice: &Advice, most: usize) {
    let groups = by_means(advice, most);
    let shown = || groups.iter().flatten();
    let columns: Vec<_> =
        (0..5).filter(|&column| shown().any(|play| cells(play)[column].1.is_some())).collect();
    let heads = columns.iter().map(|&column| cells(groups[0][0])[column].0.to_owned());
    let mut rows = vec![[String::new()].into_iter().chain(heads).collect::<Vec<_>>()];
    for group in &groups {
        rows.extend(group[0].way.is_some().then(|| vec![clip(&group[0].means, 30)]));
        for play in group {
            let name = play.way.as_ref().map_or_else(
                || folded(&play.means, NAME_ROOM - 3),
                |way| format!("· {}", folded(way, NAME_ROOM - 1)),
            );
            let figures =
                columns.iter().map(|&column| cells(play)[column].1.clone().unwrap_or("-".to_owned()));
            rows.push([name].into_iter().chain(figures).collect());
        }
    }
    page.table_with_headings(rows);
    let rest = advice.plays.len() - shown().count();
    if rest > 0 {
        page.line(format!("Details has {rest} more."));
    }
    let now =
        if shown().any(|play| play.finishes > 0.0) { ". Now: the chance to down it this turn" } else { "" };
    page.footer.push(format!("Turns: this one, then the best play until it is down{now}"));
}

pub fn page(advice: &Advice, is_full: bool) -> Page {
    let (mut page, most) = (Page::new(verdict(advice)), if is_full { usize::MAX } else { SHOWN });
    let all = advice.offers.as_deref().unwrap_or_default();
    let (offers, idle) =
        all.split_at(all.partition_point(|offer| offer.turns < advice.plays[0].turns - 1e-9));
    if !offers.is_empty() {
        let saved =
            |offer: &Offer| Some(advice.plays[0].turns - offer.turns).filter(|saved| saved.is_finite());
        let row = |offer: &Offer| {
            vec![
                folded(&offer.card, NAME_ROOM + 4),
                amount(offer.turns),
                saved(offer).map_or("-".to_owned(), amount),
            ]
        };
        let heads = ["With", "Turns", "Saves"].map(str::to_owned).to_vec();
        page.table([heads].into_iter().chain(offers.iter().take(most).map(row)));
    }
    if is_full && !idle.is_empty() {
        page.line(format!("These save nothing: {}", joined(idle.iter().map(|offer| &offer.card), ", ")));
    }
    if offers.is_empty() || is_full {
        plays(&mut page, advice, most);
    }
    let (mut attacks, mut checks) = (Vec::new(), Vec::new());
    for setup in &advice.setups {
        match setup {
            Prepared::Deathwatch(setup) => attacks.push(setup),
            Prepared::Wfrp3(setup) => checks.push(&**setup),
            Prepared::Dice(_) => {}
        }
    }
    page.footer.extend(if checks.is_empty() {
        deathwatch::advice_notes(&attacks)
    } else {
        wfrp3::advice_notes(&checks)
    });
    page
}

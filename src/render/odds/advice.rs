//! The best play now, and what each other choice would cost.

use super::shared;
use super::words::{NAME_ROOM, folded};
use crate::app::{Advice, Cost, Offer, Play, Weighed};
use crate::render::number::{amount, percent};
use crate::render::page::Page;
use crate::render::{deathwatch, wfrp3};
use crate::text::{counted, joined};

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
        None => format!("Best now: {}, which downs {target} in {turns} turns on average", best.name),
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

fn cost(cost: Cost) -> String {
    match cost {
        Cost::Nothing => "-".to_owned(),
        Cost::Rounds(rounds) => counted(rounds, "round"),
        Cost::Reaction => "Reaction".to_owned(),
        Cost::Strain { fatigue, delay } if delay > 0.0 => format!("{fatigue:.1}\n{}", rough(delay)),
        Cost::Strain { fatigue, .. } => format!("{fatigue:.1}"),
    }
}

fn plays(page: &mut Page, advice: &Advice, most: usize) {
    let delays = advice
        .plays
        .iter()
        .take(most)
        .any(|play| matches!(play.cost, Cost::Strain { delay, .. } if delay > 0.0));
    let price = match advice.weighed {
        Weighed::Attacks(_) => "Cost",
        Weighed::Cards(_) if delays => "Fatigue\nDelay",
        Weighed::Cards(_) => "Fatigue",
    };
    let row = |play: &Play| {
        vec![folded(&play.name, NAME_ROOM - 1), amount(play.turns), rough(play.finishes), cost(play.cost)]
    };
    let heads = ["", "Turns", "Down\nnow", price].map(str::to_owned).to_vec();
    page.table([heads].into_iter().chain(advice.plays.iter().take(most).map(row)));
    if advice.plays.len() > most {
        page.line(format!("{} more are slower.", advice.plays.len() - most));
    }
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
    page.footer.push("Turns: this one, then the best play until it is down".to_owned());
    match &advice.weighed {
        Weighed::Attacks(attacks) => {
            page.footer.push(
                "Clearing jams, reloading, the target's Reactions and a horde's shrinking size do not enter the turns"
                    .to_owned(),
            );
            for line in attacks.iter().flat_map(deathwatch::weighed) {
                if !page.footer.contains(&line) {
                    page.footer.push(line);
                }
            }
        }
        Weighed::Cards(checks) => {
            page.footer.push(
                "Fatigue, delay, the target's defences and lines that are only text do not enter the turns"
                    .to_owned(),
            );
            page.footer.extend(shared(checks.iter().map(wfrp3::understood)));
        }
    }
    page
}

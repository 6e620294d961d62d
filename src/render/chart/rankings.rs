//! The answers that are drawn as bars.

use super::bars::{Bar, chart};
use super::canvas::Canvas;
use crate::render::number::{amount, figure, rough};
use crate::render::odds::words::{label_words, phrase, with_variant};
use crate::render::odds::{advice_target, condition, fight_title, fight_verdict, sampled};
use crate::table::{Advice, Comparison, FightOdds, Measure, Measured, Sweep, best_of};
use crate::text::{Choice, capitalised};

const MOST_BARS: usize = 12;

pub fn advice(comparison: &Comparison<Advice>) -> Canvas {
    let advice = comparison.first();
    let bar = |name: String, value, stands_out| Bar::new(name, value, amount(value), stands_out);
    let (mut bars, mut subtitle): (Vec<_>, _) = (Vec::new(), None);
    if comparison.variants.len() > 1 {
        let fewest = best_of(comparison.answers().map(|each| -each.plays[0].turns));
        bars.extend(comparison.answers().enumerate().map(|(index, each)| {
            let name = format!("{}: {}", capitalised(&with_variant(comparison, index)), each.plays[0].name());
            bar(name, each.plays[0].turns, index == fewest)
        }));
    } else if let Some(offers) = &advice.offers {
        let offers = offers.iter().take(MOST_BARS).enumerate();
        bars.extend(
            offers.map(|(place, offer)| bar(format!("with {}", offer.card), offer.turns, place == 0)),
        );
        bars.push(bar("with the hand as it is".to_owned(), advice.plays[0].turns, false));
    } else {
        subtitle = Some("This now, and then the best play. Dark bars are about equal");
        bars.extend(advice.plays.iter().take(MOST_BARS).map(|play| {
            let now =
                (play.hit > 0.0).then(|| format!(": {} to hit, {:.1} Wounds", rough(play.hit), play.wounds));
            let name = play.name() + &now.unwrap_or_default();
            bar(name, play.turns, advice.is_about_best(play))
        }));
    }
    chart(&format!("Mean turns to down {}", advice_target(advice)), subtitle, &bars, 1.0)
}

/// A sweep over names, between which a line would mean nothing.
pub fn named_points<T: Measured>(sweep: &Sweep<T>, title: &str) -> Canvas {
    let (measure, closest) = (sweep.measure, sweep.closest());
    let bars = sweep.points.variants.iter().enumerate().filter_map(|(point, variant)| {
        let estimate = variant.answer.figures().estimate(measure)?;
        let perils = variant.answer.figures().get(Measure::Perils).filter(|_| measure != Measure::Perils);
        let perils = perils.map(|chance| format!(": {} Perils", figure(Measure::Perils, chance)));
        let name = label_words(&variant.label) + &perils.unwrap_or_default();
        let stands_out = closest.is_none_or(|closest| closest == point);
        let bar = Bar::new(name, estimate.value, figure(measure, estimate.value), stands_out);
        Some(Bar { interval: estimate.interval, ..bar })
    });
    chart(title, Some(&capitalised(phrase(measure))), &bars.collect::<Vec<_>>(), 1e-9)
}

/// Each choice's chances to win and to lose someone. With no choices, the other ways to play it, and each hero's fall.
pub fn fight(comparison: &Comparison<FightOdds>) -> Canvas {
    let bar = |name: String, value, stands_out| Bar::new(name, value, rough(value), stands_out);
    let (mut bars, mut verdict) = (Vec::new(), None);
    if let [only] = &comparison.variants[..] {
        let odds = &only.answer;
        verdict = Some(fight_verdict(odds));
        bars.push(bar("Party wins".to_owned(), odds.get(Measure::PartyWins), true));
        for &(what_if, wins) in &odds.what_ifs {
            bars.push(Bar::new(format!("Wins {}", condition(what_if)), wins, sampled(wins), true));
        }
        bars.push(bar("Someone falls".to_owned(), odds.get(Measure::AnyoneDown), false));
        let party = odds.party.iter().filter(|_| (2..=MOST_BARS).contains(&odds.party.len()));
        bars.extend(party.map(|hero| bar(format!("{} falls", hero.name), hero.falls, false)));
    } else {
        for measure in [Measure::PartyWins, Measure::AnyoneDown] {
            bars.extend(comparison.answers().enumerate().map(|(index, odds)| {
                let name = format!("{} {}", measure.help(), with_variant(comparison, index));
                bar(name, odds.get(measure), measure == Measure::PartyWins)
            }));
        }
    }
    chart(&fight_title(comparison), verdict.as_deref(), &bars, 1.0)
}

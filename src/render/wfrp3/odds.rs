//! What the odds of a check, and advice, say in words.

use super::setup::{each_turn, left_out_of_hand};
use super::{subject_name, understood};
use crate::render::names::named;
use crate::render::number::figure;
use crate::render::odds::roll::and_downs;
use crate::render::odds::shared;
use crate::table::{CheckSetup, Measure, Odds, Scale};

pub const TACTICS: &str = "Each plays its best ready card, and heroes with a track step to their best stance. Casters channel when they must, and nobody heals. Heroes defend, and spend fortune once wounded; foes spend A/C/E";

pub fn verdict(setup: &CheckSetup, odds: &Odds) -> String {
    let shown = |measure| figure(measure, odds.figures.get(measure).unwrap_or(0.0));
    let (name, success) = (subject_name(setup), shown(Measure::Success));
    let gained = [(Measure::MeanPower, "power"), (Measure::MeanFavour, "favour")];
    let gained = gained.into_iter().find(|&(measure, _)| odds.figures.get(measure) > Some(0.0));
    match odds.scale {
        Scale::Wounds => {
            let (mean, target) = (shown(Measure::MeanWounds), named(&setup.opponent, "the target"));
            format!("{name} averages {mean} wounds on {target}{}", and_downs(odds))
        }
        Scale::Damage => {
            format!("{name} hits {success} of the time, and averages {} damage", shown(Measure::MeanDamage))
        }
        _ if let Some((measure, noun)) = gained => {
            format!("{name} gains {} {noun} on average, and succeeds {success} of the time", shown(measure))
        }
        _ => format!("{name} succeeds {success} of the time"),
    }
}

pub fn needed_to_down(setup: &CheckSetup) -> Option<i32> {
    setup.check.target()?.wounds_to_down()
}

pub fn advice_notes(setups: &[&CheckSetup]) -> Vec<String> {
    let left_out = "Fatigue, delay, the target's defences and lines that are only text are not counted";
    let is_priced = setups.iter().flat_map(|setup| &setup.check.play).any(|play| play.price.is_some());
    let magic = is_priced
        .then(|| "Power and favour are counted. Holding power, and blessings that wait, are not".to_owned());
    let understood = shared(setups.iter().map(|setup| understood(setup)));
    [left_out.to_owned()]
        .into_iter()
        .chain(magic)
        .chain(setups.first().and_then(|setup| each_turn(&setup.check)))
        .chain(left_out_of_hand(setups))
        .chain(understood)
        .collect()
}

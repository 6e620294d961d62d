//! What the odds of each kind of roll, and advice, say in words.

use super::power::{focus_needs, subject};
use super::setup::{attacker_name, conditions, input_lines, target_name, understood};
use super::test::{opposed_name, opposed_needs, test_name, test_needs};
use super::words::life;
use crate::deathwatch::{Delivery, Tabletop};
use crate::odds::Basis;
use crate::render::number::amount;
use crate::render::odds::roll::and_downs;
use crate::table::{AttackSetup, DeathwatchSetup, Measure, Odds};
use crate::text::counted;

pub const TACTICS: &str = "Each takes its best attack, but never all-out, a grenade or a pushed power, and its best Reaction. Fate ends Stunned, and heals the badly hurt";

pub fn subject_name(setup: &DeathwatchSetup) -> String {
    match setup {
        DeathwatchSetup::Attack(setup) => format!("{} against {}", attacker_name(setup), target_name(setup)),
        DeathwatchSetup::Test(setup) => test_name(setup),
        DeathwatchSetup::Opposed(setup) => opposed_name(setup),
        DeathwatchSetup::Power(setup) => subject(setup),
        DeathwatchSetup::Ability(setup) => setup.ability.name.to_string(),
        DeathwatchSetup::Tabletop(Tabletop { hits, wound, save }) => {
            format!("{}, wounding on {wound}+, saved on {save}+", counted(*hits, "hit"))
        }
    }
}

/// `value` is the headline's. `None` leaves it to the usual words for a chance of success.
pub fn odds_verdict(setup: &DeathwatchSetup, odds: &Odds, value: &str) -> Option<String> {
    Some(match setup {
        DeathwatchSetup::Attack(setup) if setup.attack.first().seizes() => {
            format!("{} grapples {} {value} of the time", attacker_name(setup), target_name(setup))
        }
        DeathwatchSetup::Attack(setup) => attack_verdict(setup, odds),
        DeathwatchSetup::Tabletop(_) => {
            format!("{}: the model falls {value} of the time", subject_name(setup))
        }
        DeathwatchSetup::Opposed(_) => format!("{} wins {value} of the time", subject_name(setup)),
        DeathwatchSetup::Power(power) if power.casting.power.is_opposed => {
            let whose = if power.targets.len() > 1 { "the first's" } else { "its" };
            format!("{} beats {whose} Willpower {value} of the time", subject_name(setup))
        }
        DeathwatchSetup::Test(_) | DeathwatchSetup::Power(_) | DeathwatchSetup::Ability(_) => return None,
    })
}

fn attack_verdict(setup: &AttackSetup, odds: &Odds) -> String {
    let (weapon, target) = (attacker_name(setup), target_name(setup));
    if odds.basis == Basis::Exact && odds.figures.get(Measure::Wound) == Some(0.0) {
        return format!("{weapon} cannot wound {target}");
    }
    let unit = life(setup.attack.defenders[0].fighter.sheet.body);
    let each = match setup.attack.first().delivery {
        Delivery::Landed { hits: 1, .. } => "a hit".to_owned(),
        Delivery::Landed { hits, .. } => format!("in {hits} hits"),
        _ if setup.attack.attempts.len() > 1 => "an action".to_owned(),
        _ => "an attack".to_owned(),
    };
    format!(
        "{weapon} averages {} {unit} {each} on {target}{}",
        amount(odds.figures.get(Measure::MeanWounds).unwrap_or(0.0)),
        and_downs(odds)
    )
}

pub fn odds_notes(setup: &DeathwatchSetup) -> Vec<String> {
    match setup {
        DeathwatchSetup::Attack(setup) => {
            [conditions(setup)].into_iter().chain(understood(setup, false)).collect()
        }
        DeathwatchSetup::Test(setup) => vec![test_needs(setup)],
        DeathwatchSetup::Opposed(setup) => opposed_needs(setup),
        DeathwatchSetup::Power(setup) => vec![focus_needs(&setup.casting.focus)],
        DeathwatchSetup::Tabletop(_) | DeathwatchSetup::Ability(_) => Vec::new(),
    }
}

pub fn needed_to_down(setup: &DeathwatchSetup) -> Option<i32> {
    let DeathwatchSetup::Attack(setup) = setup else { return None };
    setup.attack.defenders[0]
        .wounds_to_down()
        .filter(|_| setup.attack.defenders.len() == 1 && !setup.attack.first().seizes())
}

pub fn advice_notes(setups: &[&DeathwatchSetup]) -> Vec<String> {
    let mut lines = Vec::new();
    for setup in setups {
        let DeathwatchSetup::Attack(setup) = setup else { continue };
        let new = input_lines(setup, false, true).into_iter().filter(|line| !lines.contains(line));
        lines.extend(new.collect::<Vec<_>>());
    }
    let left_out =
        "Clearing jams, reloading, the target's Reactions and a horde's shrinking size are not counted";
    vec![left_out.to_owned(), lines.join(" · ")]
}

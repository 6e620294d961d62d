//! An attack's first line, and how it leaves each target.

use super::power::perils;
use super::setup::{attacker_name, defender_name, target_name};
use super::words::loss;
use crate::deathwatch::{Body, Class, Defender, Harm, Outcome, Reaction, SaveKind};
use crate::render::names::{IN_HEADLINE, doing, named, short};
use crate::render::parts::after;
use crate::table::AttackSetup;
use crate::text::{joined, listed};

/// The most targets that a verdict names one by one.
const NAMED: usize = 3;

/// `Ork Boy 4 times`, but `Ork Boy 1 four times`, which would otherwise read as 14.
fn times(target: &str, count: usize) -> String {
    const WORDS: [&str; 8] = ["three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    match count {
        ..=1 => target.to_owned(),
        2 => format!("{target} twice"),
        _ if !target.ends_with(char::is_numeric) => format!("{target} {count} times"),
        3..=10 => format!("{target} {} times", WORDS[count - 3]),
        _ => format!("{target}, {count} times"),
    }
}

/// The attacker, and then `words`.
fn attacker_doing(setup: &AttackSetup, words: &str) -> String {
    // Whether a hidden attacker is a horde must not show.
    let may_be_crowd = setup.actor.hidden || setup.attack.attacker.fighter.sheet.is_horde();
    doing(&short(&attacker_name(setup), IN_HEADLINE), may_be_crowd, words)
}

/// What became of the hits of an attack that was on target.
fn stopped_by(outcome: &Outcome) -> &'static str {
    let mut saves = outcome.rolls.iter().flat_map(|roll| &roll.saves).filter(|save| save.cancelled > 0);
    match saves.next_back().map(|save| save.kind) {
        Some(SaveKind::Response(response)) if response.reaction == Some(Reaction::Parry) => "parried",
        Some(SaveKind::Response(_)) => "dodged",
        Some(SaveKind::Field | SaveKind::FieldAgainst(_)) => "stopped by a force field",
        None => "no effect",
    }
}

/// The verdict up to its colon, or all of it if no hit landed.
fn opening(setup: &AttackSetup, outcome: &Outcome) -> String {
    let most = if setup.targets.len() > 1 { usize::MAX } else { IN_HEADLINE };
    let target = setup.attack.defenders[0].is_known.then(|| short(&target_name(setup), most));
    if let Some(waiting) = &outcome.waiting {
        let (attempt, rolled) = (&setup.attack.attempts[outcome.rolls.len() - 1], outcome.rolls.last());
        let place = attempt.matchups.iter().position(|matchup| matchup.defender == waiting.defender);
        let scored = rolled.and_then(|rolled| Some(rolled.volley?.shares[place?])).unwrap_or(1);
        let who = short(&named(setup.identity_of(waiting.defender), "the target"), IN_HEADLINE);
        let choices = waiting.reactions.iter().map(|reaction| reaction.name()).chain(["take it"]);
        return attacker_doing(
            setup,
            &format!("hits {}: {}?", times(&who, scored.into()), listed(choices, "or")),
        );
    }
    let is_thrown = setup.attack.first().weapon().class() == Class::Thrown;
    let (whom, is_jam) = (after(" ", target.as_ref()), outcome.rolls.iter().all(|roll| roll.jam));
    let words = match outcome.hits().count() {
        0 if outcome.harms.iter().any(|harm| harm.is_seized) => format!("grapples{whom}"),
        0 if is_jam && is_thrown => format!("misses{whom}: the grenade is a dud"),
        0 if is_jam => format!("misses{whom}: the weapon jams"),
        0 if !outcome.is_on_target() && setup.attack.casting().is_some() && !setup.actor.hidden => {
            "fails".to_owned()
        }
        0 if !outcome.is_on_target() => format!("misses{whom}"),
        0 => format!("attacks{whom}: {}", stopped_by(outcome)),
        1 if target.is_none() => "hits once".to_owned(),
        count => format!("hits {}", times(&target.unwrap_or_default(), count).trim_start()),
    };
    attacker_doing(setup, &words)
}

/// What one defender lost, and how it stands after the attack.
pub fn standing(defender: &Defender, harm: &Harm) -> String {
    let (fighter, body) = (&defender.fighter, defender.fighter.sheet.body);
    let state = match fighter.wounds_left().zip(fighter.sheet.wounds) {
        None => String::new(),
        Some((left, whole)) if !defender.is_emptied_by(harm) => {
            format!(" ({} of {whole} left)", left - harm.wounds)
        }
        Some(_) if harm.is_killed => ", dead".to_owned(),
        Some(_) if defender.fights_on() => ", none left".to_owned(),
        Some(_) => ", down".to_owned(),
    };
    let critical = harm.critical.map(|critical| {
        let table = after(" on ", (body == Body::Creature).then(|| format!("the {critical} table")));
        format!("{} critical damage{table}", critical.total)
    });
    let afflictions = [(harm.stunned_rounds > 0, ", stunned"), (harm.is_snared, ", helpless")];
    let afflictions = afflictions.iter().filter(|(has, _)| *has && !harm.is_killed).map(|(_, word)| word);
    format!("{}{state}{}{}", loss(body, harm.wounds), after(", with ", critical), joined(afflictions, ""))
}

/// All that is told of a hidden target.
pub fn hidden_standing(defender: &Defender, harm: &Harm) -> &'static str {
    match harm.wounds {
        0 => "unharmed",
        _ if defender.is_downed_by(harm) => "down",
        _ => "wounded",
    }
}

/// For one target, or several that are alike.
fn total(setup: &AttackSetup, outcome: &Outcome, is_hidden: bool) -> String {
    let (attack, first, harm) = (&setup.attack, &setup.attack.defenders[0], &outcome.harms[0]);
    let down =
        Some(attack.defenders_down(outcome)).filter(|&down| down > 0).map(|down| format!("{down} down"));
    match (attack.defenders.len(), outcome.total()) {
        _ if !first.is_known => format!("damage {}", joined(outcome.hits().map(|hit| hit.blow.damage), ", ")),
        (1, _) if is_hidden => hidden_standing(first, harm).to_owned(),
        (1, _) => standing(first, harm),
        (_, 0) => "unharmed".to_owned(),
        _ if is_hidden => down.unwrap_or_else(|| "wounded".to_owned()),
        (_, all) => format!("{} in all{}", loss(first.fighter.sheet.body, all), after(", ", down)),
    }
}

/// For several targets with names of their own, of whom some were hit.
fn each_hit(setup: &AttackSetup, outcome: &Outcome, hides_numbers: bool) -> String {
    let was_hit = |&place: &usize| outcome.hits().any(|hit| hit.defender == place);
    let places: Vec<_> = (0..setup.targets.len()).filter(was_hit).collect();
    if places.len() > NAMED {
        let hurt = outcome.harms.iter().filter(|harm| harm.wounds > 0).count();
        return format!(
            "{} targets: {hurt} hurt, {} down",
            places.len(),
            setup.attack.defenders_down(outcome)
        );
    }
    let told = |place: usize| {
        let (identity, defender, harm) =
            (&setup.targets[place], &setup.attack.defenders[place], &outcome.harms[place]);
        let result = if harm.wounds == 0 || hides_numbers && identity.hidden {
            hidden_standing(defender, harm).to_owned()
        } else {
            let fall = defender.is_downed_by(harm).then_some(if harm.is_killed { "dead" } else { "down" });
            loss(defender.fighter.sheet.body, harm.wounds) + &after(", ", fall)
        };
        format!("{} ({result})", defender_name(setup, place).unwrap_or_default())
    };
    listed(places.into_iter().map(told), "and")
}

/// If `hides_numbers`, it leaves out a hidden sheet's numbers.
pub fn verdict(setup: &AttackSetup, outcome: &Outcome, hides_numbers: bool) -> String {
    let has_landed = outcome.hits().next().is_some() && outcome.waiting.is_none();
    let perils =
        outcome.rolls[0].cast.as_ref().filter(|_| outcome.waiting.is_none()).map(perils).unwrap_or_default();
    if has_landed && setup.targets.len() > 1 {
        return attacker_doing(setup, &format!("hits {}", each_hit(setup, outcome, hides_numbers))) + &perils;
    }
    let is_told = has_landed && (setup.attack.defenders[0].is_known || !hides_numbers);
    let total = is_told.then(|| total(setup, outcome, hides_numbers && setup.targets[0].hidden));
    opening(setup, outcome) + &after(": ", total) + &perils
}

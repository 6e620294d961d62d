//! A whole attack as a page: the verdict, then each attempt and its hits.

use super::attempt::{needs, roll_steps, save_steps};
use super::hit::Struck;
use super::setup::{attacker_name, defender_name, named, target_name, understood};
use super::words::{after, loss, place, reason};
use crate::app::AttackSetup;
use crate::deathwatch::{
    Attack, Body, Class, Critical, Defender, Location, Manoeuvre, Outcome, Reaction, Toll,
};
use crate::render::page::{Detail, Page};
use crate::text::{capitalised, joined, listed};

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

/// The verdict up to its colon, or all of it if no hit landed.
pub fn opening(setup: &AttackSetup, outcome: &Outcome) -> String {
    let attacker = attacker_name(setup);
    let target = setup.attack.defenders[0].is_known.then(|| target_name(setup));
    if let Some(waiting) = &outcome.waiting {
        let (attempt, rolled) = (&setup.attack.attempts[outcome.rolls.len() - 1], outcome.rolls.last());
        let place = attempt.matchups.iter().position(|matchup| matchup.defender == waiting.defender);
        let scored = rolled.and_then(|rolled| Some(rolled.volley?.shares[place?])).unwrap_or(1);
        let who = named(setup.title_of(waiting.defender), "the target");
        let choices = waiting.reactions.iter().map(|reaction| reaction.name()).chain(["take it"]);
        return format!("{attacker} hits {}: {}?", times(&who, scored.into()), listed(choices, "or"));
    }
    let is_thrown = setup.attack.first().weapon().class() == Class::Thrown;
    match outcome.hits().count() {
        0 if is_thrown && outcome.rolls.iter().all(|roll| roll.jam) => {
            format!("{attacker} {} a dud", if setup.actor.name.is_some() { "throws" } else { "is" })
        }
        0 if outcome.rolls.iter().all(|roll| roll.jam) && setup.actor.name.is_some() => {
            format!("{attacker}'s weapon jams")
        }
        0 if outcome.rolls.iter().all(|roll| roll.jam) => format!("{attacker} jams"),
        0 if !outcome.is_on_target() => format!("{attacker} misses{}", after(" ", target.as_ref())),
        0 => format!("{attacker} is on target, but no hit lands{}", after(" on ", target.as_ref())),
        1 if target.is_none() => format!("{attacker} hits once"),
        count => format!("{attacker} hits {}", times(&target.unwrap_or_default(), count).trim_start()),
    }
}

/// What the defender that a roll waits for needs to know.
pub fn choices(page: &mut Page, setup: &AttackSetup, outcome: &Outcome) {
    let Some(waiting) = outcome.waiting.as_ref().filter(|waiting| !setup.title_of(waiting.defender).hidden)
    else {
        return;
    };
    let reflexes = setup.attack.defenders[waiting.defender].reflexes;
    let needs =
        |&reaction: &Reaction| Some(format!("{} needs {}", reaction.name(), reflexes.needs(reaction)?));
    page.line(joined(waiting.reactions.iter().filter_map(needs), ", "));
}

/// `Rending arm table`.
fn table(critical: Critical) -> String {
    let part = match critical.location {
        Location::Head => "head",
        Location::Body => "body",
        Location::LeftArm | Location::RightArm => "arm",
        Location::LeftLeg | Location::RightLeg => "leg",
    };
    let damage_type = critical.damage_type.map(|damage_type| capitalised(&damage_type.to_string()));
    format!("the{} {part} table", after(" ", damage_type))
}

/// What one defender lost, and how it stands after the attack.
pub fn standing(defender: &Defender, toll: &Toll) -> String {
    let (fighter, body) = (&defender.fighter, defender.fighter.sheet.body);
    let state = match fighter.wounds_left().zip(fighter.sheet.wounds) {
        None => String::new(),
        Some((left, whole)) if !defender.is_emptied_by(toll) => {
            format!(" ({} of {whole} left)", left - toll.wounds)
        }
        Some(_) if toll.is_killed => ", dead".to_owned(),
        Some(_) if defender.fights_on() => ", none left".to_owned(),
        Some(_) => ", down".to_owned(),
    };
    let critical = toll.critical.map(|critical| {
        format!(
            "{} critical damage{}",
            critical.total,
            after(" on ", (body == Body::Creature).then(|| table(critical)))
        )
    });
    let afflictions = [(toll.stunned_rounds > 0, ", stunned"), (toll.is_snared, ", helpless")];
    let afflictions = afflictions.iter().filter(|(has, _)| *has && !toll.is_killed).map(|(_, word)| word);
    format!("{}{state}{}{}", loss(body, toll.wounds), after(", with ", critical), joined(afflictions, ""))
}

fn total(attack: &Attack, outcome: &Outcome) -> String {
    let (first, down) = (&attack.defenders[0], attack.defenders_down(outcome));
    let body = first.fighter.sheet.body;
    match attack.defenders.len() {
        _ if !first.is_known => format!("damage {}", joined(outcome.hits().map(|hit| hit.blow.damage), ", ")),
        1 => standing(first, &outcome.tolls[0]),
        _ if attack.defenders.iter().any(|other| other.fighter.sheet.body != body) => {
            let hurt = outcome.tolls.iter().filter(|toll| toll.wounds > 0).count();
            if down > 0 { format!("{down} down") } else { format!("{hurt} hurt") }
        }
        _ if outcome.total() == 0 => "no harm".to_owned(),
        _ => format!(
            "{} in all{}",
            loss(body, outcome.total()),
            after(", ", (down > 0).then(|| format!("{down} down")))
        ),
    }
}

fn standings(page: &mut Page, setup: &AttackSetup, outcome: &Outcome) {
    let defenders = setup.attack.defenders.iter().zip(&outcome.tolls).enumerate();
    for (place, (defender, toll)) in defenders.filter(|(_, (defender, _))| defender.is_known) {
        if let Some(name) = defender_name(setup, place) {
            page.heading(format!("{}: {}", capitalised(&name), standing(defender, toll)));
        }
    }
}

/// The hits' results in one line.
fn hit_totals(attack: &Attack, outcome: &Outcome) -> String {
    if attack.defenders[0].is_known {
        format!("Each hit: {}", joined(outcome.hits().map(|hit| hit.wounds), " "))
    } else {
        joined(outcome.hits().map(|hit| format!("{} {}", place(hit.location), hit.blow.damage)), ", ")
    }
}

fn hit_steps(page: &mut Page, setup: &AttackSetup, outcome: &Outcome, number: usize, detail: Detail) {
    for hit in &outcome.rolls[number].hits {
        let struck = Struck { setup, number, hit };
        match detail {
            Detail::Full => struck.steps(page),
            Detail::Brief => page.line(struck.summary()),
            Detail::Totals => {}
        }
    }
}

fn one_attempt(page: &mut Page, setup: &AttackSetup, outcome: &Outcome, detail: Detail) {
    let (attack, rolled) = (&setup.attack, &outcome.rolls[0]);
    if let Some(needs) = needs(attack, attack.first()) {
        page.line(needs);
    }
    roll_steps(page, attack, 0, rolled, true);
    save_steps(page, setup, attack.first(), &rolled.saves, detail, false);
    if !rolled.hits.is_empty() {
        page.gap();
        standings(page, setup, outcome);
        hit_steps(page, setup, outcome, 0, detail);
    }
}

fn several_attempts(page: &mut Page, setup: &AttackSetup, outcome: &Outcome, detail: Detail) {
    let attack = &setup.attack;
    if outcome.waiting.is_none() {
        standings(page, setup, outcome);
    }
    let reasons = listed(attack.repeated_by.iter().map(|&why| reason(why)), "and");
    page.line(format!("{} attacks, for {reasons}", attack.attempts.len()));
    if detail == Detail::Totals {
        return page
            .line(format!("Rolls {}", joined(outcome.rolls.iter().filter_map(|rolled| rolled.roll), " ")));
    }
    let mut told = None;
    for (number, (attempt, rolled)) in attack.attempts.iter().zip(&outcome.rolls).enumerate() {
        if detail == Detail::Full && number > 0 {
            page.gap();
        }
        if let Some(needs) = needs(attack, attempt).filter(|needs| told.as_ref() != Some(needs)) {
            let weapon =
                (attempt.arm != attack.first().arm).then(|| format!("{}. ", capitalised(&attempt.arm.name)));
            page.line(format!("{}{needs}", weapon.unwrap_or_default()));
            told = Some(needs);
        }
        roll_steps(page, attack, number, rolled, false);
        save_steps(page, setup, attempt, &rolled.saves, detail, false);
        hit_steps(page, setup, outcome, number, detail);
    }
}

pub fn attack(setup: &AttackSetup, outcome: &Outcome, detail: Detail) -> Page {
    let (attack, has_landed) = (&setup.attack, outcome.hits().next().is_some());
    let total = (has_landed && outcome.waiting.is_none()).then(|| total(attack, outcome));
    let mut page =
        Page { footer: understood(setup, false), ..Page::new(opening(setup, outcome) + &after(": ", total)) };
    page.gap();
    if attack.attempts.len() == 1 {
        one_attempt(&mut page, setup, outcome, detail);
    } else {
        several_attempts(&mut page, setup, outcome, detail);
    }
    if has_landed && detail == Detail::Totals {
        page.line(hit_totals(attack, outcome));
    }
    choices(&mut page, setup, outcome);
    let hindrance = attack.attacker.fighter.condition.hindrance();
    page.preface.extend(
        hindrance
            .map(|status| format!("{} is {status}, and by the book cannot attack", attacker_name(setup))),
    );
    match attack.manoeuvre {
        Some(Manoeuvre::AllOut) => page.line("All out: no Reaction until the attacker's next turn"),
        Some(Manoeuvre::Guarded) => {
            page.line("Guarded: +10 to Dodge and Parry until the attacker's next turn");
        }
        _ => {}
    }
    page
}

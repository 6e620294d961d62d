//! A whole attack as a page: the verdict, then each attempt and its hits.

use super::attempt::{needs, roll_steps, save_steps};
use super::hit::ShownHit;
use super::power::Cast;
use super::remarks::remarks;
use super::setup::{defender_name, understood};
use super::verdict::{standing, verdict};
use super::words::{place, reason};
use crate::deathwatch::{Attack, Hit, Outcome};
use crate::render::page::{Detail, Page};
use crate::render::parts::{after, bracketed, unless_empty};
use crate::table::AttackSetup;
use crate::text::{capitalised, counted, joined, listed};

fn standings(page: &mut Page, setup: &AttackSetup, outcome: &Outcome) {
    let defenders = setup.attack.defenders.iter().zip(&outcome.harms).enumerate();
    for (place, (defender, harm)) in defenders.filter(|(_, (defender, _))| defender.is_known) {
        if let Some(name) = defender_name(setup, place) {
            page.heading(format!("{}: {}", capitalised(&name), standing(defender, harm)));
        }
    }
}

/// The hits' results in one line.
fn hit_totals(attack: &Attack, outcome: &Outcome) -> String {
    if attack.defenders[0].is_known {
        format!("Hit by hit: {}", joined(outcome.hits().map(|hit| hit.wounds), " "))
    } else {
        let each = |hit: &Hit| {
            let pierces = hit.impact.as_ref().map(|impact| format!("pierces {}", impact.total + hit.pen));
            format!("{} {}{}", place(hit.location), hit.blow.damage, bracketed([pierces]))
        };
        joined(outcome.hits().map(each), ", ")
    }
}

fn hit_steps(page: &mut Page, setup: &AttackSetup, outcome: &Outcome, number: usize, detail: Detail) {
    for hit in &outcome.rolls[number].hits {
        let shown = ShownHit::new(setup, number, hit);
        match detail {
            Detail::Full => shown.steps(page),
            Detail::Brief => page.line(shown.summary(outcome.rolls[number].hits.len() == 1)),
            Detail::Totals => {}
        }
    }
    for &(place, d5) in &outcome.rolls[number].magnitude_dice {
        let matchup = &setup.attack.attempts[number].matchups[place];
        let whose = after(" from ", defender_name(setup, matchup.defender));
        let why = after(", for ", matchup.bonuses.magnitude_die.as_ref().map(reason));
        page.line(format!("{d5} more Magnitude{whose} (1d5){why}"));
    }
}

fn one_attempt(page: &mut Page, setup: &AttackSetup, outcome: &Outcome, detail: Detail) {
    let (attack, rolled) = (&setup.attack, &outcome.rolls[0]);
    if let Some(cast) = Cast::of(setup, rolled.cast.as_ref(), false) {
        cast.steps(page);
    } else {
        page.lines(needs(attack, attack.first()));
        roll_steps(page, attack, 0, rolled);
    }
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
    let reasons = listed(attack.repeated_by.iter().map(reason), "and");
    let attacks = match attack.attacks_on_each() {
        Some(each) => format!("{} on each target", counted(each as i64, "attack")),
        None => format!("{} attacks", attack.attempts.len()),
    };
    page.line(attacks + &after(", for ", unless_empty(reasons)));
    if detail == Detail::Totals {
        page.lines(needs(attack, attack.first()));
        page.line(format!("Rolls {}", joined(outcome.rolls.iter().filter_map(|rolled| rolled.roll), " ")));
        let saved: i32 =
            outcome.rolls.iter().flat_map(|rolled| &rolled.saves).map(|save| save.cancelled).sum();
        if saved > 0 {
            page.line(format!("Reactions and fields cancel {}", counted(saved, "hit")));
        }
        return;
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
        let start = page.body.len();
        roll_steps(page, attack, number, rolled);
        save_steps(page, setup, attempt, &rolled.saves, detail, false);
        hit_steps(page, setup, outcome, number, detail);
        if detail == Detail::Brief && rolled.hits.len() <= 1 {
            page.run_together(start, ". ");
        }
    }
}

pub fn attack(setup: &AttackSetup, outcome: &Outcome, detail: Detail, hides_numbers: bool) -> Page {
    let mut page = Page::new(verdict(setup, outcome, hides_numbers));
    page.footer = understood(setup, hides_numbers);
    page.gap();
    match setup.attack.attempts.len() {
        _ if hides_numbers => super::hidden::steps(&mut page, setup, outcome, detail),
        1 => one_attempt(&mut page, setup, outcome, detail),
        _ => several_attempts(&mut page, setup, outcome, detail),
    }
    if detail == Detail::Totals && !hides_numbers && outcome.hits().next().is_some() {
        page.line(hit_totals(&setup.attack, outcome));
    }
    remarks(&mut page, setup, outcome, detail, hides_numbers);
    page
}

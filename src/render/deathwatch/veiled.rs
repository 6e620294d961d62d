//! An attack in which someone is hidden: outcomes only.
//!
//! A hidden target's Wounds are left out, since with the damage they would give away its armour and
//! Toughness. A hidden attacker's rolls, weapons and damage are left out, but its victim's Wounds are not.

use super::attack::{choices, opening, standing};
use super::attempt::{manner, rolls, save_steps};
use super::hit::Struck;
use super::setup::{defender_name, understood};
use super::words::{after, reason};
use crate::app::AttackSetup;
use crate::deathwatch::Outcome;
use crate::render::page::{Detail, Page};
use crate::text::capitalised;

fn state(setup: &AttackSetup, outcome: &Outcome, place: usize) -> String {
    let (defender, toll) = (&setup.attack.defenders[place], &outcome.tolls[place]);
    match toll.wounds {
        _ if !setup.title_of(place).hidden => standing(defender, toll),
        0 => "unharmed".to_owned(),
        _ if defender.is_downed_by(toll) => "down".to_owned(),
        _ => "wounded".to_owned(),
    }
}

fn total(setup: &AttackSetup, outcome: &Outcome) -> Option<String> {
    let attack = &setup.attack;
    let has_landed = outcome.hits().next().is_some() && outcome.waiting.is_none();
    (has_landed && attack.defenders[0].is_known).then(|| {
        match (attack.defenders_down(outcome), outcome.total()) {
            _ if attack.defenders.len() == 1 => state(setup, outcome, 0),
            (0, 0) => "unharmed".to_owned(),
            (0, _) => "wounded".to_owned(),
            (down, _) => format!("{down} down"),
        }
    })
}

pub fn veiled_attack(setup: &AttackSetup, outcome: &Outcome, detail: Detail) -> Page {
    let (attack, verdict) = (&setup.attack, opening(setup, outcome) + &after(": ", total(setup, outcome)));
    let mut page = Page { footer: understood(setup, true), ..Page::new(verdict) };
    page.gap();
    for place in
        (0..setup.targets.len()).filter(|_| setup.targets.len() > 1 && total(setup, outcome).is_some())
    {
        let name = defender_name(setup, place).unwrap_or_default();
        page.heading(format!("{}: {}", capitalised(&name), state(setup, outcome, place)));
    }
    let attempts = attack.attempts.iter().zip(&outcome.rolls).enumerate();
    for (number, (attempt, rolled)) in
        attempts.filter(|_| detail != Detail::Totals || attack.attempts.len() == 1)
    {
        if let Some((to_hit, roll)) =
            attempt.delivery.to_hit().zip(rolled.roll).filter(|_| !setup.actor.hidden)
        {
            let (skill, manner) = manner(attack, attempt);
            page.line(format!(
                "{} {roll} with {skill} {}, {}",
                rolls(attack, number),
                to_hit.test.value,
                reason(manner)
            ));
        }
        save_steps(&mut page, setup, attempt, &rolled.saves, detail, true);
        for hit in rolled.hits.iter().filter(|_| detail != Detail::Totals) {
            let struck = Struck { setup, number, hit };
            page.line(match attack.defenders[hit.defender].is_known {
                true if setup.title_of(hit.defender).hidden && hit.wounds > 0 => {
                    format!("{}: wounds", struck.title())
                }
                true => format!("{}: {}", struck.title(), struck.result()),
                false => struck.title(),
            });
        }
    }
    choices(&mut page, setup, outcome);
    let who = if setup.actor.hidden { "attacker" } else { "target" };
    page.footer.insert(0, format!("A hidden {who}: Steps shows the GM its numbers"));
    page
}

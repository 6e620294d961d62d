//! An attack in which someone is hidden: outcomes only.
//!
//! A hidden target's Wounds are left out, since with the damage they would give away its armour and
//! Toughness. A hidden attacker's rolls, weapons and damage are left out, but its victim's Wounds are not.

use super::attempt::{manner, rolls, save_steps};
use super::hit::ShownHit;
use super::power::Cast;
use super::setup::defender_name;
use super::verdict::{hidden_standing, standing};
use super::words::{changed, own_terms, reason, terms};
use crate::deathwatch::{FireModes, Outcome, sum};
use crate::render::page::{Detail, Page};
use crate::render::parts::after;
use crate::table::AttackSetup;
use crate::text::capitalised;

pub fn steps(page: &mut Page, setup: &AttackSetup, outcome: &Outcome, detail: Detail) {
    let (attack, has_landed) = (&setup.attack, outcome.hits().next().is_some() && outcome.waiting.is_none());
    for place in (0..setup.targets.len()).filter(|_| setup.targets.len() > 1 && has_landed) {
        let name = defender_name(setup, place).unwrap_or_default();
        let (defender, harm) = (&attack.defenders[place], &outcome.harms[place]);
        let is_hidden = setup.identity_of(place).hidden;
        let state =
            if is_hidden { hidden_standing(defender, harm).to_owned() } else { standing(defender, harm) };
        page.heading(format!("{}: {state}", capitalised(&name)));
    }
    let attempts = attack.attempts.iter().zip(&outcome.rolls).enumerate();
    for (number, (attempt, rolled)) in
        attempts.filter(|_| detail != Detail::Totals || attack.attempts.len() == 1)
    {
        if let Some(cast) = Cast::of(setup, rolled.cast.as_ref(), true) {
            cast.steps(page);
        } else if let Some((to_hit, roll)) =
            attempt.delivery.to_hit().zip(rolled.roll).filter(|_| !setup.actor.hidden)
        {
            let (skill, manner) = manner(attack, attempt);
            let changes = own_terms(&to_hit.changes);
            let value = to_hit.test.value - sum(&to_hit.changes) + sum(&changes);
            // Under fire-modes=spread, a mode's number depends on whether the target is a horde.
            let mut modifiers = own_terms(&to_hit.modifiers);
            modifiers.retain(|(why, _)| *why != manner || attack.rules.fire_modes != FireModes::Spread);
            let manner = modifiers.iter().all(|(why, _)| *why != manner).then(|| reason(&manner));
            let barred = to_hit.barred_by.as_ref().filter(|why| !why.tells_of_target()).map(reason);
            page.line(format!(
                "{} {roll} with {skill} {}{}{}{}",
                rolls(attack, number),
                changed(value, &changes),
                terms(&modifiers),
                after(", ", manner),
                after(", and cannot hit: ", barred)
            ));
        }
        save_steps(page, setup, attempt, &rolled.saves, detail, true);
        for hit in rolled.hits.iter().filter(|_| detail != Detail::Totals) {
            let shown = ShownHit::new(setup, number, hit);
            page.line(match attack.defenders[hit.defender].is_known {
                true if setup.identity_of(hit.defender).hidden && hit.wounds > 0 => {
                    format!("{}: wounded", shown.title())
                }
                true => format!("{}: {}", shown.title(), shown.result()),
                false => shown.title(),
            });
        }
    }
    let who = if setup.actor.hidden { "attacker" } else { "target" };
    page.footer.insert(0, format!("A hidden {who}: Steps shows the GM its numbers"));
}

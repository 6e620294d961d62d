//! A Deathwatch attack or test as a page.

#[allow(dead_code)]
mod fight;
mod reference;

#[allow(unused_imports)]
pub use fight::{board_line, event, standing};
#[allow(unused_imports)]
pub use reference::{sheet, unapplied, weapon};

use super::hit::{self, loss};
use super::number::added;
use super::page::{Detail, Page};
use crate::app::AttackSetup;
use crate::deathwatch::{
    Ammo, Attack, Delivery, Location, Mode, Modifier, Outcome, Quality, Save, SaveKind, Shot, Tearing, Test,
};
use crate::rulebook::Title;
use crate::text::{capitalised, counted, joined};

pub fn named(title: &Title, unnamed: &str) -> String {
    title.name.clone().unwrap_or_else(|| unnamed.to_owned())
}

pub fn weapon_name(setup: &AttackSetup) -> String {
    capitalised(&named(&setup.weapon, "The weapon"))
}

pub fn target_name(setup: &AttackSetup) -> String {
    let name = named(&setup.target, if setup.attack.is_against_horde() { "the horde" } else { "the target" });
    match (setup.attack.targets, &setup.target.name) {
        (1, Some(_)) if setup.attack.is_against_horde() && setup.target.is_adjusted => {
            format!("{name} horde")
        }
        (1, _) => name,
        (count, None) => format!("{count} targets"),
        (count, Some(_)) => format!("{count} × {name}"),
    }
}

/// The input as it was understood. A target that went by its name alone needs no more.
pub fn understood(setup: &AttackSetup, is_veiled: bool) -> Vec<String> {
    let Attack { weapon, rules, .. } = &setup.attack;
    // The steps already show what Bolt and Heavy do, when they do anything.
    let is_told = |&quality: &Quality| match quality {
        Quality::Bolt => setup.weapon.name.is_none(),
        Quality::Tearing => rules.tearing == Tearing::On,
        _ => true,
    };
    let qualities = weapon.qualities().filter(is_told).map(|quality| capitalised(&weapon.rated(quality)));
    let rounds = weapon.ammo.map(|ammo| {
        format!(
            "{ammo} rounds{}",
            if ammo == Ammo::Hellfire { " (no natural armour, Fury on 9)" } else { "" }
        )
    });
    let rates = if setup.weapon.name.is_none() && matches!(setup.attack.delivery, Delivery::Shot(_)) {
        format!(" {}", weapon.rates())
    } else {
        String::new()
    };
    let weapon =
        [format!("{} Pen {}{rates}", weapon.damage(), weapon.pen)].into_iter().chain(qualities).chain(rounds);
    let is_typed = setup.target.name.is_none() || setup.target.is_adjusted;
    let target = setup
        .attack
        .target
        .as_ref()
        .filter(|_| is_typed && !is_veiled)
        .map(|target| format!("Target: {target}"));
    let cover = setup.ignores_cover.then(|| "Flame ignores cover".to_owned());
    target.into_iter().chain(cover).chain([joined(weapon, ", ")]).collect()
}

fn degrees(count: i32, of: &str) -> String {
    format!("{} of {of}", counted(count, "degree"))
}

fn held(test: Test) -> String {
    if test.held_modifier() == test.modifier {
        String::new()
    } else {
        format!(" (modifiers held to {:+})", test.held_modifier())
    }
}

pub fn test_needs(test: Test) -> String {
    let sum = if test.modifier == 0 {
        String::new()
    } else {
        format!(": {}{}{}", test.value, added(test.modifier), held(test))
    };
    format!("Needs {}{sum}", test.needed())
}

pub fn test(test: Test, roll: i32) -> Page {
    let outcome = if test.passes(roll) { "success" } else { "failure" };
    let mut page = Page::new(format!(
        "{}: {roll} against {}, {}",
        capitalised(outcome),
        test.needed(),
        degrees(test.degrees(roll), outcome)
    ));
    if test.modifier != 0 {
        page.line(test_needs(test));
    }
    page
}

fn mode_name(mode: Mode) -> &'static str {
    ["single shot", "semi-auto", "full auto"][mode as usize]
}

pub fn shot_needs(shot: &Shot) -> String {
    let term = |&(modifier, value): &(Modifier, i32)| {
        let reason = match modifier {
            Modifier::Mode(mode) => mode_name(mode).to_owned(),
            Modifier::Range(range) => format!("{range} range"),
            Modifier::Aim(aim) => format!("{aim} aim"),
            Modifier::Quality(quality) => capitalised(&quality.to_string()),
            Modifier::Called => "called shot".to_owned(),
            Modifier::Size => "size".to_owned(),
            Modifier::Other => "modifier".to_owned(),
        };
        format!("{} {reason}", added(value))
    };
    let names_mode = shot.modifiers.iter().any(|(modifier, _)| matches!(modifier, Modifier::Mode(_)));
    let mode = if names_mode { String::new() } else { format!(", {}", mode_name(shot.mode)) };
    format!(
        "Needs {}: BS {}{}{}{mode}",
        shot.test.needed(),
        shot.test.value,
        joined(shot.modifiers.iter().map(term), ""),
        held(shot.test)
    )
}

fn trigger_steps(page: &mut Page, attack: &Attack, outcome: &Outcome) {
    let hits = counted(outcome.volley.map_or(0, |volley| volley.hits), "hit");
    match (&attack.delivery, outcome.roll) {
        (Delivery::Shot(shot), Some(roll)) => {
            page.line(shot_needs(shot));
            let Some(volley) = outcome.volley else {
                return page.line(match outcome.reliable_roll {
                    Some(d10) if outcome.jam => {
                        format!("Rolls {roll}; Reliable, but its d10 shows {d10}: a jam")
                    }
                    Some(d10) => format!("Rolls {roll}; Reliable, and its d10 shows {d10}: only a miss"),
                    None if outcome.jam => format!("Rolls {roll}: {} or more jams", shot.jams_from),
                    None => format!("Rolls {roll}: a miss"),
                });
            };
            let scored = shot.hits(&attack.weapon, volley.degrees);
            let hits = match volley.hits {
                all if all > scored => format!("{}, which is {all} on a horde", counted(scored, "hit")),
                all if all < scored => format!("{hits}, one a target"),
                _ => hits,
            };
            page.line(format!("Rolls {roll}: {}, {hits}", degrees(volley.degrees, "success")));
            if shot.called.is_none() && !attack.is_against_horde() {
                page.line(format!(
                    "Location {}: {}",
                    Location::swapped(roll),
                    hit::place(shot.first_location(roll))
                ));
            }
        }
        (Delivery::Flame, Some(d5)) => {
            page.line(format!("Flame on a horde: a quarter of its range + {d5} (1d5) = {hits}"));
        }
        (Delivery::Flame, None) => page.line("Flame needs no attack roll"),
        _ => {}
    }
}

fn save_step(attack: &Attack, save: Save, is_veiled: bool) -> String {
    let who = if attack.targets > 1 { format!(" of target {}", save.target + 1) } else { String::new() };
    let (name, verb) = match save.kind {
        SaveKind::Dodge => (format!("Dodge{who}"), "avoids"),
        SaveKind::Field => (format!("Field{who}"), "stops"),
        SaveKind::FieldAgainst(index) => (format!("Field on hit {}", index + 1), "stops"),
    };
    let roll = if is_veiled { String::new() } else { format!(", {} against {}", save.roll, save.needed) };
    let result = if save.cancelled > 0 {
        format!("{verb} {}", counted(save.cancelled, "hit"))
    } else {
        "fails".to_owned()
    };
    format!("{name}{roll}: {result}")
}

fn save_steps(page: &mut Page, attack: &Attack, outcome: &Outcome, detail: Detail, is_veiled: bool) {
    if detail == Detail::Full || outcome.saves.len() <= 2 {
        outcome.saves.iter().for_each(|&save| page.line(save_step(attack, save, is_veiled)));
    } else {
        page.line(format!(
            "Dodges and fields cancel {}",
            counted(outcome.saves.iter().map(|save| save.cancelled).sum::<i32>(), "hit")
        ));
    }
}

/// The verdict up to its colon, or all of it if no hit landed.
fn opening(setup: &AttackSetup, outcome: &Outcome) -> String {
    let weapon = weapon_name(setup);
    let target =
        if setup.attack.target.is_some() { format!(" {}", target_name(setup)) } else { String::new() };
    match outcome.hits.len() {
        0 if outcome.jam => format!("{weapon} jams"),
        0 if outcome.volley.is_none() => format!("{weapon} misses{target}"),
        0 => format!(
            "{weapon} is on target, but no hit lands{}",
            if target.is_empty() { target } else { format!(" on{target}") }
        ),
        1 if !target.is_empty() => format!("{weapon} hits{target}"),
        1 => format!("{weapon} hits once"),
        count => format!("{weapon} hits{target} {count} times"),
    }
}

/// How one target stands after the attack.
fn how_it_stands(attack: &Attack, outcome: &Outcome, index: i32) -> String {
    let (Some(target), lost) = (&attack.target, outcome.wounds[index as usize]) else { return String::new() };
    let state = match (target.wounds, outcome.critical_hit(target, index)) {
        (None, _) => String::new(),
        (Some(total), _) if !target.is_downed_by(lost) => format!(" ({} of {total} left)", total - lost),
        (Some(_), Some(hit)) => {
            let damage_type =
                attack.weapon.damage_type.map(|damage_type| format!(" {damage_type}")).unwrap_or_default();
            format!(
                ", down, with {} critical{damage_type} damage to the {}",
                target.critical_damage(lost),
                hit::place(hit.location)
            )
        }
        (Some(_), None) => ", down".to_owned(),
    };
    format!("{}{state}", loss(attack, lost))
}

pub fn attack(setup: &AttackSetup, outcome: &Outcome, detail: Detail) -> Page {
    let attack = &setup.attack;
    let mut page = Page { footer: understood(setup, false), ..Page::new(opening(setup, outcome)) };
    if !outcome.hits.is_empty() {
        let total = match &attack.target {
            None => format!("damage {}", joined(outcome.hits.iter().map(|hit| hit.blow.damage), ", ")),
            Some(_) if attack.targets == 1 => how_it_stands(attack, outcome, 0),
            Some(target) => {
                let down = outcome.targets_down(target);
                format!("{} in all, {down} down", loss(attack, outcome.total()))
            }
        };
        page.verdict = format!("{}: {total}", page.verdict);
    }
    page.gap();
    trigger_steps(&mut page, attack, outcome);
    save_steps(&mut page, attack, outcome, detail, false);
    if outcome.hits.is_empty() {
        return page;
    }
    page.gap();
    for index in (0..attack.targets).filter(|_| attack.targets > 1 && attack.target.is_some()) {
        page.heading(format!("Target {}: {}", index + 1, how_it_stands(attack, outcome, index)));
    }
    match detail {
        Detail::Full => outcome.hits.iter().for_each(|hit| hit::steps(&mut page, attack, hit)),
        Detail::Brief => outcome.hits.iter().for_each(|hit| page.line(hit::summary(attack, hit))),
        Detail::Totals if attack.target.is_none() => page.line(joined(
            outcome.hits.iter().map(|hit| format!("{} {}", hit::place(hit.location), hit.blow.damage)),
            ", ",
        )),
        Detail::Totals => {
            page.line(format!("Each hit: {}", joined(outcome.hits.iter().map(|hit| hit.harm.wounds), " ")));
        }
    }
    page
}

/// Outcomes only. Even Wounds are left out: with the damage, they would give away armour and Toughness.
pub fn veiled_attack(setup: &AttackSetup, outcome: &Outcome, detail: Detail) -> Page {
    let attack = &setup.attack;
    let mut page = Page { footer: understood(setup, true), ..Page::new(opening(setup, outcome)) };
    let down = attack.target.as_ref().map_or(0, |target| outcome.targets_down(target));
    let total = match (down, outcome.total()) {
        _ if outcome.hits.is_empty() => String::new(),
        (0, 0) => ": unharmed".to_owned(),
        (0, _) => ": wounded".to_owned(),
        _ if attack.targets == 1 => ": down".to_owned(),
        _ => format!(": {down} down"),
    };
    page.verdict += &total;
    page.gap();
    if let (Delivery::Shot(shot), Some(roll)) = (&attack.delivery, outcome.roll) {
        page.line(format!("Rolls {roll} with BS {}, {}", shot.test.value, mode_name(shot.mode)));
    }
    save_steps(&mut page, attack, outcome, detail, true);
    for hit in outcome.hits.iter().filter(|_| detail != Detail::Totals) {
        let result = if hit.harm.wounds > 0 { "wounds".to_owned() } else { hit::result(attack, hit) };
        page.line(format!("{}: {result}", hit::title(attack, hit)));
    }
    page.footer.insert(0, "A hidden target: Steps shows the GM its numbers".to_owned());
    page
}

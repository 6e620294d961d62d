//! The steps of one Deathwatch hit, as a player checks them against the book.

use super::number::added;
use super::page::Page;
use crate::deathwatch::{
    Attack, Body, Confirm, Defence, Face, Hit, Location, MassReactive, Raise, Rolled, Throw,
};
use crate::text::{counted, joined, listed};

/// `2 Wounds`, or what a horde or a vehicle loses in their place.
pub fn loss(attack: &Attack, amount: i32) -> String {
    match attack.target.as_ref().map(|target| target.body) {
        Some(Body::Horde) => format!("{amount} Magnitude"),
        Some(Body::Vehicle) => format!("{amount} Structural Integrity"),
        Some(Body::Creature) | None => counted(amount, "Wound"),
    }
}

pub fn place(location: Location) -> String {
    location.to_string().replace('-', " ")
}

pub fn title(attack: &Attack, hit: &Hit) -> String {
    let target = if attack.targets > 1 { format!(", target {}", hit.target + 1) } else { String::new() };
    let has_locations =
        attack.cover > 0 || attack.target.as_ref().is_none_or(|target| target.body == Body::Creature);
    format!(
        "Hit {}{target}{}",
        hit.index + 1,
        if has_locations { format!(", {}", place(hit.location)) } else { String::new() }
    )
}

pub fn result(attack: &Attack, hit: &Hit) -> String {
    match hit.defence {
        None => format!("{} damage, Pen {}", hit.blow.damage, hit.pen),
        Some(_) if hit.blow.deflected && hit.harm.wounds == 0 => "deflected".to_owned(),
        Some(_) if hit.harm.wounds == 0 => "no harm".to_owned(),
        Some(_) => loss(attack, hit.harm.wounds),
    }
}

/// The hit in one line, with all that the GM must apply.
pub fn summary(attack: &Attack, hit: &Hit) -> String {
    let has_fury = hit.impact.iter().chain(&hit.main).any(|rolled| rolled.total > rolled.throw.total);
    let notes = [
        (hit.defence.is_some() && !hit.blow.deflected).then(|| format!("damage {}", hit.blow.damage)),
        hit.impact
            .as_ref()
            .filter(|_| hit.defence.is_none())
            .map(|impact| format!("pierces {}", impact.total + hit.pen)),
        has_fury.then(|| "Fury".to_owned()),
        hit.critical_roll.map(|roll| format!("critical {roll}")),
    ];
    let notes = joined(notes.into_iter().flatten(), ", ");
    format!(
        "{}: {}{}",
        title(attack, hit),
        result(attack, hit),
        if notes.is_empty() { notes } else { format!(" ({notes})") }
    )
}

fn kept(throw: &Throw) -> impl Iterator<Item = Face> {
    throw.faces.iter().copied().filter(|face| !face.dropped)
}

/// `7 + 3 + 5`: each kept die, the flat bonus, then each Fury's total.
fn terms<'a>(rolls: impl Iterator<Item = &'a Rolled> + Clone) -> String {
    let dice = rolls.clone().flat_map(|rolled| kept(&rolled.throw).map(Face::value));
    let furies = rolls.clone().filter(|rolled| rolled.total != rolled.throw.total);
    let furies = furies.map(|rolled| format!(" + Fury {}", rolled.total - rolled.throw.total));
    format!(
        "{}{}{}",
        joined(dice, " + "),
        added(rolls.map(|rolled| rolled.throw.bonus).sum()),
        joined(furies, "")
    )
}

/// What the rules did to a throw's dice.
fn throw_steps(page: &mut Page, throw: &Throw) {
    let (accurate, own): (Vec<Face>, Vec<_>) = throw.faces.iter().partition(|face| face.accurate);
    let naturals = |faces: &[Face], with_dropped| {
        listed(faces.iter().filter(|face| with_dropped || !face.dropped).map(|face| face.natural), "and")
    };
    if own.iter().any(|face| face.dropped) {
        page.step(format!("Tearing rolls {}, keeps {}", naturals(&own, true), naturals(&own, false)));
    }
    if !accurate.is_empty() {
        page.step(format!("Accurate adds {}", naturals(&accurate, true)));
    }
    for face in &throw.faces {
        match face.raised {
            Some((Raise::Proven, value)) => page.step(format!("Proven raises a {} to {value}", face.natural)),
            Some((Raise::Degrees, value)) => {
                page.step(format!("Degrees of success raise a {} to {value}", face.natural));
            }
            None => {}
        }
    }
}

fn roll_steps(page: &mut Page, attack: &Attack, rolled: &Rolled) {
    throw_steps(page, &rolled.throw);
    for fury in &rolled.furies {
        let verdict = if fury.throws.is_empty() { "not confirmed" } else { "confirmed" };
        page.step(match (fury.confirmation, attack.confirm) {
            (Some(roll), Confirm::Roll(needed)) => {
                format!("Righteous Fury {verdict}: {roll} against {needed}")
            }
            _ => "Righteous Fury, with no roll to confirm".to_owned(),
        });
        for throw in &fury.throws {
            throw_steps(page, throw);
            let sum = format!("{}{}", joined(kept(throw).map(Face::value), " + "), added(throw.bonus));
            let total = if sum.contains(' ') { format!(" = {}", throw.total) } else { String::new() };
            page.step(format!(
                "Fury adds {sum}{total}{}",
                if throw.furies > 0 { ", and goes on" } else { "" }
            ));
        }
    }
}

fn armour(defence: Defence) -> String {
    if defence.cover > 0 {
        format!("{} + cover {}", defence.worn, defence.cover)
    } else {
        defence.worn.to_string()
    }
}

fn impact_step(attack: &Attack, hit: &Hit, impact: &Rolled) -> String {
    let force =
        format!("Impact {} + Pen {} = {}", terms([impact].into_iter()), hit.pen, impact.total + hit.pen);
    let is_halved = attack.rules.mass_reactive == MassReactive::Halved;
    let Some(defence) = hit.defence else {
        return format!("{force}; more Armour{} than that deflects it", if is_halved { " + TB" } else { "" });
    };
    let toughness = if is_halved { format!(" + Toughness {}", defence.toughness) } else { String::new() };
    if hit.blow.deflected {
        format!("{force}, short of Armour {}{toughness}", armour(defence))
    } else {
        format!("{force} pierces Armour {}{toughness}; the shell detonates", armour(defence))
    }
}

pub fn steps(page: &mut Page, attack: &Attack, hit: &Hit) {
    page.heading(format!("{}: {}", title(attack, hit), result(attack, hit)));
    if let Some(roll) = hit.location_roll {
        page.step(format!("Location roll {roll}"));
    }
    if let Some(impact) = &hit.impact {
        roll_steps(page, attack, impact);
        page.step(impact_step(attack, hit, impact));
    }
    if let Some(main) = &hit.main {
        roll_steps(page, attack, main);
        let damage = hit.blow.damage;
        page.step(format!("Damage {} = {damage}", terms(hit.impact.iter().chain([main]))));
        if let Some(defence) = hit.defence {
            let pen = if hit.pen > 0 || defence.cover > 0 {
                format!(" ({} − Pen {})", armour(defence), hit.pen)
            } else {
                String::new()
            };
            let toughness = if defence.toughness > 0 {
                format!(" − Toughness {}", defence.toughness)
            } else {
                String::new()
            };
            let left = damage - defence.armour_after(hit.pen) - defence.toughness;
            let left = if left < 0 { "is below 0".to_owned() } else { format!("= {left}") };
            page.step(format!("{damage} − Armour {}{pen}{toughness} {left}", defence.armour_after(hit.pen)));
        }
    }
    match (hit.critical_roll, hit.defence) {
        (Some(roll), Some(_)) => page.step(format!("Righteous Fury: critical effect {roll} (1d5)")),
        (Some(roll), None) => {
            page.step(format!("Righteous Fury: critical effect {roll} if it wounds, else 1 Wound"));
        }
        (None, _) if hit.harm.is_by_fury => page.step("Righteous Fury makes it wound anyway"),
        (None, _) => {}
    }
    if let Some(defence) = hit.defence.filter(|_| hit.harm.wears_cover) {
        page.step(format!("The cover wears down to {}", defence.cover - 1));
    }
}

//! What the rules did to the dice of a damage roll.

use crate::deathwatch::{Confirm, DamageRoll, Face, Handful, Raise};
use crate::render::number::added;
use crate::render::page::Page;
use crate::render::parts::after;
use crate::text::{joined, listed};

fn kept(handful: &Handful) -> impl Iterator<Item = i32> {
    handful.faces.iter().filter(|face| !face.dropped).map(|face| face.value())
}

/// `7 + 3 + 5`: each kept die, the flat `bonuses`, then each Fury's total. A bolt's two rolls are named.
pub fn sum<'a>(rolls: impl Iterator<Item = &'a DamageRoll> + Clone, bonuses: &str) -> String {
    let names: &[&str] = if rolls.clone().count() > 1 { &[" (impact)", " (detonation)"] } else { &[""] };
    let named = rolls.clone().zip(names).filter(|(roll, _)| kept(&roll.handful).next().is_some());
    let shown =
        |face: &Face| format!("{}{}", face.value(), after(" × ", (face.times > 1).then_some(face.times)));
    let dice = named.map(|(roll, name)| {
        joined(roll.handful.faces.iter().filter(|face| !face.dropped).map(shown), " + ") + name
    });
    let furies = rolls.filter(|roll| roll.total != roll.handful.total);
    let furies = furies.map(|roll| format!(" + Fury {}", roll.total - roll.handful.total));
    format!("{}{bonuses}{}", joined(dice, " + "), joined(furies, ""))
}

fn handful_steps(page: &mut Page, handful: &Handful) {
    let list = |wanted: fn(&&Face) -> bool, shown: fn(&Face) -> i32| {
        listed(handful.faces.iter().filter(wanted).map(shown), "and")
    };
    let (natural, rolled) = (|face: &Face| face.natural, |face: &Face| face.rolled());
    if handful.faces.iter().any(|face| face.halved.is_some()) {
        let is_halved = |face: &&Face| face.halved.is_some();
        page.step(format!("A d5 halves {} to {}", list(is_halved, natural), list(is_halved, rolled)));
    }
    let dropped = handful.faces.iter().filter(|face| face.dropped).count();
    if dropped > 0 {
        let name = if dropped > 1 { "Tearing with Flesh Render" } else { "Tearing" };
        let (all, kept) =
            (list(|face| !face.accurate, rolled), list(|face| !face.accurate && !face.dropped, rolled));
        page.step(format!("{name} rolls {all}, keeps {kept}"));
    }
    if handful.faces.iter().any(|face| face.accurate) {
        page.step(format!("Accurate adds {}", list(|face| face.accurate, rolled)));
    }
    for face in &handful.faces {
        page.steps(face.raised.map(|(by, value)| match by {
            Raise::Proven => format!("Proven raises a {} to {value}", face.rolled()),
            Raise::Degrees => format!("Degrees of success raise a {} to {value}", face.rolled()),
        }));
    }
}

pub fn steps(page: &mut Page, roll: &DamageRoll, confirm: Confirm) {
    handful_steps(page, &roll.handful);
    for fury in &roll.furies {
        let verdict = if fury.handfuls.is_empty() { "not confirmed" } else { "confirmed" };
        page.step(match (fury.confirmation, confirm) {
            (Some(roll), Confirm::Roll(needed)) => {
                format!("Righteous Fury {verdict}: {roll} against {needed}")
            }
            _ => "Righteous Fury, with no roll to confirm".to_owned(),
        });
        for handful in &fury.handfuls {
            handful_steps(page, handful);
            let is_a_sum = kept(handful).count() > 1 || handful.bonus != 0;
            page.step(format!(
                "Fury adds {}{}{}{}",
                joined(kept(handful), " + "),
                added(handful.bonus),
                after(" = ", is_a_sum.then_some(handful.total)),
                if handful.furies > 0 { ", and goes on" } else { "" }
            ));
        }
    }
}

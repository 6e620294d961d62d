//! A line and a spend in words, as replies and menus both give them.

use super::{Line, LineEffect, Outcome, Spend};
use crate::text::{counted, joined};

/// A line's effects, with its text out of quotes.
pub fn effects(line: &Line) -> String {
    let effect = |effect: &LineEffect| {
        if let LineEffect::Text(text) = effect { text.clone() } else { effect.to_string() }
    };
    joined(line.effects.iter().map(effect), ", ")
}

pub fn damage_summary(effects: &Outcome) -> String {
    let parts = [
        Some(format!("{} damage", effects.damage)),
        effects.ignores_armour.then(|| "ignoring armour".to_owned()),
        (effects.pierce > 0 && !effects.ignores_armour).then(|| format!("pierce {}", effects.pierce)),
        (effects.criticals > 0).then(|| counted(effects.criticals, "critical")),
        (effects.severities > 0).then(|| "plus a critical's severity in wounds".to_owned()),
    ];
    joined(parts.into_iter().flatten(), ", ")
}

pub fn comet_uses(spend: &Spend) -> impl Iterator<Item = String> {
    let uses = [
        (spend.comets_to_successes, "success"),
        (spend.comets_to_boons, "boon"),
        (spend.comets_to_criticals, "critical"),
    ];
    uses.into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| format!("{}: +{}", counted(count, "comet"), counted(count, noun)))
}

//! WFRP3 in words: a roll, its set-up, the other spends, what can be looked up, and a fight's combatants.

mod fight;
mod reference;
mod roll;
mod setup;
mod spends;

pub use fight::{board_line, event, standing};
pub use reference::{armour, card, sheet, weapon};
pub use roll::check;
pub use setup::{adjusted_note, card_name, left_out_of_hand, odds_notes, subject_name, understood};
pub use spends::spend_menu;

use crate::text::{Choice, counted, joined};
use crate::wfrp3::{Colour, Currency, Effect, Effects, Line, Spend};

fn swatch(colour: Colour) -> &'static str {
    ["🟦", "🟩", "🟥", "🟨", "⬜", "🟪", "⬛"][colour as usize]
}

/// Text that was left out of a roll, in full.
fn in_quotes(texts: &[impl std::fmt::Display]) -> String {
    joined(texts.iter().map(|text| format!("“{text}”")), ", ")
}

fn not_applied(texts: &[&str]) -> Option<String> {
    (!texts.is_empty()).then(|| format!("Not applied: {}", in_quotes(texts)))
}

fn cost(line: &Line) -> String {
    let symbol = if line.currency == Currency::Star { "chaos star" } else { line.currency.spellings()[1] };
    counted(line.cost, symbol)
}

/// A line's effects, with its text out of quotes.
fn effects(line: &Line) -> String {
    let effect =
        |effect: &Effect| if let Effect::Text(text) = effect { text.clone() } else { effect.to_string() };
    joined(line.effects.iter().map(effect), ", ")
}

fn damage_summary(effects: &Effects) -> String {
    let parts = [
        Some(format!("{} damage", effects.damage)),
        effects.ignores_armour.then(|| "ignoring armour".to_owned()),
        (effects.pierce > 0 && !effects.ignores_armour).then(|| format!("pierce {}", effects.pierce)),
        (effects.criticals > 0).then(|| counted(effects.criticals, "critical")),
        (effects.severities > 0).then(|| "plus a critical's severity in wounds".to_owned()),
    ];
    joined(parts.into_iter().flatten(), ", ")
}

fn comet_uses(spend: &Spend) -> impl Iterator<Item = String> {
    let uses = [
        (spend.comets_to_successes, "success"),
        (spend.comets_to_boons, "boon"),
        (spend.comets_to_criticals, "critical"),
    ];
    uses.into_iter()
        .filter(|&(count, _)| count > 0)
        .map(|(count, noun)| format!("{}: +{}", counted(count, "comet"), counted(count, noun)))
}

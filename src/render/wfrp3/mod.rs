//! WFRP3 in words: a roll, its set-up, its odds, what can be looked up, and a fight's combatants.

mod aftermath;
mod fight;
pub(super) mod json;
mod modifiers;
mod odds;
mod reference;
mod roll;
mod setup;
pub(super) mod stances;

pub use odds::{TACTICS, advice_notes, needed_to_down, verdict};
pub use reference::{armour, card, implied, sheet, weapon};
pub use roll::check;
pub use setup::{adjusted_note, card_name, odds_notes, subject_name, understood};

use crate::text::{Choice, counted, joined};
use crate::wfrp3::words::{comet_uses, damage_summary, effects};
use crate::wfrp3::{Colour, Currency, Line};

fn swatch(colour: Colour) -> &'static str {
    match colour {
        Colour::Blue => "🟦",
        Colour::Green => "🟩",
        Colour::Red => "🟥",
        Colour::Yellow => "🟨",
        Colour::White => "⬜",
        Colour::Purple => "🟪",
        Colour::Black => "⬛",
    }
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

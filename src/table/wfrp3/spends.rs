//! The choices of Change spend.

use crate::table::question::{MenuItem, Question};
use crate::text::{clip, joined};
use crate::wfrp3::words::{comet_uses, damage_summary, effects};
use crate::wfrp3::{Check, LineEffect, Spend};

/// What Discord allows a menu's label, and its description.
const CHARS: usize = 100;

/// Every part gets its share of the room, so that a long one cannot push the others out.
fn shared_out(parts: &[String], room: usize) -> String {
    let whole = parts.join("; ");
    if whole.chars().count() <= room {
        return whole;
    }
    let each = (room / parts.len()).saturating_sub(2).max(6);
    clip(&joined(parts.iter().map(|part| clip(part, each)), "; "), room)
}

/// A label and a description for each spend: what it comes to, and what it buys that not all of them do.
pub fn spend_menu(check: &Check, spends: &[Spend]) -> Question {
    let common = spends.iter().fold(u16::MAX, |common, spend| common & spend.lines);
    let common = if spends.len() > 1 { common } else { 0 };
    let mut menu = Vec::<MenuItem>::new();
    for spend in spends {
        let own = check.bought(&Spend { lines: spend.lines & !common, ..*spend });
        let outcome = match (spend.effects.success, check.strike()) {
            (true, Some(_)) => damage_summary(&spend.effects),
            (true, None) => "Success".to_owned(),
            (false, _) => "Failure".to_owned(),
        };
        // Damage and its like are in the outcome already.
        let others = own.iter().flat_map(|(_, line)| &line.effects).filter_map(|effect| match effect {
            LineEffect::Text(text) => Some(text.clone()),
            LineEffect::Inflict(..) => Some(effect.to_string()),
            _ => (!effect.needs_a_hit()).then(|| effect.to_string()),
        });
        let mut label = shared_out(&[outcome].into_iter().chain(others).collect::<Vec<_>>(), CHARS);
        let lines = own.iter().map(|(_, line)| format!("{}{} {}", line.cost, line.currency, effects(line)));
        let description = match lines.chain(comet_uses(spend)).collect::<Vec<_>>() {
            none if none.is_empty() => {
                if common == 0 { "Buy nothing" } else { "Buy nothing more" }.to_owned()
            }
            parts => shared_out(&parts, CHARS),
        };
        if menu.iter().any(|item| item.label == label && item.description == description) {
            label = format!("{} (choice {})", clip(&label, CHARS - 12), menu.len() + 1);
        }
        menu.push(MenuItem { label, description, value: spend.key() });
    }
    Question::menu("The other spends of these dice, best first:", menu)
}

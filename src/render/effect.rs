//! Effects in words, for either game.

use super::page::Page;
use super::parts::after;
use crate::effect::{Active, Clause, Effect, EffectEvent, InPlay, Terms, Until};
use crate::text::{capitalised, counted};

/// Whether one *is* it, as with Stunned, or *has* it, as with Blood Loss.
fn is_adjective(name: &str) -> bool {
    let name = name.to_lowercase();
    let first = name.split(' ').next().unwrap_or_default();
    ["prone", "blind", "down", "dead", "broken", "all-out", "on", "under", "unconscious"].contains(&first)
        || !name.contains(|c: char| c.is_ascii_digit())
            && ["ed", "less", "ous", "ish", "struck"].iter().any(|end| first.ends_with(end))
            && name.split(' ').nth(1).is_none_or(|next| ["by", "in", "with", "to", "for"].contains(&next))
}

/// `prone`, but `Mighty Shot`.
pub fn in_a_line(name: &str) -> String {
    if is_adjective(name) { name.to_lowercase() } else { name.to_owned() }
}

/// For the board: `stunned 2`.
pub fn labels<G: Terms>(on: &InPlay<G>) -> impl Iterator<Item = String> {
    on.iter().map(|Active { effect, until }| {
        let name = in_a_line(&effect.name);
        match until.rounds_left() {
            Some(left) if name.contains(|c: char| c.is_ascii_digit()) => {
                format!("{name} ({})", counted(left, "round"))
            }
            Some(left) => format!("{name} {left}"),
            None => name,
        }
    })
}

/// What follows the bearer's name. `None` if it is not worth a word.
pub fn event<G: Terms>(event: &EffectEvent<G>) -> Option<String> {
    let said = |name: &str, is: &str, has: &str| {
        if is_adjective(name) { format!("{is} {}", name.to_lowercase()) } else { format!("{has} {name}") }
    };
    match event {
        EffectEvent::Gained(Active { effect, until }) | EffectEvent::Set(Active { effect, until }) => {
            let rounds = after(" for ", until.rounds_left().map(|left| counted(left, "round")));
            let is_note =
                effect.clauses.is_empty() && effect.triggers.is_empty() && effect.reminders.is_empty();
            Some(said(&effect.name, "is", if is_note { "has a note:" } else { "has" }) + &rounds)
        }
        EffectEvent::Ended(name) => Some(said(name, "is no longer", "no longer has")),
        EffectEvent::TurnBegan | EffectEvent::TurnEnded => None,
    }
}

/// For `lookup`, and for homebrew that has just been added.
pub fn in_full<G: Terms>(page: &mut Page, effect: &Effect<G>) {
    let clause =
        |clause: &Clause<G>| G::explained(&clause.change).map_or_else(|| clause.to_string(), str::to_owned);
    let rules = effect.clauses.iter().map(clause).chain(effect.triggers.iter().map(ToString::to_string));
    page.steps(rules.map(|rule| capitalised(&rule)));
    page.steps(effect.reminders.iter().map(|reminder| format!("Reminder: {reminder}")));
    page.steps(effect.replaces.iter().map(|weaker| format!("Takes the place of {weaker}")));
    match effect.lasts {
        Until::Rounds { left, .. } => page.step(format!("Lasts {}", counted(left, "round"))),
        Until::Removed => page.step("Stays after the fight"),
        Until::FightEnds | Until::Sustained(_) => {}
    }
}

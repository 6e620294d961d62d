//! What has happened to characters outside a fight.

use super::{Worded, with_facts};
use crate::fight::{Fighter, Rest};
use crate::render::counter;
use crate::render::page::Page;
use crate::table::{AnyChanged, Changed, Changes, Character};
use crate::text::listed;

/// What happened to it, if that is worth a word, and how it stands now.
fn told(changed: &AnyChanged) -> (Option<String>, String) {
    fn of<G: Worded>(Changed { name, sheet, state, events }: &Changed<G>) -> (Option<String>, String) {
        let stands = with_facts(name, Fighter::<G> { sheet, state, is_character: true }, usize::MAX);
        (G::events(events).map(|words| format!("{name} {words}")), stands)
    }
    match changed {
        AnyChanged::Deathwatch(changed) => of(changed),
        AnyChanged::Wfrp3(changed) => of(changed),
    }
}

/// Adds a line for each of `changes`.
pub fn add_changes(page: &mut Page, changes: &Changes) {
    for (news, stands) in changes.characters.iter().map(told) {
        page.lines(news);
        page.line(format!("→ {stands}"));
    }
    page.lines(changes.edits.counters.iter().map(|edit| format!("→ {}", counter::news(edit))));
    page.lines(&changes.notes);
}

pub fn changes(verdict: impl Into<String>, changes: &Changes) -> Page {
    let mut page = Page::new(verdict);
    add_changes(&mut page, changes);
    page
}

/// After `character set`. What happened to the first of them leads.
pub fn set(all: &Changes) -> Page {
    let Some(news) = all.characters.first().and_then(|first| told(first).0) else {
        return changes("Nothing has changed", all);
    };
    let mut page = changes(news, all);
    page.body.remove(0);
    page
}

pub fn rested(characters: &[&Character], kind: Rest, all: &Changes) -> Page {
    let (names, is_one) = (listed(characters.iter().map(|each| &each.name), "and"), characters.len() == 1);
    let is = if is_one { "is" } else { "are" };
    let verdict = match kind {
        Rest::Full => format!("{names} {is} rested, and whole again"),
        Rest::Session => format!("A new session for {names}"),
        Rest::Night => format!("A night's rest for {names}"),
        Rest::Resupply => format!("{names} {is} resupplied"),
    };
    changes(verdict, all)
}

//! Players' characters as pages.

use super::page::Page;
use super::{deathwatch, fight, wfrp3};
use crate::app::{Character, CharacterSheet};
use crate::text::{capitalised, clip, counted, joined, listed};

/// `taken` are the saved options that the sheet has just taken over.
pub fn character(
    verdict: &str,
    character: &Character,
    sheet: Option<&CharacterSheet>,
    taken: &[String],
) -> Page {
    let mut page = Page::new(format!("{verdict} {}", character.name).trim());
    page.preface
        .extend((!taken.is_empty()).then(|| format!("The sheet takes over from {}", listed(taken, "and"))));
    match sheet {
        Some(CharacterSheet::Deathwatch(sheet, _)) => deathwatch::sheet(&mut page, sheet),
        Some(CharacterSheet::Wfrp3(sheet, _)) => wfrp3::sheet(&mut page, sheet),
        None => {}
    }
    let options: Vec<_> =
        character.defaults.iter().filter(|(option, _)| sheet.is_none() || *option != "sheet").collect();
    let carried = sheet.map(fight::carried).unwrap_or_default();
    if sheet.is_some() && !(options.is_empty() && carried.is_empty()) {
        page.gap();
    }
    for (option, value) in options {
        let label = if option.len() == 2 { option.to_uppercase() } else { capitalised(option) };
        page.line(format!("{label}: {value}"));
    }
    if !carried.is_empty() {
        page.line(format!("Until character rest: {}", carried.join(" · ")));
    }
    let advice = if character.defaults.is_empty() {
        "Nothing is saved yet: give character save a sheet, or some options"
    } else {
        "Rolls use these unless you type another value"
    };
    page.footer.push(advice.to_owned());
    page
}

pub fn characters(all: &[Character], active: Option<&Character>, wanted: i32) -> Page {
    let mut page = Page::new(format!("You have {} here", counted(all.len() as i64, "character")));
    for character in page.page_of(all, 10, wanted) {
        let mark = if active.is_some_and(|active| active.name == character.name) { " (playing)" } else { "" };
        let saved = joined(character.defaults.iter().map(|(option, value)| format!("{option}:{value}")), " ");
        page.line(format!("{}{mark}: {}", character.name, clip(&saved, 70)));
    }
    if all.is_empty() {
        page.line("Make one with character save.");
    }
    page
}

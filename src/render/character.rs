//! Players' characters as pages.

use super::differences::differences;
use super::page::{Page, Span};
use super::{deathwatch, fight, wfrp3};
use crate::refusal::Refusal;
use crate::rulebook::Source;
use crate::table::{Character, CharacterSheet, Remarks};
use crate::text::{capitalised, clip, counted, joined, listed};

/// The options of `character save` that would make it again.
fn as_options(character: &Character) -> String {
    joined(character.defaults.iter().map(|(option, value)| format!("{option}:{value}")), " ")
}

fn advice(character: &Character, sheet: Option<&CharacterSheet>) -> String {
    let (change, weapon) = match sheet {
        Some(CharacterSheet::Deathwatch(sheet, _)) => ("bs 57", sheet.weapons.last().map(|arm| &*arm.name)),
        Some(CharacterSheet::Wfrp3(sheet, _)) => {
            ("agility 4", sheet.weapons.last().and_then(|item| item.name.as_deref()))
        }
        None if character.defaults.is_empty() => {
            return "Nothing is saved yet: give character save a sheet, or some options".to_owned();
        }
        None => return "Rolls use these unless you type another value".to_owned(),
    };
    let dropped = weapon.map(|name| format!("; weapons: no {}", name.to_lowercase())).unwrap_or_default();
    format!("To change it, save just the changes, as in sheet:{change}{dropped}")
}

pub fn character(
    verdict: &str,
    character: &Character,
    sheet: &Result<Option<CharacterSheet>, Refusal>,
    Remarks { taken, namesake, replaced, before, strengthened }: &Remarks,
) -> Page {
    let mut page = Page::new(format!("{verdict} {}", character.name).trim());
    page.preface
        .extend((!taken.is_empty()).then(|| format!("The sheet takes over from {}", listed(taken, "and"))));
    page.preface.extend(namesake.map(|source| {
        let other = match source {
            Source::BuiltIn => "A built-in sheet",
            Source::Homebrew => "One of the GM's sheets",
            Source::Character(_) => "Another player's character",
        };
        format!("{other} has this name too. For target and as to find yours, save it under another name")
    }));
    if let (Some(before), Ok(Some(after))) = (before, sheet) {
        page.list("Changed: ", differences(before, after));
    }
    if !strengthened.is_empty() {
        page.line(format!(
            "SB is added to {}, as the damage given is too low to hold it",
            listed(strengthened, "and")
        ));
    }
    match sheet {
        Ok(Some(CharacterSheet::Deathwatch(sheet, _))) => deathwatch::sheet(&mut page, sheet),
        Ok(Some(CharacterSheet::Wfrp3(sheet, _))) => wfrp3::sheet(&mut page, sheet),
        Ok(None) => {}
        // Its text follows, from which it can be saved again.
        Err(refusal) => page.line(refusal.message()),
    }
    let sheet = sheet.as_ref().ok().and_then(Option::as_ref);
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
    page.list_parted("Until character rest: ", carried, " · ");
    if let Some(old) = replaced {
        page.gap();
        page.spans(["It replaces ".into(), Span::Code(format!("sheet:{old}"))]);
    }
    page.footer.push(advice(character, sheet));
    page
}

/// With the way back from a slip.
pub fn deleted(character: &Character) -> Page {
    let mut page = Page::new(format!("Deleted {}", character.name));
    let command = format!("/character save name:{} {}", character.name, as_options(character));
    page.spans(["To have it back: ".into(), Span::Code(command.trim_end().to_owned())]);
    page
}

pub fn characters(all: &[Character], active: Option<&Character>, wanted: i32) -> Page {
    let mut page = Page::new(format!("You have {} here", counted(all.len() as i64, "character")));
    for character in page.page_of(all, 10, wanted) {
        let mark = if active.is_some_and(|active| active.name == character.name) { " (playing)" } else { "" };
        page.line(format!("{}{mark}: {}", character.name, clip(&as_options(character), 70)));
    }
    if all.is_empty() {
        page.line("Make one with character save.");
    }
    page
}

//! How a sheet of either game has changed, from its standard text before and after.

use super::{deathwatch, wfrp3};
use crate::table::CharacterSheet;
use crate::text::split_outside_brackets;

/// One thing that a sheet gives: `ws 41`, `xenos`, or an item of a list.
#[derive(PartialEq)]
struct Entry {
    list: String,
    name: String,
    value: String,
}

fn entries(text: &str) -> Vec<Entry> {
    let (mut parts, mut all) = (split_outside_brackets(text, ';'), Vec::<Entry>::new());
    for word in parts.next().unwrap_or_default().split(' ') {
        match all.last_mut() {
            Some(last)
                if last.value.is_empty() && (last.name == "defend" || word.contains(char::is_numeric)) =>
            {
                word.clone_into(&mut last.value);
            }
            Some(last) if last.name == "not" => last.name = format!("not {word}"),
            _ => all.push(Entry { list: String::new(), name: word.to_owned(), value: String::new() }),
        }
    }
    for (list, items) in parts.filter_map(|part| part.split_once(": ")) {
        all.extend(split_outside_brackets(items, ',').map(|item| {
            let numbers =
                item.find(|c: char| c.is_numeric() || "(+".contains(c)).filter(|_| !item.starts_with('"'));
            let (name, value) = item.split_at(numbers.unwrap_or(item.len()));
            Entry { list: list.to_owned(), name: name.trim().to_owned(), value: value.to_owned() }
        }));
    }
    all
}

/// The number that a sheet has for `word` where its text gives none.
fn implied(sheet: &CharacterSheet, word: &str) -> Option<i32> {
    match sheet {
        CharacterSheet::Deathwatch(sheet, _) => deathwatch::implied(sheet, word),
        CharacterSheet::Wfrp3(sheet, _) => wfrp3::implied(sheet, word),
    }
}

fn entries_of(sheet: &CharacterSheet) -> Vec<Entry> {
    entries(&match sheet {
        CharacterSheet::Deathwatch(sheet, _) => sheet.to_string(),
        CharacterSheet::Wfrp3(sheet, _) => sheet.to_string(),
    })
}

/// `ws 41 → 46`, `added Heavy Bolter`, `dropped Boltgun`.
pub fn differences(before: &CharacterSheet, after: &CharacterSheet) -> Vec<String> {
    let (old, new) = (entries_of(before), entries_of(after));
    let counterpart = |entry: &Entry, own: &[Entry], others: &[Entry], sheet| {
        let is_it =
            |other: &&Entry| (&other.list, &other.name) == (&entry.list, &entry.name) && !own.contains(other);
        let unwritten = || implied(sheet, &entry.name).filter(|_| entry.list.is_empty());
        others.iter().find(is_it).map(|other| other.value.clone()).or_else(|| Some(unwritten()?.to_string()))
    };
    let whole = |name: &str, value: &str| format!("{name} {value}").trim().to_owned();
    let change = |name: &str, old: &str, new: &str| match (old, new) {
        _ if old == new => None,
        ("", _) | (_, "") => Some(format!("{} → {}", whole(name, old), whole(name, new))),
        _ => Some(format!("{name} {old} → {new}")),
    };
    let came = new.iter().filter(|entry| !old.contains(entry)).filter_map(|entry| {
        match counterpart(entry, &new, &old, before) {
            Some(was) => change(&entry.name, &was, &entry.value),
            None => Some(format!("added {}", whole(&entry.name, &entry.value))),
        }
    });
    let is_replaced = |entry: &Entry| {
        new.iter()
            .any(|other| (&other.list, &other.name) == (&entry.list, &entry.name) && !old.contains(other))
    };
    let went = old.iter().filter(|entry| !new.contains(entry) && !is_replaced(entry)).filter_map(|entry| {
        match counterpart(entry, &old, &new, after) {
            Some(now) => change(&entry.name, &entry.value, &now),
            None => Some(format!("dropped {}", whole(&entry.name, &entry.value))),
        }
    });
    came.chain(went).collect()
}

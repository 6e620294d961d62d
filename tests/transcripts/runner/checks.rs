//! What a transcript can say of one reply.

use serde_json::Value;

use super::limits::items;
use super::script::{list, split, unquoted};
use super::seen::Seen;

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

/// A message's menus, or a form's.
fn options(seen: &Seen) -> impl Iterator<Item = &Value> {
    let fields = items(&seen.data["components"]).iter().map(|field| &field["component"]);
    seen.components().chain(fields).flat_map(|menu| items(&menu["options"]))
}

/// The labels in its menus, or the values that it suggests.
fn offered(seen: &Seen) -> Vec<String> {
    let suggested = items(&seen.data["choices"]).iter().map(|choice| text(&choice["value"]));
    options(seen).map(|option| text(&option["label"])).chain(suggested).collect()
}

/// A message's text, a form's title and fields, or suggestions as they are shown.
pub fn words(seen: &Seen) -> String {
    let fields = items(&seen.data["components"]).iter();
    let fields = fields.flat_map(|field| [&field["label"], &field["component"]["value"]]);
    let suggested = items(&seen.data["choices"]).iter().map(|choice| &choice["name"]);
    let all = [&seen.data["content"], &seen.data["title"]].into_iter().chain(fields).chain(suggested);
    all.filter_map(Value::as_str).collect::<Vec<_>>().join("\n")
}

/// What each closed menu shows: what is chosen in it, or else its placeholder.
fn shown_in_menus(seen: &Seen) -> Vec<String> {
    let shown = |menu: &Value| {
        let chosen = items(&menu["options"]).iter().filter(|option| option["default"] == true);
        let chosen: Vec<_> = chosen.map(|option| text(&option["label"])).collect();
        if chosen.is_empty() { text(&menu["placeholder"]) } else { chosen.join(", ") }
    };
    seen.components().filter(|menu| menu["type"] == 3).map(shown).collect()
}

fn starred(seen: &Seen) -> Vec<&str> {
    seen.components()
        .chain(options(seen))
        .filter_map(|each| each["label"].as_str()?.strip_prefix("★ "))
        .collect()
}

/// For `SHOW`, and for a failure.
pub fn described(seen: &Seen) -> String {
    let audience = if seen.is_private { "private" } else { "public" };
    let buttons: Vec<_> = seen.components().filter_map(|button| button["label"].as_str()).collect();
    let menus = shown_in_menus(seen);
    format!("{}\n({audience}; menus {menus:?}; buttons {buttons:?}; offers {:?})", words(seen), offered(seen))
}

/// `a | b` is the whole list, and `a | b | ...` its start.
fn is_listed(found: &[String], wanted: &[String]) -> bool {
    match wanted {
        [start @ .., last] if last == "..." => found.starts_with(start),
        _ => found == wanted,
    }
}

/// Whether `check` holds of `seen`, or `None` if it is no check.
pub fn holds(check: &str, seen: &Seen) -> Option<bool> {
    let (word, rest) = split(check);
    let (words, wanted, (second, tail)) = (words(seen), list(rest), split(rest));
    let buttons: Vec<_> = seen.buttons().into_iter().map(str::to_owned).collect();
    let all_in = |text: &str, wanted: &[String]| wanted.iter().all(|each| text.contains(each));
    let none_in = |text: &str, unwanted: &[String]| !unwanted.iter().any(|each| text.contains(each));
    let is_offered = |start: &String| offered(seen).iter().any(|label| label.starts_with(start));
    let file = || seen.files.iter().map(|(_, bytes)| String::from_utf8_lossy(bytes)).collect::<String>();
    Some(match (word, second) {
        ("public", "") => !seen.is_private,
        ("private", "") => seen.is_private,
        ("replaces", "") => seen.replaces,
        ("posts", "") => !seen.replaces,
        ("apart", "") => seen.is_follow_up,
        ("refused", _) => seen.is_refusal() && seen.is_private && all_in(&words, &wanted),
        ("no", "buttons") => buttons.is_empty(),
        ("no", "offers") => offered(seen).is_empty(),
        (_, "") => return None,
        ("says", _) => all_in(&words, &wanted),
        ("either", _) => !none_in(&words, &wanted),
        ("omits", _) => none_in(&words, &wanted),
        ("count", _) => words.matches(&unquoted(tail)).count() == second.parse::<usize>().ok()?,
        ("no", "number") => {
            let unwanted = list(tail);
            let all = format!("{words} {}", file());
            !all.split(|c: char| !c.is_ascii_digit()).any(|number| unwanted.iter().any(|each| each == number))
        }
        ("buttons", _) => is_listed(&buttons, &wanted),
        ("button", _) => wanted.iter().all(|label| buttons.contains(label)),
        ("no", "button") => !list(tail).iter().any(|label| buttons.contains(label)),
        ("offers", _) => is_listed(&offered(seen), &wanted),
        ("offered", _) => offered(seen).len() == rest.parse::<usize>().ok()?,
        ("offer", _) => wanted.iter().all(is_offered),
        ("no", "offer") => !list(tail).iter().any(is_offered),
        ("chosen", _) => all_in(&shown_in_menus(seen).join("\n"), &wanted),
        ("not", "chosen") => none_in(&shown_in_menus(seen).join("\n"), &list(tail)),
        ("starred", _) => starred(seen).iter().any(|label| label.starts_with(rest)),
        ("no", "star") => starred(seen).is_empty(),
        ("files", _) => seen.files.len() == rest.parse::<usize>().ok()?,
        ("file", "says") => !seen.files.is_empty() && all_in(&file(), &list(tail)),
        ("file", "omits") => !seen.files.is_empty() && none_in(&file(), &list(tail)),
        ("lines", _) => words.lines().count() <= rest.parse::<usize>().ok()?,
        ("first", "line") => all_in(words.lines().next().unwrap_or_default(), &list(tail)),
        ("tables", _) => {
            let widest = rest.parse().ok()?;
            let mut rows = words.split("```").skip(1).step_by(2).flat_map(str::lines);
            rows.all(|row| row.chars().count() <= widest)
        }
        ("snapshot", _) => {
            insta::with_settings!(
                { snapshot_path => "../snapshots", prepend_module_to_snapshot => false, omit_expression => true },
                { insta::assert_snapshot!(rest, words) }
            );
            true
        }
        _ => return None,
    })
}

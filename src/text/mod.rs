//! Reading what people type, on phones too, and the small grammar of replies.

mod choice;
mod cursor;
mod name;
mod reading;

use std::borrow::Cow;
use std::fmt::{Display, Write};
use std::ops::RangeInclusive;

pub use choice::Choice;
pub(crate) use choice::choice;
pub use cursor::{Cursor, Initials};
pub use name::{checked_label, checked_name, harmless, one_line, stored_name};
pub use reading::Reading;
use unicode_normalization::UnicodeNormalization;

use crate::refusal::{Refusal, refuse};

/// The text with phone punctuation made plain and accents composed, and without quotes around it.
pub fn plain(typed: &str) -> String {
    // Most text has nothing to change, and normalising it costs more than a small answer does.
    let is_plain = typed.bytes().all(|byte| byte.is_ascii_graphic() || byte == b' ');
    let text = if is_plain { Cow::Borrowed(typed) } else { Cow::Owned(normalised(typed)) };
    let text = text.trim();
    let unquoted = ['"', '\'', '`'].into_iter().find_map(|quote| {
        text.strip_prefix(quote)?.strip_suffix(quote).filter(|inner| !inner.contains(quote))
    });
    unquoted.unwrap_or(text).trim().to_owned()
}

fn normalised(typed: &str) -> String {
    let text: String = typed
        .nfc()
        .filter_map(harmless)
        .filter_map(|c| match c {
            '‘' | '’' | '‚' => Some('\''),
            '“' | '”' | '„' | '«' | '»' => Some('"'),
            '\u{2010}'..='\u{2015}' | '−' => Some('-'),
            '×' => Some('*'),
            '÷' => Some('/'),
            '\u{ad}' | '\u{200b}' | '\u{2060}' | '\u{feff}' => None,
            _ if c.is_whitespace() => Some(' '),
            _ => Some(c),
        })
        .collect();
    text.replace('≥', ">=").replace('≤', "<=")
}

/// `text` cut at each `gap` that is outside brackets and quotes.
pub fn split_outside_brackets(text: &str, gap: char) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut depth) = (false, 0);
    let is_gap = move |c: char| {
        is_quoted ^= c == '"';
        depth += if is_quoted { 0 } else { i32::from(c == '(') - i32::from(c == ')') };
        c == gap && !is_quoted && depth <= 0
    };
    text.split(is_gap).map(str::trim)
}

fn is_joiner(c: char) -> bool {
    matches!(c, ' ' | '-' | '_') || name::SHAPERS.contains(&c)
}

/// The letters of its [`key`], if it has only those that need no care. Most names do, and every lookup compares dozens.
fn simple_key(name: &str) -> Option<impl Iterator<Item = u8>> {
    let is_simple = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" -_()".contains(&byte));
    is_simple
        .then(|| name.bytes().filter(|byte| !b" -_".contains(byte)).map(|byte| byte.to_ascii_lowercase()))
}

/// What is left of a name once case, spaces, hyphens and underscores are ignored.
pub fn key(name: &str) -> String {
    let mut key = String::with_capacity(name.len());
    match simple_key(name) {
        Some(letters) => key.extend(letters.map(char::from)),
        None => key.extend(plain(name).chars().filter(|&c| !is_joiner(c)).flat_map(char::to_lowercase)),
    }
    key
}

/// Whether `wanted` is the [`key`] of `name`. Most names are told from it by their first letter.
pub fn has_key(name: &str, wanted: &str) -> bool {
    let first = name.chars().next().filter(|first| first.is_ascii_alphanumeric() && name.is_ascii());
    first.is_none_or(|first| wanted.starts_with(first.to_ascii_lowercase()))
        && simple_key(name).map_or_else(|| key(name) == wanted, |letters| letters.eq(wanted.bytes()))
}

/// Whether two plain names have one [`key`]. Every roll asks of every effect, so it makes no copy.
#[inline]
pub fn is_same_name(one: &str, other: &str) -> bool {
    // Most are told apart by their first letters.
    let first = |name: &str| name.bytes().next().filter(u8::is_ascii_alphanumeric);
    first(one).zip(first(other)).is_none_or(|(one, other)| one.eq_ignore_ascii_case(&other))
        && (one.eq_ignore_ascii_case(other) || has_same_letters(one, other))
}

fn has_same_letters(one: &str, other: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        name.chars().filter(|&c| !is_joiner(c)).flat_map(char::to_lowercase)
    }
    match (simple_key(one), simple_key(other)) {
        (Some(one), Some(other)) => one.eq(other),
        _ => letters(one).eq(letters(other)),
    }
}

/// `none`, which stands for no card, character or saved value.
pub fn is_none(typed: &str) -> bool {
    key(typed) == "none"
}

/// The items of a list. `|` parts them if there is one, and else `;`, since a typed profile may hold commas.
pub fn list(typed: &str) -> Vec<&str> {
    let gap = ['|', ';'].into_iter().find(|&gap| typed.contains(gap)).unwrap_or(',');
    typed.split(gap).map(str::trim).filter(|item| !item.is_empty()).collect()
}

/// The items of a list of profiles. `|` parts them if there is one, and else each comma at which
/// `is_gap`, given the item so far and the words up to the next comma.
pub fn parted(typed: &str, is_gap: impl Fn(&str, &str) -> bool) -> Vec<String> {
    let has_bars = typed.contains('|');
    let mut items = Vec::<String>::new();
    for piece in
        typed.split(if has_bars { '|' } else { ',' }).map(str::trim).filter(|piece| !piece.is_empty())
    {
        match items.last_mut().filter(|item| !has_bars && !is_gap(item, piece)) {
            Some(item) => *item = format!("{item}, {piece}"),
            None => items.push(piece.to_owned()),
        }
    }
    items
}

/// A name as commands spell it: `Tyranid Warrior` is `tyranid-warrior`.
pub fn slug(name: &str) -> String {
    name.to_lowercase().replace(' ', "-")
}

/// Every run of whole words in a name: `pale`, `pale king` and `king`.
pub fn runs_of_words(name: &str) -> impl Iterator<Item = &str> {
    let gaps = move || name.match_indices(is_joiner).map(|(at, _)| at);
    let starts = [0].into_iter().chain(gaps().map(|gap| gap + 1));
    let runs = starts.flat_map(move |start| {
        gaps().chain([name.len()]).filter(move |&end| end > start).map(move |end| &name[start..end])
    });
    runs.filter(|run| run.starts_with(char::is_alphabetic))
}

/// `Gotri's`, `Goblins'`.
pub fn possessive(name: &str) -> String {
    format!("{name}'{}", if name.ends_with('s') { "" } else { "s" })
}

/// The name closest to `typed`, if any is close.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = key(clip(typed, 60).as_str());
    let likeness = |name: &str| {
        let name = key(name);
        let part = typed.len() >= 3 && name.contains(&typed);
        strsim::normalized_damerau_levenshtein(&typed, &name).max(if part { 0.7 } else { 0.0 })
    };
    let scored = names.into_iter().map(|name| (likeness(name), name));
    let best = scored.reduce(|best, next| if next.0 > best.0 { next } else { best });
    best.filter(|&(score, _)| score > 0.58).map(|(_, name)| name)
}

pub const DID_YOU_MEAN: &str = "Did you mean";

/// " Did you mean boltgun?", or nothing when no name is close.
pub fn did_you_mean<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    nearest(typed, names).map(|name| format!(" {DID_YOU_MEAN} {}?", slug(name))).unwrap_or_default()
}

/// Reads a whole number that must lie in `range`.
pub fn number(typed: &str, range: &RangeInclusive<i32>) -> Result<i32, Refusal> {
    match plain(typed).parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => refuse!("{} is not a whole number from {}.", quoted(typed), span(range)),
    }
}

fn span(range: &RangeInclusive<i32>) -> String {
    format!("{} to {}", grouped(*range.start()), grouped(*range.end()))
}

/// A user's words inside a message, cut short so that they cannot crowd out the rest.
pub fn quoted(typed: &str) -> String {
    format!("“{}”", clip(typed, 60))
}

/// Its length as Discord may count it: in UTF-16, where most emoji are two.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// No longer than `most`, by [`length`].
pub fn clip(text: &str, most: usize) -> String {
    if text.len() <= most || length(text) <= most {
        return text.to_owned();
    }
    let mut used = 0;
    let fits = |letter: &char| {
        used += letter.len_utf16();
        used < most
    };
    text.chars().take_while(fits).chain(['…']).collect()
}

/// `10,000`.
pub fn grouped(number: impl Into<i64>) -> String {
    match number.into() {
        small @ -999..=999 => small.to_string(),
        large => format!("{},{:03}", grouped(large / 1000), (large % 1000).abs()),
    }
}

/// `1 Wound`, `2 Wounds`, `3 successes`.
pub fn counted(count: impl Into<i64>, noun: &str) -> String {
    match (count.into(), noun) {
        (1, _) => format!("1 {noun}"),
        (count, "die") => format!("{count} dice"),
        (count, "success") => format!("{count} successes"),
        (count, _) => format!("{count} {noun}s"),
    }
}

pub fn joined(items: impl IntoIterator<Item = impl Display>, between: &str) -> String {
    let mut text = String::new();
    for (place, item) in items.into_iter().enumerate() {
        // Growing from nothing would take several steps.
        text.reserve(32);
        text += if place == 0 { "" } else { between };
        write!(text, "{item}").expect("a string takes any text");
    }
    text
}

/// `a, b and c`, with `last` as the final word.
pub fn listed(items: impl IntoIterator<Item = impl Display>, last: &str) -> String {
    let items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// `twin-linked` as `Twin-linked`.
pub fn capitalised(text: &str) -> String {
    let mut chars = text.chars();
    chars.next().into_iter().flat_map(char::to_uppercase).chain(chars).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn phone_punctuation_reads_as_its_plain_form() {
        assert_eq!(plain("“1d10\u{a0}−\u{a0}2”"), "1d10 - 2");
        assert_eq!(plain("‘boltgun’"), "boltgun");
        assert_eq!(plain("2×3≥4"), "2*3>=4");
    }

    #[test]
    fn quotes_that_are_not_one_pair_stay() {
        assert_eq!(plain(r#""a" 1S "b""#), r#""a" 1S "b""#);
    }

    #[test]
    fn a_name_has_its_own_key_and_no_other() {
        let names = ["Heavy Bolter", "-heavy_bolter", "'Hellfire'", "E\u{301}lan", "Élan", "Elan", "2nd", ""];
        for name in names {
            for other in names.map(key) {
                assert_eq!(has_key(name, &other), key(name) == other, "{name} and {other}");
            }
        }
    }

    #[test]
    fn only_a_close_name_is_suggested() {
        let names = ["Boltgun", "Tyranid Warrior"];
        assert_eq!(nearest("boltgnu", names), Some("Boltgun"));
        assert_eq!(nearest("warrior", names), Some("Tyranid Warrior"));
        assert_eq!(nearest("sandwich", names), None);
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!(grouped(10_000_000), "10,000,000");
        assert_eq!(grouped(-1_005), "-1,005");
    }
}

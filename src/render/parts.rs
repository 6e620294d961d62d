//! The parts of a sentence that may be missing.

use std::fmt::Display;

use crate::text::joined;

/// `lead` and `text`, or nothing when there is no text.
pub fn after(lead: &str, text: Option<impl Display>) -> String {
    text.map_or_else(String::new, |text| format!("{lead}{text}"))
}

/// ` (a, b)`, or nothing.
pub fn bracketed(notes: impl IntoIterator<Item = Option<String>>) -> String {
    let notes = joined(notes.into_iter().flatten(), ", ");
    if notes.is_empty() { notes } else { format!(" ({notes})") }
}

/// `Fate 3`.
pub fn numbered(word: &str, number: Option<i32>) -> Option<String> {
    number.map(|number| format!("{word} {number}"))
}

pub fn positive(number: i32) -> Option<i32> {
    (number > 0).then_some(number)
}

pub fn unless_empty(text: String) -> Option<String> {
    (!text.is_empty()).then_some(text)
}

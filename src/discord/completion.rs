//! A choice offered while an option is typed.

use serde_json::{Value, json};

use crate::table::Suggestion;
use crate::text::{clip, length};

const MOST_CHOICES: usize = 25;
const CHOICE_CHARS: usize = 100;

/// Parts a label's value from its help.
const DOT: &str = " · ";

pub struct Completion(pub Suggestion);

impl Completion {
    fn label(&self) -> String {
        match &self.0.help {
            Some(help) if length(&self.0.value) + 10 <= CHOICE_CHARS => {
                clip(&format!("{}{DOT}{help}", self.0.value), CHOICE_CHARS)
            }
            _ => self.0.value.clone(),
        }
    }

    /// The first of `all` that Discord can show.
    pub fn payload(all: &[Self]) -> Value {
        let fitting = all.iter().filter(|each| length(&each.0.value) <= CHOICE_CHARS).take(MOST_CHOICES);
        let choices = fitting.map(|each| json!({ "name": each.label(), "value": each.0.value }));
        json!({ "choices": choices.collect::<Value>() })
    }

    /// If `typed` looks as though it starts with a label, the value that the label would be for.
    pub fn value_within(typed: &str) -> Option<&str> {
        typed.split_once(DOT).map(|(value, _)| value)
    }

    /// If `typed` starts with this one's label, the same with its value in the label's place.
    pub fn restore(&self, typed: &str) -> Option<String> {
        let rest = typed.strip_prefix(&self.label()).filter(|_| self.0.help.is_some())?;
        Some(format!("{}{rest}", self.0.value))
    }
}

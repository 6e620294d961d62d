//! A choice offered while an option is typed.

use serde_json::{Value, json};

use crate::text::clip;

const MOST_CHOICES: usize = 25;
const CHOICE_CHARS: usize = 100;

/// Parts a label's value from its help.
const DOT: &str = " · ";

pub struct Completion {
    /// The whole text that it puts in the option.
    pub value: String,
    /// Shown beside the value in the list.
    pub help: Option<String>,
}

impl Completion {
    fn label(&self) -> String {
        match &self.help {
            Some(help) if self.value.chars().count() + 10 <= CHOICE_CHARS => {
                clip(&format!("{}{DOT}{help}", self.value), CHOICE_CHARS)
            }
            _ => self.value.clone(),
        }
    }

    /// The first of `all` that Discord can show.
    pub fn payload(all: &[Self]) -> Value {
        let fitting = all.iter().filter(|each| each.value.chars().count() <= CHOICE_CHARS).take(MOST_CHOICES);
        let choices = fitting.map(|each| json!({ "name": each.label(), "value": each.value }));
        json!({ "choices": choices.collect::<Value>() })
    }

    /// If `typed` looks as though it starts with a label, the value that the label would be for.
    pub fn value_within(typed: &str) -> Option<&str> {
        typed.split_once(DOT).map(|(value, _)| value)
    }

    /// If `typed` starts with this one's label, the same with its value in the label's place.
    pub fn restore(&self, typed: &str) -> Option<String> {
        let rest = typed.strip_prefix(&self.label()).filter(|_| self.help.is_some())?;
        Some(format!("{}{rest}", self.value))
    }
}

//! Reads one part of `versus`, and makes its changes to a call.

use super::{Call, RulesUsed};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{RuleOption, assignments};
use crate::text::{self, Choice, did_you_mean, joined, quoted};

const BUILT_POOL: [&str; 6] = ["characteristic", "stance", "training", "fortune", "difficulty", "misfortune"];

/// One part of `versus`: options and house rules, with their new values.
#[derive(Default)]
pub struct Changes {
    options: Vec<(String, String)>,
    rules: Vec<(RuleOption, String)>,
}

impl Changes {
    pub fn read(typed: &str, call: &Call) -> Result<Self, Refusal> {
        let known: Vec<_> = call.known_options().into_iter().filter(|option| option != "versus").collect();
        let typed = text::plain(typed);
        let is_word =
            |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphabetic() || "-_".contains(c));
        let (stray, pairs) = assignments(&typed, is_word);
        let mut changes = Self::default();
        if !stray.is_empty() && call.has("expression") {
            changes.options.push(("expression".to_owned(), stray.to_owned()));
        } else if !stray.is_empty() || pairs.is_empty() {
            refuse!(
                "{} needs an option. Write option=value, as in rules=core, and part choices with |.",
                quoted(&typed)
            );
        }
        for (key, value) in pairs {
            // In `with=fury=off`, the value is itself a change.
            if let Some((rule, value)) = value.split_once('=').filter(|_| text::key(key) == "with") {
                changes.options.push(("with".to_owned(), String::new()));
                changes.rules.push((RuleOption::read(rule)?, value.to_owned()));
            } else if let Some(option) = known.iter().find(|option| text::key(option) == text::key(key)) {
                if changes.options.iter().any(|(other, _)| other == option) {
                    refuse!("{option} is changed twice. Part choices with |.");
                }
                changes.options.push((option.clone(), value.to_owned()));
            } else if let Some(rule) = RuleOption::find(key) {
                changes.rules.push((rule, value.to_owned()));
            } else {
                let hint = did_you_mean(
                    key,
                    known.iter().map(String::as_str).chain(RuleOption::ALL.iter().map(|rule| rule.name())),
                );
                refuse!("{} is neither an option of this command nor a house rule.{hint}", quoted(key));
            }
        }
        Ok(changes)
    }

    /// An empty value takes the option away.
    pub fn applied_to(&self, mut call: Call) -> Call {
        // A pool is typed or built, never both.
        for (option, _) in &self.options {
            call = match option.as_str() {
                "pool" => call.without(&BUILT_POOL),
                "characteristic" => call.without(&["pool"]),
                _ => call,
            };
        }
        for (option, value) in &self.options {
            call = if value.is_empty() { call.without(&[option]) } else { call.with(option, value) };
        }
        if self.rules.is_empty() {
            return call;
        }
        let with = text::plain(call.get("with").unwrap_or_default());
        let is_kept =
            |(key, _): &(&str, &str)| self.rules.iter().all(|(rule, _)| Some(*rule) != RuleOption::find(key));
        let kept = assignments(&with, |_| true).1.into_iter().filter(is_kept);
        let all = kept.chain(self.rules.iter().map(|(rule, value)| (rule.name(), value.as_str())));
        call.with("with", joined(all.map(|(key, value)| format!("{key}={value}")), " "))
    }
}

/// The values that `call` has for whatever `all` change, or `unchanged` if it has none.
pub fn label(call: &Call, rules: &RulesUsed, all: &[Changes], unchanged: &str) -> String {
    let mut parts = Vec::new();
    for changes in all {
        let options = changes.options.iter().map(|(option, _)| {
            match (option.as_str(), call.get(option).map(text::plain)) {
                ("rules", _) => rules.preset.clone(),
                ("with", _) if changes.rules.is_empty() => rules.changes.clone(),

                ("with", _) | (_, None) => String::new(),
                ("expression" | "weapon" | "target" | "pool" | "card" | "ammo", Some(value)) => value,
                (_, Some(value)) => format!("{option} {value}"),
            }
        });
        for part in
            options.chain(changes.rules.iter().map(|&(rule, _)| format!("{rule}={}", rules.rules.get(rule))))
        {
            if !part.is_empty() && !parts.contains(&part) {
                parts.push(part);
            }
        }
    }
    if parts.is_empty() { unchanged.to_owned() } else { text::clip(&parts.join(", "), 80) }
}

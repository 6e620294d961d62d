//! Reads one part of `versus`, and makes its changes to a call.

use std::collections::BTreeSet;

use crate::app::request::Holds;
use crate::app::{Call, Scene};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{RuleOption, assignments};
use crate::text::{self, Choice, did_you_mean, joined, quoted};

/// One part of `versus`: options and house rules, with their new values.
#[derive(Default)]
pub struct Changes {
    options: Vec<(String, String)>,
    rules: Vec<(RuleOption, String)>,
}

impl Changes {
    pub fn read(typed: &str, call: &Call) -> Result<Self, Refusal> {
        let known: Vec<_> =
            call.known_options().filter(|&option| call.holds(option) != Some(Holds::Versus)).collect();
        let typed = text::plain(typed);
        let is_word =
            |key: &str| !key.is_empty() && key.chars().all(|c| c.is_alphabetic() || "-_".contains(c));
        let (stray, pairs) = assignments(&typed, is_word);
        let mut changes = Self::default();
        if let Some(bare) = call.bare_option().filter(|_| !stray.is_empty()) {
            changes.options.push((bare.to_owned(), stray.to_owned()));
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
                changes.options.push(((*option).to_owned(), value.to_owned()));
            } else if let Some(rule) = RuleOption::find(key) {
                changes.rules.push((rule, value.to_owned()));
            } else {
                let rules = RuleOption::ALL.iter().filter(|rule| Some(rule.system()) == call.system());
                let hint = did_you_mean(key, known.iter().copied().chain(rules.map(|rule| rule.name())));
                refuse!("{} is neither an option of this command nor a house rule.{hint}", quoted(key));
            }
        }
        Ok(changes)
    }

    pub fn options(&self) -> BTreeSet<String> {
        self.options.iter().map(|(option, _)| option.clone()).collect()
    }

    /// An empty value takes the option away.
    pub fn applied_to(&self, mut call: Call) -> Call {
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
pub fn label(call: &Call, scene: &Scene, all: &[Changes], unchanged: &str) -> String {
    let rules = &scene.used_rules;
    let mut parts = Vec::new();
    for changes in all {
        let options = changes.options.iter().map(|(option, _)| {
            match (call.holds(option), scene.words(call, option).map(text::plain)) {
                (Some(Holds::Preset), _) => rules.preset.clone(),
                (Some(Holds::Changes), _) if changes.rules.is_empty() => rules.changes(),
                (Some(Holds::Changes), _) | (_, None) => String::new(),
                (Some(holds), Some(value)) if holds.speaks_for_itself() => value,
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

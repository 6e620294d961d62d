//! A channel's counters: named numbers that outlast its fights, and that people and rules both move.
//!
//! All of it is stored: a new field needs a default, and none may change its meaning.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::{limits, text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counter {
    pub name: String,
    pub value: i32,
    pub top: Option<i32>,
    /// What is said when it gets to each number, the lowest first.
    pub marks: Vec<(i32, String)>,
    /// Its value when it was given its marks. Each is said only on the way out from there.
    #[serde(default)]
    pub marked_from: i32,
    /// `None` if a rule made it.
    pub maker: Option<u64>,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Access {
    #[default]
    Anyone,
    /// Only its maker and the server's GMs change it.
    Gm,
    /// Only they know of it. Others may use its name, as a refusal would give it away.
    Secret,
}

/// In the order of their names. Every step of a fight copies it, which costs nothing until one changes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Counters(Arc<Vec<Counter>>);

#[derive(Clone, Debug, PartialEq)]
pub enum CounterChange {
    /// By a rule. It does nothing if there is no such counter.
    Move { name: String, by: i32 },
    /// By a rule, which makes the counter if there is none.
    Start { name: String, value: i32, top: Option<i32> },
    /// By hand.
    Edit(Box<CounterEdit>),
}

/// One counter, before and after. `None` is for one that is made, or removed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CounterEdit {
    pub before: Option<Counter>,
    pub after: Option<Counter>,
}

impl Counter {
    pub fn is_secret(&self) -> bool {
        self.access == Access::Secret
    }

    pub fn is_called(&self, name: &str) -> bool {
        text::is_same_name(&self.name, name)
    }

    /// Whether the two are one counter, at different times.
    pub fn is(&self, other: &Self) -> bool {
        let secret_of = |counter: &Self| counter.is_secret().then_some(counter.maker);
        self.is_called(&other.name) && secret_of(self) == secret_of(other)
    }

    /// Held between 0 and its top.
    pub fn at(&self, value: i32) -> Self {
        Self { value: value.clamp(0, self.top.unwrap_or(limits::COUNTER)), ..self.clone() }
    }
}

impl CounterEdit {
    /// As it is now, or as it last was.
    pub fn counter(&self) -> &Counter {
        self.after.as_ref().or(self.before.as_ref()).expect("an edit is of some counter")
    }

    pub fn is_secret(&self) -> bool {
        self.before.iter().chain(&self.after).any(Counter::is_secret)
    }

    pub fn reversed(&self) -> Self {
        Self { before: self.after.clone(), after: self.before.clone() }
    }

    /// The marks that it has come to or passed, in that order.
    pub fn marks_reached(&self) -> Vec<&str> {
        let Some((from, after)) = self.before.as_ref().map(|before| before.value).zip(self.after.as_ref())
        else {
            return Vec::new();
        };
        let way = from.min(after.value)..=from.max(after.value);
        let is_outward = |at: i32| (at - after.marked_from) * (after.value - from) >= 0;
        let mut reached: Vec<_> = after
            .marks
            .iter()
            .filter(|&&(at, _)| at != from && way.contains(&at) && is_outward(at))
            .collect();
        reached.sort_by_key(|(at, _)| (at - from).abs());
        reached.into_iter().map(|(_, words)| words.as_str()).collect()
    }
}

impl Counters {
    pub fn all(&self) -> &[Counter] {
        &self.0
    }

    /// Those that everyone sees, which are all that the rules know of.
    pub fn open(&self) -> impl Iterator<Item = &Counter> {
        self.0.iter().filter(|counter| !counter.is_secret())
    }

    pub fn get(&self, name: &str) -> Option<&Counter> {
        self.open().find(|counter| counter.is_called(name))
    }

    /// How `counter` stands now.
    pub fn now(&self, counter: &Counter) -> Option<&Counter> {
        self.0.iter().find(|other| other.is(counter))
    }

    pub fn change(&mut self, change: &CounterChange) {
        let after = match change {
            CounterChange::Edit(edit) => return self.edit(edit),
            CounterChange::Move { name, by } => self.get(name).map(|counter| counter.at(counter.value + by)),
            CounterChange::Start { name, value, top } => {
                let made = || Counter { name: name.clone(), ..Counter::default() };
                Some(Counter { top: *top, ..self.get(name).cloned().unwrap_or_else(made) }.at(*value))
            }
        };
        self.edit(&CounterEdit { before: None, after });
    }

    pub fn edit(&mut self, CounterEdit { before, after }: &CounterEdit) {
        let all = Arc::make_mut(&mut self.0);
        all.retain(|counter| !before.iter().chain(after).any(|edited| edited.is(counter)));
        all.extend(after.clone());
        all.sort_by_cached_key(|counter| {
            (text::key(&counter.name), counter.is_secret().then_some(counter.maker))
        });
    }

    /// What turns `before` into these.
    pub fn edits_since(&self, before: &Self) -> Vec<CounterEdit> {
        let edit = |before: Option<&Counter>, after: Option<&Counter>| {
            (before != after).then(|| CounterEdit { before: before.cloned(), after: after.cloned() })
        };
        let removed = before.0.iter().filter(|old| self.now(old).is_none()).map(|old| edit(Some(old), None));
        removed.chain(self.0.iter().map(|new| edit(before.now(new), Some(new)))).flatten().collect()
    }

    /// Removes those that `user` made.
    pub fn forget(&mut self, user: u64) {
        Arc::make_mut(&mut self.0).retain(|counter| counter.maker != Some(user));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(changes: &[CounterChange]) -> Counters {
        let mut counters = Counters::default();
        for change in changes {
            counters.change(change);
        }
        counters
    }

    #[test]
    fn a_rule_moves_only_a_counter_that_is_there_and_keeps_it_within_its_top() {
        let start = CounterChange::Start { name: "Cohesion".into(), value: 4, top: Some(5) };
        let by = |by| CounterChange::Move { name: "cohesion".into(), by };
        let value = |changes: &[_]| after(changes).get("Cohesion").map(|counter| counter.value);
        assert_eq!(value(&[by(1)]), None);
        assert_eq!(value(&[start.clone(), by(3)]), Some(5));
        assert_eq!(value(&[start, by(-9), by(1)]), Some(1));
    }

    #[test]
    fn reversed_edits_lead_back() {
        let start = |name: &str, value| CounterChange::Start { name: name.into(), value, top: None };
        let (before, mut now) =
            (after(&[start("A", 1), start("B", 2)]), after(&[start("B", 3), start("C", 0)]));
        for edit in now.edits_since(&before) {
            now.edit(&edit.reversed());
        }
        assert_eq!(now, before);
    }
}

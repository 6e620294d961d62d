//! Results as JSON. The keys are public interface: docs/terminal.md lists them.

mod advice;
pub(super) mod odds;
mod reference;
mod roll;

pub use odds::odds;
pub use reference::reference;
pub use roll::{roll, whole};
use serde::{Serialize, Serializer};

use crate::table::RulesUsed;

fn written(answer: &impl Serialize) -> String {
    serde_json::to_string(answer).expect("every key is text or a number")
}

/// An object whose keys are data, such as the names of house rules.
struct Keyed<K, V>(Vec<(K, V)>);

impl<K, V> Keyed<K, V> {
    fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl<K, V> FromIterator<(K, V)> for Keyed<K, V> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(members: I) -> Self {
        Self(members.into_iter().collect())
    }
}

impl<K: Serialize, V: Serialize> Serialize for Keyed<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// An answer, with the rules that it was given under.
#[derive(Serialize)]
struct Ruled<'a, T> {
    #[serde(flatten)]
    answer: T,
    rules: &'a str,
    with: String,
}

impl<'a, T> Ruled<'a, T> {
    fn new(answer: T, used: &'a RulesUsed) -> Self {
        Self { answer, rules: &used.preset, with: used.changes() }
    }
}

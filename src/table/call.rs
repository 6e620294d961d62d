//! A command as its words: the form that Discord, the terminal and stored rolls share.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

/// Stored as it is: command and option names are public interface, so they never change.
#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize, Deserialize)]
pub struct Call {
    /// Such as `dw shoot`.
    pub command: String,
    pub options: BTreeMap<String, String>,
}

impl Call {
    pub fn new(command: &str) -> Self {
        Self { command: command.to_owned(), ..Self::default() }
    }

    pub fn get(&self, option: &str) -> Option<&str> {
        self.options.get(option).map(String::as_str)
    }

    pub fn has(&self, option: &str) -> bool {
        self.options.contains_key(option)
    }

    pub fn with(mut self, option: &str, value: impl Into<String>) -> Self {
        self.options.insert(option.to_owned(), value.into());
        self
    }

    /// With `option` only if there is a value for it.
    pub fn with_any(self, option: &str, value: Option<impl ToString>) -> Self {
        value.into_iter().fold(self, |call, value| call.with(option, value.to_string()))
    }

    pub fn without(mut self, options: &[&str]) -> Self {
        self.options.retain(|option, _| !options.contains(&option.as_str()));
        self
    }
}

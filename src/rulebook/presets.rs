//! Named sets of house rules: those built in from `config/`, and a server's own.

use std::sync::LazyLock;

use serde::Deserialize;

use super::{HouseRules, ServerRules};
use crate::refusal::{Refusal, refuse};
use crate::text::{self, did_you_mean, quoted};

pub const DEFAULT_PRESET: &str = "mass-reactive";

static PRESETS: LazyLock<Vec<Preset>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        preset: Vec<Row>,
    }
    #[derive(Deserialize)]
    struct Row {
        name: String,
        about: String,
        with: String,
    }
    let file: File =
        toml::from_str(include_str!("../../config/presets.toml")).expect("a test reads the presets");
    let rules = |with: &str| HouseRules::default().with(with).expect("a test reads the presets");
    file.preset
        .into_iter()
        .map(|row| Preset { rules: rules(&row.with), name: row.name, about: Some(row.about) })
        .collect()
});

#[derive(Clone, Debug, PartialEq)]
pub struct Preset {
    pub name: String,
    /// Only a built-in preset has one.
    pub about: Option<String>,
    pub rules: HouseRules,
}

impl Preset {
    pub fn is_built_in(&self) -> bool {
        self.about.is_some()
    }
}

impl ServerRules {
    pub fn all_presets(&self) -> impl Iterator<Item = &Preset> {
        PRESETS.iter().chain(self.presets.values())
    }

    pub fn preset(&self, typed: &str) -> Result<&Preset, Refusal> {
        let key = text::key(typed);
        let Some(preset) = self
            .presets
            .get(&key)
            .or_else(|| PRESETS.iter().find(|preset| text::has_key(&preset.name, &key)))
        else {
            let hint = did_you_mean(typed, self.all_presets().map(|preset| preset.name.as_str()));
            refuse!("No preset is called {}.{hint} The command rules list shows them all.", quoted(typed));
        };
        Ok(preset)
    }
}

//! A binder as rows of `entries`. This shape is stored, so it stays readable whatever the binder becomes.

use std::collections::BTreeSet;

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
use sqlx::FromRow;

use crate::rulebook::{Change, Homebrew, HouseRules, Kind, Preset, RuleOption, ServerRules};
use crate::text::{self, Choice, joined};

/// In a stored patch, a list of its three fields.
#[derive(Clone, Deserialize, FromRow, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    pub kind: String,
    pub name: String,
    pub value: String,
}

impl Serialize for Row {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (&self.kind, &self.name, &self.value).serialize(serializer)
    }
}

#[derive(Deserialize, Serialize)]
pub struct Patch {
    pub removed: BTreeSet<Row>,
    pub added: BTreeSet<Row>,
}

impl Patch {
    pub fn between(before: &BTreeSet<Row>, after: &BTreeSet<Row>) -> Self {
        Self { removed: before - after, added: after - before }
    }

    pub fn reversed(self) -> Self {
        Self { removed: self.added, added: self.removed }
    }

    pub fn changes(&self) -> anyhow::Result<Vec<Change>> {
        Ok(server_rules(&self.removed)?.changes_to(&server_rules(&self.added)?))
    }
}

pub fn rows(server_rules: &ServerRules) -> BTreeSet<Row> {
    let row =
        |kind: &str, name: &str, value: String| Row { kind: kind.to_owned(), name: name.to_owned(), value };
    let presets = server_rules.presets.values().map(|preset| {
        row(
            "preset",
            &preset.name,
            joined(
                RuleOption::ALL.iter().map(|&option| format!("{option}={}", preset.rules.get(option))),
                " ",
            ),
        )
    });
    let homebrew = (server_rules.homebrew.iter()).map(|((kind, _), entry)| {
        row(if entry.hidden { "hidden-target" } else { kind.name() }, &entry.name, entry.profile.clone())
    });
    let in_use = server_rules
        .in_use
        .iter()
        .map(|(channel, name)| row("use", &channel.unwrap_or(0).to_string(), name.clone()));
    presets
        .chain(homebrew)
        .chain(in_use)
        .chain(server_rules.gm_role.map(|role| row("gm", "role", role.to_string())))
        .collect()
}

/// Profiles are not parsed here, so one that a later release dislikes cannot lock a server out.
pub fn server_rules<'a>(rows: impl IntoIterator<Item = &'a Row>) -> anyhow::Result<ServerRules> {
    let mut server_rules = ServerRules::default();
    for Row { kind, name, value } in rows {
        let mut homebrew = |kind, hidden| {
            server_rules.homebrew.insert(
                (kind, text::key(name)),
                Homebrew { name: name.clone(), profile: value.clone(), hidden },
            );
        };
        match kind.as_str() {
            "hidden-target" => homebrew(Kind::Sheet, true),
            _ if let Some(kind) = Kind::find(kind) => homebrew(kind, false),
            "preset" => {
                let rules =
                    HouseRules::default().with(value).with_context(|| format!("stored preset {name}"))?;
                server_rules
                    .presets
                    .insert(text::key(name), Preset { name: name.clone(), about: None, rules });
            }
            "use" => {
                drop(
                    server_rules
                        .in_use
                        .insert(Some(name.parse()?).filter(|&channel| channel != 0), value.clone()),
                );
            }
            "gm" => server_rules.gm_role = Some(value.parse()?),
            _ => bail!("a stored entry is of the unknown kind {kind}"),
        }
    }
    Ok(server_rules)
}

//! A server's rules as rows of `entries`. This shape is stored, so it stays readable whatever they become in memory.

use std::collections::BTreeSet;

use anyhow::{Context, bail};
use serde::{Deserialize, Serialize};
use sqlx::FromRow;

use crate::rulebook::{Change, Entry, HouseRules, Kind, Preset, RuleOption, ServerRules, System};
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
        let values = RuleOption::ALL.iter().map(|&option| format!("{option}={}", preset.rules.get(option)));
        row("preset", &preset.name, joined(values, " "))
    });
    let homebrew = server_rules.homebrew.values().map(|entry| {
        let game = entry.game.map(|game| format!(":{game}")).unwrap_or_default();
        let hidden = if entry.hidden { "hidden-" } else { "" };
        row(&format!("{hidden}{}{game}", entry.kind), &entry.name, entry.profile.clone())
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
        let (kind, game) =
            kind.split_once(':').map_or((kind.as_str(), None), |(kind, game)| (kind, System::find(game)));
        let (kind, hidden) = kind.strip_prefix("hidden-").map_or((kind, false), |kind| (kind, true));
        match kind {
            _ if let Some(kind) = Kind::find(kind) => {
                let entry = Entry::homebrew(kind, game, name.clone(), value.clone(), hidden);
                server_rules.homebrew.insert((kind, text::key(name)), entry);
            }
            "preset" => {
                let rules =
                    HouseRules::default().with(value).with_context(|| format!("stored preset {name}"))?;
                server_rules
                    .presets
                    .insert(text::key(name), Preset { name: name.clone(), about: None, rules });
            }
            "use" => {
                let channel = Some(name.parse()?).filter(|&channel| channel != 0);
                server_rules.in_use.insert(channel, value.clone());
            }
            "gm" => server_rules.gm_role = Some(value.parse()?),
            _ => bail!("a stored entry is of the unknown kind {kind}"),
        }
    }
    Ok(server_rules)
}

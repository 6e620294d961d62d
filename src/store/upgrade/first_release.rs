//! A roll of database 1 has a rules file where later ones have a snapshot, and names the catalogue of its day.

use serde_json::{Map, Value, json};
use sqlx::AnyConnection;

use super::json::{ROLLS, rewrite};
use crate::rulebook::{HouseRules, RulesFile};
use crate::text::{self, Choice};

pub async fn give_rolls_snapshots(connection: &mut AnyConnection) -> anyhow::Result<()> {
    let catalogue: Value = toml::from_str(include_str!("first_release.toml"))?;
    let upgrade = |roll: &mut Value| {
        let roll = roll.as_object_mut()?;
        let is_hidden = roll.remove("is_hidden") == Some(true.into());
        if let Some(Value::String(file)) = roll.remove("rules") {
            roll.insert("kept".to_owned(), snapshot(file, is_hidden, catalogue.as_object()?.clone())?);
        }
        Some(())
    };
    Ok(rewrite(connection, ROLLS, upgrade).await?)
}

fn snapshot(file: String, is_hidden: bool, mut listings: Map<String, Value>) -> Option<Value> {
    let rules = RulesFile(file).alone().ok()?;
    for ((kind, key), own) in &rules.homebrew {
        let listed = listings.entry(kind.name()).or_insert(json!([])).as_array_mut()?;
        let replaced =
            listed.iter().find(|other| other["name"].as_str().is_some_and(|name| text::has_key(name, key)));
        let aliases = replaced.and_then(|other| other.get("aliases")).cloned().unwrap_or(json!([]));
        listed.push(json!({ "name": own.name, "aliases": aliases, "profile": own.profile, "source": "homebrew", "hidden": own.hidden }));
    }
    let preset = rules.preset(rules.preset_in([])).ok()?;
    let (changes, secrecy) =
        (preset.rules.changes_from(&HouseRules::default()), if is_hidden { "gm" } else { "open" });
    Some(json!({ "preset": preset.name, "changes": changes, "listings": listings, "secrecy": secrecy }))
}

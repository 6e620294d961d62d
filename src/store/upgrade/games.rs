//! Databases 1 and 2 leave an entry's game to be guessed from its text, and file entries under their kinds.

use serde_json::Value;
use sqlx::AnyConnection;

use super::json::{CHANGES, FIGHT_SHEETS, ROLLS, rewrite};
use crate::deathwatch::Profiles;
use crate::rulebook::{Kind, ServerRules, System};
use crate::text::Choice;

/// `None` for a row that is no entry, such as a preset.
fn guess(kind: &str, profile: &str) -> Option<System> {
    let kind = Kind::find(kind.trim_start_matches("hidden-"))?;
    Some(ServerRules::default().library(Profiles::Core).system_of(kind, profile))
}

pub async fn store_each_entrys_game(connection: &mut AnyConnection) -> anyhow::Result<()> {
    let rows = sqlx::query_as("SELECT server, kind, name, value FROM entries");
    let rows: Vec<(i64, String, String, String)> = rows.fetch_all(&mut *connection).await?;
    for (server, kind, name, profile) in rows {
        let Some(game) = guess(&kind, &profile) else { continue };
        let update =
            sqlx::query("UPDATE entries SET kind = $4 WHERE server = $1 AND kind = $2 AND name = $3");
        update
            .bind(server)
            .bind(&kind)
            .bind(name)
            .bind(format!("{kind}:{game}"))
            .execute(&mut *connection)
            .await?;
    }
    let rows = sqlx::query_as("SELECT player, server, name_key, defaults FROM characters");
    let rows: Vec<(i64, i64, String, String)> = rows.fetch_all(&mut *connection).await?;
    for (player, server, name, saved) in rows {
        let Some(game) = sheets_game(&serde_json::from_str(&saved)?) else { continue };
        let update = sqlx::query(
            "UPDATE characters SET game = $4 WHERE player = $1 AND server = $2 AND name_key = $3",
        );
        update.bind(player).bind(server).bind(name).bind(game.name()).execute(&mut *connection).await?;
    }
    rewrite(connection, CHANGES, patch).await?;
    rewrite(connection, FIGHT_SHEETS, entries).await?;
    Ok(rewrite(connection, ROLLS, roll).await?)
}

fn sheets_game(saved: &Value) -> Option<System> {
    guess("target", saved["sheet"].as_str()?)
}

fn patch(patch: &mut Value) -> Option<()> {
    for row in patch.as_object_mut()?.values_mut().filter_map(Value::as_array_mut).flatten() {
        let kind = row[0].as_str()?;
        if let Some(game) = guess(kind, row[2].as_str()?) {
            row[0] = format!("{kind}:{game}").into();
        }
    }
    Some(())
}

fn roll(roll: &mut Value) -> Option<()> {
    // The Details of odds are kept as rolls, and have none.
    let Some(mut snapshot) = roll.as_object_mut()?.remove("kept").filter(Value::is_object) else {
        return Some(());
    };
    entries(&mut snapshot)?;
    snapshot["game"] = sheets_game(&snapshot["saved"]).map(Choice::name).into();
    roll["snapshot"] = snapshot;
    Some(())
}

fn entries(snapshot: &mut Value) -> Option<()> {
    let mut all = Vec::new();
    for (kind, listed) in snapshot.as_object_mut()?.remove("listings")?.as_object()? {
        for mut entry in listed.as_array()?.iter().cloned() {
            entry["game"] = guess(kind, entry["profile"].as_str()?)?.name().into();
            entry["kind"] = kind.as_str().into();
            all.push(entry);
        }
    }
    snapshot["entries"] = all.into();
    Some(())
}

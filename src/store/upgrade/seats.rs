//! In database 2, a character does not know which fight it is in, and may be in several.

use serde_json::Value;
use sqlx::AnyConnection;

use crate::text;

/// Of several fights, a character is in the one that was played last.
pub async fn note_each_characters_fight(connection: &mut AnyConnection) -> anyhow::Result<()> {
    let sheets = sqlx::query_as(
        "SELECT fight, number, server, player, sheet, state FROM fight_sheets JOIN fights ON id = fight
         WHERE player <> 0 ORDER BY touched_at, id",
    );
    let sheets: Vec<(i64, i64, i64, i64, String, String)> = sheets.fetch_all(&mut *connection).await?;
    for (fight, number, server, player, sheet, state) in sheets {
        let (sheet, state): (Value, Value) = (serde_json::from_str(&sheet)?, serde_json::from_str(&state)?);
        let is_seated =
            state["combatants"].as_array().into_iter().flatten().any(|each| each["entry"]["sheet"] == number);
        if is_seated && state["clock"]["is_over"] != true {
            let update = sqlx::query(
                "UPDATE characters SET fight = $1, is_fighting = 1 WHERE server = $2 AND player = $3 AND name_key = $4",
            );
            let name = text::key(sheet["character"]["name"].as_str().unwrap_or_default());
            update.bind(fight).bind(server).bind(player).bind(name).execute(&mut *connection).await?;
        }
    }
    Ok(())
}

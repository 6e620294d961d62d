//! Rewriting a column of JSON, a batch of rows at a time.

use serde_json::Value;
use sqlx::{AnyConnection, AssertSqlSafe};

/// A table, two columns of numbers that together are its key, and the column of JSON.
pub struct Column(&'static str, [&'static str; 2], &'static str);

pub const ROLLS: Column = Column("rolls", ["id", "player"], "record");
pub const FIGHT_SHEETS: Column = Column("fight_sheets", ["fight", "number"], "sheet");
pub const FIGHTS: Column = Column("fights", ["id", "server"], "state");
pub const FIGHT_STEPS: Column = Column("fight_steps", ["fight", "number"], "undo");
pub const CHANGES: Column = Column("changes", ["server", "number"], "patch");

/// A row that `change` cannot read stays as it is, so that one damaged roll does not keep the bot from starting.
pub async fn rewrite(
    connection: &mut AnyConnection,
    Column(table, [first, second], column): Column,
    change: impl Fn(&mut Value) -> Option<()>,
) -> sqlx::Result<()> {
    let select = format!(
        "SELECT {first}, {second}, {column} FROM {table} WHERE ({first}, {second}) > ($1, $2) ORDER BY 1, 2 LIMIT 100"
    );
    let update = format!("UPDATE {table} SET {column} = $3 WHERE {first} = $1 AND {second} = $2");
    let mut after = (i64::MIN, i64::MIN);
    loop {
        let batch = sqlx::query_as(AssertSqlSafe(select.as_str())).bind(after.0).bind(after.1);
        let batch: Vec<(i64, i64, String)> = batch.fetch_all(&mut *connection).await?;
        if batch.is_empty() {
            return Ok(());
        }
        for (first, second, text) in batch {
            after = (first, second);
            let before: Value = serde_json::from_str(&text).unwrap_or_default();
            let mut value = before.clone();
            if before.is_null() || change(&mut value).is_none() {
                tracing::warn!("row {first} of {table} cannot be read, and is not upgraded");
            } else if value != before {
                let update = sqlx::query(AssertSqlSafe(update.as_str())).bind(first).bind(second);
                update.bind(value.to_string()).execute(&mut *connection).await?;
            }
        }
    }
}

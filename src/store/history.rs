//! The history of a server's changes, bounded in number and in size, and read a page at a time.

use sqlx::{AnyConnection, FromRow};

use super::rows::Patch;
use super::{Store, now};
use crate::failure::Failure;
use crate::table::{PastChange, PastChanges};

/// The changes of each server that can be listed and undone: this many, unless they are large imports.
const KEPT: i64 = 500;
const KEPT_BYTES: i64 = 16 << 20;

const PER_PAGE: i32 = 6;

#[derive(FromRow)]
struct ChangeRow {
    author: i64,
    made_at: i64,
    state: String,
    patch: String,
}

impl ChangeRow {
    fn read(self) -> Result<PastChange, Failure> {
        Ok(PastChange {
            author: Some(self.author as u64).filter(|&author| author != 0),
            made_at: self.made_at,
            is_undo: self.state == "undo",
            is_undone: self.state == "undone",
            changes: serde_json::from_str::<Patch>(&self.patch)?.changes()?,
        })
    }
}

/// The caller holds the server's lock.
pub(super) async fn add(
    connection: &mut AnyConnection,
    server: i64,
    author: u64,
    state: &str,
    patch: &Patch,
) -> Result<(), Failure> {
    let insert = sqlx::query(
        "INSERT INTO changes (server, number, author, made_at, state, patch)
         VALUES ($1, (SELECT COALESCE(MAX(number), 0) + 1 FROM changes WHERE server = $1), $2, $3, $4, $5)",
    );
    let insert =
        insert.bind(server).bind(author as i64).bind(now()).bind(state).bind(serde_json::to_string(patch)?);
    insert.execute(&mut *connection).await?;
    let trim = sqlx::query(
        "DELETE FROM changes WHERE server = $1 AND number <= (
             SELECT MAX(number) FROM (
                 SELECT number, COUNT(*) OVER newer AS kept, SUM(OCTET_LENGTH(patch)) OVER newer AS bytes
                 FROM changes WHERE server = $1 WINDOW newer AS (ORDER BY number DESC)
             ) AS totals WHERE kept > $2 OR bytes > $3)",
    );
    trim.bind(server).bind(KEPT).bind(KEPT_BYTES).execute(connection).await?;
    Ok(())
}

impl Store {
    /// Page `wanted`, or the last if there are not that many.
    pub async fn past_changes(&self, server: u64, wanted: i32) -> Result<PastChanges, Failure> {
        let count = sqlx::query_scalar("SELECT COUNT(*) FROM changes WHERE server = $1").bind(server as i64);
        let count: i64 = count.fetch_one(&self.reader).await?;
        let pages = ((count as i32 + PER_PAGE - 1) / PER_PAGE).max(1);
        let page = wanted.clamp(1, pages);
        let rows = sqlx::query_as(
            "SELECT author, made_at, state, patch FROM changes WHERE server = $1 ORDER BY number DESC LIMIT $2 OFFSET $3",
        );
        let rows = rows.bind(server as i64).bind(i64::from(PER_PAGE)).bind(i64::from((page - 1) * PER_PAGE));
        let entries = rows.fetch_all(&self.reader).await?.into_iter().map(ChangeRow::read);
        Ok(PastChanges { entries: entries.collect::<Result<_, _>>()?, page, pages })
    }
}

//! Reading and changing a server's rules.

use std::collections::BTreeSet;
use std::sync::Arc;

use sqlx::AnyExecutor;

use super::fights::new_revision;
use super::rows::{self, Patch, Row};
use super::writing::Writing;
use super::{Store, history};
use crate::failure::Failure;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Change, RulesFile, ServerRules};

async fn read_rows(database: impl AnyExecutor<'_>, server: u64) -> sqlx::Result<BTreeSet<Row>> {
    let rows = sqlx::query_as("SELECT kind, name, value FROM entries WHERE server = $1").bind(server as i64);
    Ok(rows.fetch_all(database).await?.into_iter().collect())
}

/// Writes `patch`, and adds it to the history.
async fn apply(
    mut transaction: Writing<'_>,
    server: u64,
    author: u64,
    state: &str,
    patch: &Patch,
) -> Result<(), Failure> {
    let server = server as i64;
    for Row { kind, name, .. } in &patch.removed {
        let delete = sqlx::query("DELETE FROM entries WHERE server = $1 AND kind = $2 AND name = $3");
        delete.bind(server).bind(kind).bind(name).execute(&mut *transaction).await?;
    }
    for Row { kind, name, value } in &patch.added {
        let insert = sqlx::query("INSERT INTO entries (server, kind, name, value) VALUES ($1, $2, $3, $4)");
        insert.bind(server).bind(kind).bind(name).bind(value).execute(&mut *transaction).await?;
    }
    history::add(&mut transaction, server, author, state, patch).await?;
    Ok(transaction.commit().await?)
}

impl Store {
    /// The server's rules, given the revision that was just read from `servers`.
    pub(super) async fn server_rules(&self, server: u64, revision: i64) -> Result<Arc<ServerRules>, Failure> {
        if let Some(server_rules) = self.server_rules.get(&server, revision) {
            return Ok(server_rules);
        }
        let server_rules = rows::server_rules(&read_rows(&self.reader, server).await?)?;
        Ok(self.server_rules.keep(server, revision, server_rules))
    }

    /// Starts a transaction that holds the server's row, so that changes take turns, and gives it a new revision.
    /// A server that can change its rules has the commands, so it is not purged, member or not.
    pub(super) async fn lock(&self, server: u64) -> sqlx::Result<(Writing<'_>, i64)> {
        let mut transaction = self.begin(server).await?;
        let revision = new_revision();
        let upsert = sqlx::query(
            "INSERT INTO servers (id, revision, removed_at) VALUES ($1, $2, -1)
             ON CONFLICT (id) DO UPDATE SET revision = $2, removed_at = CASE servers.removed_at WHEN 0 THEN 0 ELSE -1 END",
        );
        upsert.bind(server as i64).bind(revision).execute(&mut *transaction).await?;
        Ok((transaction, revision))
    }

    /// Applies `edit` to the rules as they are under the lock, whole or not at all. Returns once it is committed.
    pub async fn edit(
        &self,
        server: u64,
        author: u64,
        edit: impl FnOnce(&mut ServerRules) -> Result<(), Refusal>,
    ) -> Result<Vec<Change>, Failure> {
        let (mut transaction, _) = self.lock(server).await?;
        let stored = read_rows(&mut *transaction, server).await?;
        let before = rows::server_rules(&stored)?;
        let mut after = before.clone();
        edit(&mut after)?;
        if after != before {
            // What cannot be exported and imported again is not safely kept.
            RulesFile::check_size(RulesFile::of(&after).0.len())?;
            apply(transaction, server, author, "made", &Patch::between(&stored, &rows::rows(&after))).await?;
        }
        Ok(before.changes_to(&after))
    }

    /// Takes back the newest change that still stands, so that undoing again goes further back.
    pub async fn undo(&self, server: u64, author: u64) -> Result<Vec<Change>, Failure> {
        let (mut transaction, _) = self.lock(server).await?;
        let newest = sqlx::query_scalar(
            "UPDATE changes SET state = 'undone'
             WHERE server = $1 AND number = (SELECT MAX(number) FROM changes WHERE server = $1 AND state = 'made') RETURNING patch",
        );
        let Some(patch): Option<String> =
            newest.bind(server as i64).fetch_optional(&mut *transaction).await?
        else {
            refuse!("There is no change to undo. See config history.");
        };
        let patch = serde_json::from_str::<Patch>(&patch)?.reversed();
        apply(transaction, server, author, "undo", &patch).await?;
        Ok(patch.changes()?)
    }
}

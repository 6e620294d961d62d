//! Reading and changing a server's binder, and the history of those changes.

use std::collections::BTreeSet;
use std::sync::Arc;

use sqlx::{Any, AnyExecutor, Transaction};

use super::rows::{self, Patch, Row};
use super::{Store, now};
use crate::app::Character;
use crate::failure::Failure;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Binder, Change, RulesFile};

/// The changes of each server that can be listed and undone.
const HISTORY: i64 = 500;

pub struct PastChange {
    /// `None` once they have asked to be forgotten.
    pub author: Option<u64>,
    pub made_at: i64,
    pub is_undo: bool,
    pub is_undone: bool,
    pub changes: Vec<Change>,
}

async fn read_rows(database: impl AnyExecutor<'_>, server: u64) -> sqlx::Result<BTreeSet<Row>> {
    let rows = sqlx::query_as("SELECT kind, name, value FROM entries WHERE server = $1").bind(server as i64);
    Ok(rows.fetch_all(database).await?.into_iter().collect())
}

fn described(patch: &Patch) -> anyhow::Result<Vec<Change>> {
    Ok(rows::binder(&patch.removed)?.changes_to(&rows::binder(&patch.added)?))
}

/// Writes `patch`, and adds it to the history.
async fn apply(
    mut transaction: Transaction<'_, Any>,
    server: u64,
    author: u64,
    state: &str,
    patch: &Patch,
) -> Result<(), Failure> {
    let server = server as i64;
    for (kind, name, _) in &patch.removed {
        let delete = sqlx::query("DELETE FROM entries WHERE server = $1 AND kind = $2 AND name = $3");
        delete.bind(server).bind(kind).bind(name).execute(&mut *transaction).await?;
    }
    for (kind, name, value) in &patch.added {
        let insert = sqlx::query("INSERT INTO entries (server, kind, name, value) VALUES ($1, $2, $3, $4)");
        insert.bind(server).bind(kind).bind(name).bind(value).execute(&mut *transaction).await?;
    }
    let next =
        sqlx::query_scalar("SELECT COALESCE(MAX(number), 0) + 1 FROM changes WHERE server = $1").bind(server);
    let number: i64 = next.fetch_one(&mut *transaction).await?;
    let log = sqlx::query(
        "INSERT INTO changes (server, number, author, made_at, state, patch) VALUES ($1, $2, $3, $4, $5, $6)",
    );
    let log = log
        .bind(server)
        .bind(number)
        .bind(author as i64)
        .bind(now())
        .bind(state)
        .bind(serde_json::to_string(patch)?);
    log.execute(&mut *transaction).await?;
    let trim = sqlx::query("DELETE FROM changes WHERE server = $1 AND number <= $2")
        .bind(server)
        .bind(number - HISTORY);
    trim.execute(&mut *transaction).await?;
    Ok(transaction.commit().await?)
}

impl Store {
    /// The server's binder and the player's active character, as they are committed right now.
    ///
    /// The cache saves reading and parsing the entries, and never this query: another process may
    /// have changed them, and a database that is down must be noticed.
    pub async fn table(&self, server: u64, player: u64) -> Result<(Arc<Binder>, Option<Character>), Failure> {
        let query = sqlx::query_as(
            "SELECT COALESCE((SELECT revision FROM servers WHERE id = $1), 0), COALESCE(name, ''), COALESCE(defaults, '')
             FROM (SELECT 1) AS one LEFT JOIN characters ON player = $2 AND server = $1 AND active = 1",
        );
        let (revision, name, defaults): (i64, String, String) =
            query.bind(server as i64).bind(player as i64).fetch_one(&self.pool).await?;
        let character = if name.is_empty() {
            None
        } else {
            Some(Character { name, defaults: serde_json::from_str(&defaults)? })
        };

        let cached = self
            .binders
            .get(&server)
            .filter(|cached| cached.0 == revision)
            .map(|cached| Arc::clone(&cached.1));
        if let Some(binder) = cached {
            return Ok((binder, character));
        }
        // Entries newer than `revision` do no harm: the next query sees a new revision and reads again.
        let binder = Arc::new(rows::binder(&read_rows(&self.pool, server).await?)?);
        if self.binders.len() >= self.most_cached {
            self.binders.retain(|_, _| rand::random_bool(0.5));
        }
        if self.binders.len() < self.most_cached {
            self.binders.insert(server, (revision, Arc::clone(&binder)));
        }
        Ok((binder, character))
    }

    /// Starts a transaction that holds the server's row, so that changes take turns, and gives it a new revision.
    /// A server that can change its rules has the commands, so it is not purged, member or not.
    pub(super) async fn lock(&self, server: u64) -> sqlx::Result<(Transaction<'static, Any>, i64)> {
        let mut transaction = self.pool.begin().await?;
        let revision = rand::random_range(1..i64::MAX);
        let upsert = sqlx::query(
            "INSERT INTO servers (id, revision, removed_at) VALUES ($1, $2, -1)
             ON CONFLICT (id) DO UPDATE SET revision = $2, removed_at = CASE servers.removed_at WHEN 0 THEN 0 ELSE -1 END",
        );
        upsert.bind(server as i64).bind(revision).execute(&mut *transaction).await?;
        Ok((transaction, revision))
    }

    /// Applies `edit` to the binder as it is under the lock, whole or not at all. Returns once it is committed.
    pub async fn edit(
        &self,
        server: u64,
        author: u64,
        edit: impl FnOnce(&mut Binder) -> Result<(), Refusal>,
    ) -> Result<Vec<Change>, Failure> {
        let (mut transaction, _) = self.lock(server).await?;
        let stored = read_rows(&mut *transaction, server).await?;
        let before = rows::binder(&stored)?;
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
        Ok(described(&patch)?)
    }

    /// Newest first.
    pub async fn past_changes(&self, server: u64) -> Result<Vec<PastChange>, Failure> {
        let query = sqlx::query_as(
            "SELECT author, made_at, state, patch FROM changes WHERE server = $1 ORDER BY number DESC",
        );
        let past = |(author, made_at, state, patch): (i64, i64, String, String)| {
            let changes = described(&serde_json::from_str(&patch)?)?;
            let author = Some(author as u64).filter(|&author| author != 0);
            Ok(PastChange {
                author,
                made_at,
                is_undo: state == "undo",
                is_undone: state == "undone",
                changes,
            })
        };
        query.bind(server as i64).fetch_all(&self.pool).await?.into_iter().map(past).collect()
    }
}

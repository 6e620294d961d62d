//! A transaction that is on disk once it is committed.

use std::ops::{Deref, DerefMut};
use std::time::Duration;

use sqlx::pool::PoolConnection;
use sqlx::{Any, AnyConnection, Transaction};
use tokio::sync::MutexGuard;

use super::Store;

/// How long a change waits behind the others of its server.
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// Rolled back if it is dropped.
pub(super) struct Writing<'a> {
    transaction: Transaction<'static, Any>,
    _rolls_held: Option<PoolConnection<Any>>,
    _queued: MutexGuard<'a, ()>,
}

impl Store {
    /// `owner` is the server whose data will change, or else the player. Each owner's changes queue
    /// among themselves first, so that a flood of them takes one connection and one place in line.
    pub(super) async fn begin(&self, owner: u64) -> sqlx::Result<Writing<'_>> {
        let queue = &self.queues[(owner % self.queues.len() as u64) as usize];
        let turn =
            tokio::time::timeout(LONGEST_WAIT, queue.lock()).await.or(Err(sqlx::Error::PoolTimedOut))?;
        // SQLite has one lock, and gives it to whoever happens to ask first. Standing in the rolls'
        // line, and holding their connection, makes it first come, first served.
        let rolls_held = if self.is_sqlite { Some(self.roll_writer.acquire().await?) } else { None };
        Ok(Writing { transaction: self.change_writer.begin().await?, _rolls_held: rolls_held, _queued: turn })
    }
}

impl Writing<'_> {
    pub async fn commit(self) -> sqlx::Result<()> {
        self.transaction.commit().await
    }
}

impl Deref for Writing<'_> {
    type Target = AnyConnection;

    fn deref(&self) -> &AnyConnection {
        &self.transaction
    }
}

impl DerefMut for Writing<'_> {
    fn deref_mut(&mut self) -> &mut AnyConnection {
        &mut self.transaction
    }
}

//! Looking after the database, and the turns that processes take through it.

use std::time::{Duration, SystemTime};

use sqlx::Executor;

use super::Store;

/// More than a roll writes, so that the check fails before rolls do.
const PROBE_BYTES: usize = 32 * 1024;

impl Store {
    /// Reads and writes as a roll does, so it fails on a database that is down, full, locked or read-only.
    pub async fn check(&self) -> sqlx::Result<()> {
        self.reader.execute("SELECT id FROM servers LIMIT 1").await?;
        // SQLite would not write pages that stay the same.
        let padding = format!("{:016x}", rand::random::<u64>()).repeat(PROBE_BYTES / 16);
        let upsert = sqlx::query(
            "INSERT INTO probe (id, padding) VALUES (1, $1) ON CONFLICT (id) DO UPDATE SET padding = $1",
        );
        upsert.bind(padding).execute(&self.roll_writer).await.map(drop)
    }

    /// Empties SQLite's write-ahead log into the database, and gives its space back. SQLite does so
    /// only after a commit, so on a disk that the log has filled it never would.
    pub async fn empty_log(&self) -> sqlx::Result<()> {
        if !self.is_sqlite {
            return Ok(());
        }
        // Rolls wait meanwhile, so a long reader, such as a backup, is not waited for.
        let mut connection = self.roll_writer.acquire().await?;
        let emptied = connection.execute("PRAGMA busy_timeout = 100; PRAGMA wal_checkpoint(TRUNCATE)").await;
        // sqlx's own setting.
        connection.execute("PRAGMA busy_timeout = 5000").await?;
        emptied.map(drop)
    }

    /// Takes the turn called `name` if no process has for `gap`, or else returns how long to wait.
    pub async fn lease(&self, name: &str, gap: Duration) -> sqlx::Result<Option<Duration>> {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as i64;
        // ABS, so that a clock that is set back does not make the wait endless.
        let take = sqlx::query(
            "INSERT INTO turns (name, taken_at) VALUES ($1, $2)
             ON CONFLICT (name) DO UPDATE SET taken_at = $2 WHERE ABS($2 - turns.taken_at) >= $3",
        );
        let take = take.bind(name).bind(now).bind(gap.as_millis() as i64);
        if take.execute(&self.roll_writer).await?.rows_affected() == 1 {
            return Ok(None);
        }
        let last = sqlx::query_scalar("SELECT taken_at FROM turns WHERE name = $1").bind(name);
        let last: i64 = last.fetch_optional(&self.reader).await?.unwrap_or(0);
        Ok(Some(gap.saturating_sub(Duration::from_millis((now - last).max(0) as u64))))
    }
}

//! Which interactions have been taken on, by any process.

use super::{Store, now};

/// As long as an interaction's token lasts. A later delivery cannot be acknowledged, so it changes nothing.
const CLAIM_SECONDS: i64 = 15 * 60;

impl Store {
    /// Returns whether this is the first claim to the interaction.
    pub async fn claim(&self, interaction: u64) -> sqlx::Result<bool> {
        // It need not wait for the disk: the commit of whatever the interaction changes takes it there.
        let insert = sqlx::query(if self.is_sqlite {
            "INSERT INTO interactions (id, claimed_at) VALUES ($1, $2) ON CONFLICT DO NOTHING"
        } else {
            "INSERT INTO interactions (id, claimed_at)
             SELECT $1, $2 FROM set_config('synchronous_commit', 'off', true) ON CONFLICT DO NOTHING"
        });
        let inserted = insert.bind(interaction as i64).bind(now()).execute(&self.roll_writer).await?;
        // The pool takes the connection back in a task of its own. Started now, that is done while the dice are rolled.
        tokio::task::yield_now().await;
        Ok(inserted.rows_affected() == 1)
    }

    pub async fn expire_claims(&self) -> sqlx::Result<()> {
        let delete = sqlx::query("DELETE FROM interactions WHERE claimed_at < $1");
        delete.bind(now() - CLAIM_SECONDS).execute(&self.roll_writer).await.map(drop)
    }
}

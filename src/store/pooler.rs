//! Refusing a pooler that lends out PostgreSQL's sessions a transaction at a time.
//!
//! sqlx prepares a statement in one exchange and runs it in the next, which may then reach another
//! session. Our `SET`s and the migrator's lock would also stay behind, for other clients to find.

use anyhow::ensure;
use sqlx::any::AnyPoolOptions;
use sqlx::{AnyConnection, Executor, Row};

/// Other clients' traffic could hide the pooler from one look.
const LOOKS: usize = 4;

/// Plain text is sent unprepared, so this works through any pooler and leaves nothing behind.
async fn session(connection: &mut AnyConnection) -> sqlx::Result<i32> {
    connection.fetch_one("SELECT pg_backend_pid()").await?.try_get(0)
}

/// Two connections must each keep a session of its own.
pub(super) async fn check_absent(url: &str) -> anyhow::Result<()> {
    let pool = AnyPoolOptions::new().acquire_timeout(super::CONNECTION_WAIT).connect(url).await?;
    let (mut one, mut other) = (pool.acquire().await?, pool.acquire().await?);
    let first = session(&mut one).await?;
    for _ in 0..LOOKS {
        ensure!(
            session(&mut one).await? == first && session(&mut other).await? != first,
            "it is behind a pooler in transaction mode, such as PgBouncer or Supavisor. \
             Use the database's direct address, or the pooler's session mode"
        );
    }
    drop((one, other));
    pool.close().await;
    Ok(())
}

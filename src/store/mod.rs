//! The database, SQLite or PostgreSQL through one set of queries, with caches in front.

mod cache;
mod characters;
mod counters;
mod edits;
mod fights;
mod history;
mod interactions;
mod pooler;
mod privacy;
mod rolls;
mod rows;
mod server_rules;
mod table;
mod told;
mod upgrade;
mod upkeep;
mod writing;

use std::time::{Duration, SystemTime};

use anyhow::bail;
use sqlx::any::AnyPoolOptions;
use sqlx::{AnyPool, Executor};
use tokio::sync::Mutex;

pub use edits::{Editing, WayBack};
pub use fights::{Channel, Overtaken, Step};
pub use rolls::{AMENDED, ME_TOO, NewRoll, RollRow, StoredRoll, me_too_by};
pub use table::{Loaded, Revisions};

use self::cache::Cache;
use self::characters::{Reach, Roster};
use crate::fight::Counters;
use crate::rulebook::ServerRules;
use crate::table::Tracker;

/// How long rolls are kept, and a server's data after the bot is removed from it.
const KEPT_SECONDS: i64 = 30 * 24 * 60 * 60;

/// How long a fight, or a channel's counters, are kept when left alone.
const FIGHT_KEPT_SECONDS: i64 = 90 * 24 * 60 * 60;

const SQLITE_READS: &str = "PRAGMA query_only = ON";
const SQLITE_CHANGES: &str =
    "PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON; PRAGMA synchronous = FULL;
                              PRAGMA journal_size_limit = 4194304";
const SQLITE_ROLLS: &str =
    "PRAGMA secure_delete = ON; PRAGMA synchronous = NORMAL; PRAGMA journal_size_limit = 4194304";
/// SQLite gives up on a lock after 5 seconds too.
const POSTGRES_WRITES: &str = "SET lock_timeout = '5s'";
const POSTGRES_READS: &str = "SET lock_timeout = '5s'; SET default_transaction_read_only = on";

static MIGRATOR: sqlx::migrate::Migrator = sqlx::migrate!();

const CONNECTION_WAIT: Duration = Duration::from_secs(10);

/// A prime, so that Discord's ids spread evenly over the queues.
const QUEUES: usize = 251;

/// Stands for the server in a DM.
pub const NO_SERVER: u64 = 0;

/// Reads, rolls and changes each have their own connections, so that none can use up another's.
pub struct Store {
    reader: AnyPool,
    /// On SQLite, one connection that does not wait for the disk: rolls then queue instead of
    /// fighting over the lock, and only a power cut can lose the last few.
    roll_writer: AnyPool,
    /// Used only through [`begin`](Self::begin).
    change_writer: AnyPool,
    queues: Box<[Mutex<()>]>,
    is_sqlite: bool,
    server_rules: Cache<u64, ServerRules>,
    rosters: Cache<Reach, Roster>,
    fights: Cache<Channel, Tracker>,
    counters: Cache<Channel, Counters>,
    /// The house rules that channels are known to have been told of.
    told: Cache<(Channel, String), ()>,
    fight_queues: Box<[Mutex<()>]>,
}

pub type DatabaseError = sqlx::Error;

/// Whether the database did not answer, as one that is still starting does not.
pub fn is_unreachable(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(DatabaseError::PoolTimedOut | DatabaseError::Io(_)))
}

pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs() as i64
}

async fn connect(url: &str, connections: u32, set_up: &'static str) -> sqlx::Result<AnyPool> {
    let options = AnyPoolOptions::new().max_connections(connections).acquire_timeout(CONNECTION_WAIT);
    // A connection to a file cannot have gone stale; one to a restarted server can.
    let options =
        options.test_before_acquire(!url.starts_with("sqlite")).after_connect(move |connection, _| {
            Box::pin(async move { connection.execute(set_up).await.map(drop) })
        });
    options.connect(url).await
}

impl Store {
    /// Creates the database if it is an SQLite file, and migrates it.
    pub async fn open(url: &str, most_cached: usize) -> anyhow::Result<Self> {
        sqlx::any::install_default_drivers();
        let (change_writer, roll_writer, reader) = match url.split_once(':') {
            Some(("sqlite", path)) if path.contains(":memory:") || path.contains("mode=memory") => {
                bail!("a database in memory would lose everything")
            }
            Some(("sqlite", _)) => {
                let create = if url.contains("mode=") {
                    ""
                } else if url.contains('?') {
                    "&mode=rwc"
                } else {
                    "?mode=rwc"
                };
                let url = format!("{url}{create}");
                (
                    connect(&url, 1, SQLITE_CHANGES).await?,
                    connect(&url, 1, SQLITE_ROLLS).await?,
                    connect(&url, 4, SQLITE_READS).await?,
                )
            }
            Some(("postgres" | "postgresql", _)) => {
                pooler::check_absent(url).await?;
                (
                    connect(url, 3, POSTGRES_WRITES).await?,
                    connect(url, 4, POSTGRES_WRITES).await?,
                    connect(url, 4, POSTGRES_READS).await?,
                )
            }
            _ => bail!("its address starts with neither sqlite: nor postgres:"),
        };
        let (mut connection, is_sqlite) =
            (change_writer.acquire().await?.detach(), url.starts_with("sqlite"));
        // Another process may be migrating, for as long as that takes.
        connection
            .execute(if is_sqlite { "PRAGMA busy_timeout = 3600000" } else { "SET lock_timeout = 0" })
            .await?;
        // sqlx takes no lock on SQLite, so a second process can fail at a migration that the first has just made.
        for migrations_left in (0..MIGRATOR.iter().len()).rev() {
            match MIGRATOR.run(&mut connection).await {
                Err(_) if migrations_left > 0 => {}
                done => {
                    done?;
                    break;
                }
            }
        }
        upgrade::run(&mut connection).await?;
        let queues = || (0..QUEUES).map(|_| Mutex::default()).collect();
        Ok(Self {
            reader,
            roll_writer,
            change_writer,
            queues: queues(),
            fights: Cache::new(most_cached),
            counters: Cache::new(most_cached),
            told: Cache::new(most_cached),
            fight_queues: queues(),
            is_sqlite,
            server_rules: Cache::new(most_cached),
            rosters: Cache::new(most_cached),
        })
    }

    pub fn cached_servers(&self) -> usize {
        self.server_rules.len()
    }

    pub async fn close(&self) {
        for pool in [&self.reader, &self.roll_writer, &self.change_writer] {
            pool.close().await;
        }
    }
}

//! An empty database for the bot: an SQLite file, or with `TEST_POSTGRES_URL` set, one on that server.

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};

use super::Discord;

pub struct Database {
    pub url: String,
    pub folder: tempfile::TempDir,
}

impl Database {
    pub fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { url: format!("sqlite:{}/test.db", folder.path().display()), folder }
    }

    pub fn new(discord: &Discord) -> Self {
        let mut database = Self::sqlite();
        if let Ok(server) = std::env::var("TEST_POSTGRES_URL") {
            let name = format!("test_{}", rand::random::<u64>());
            let mut connection = connect(discord, &format!("{server}/postgres"));
            run(discord, &mut connection, &format!("CREATE DATABASE {name}"));
            database.url = format!("{server}/{name}");
        }
        database
    }

    pub fn is_sqlite(&self) -> bool {
        self.url.starts_with("sqlite")
    }

    pub fn sql(&self, discord: &Discord, sql: &str) {
        run(discord, &mut connect(discord, &self.url), sql);
    }

    /// The first column of each row.
    pub fn numbers(&self, discord: &Discord, sql: &str) -> Vec<i64> {
        let query = sqlx::query_scalar(AssertSqlSafe(sql));
        discord.runtime.block_on(query.fetch_all(&mut connect(discord, &self.url))).unwrap()
    }

    /// Holds up every write until the function that it returns is called. On PostgreSQL, claims still pass.
    pub fn lock<'a>(&self, discord: &'a Discord) -> impl FnOnce() + use<'a> {
        self.lock_tables(discord, "servers, rolls, presses, fights, probe")
    }

    /// SQLite can lock only all of them.
    pub fn lock_tables<'a>(&self, discord: &'a Discord, tables: &str) -> impl FnOnce() + use<'a> {
        let mut connection = connect(discord, &self.url);
        let lock = if self.is_sqlite() {
            "BEGIN IMMEDIATE"
        } else {
            &format!("BEGIN; LOCK TABLE {tables} IN EXCLUSIVE MODE")
        };
        run(discord, &mut connection, lock);
        move || run(discord, &mut connection, "ROLLBACK")
    }
}

pub fn connect(discord: &Discord, url: &str) -> AnyConnection {
    sqlx::any::install_default_drivers();
    discord.runtime.block_on(AnyConnection::connect(url)).unwrap()
}

fn run(discord: &Discord, connection: &mut AnyConnection, sql: &str) {
    discord.runtime.block_on(connection.execute(AssertSqlSafe(sql))).unwrap();
}

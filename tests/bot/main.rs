//! The built program, started with `serve` against the stand-in Discord.
//!
//! Each test has its own SQLite file, or with `TEST_POSTGRES_URL` set, its own database on that server.

mod buttons;
mod characters;
mod config;
mod crowding;
mod deathwatch_fights;
mod delivery;
mod faults;
mod fight_storage;
mod fights;
mod gateway;
mod homebrew;
mod hosting;
mod interactions;
mod melee;
mod odds;
mod origins;
mod play;
mod privacy;
mod released;
mod rights;
mod secrets;
mod sheets;
#[path = "../stand_in/mod.rs"]
mod stand_in;
mod stored_rolls;
mod wfrp3;
mod wfrp3_fights;

use sqlx::{AnyConnection, AssertSqlSafe, Connection, Executor};
use stand_in::{Bot, Discord};

const PROGRAM: &str = env!("CARGO_BIN_EXE_genericus");

/// Brother Genericus's three hits: 11 Wounds under Mass Reactive.
const EXAMPLE: &str =
    "dw damage weapon:boltgun target:tyranid-warrior location:body hits:3 dice:2,7,3,1,9,6,8";

/// Turns on `/health` and `/metrics`, at a free port.
const HEALTH: (&str, &str) = ("GENERICUS_HEALTH_ADDRESS", "127.0.0.1:0");

/// The same dice at every run.
const SEED: (&str, &str) = ("GENERICUS_SEED", "1");

struct Database {
    url: String,
    folder: tempfile::TempDir,
}

impl Database {
    fn sqlite() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { url: format!("sqlite:{}/test.db", folder.path().display()), folder }
    }

    fn new(discord: &Discord) -> Self {
        let mut database = Self::sqlite();
        if let Ok(server) = std::env::var("TEST_POSTGRES_URL") {
            let name = format!("test_{}", rand::random::<u64>());
            run(
                discord,
                &mut connect(discord, &format!("{server}/postgres")),
                &format!("CREATE DATABASE {name}"),
            );
            database.url = format!("{server}/{name}");
        }
        database
    }
}

fn connect(discord: &Discord, url: &str) -> AnyConnection {
    sqlx::any::install_default_drivers();
    discord.runtime.block_on(AnyConnection::connect(url)).unwrap()
}

fn run(discord: &Discord, connection: &mut AnyConnection, sql: &str) {
    discord.runtime.block_on(connection.execute(AssertSqlSafe(sql))).unwrap();
}

/// A running bot, its database, and the Discord that it is in.
struct Session {
    bot: Bot,
    database: Database,
    discord: Discord,
}

impl std::ops::Deref for Session {
    type Target = Discord;

    fn deref(&self) -> &Discord {
        &self.discord
    }
}

impl Session {
    fn start() -> Self {
        Self::with(&[])
    }

    fn with(env: &[(&str, &str)]) -> Self {
        let discord = Discord::start();
        Self::on(Database::new(&discord), discord, env)
    }

    fn on(database: Database, discord: Discord, env: &[(&str, &str)]) -> Self {
        let bot = discord
            .spawn(
                PROGRAM,
                &[env, &[("DATABASE_URL", &database.url), ("GENERICUS_LOG", "debug"), SEED]].concat(),
            )
            .ready();
        Self { bot, database, discord }
    }

    /// Kills the bot without warning, and starts another on the same database.
    fn restart(&mut self) {
        self.bot.kill();
        // Or it would wait five seconds for its turn to log in.
        self.sql("DELETE FROM turns");
        self.bot = self.discord.spawn(PROGRAM, &[("DATABASE_URL", &self.database.url), SEED]).ready();
    }

    fn is_healthy(&self) -> bool {
        self.bot.get(self, "health").0
    }

    fn sql(&self, sql: &str) {
        run(self, &mut connect(self, &self.database.url), sql);
    }

    /// `rows` is a table's name, perhaps with a condition.
    fn count(&self, rows: &str) -> i64 {
        let query = sqlx::query_scalar(AssertSqlSafe(format!("SELECT COUNT(*) FROM {rows}")));
        self.runtime.block_on(query.fetch_one(&mut connect(self, &self.database.url))).unwrap()
    }

    /// Holds up every write until the function that it returns is called.
    fn lock_database(&self) -> impl FnOnce() {
        let mut connection = connect(self, &self.database.url);
        let is_sqlite = self.database.url.starts_with("sqlite");
        run(
            self,
            &mut connection,
            if is_sqlite {
                "BEGIN IMMEDIATE"
            } else {
                "BEGIN; LOCK TABLE servers, rolls, presses, probe IN EXCLUSIVE MODE"
            },
        );
        move || run(self, &mut connection, "ROLLBACK")
    }
}

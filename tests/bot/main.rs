//! The built program, started with `serve` against the stand-in Discord.
//! Scenes of play need no connection, and are in `tests/transcripts`.
//!
//! Each test has its own SQLite file, or with `TEST_POSTGRES_URL` set, its own database on that server.

mod caches;
mod crowding;
mod delivery;
mod faults;
mod gateway;
mod hosting;
mod interactions;
mod privacy;
mod races;
mod released;
mod secrets;
#[path = "../stand_in/mod.rs"]
mod stand_in;
mod taps;
mod upgrades;
mod uploads;
mod whole_fights;

use stand_in::{Bot, Database, Discord, connect};

const PROGRAM: &str = env!("CARGO_BIN_EXE_genericus");

/// Brother Genericus's three hits: 11 Wounds under Mass Reactive.
const EXAMPLE: &str =
    "dw damage weapon:boltgun target:tyranid-warrior location:body hits:3 dice:2,7,3,1,9,6,8";

/// Turns on `/health` and `/metrics`, at a free port.
const HEALTH: (&str, &str) = ("GENERICUS_HEALTH_ADDRESS", "127.0.0.1:0");

/// The same dice at every run.
const SEED: (&str, &str) = ("GENERICUS_SEED", "1");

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

    /// On the same database. It serves shard 1.
    fn with_second_process() -> (Self, Bot) {
        let (discord, count) = (Discord::start(), ("GENERICUS_SHARD_COUNT", "2"));
        let session = Self::on(Database::new(&discord), discord, &[("GENERICUS_SHARDS", "0"), count]);
        session.sql("DELETE FROM turns");
        let env = [("DATABASE_URL", &*session.database.url), ("GENERICUS_SHARDS", "1"), count, SEED];
        let second = session.spawn(PROGRAM, &env).ready();
        (session, second)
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
        self.database.sql(self, sql);
    }

    /// `rows` is a table's name, perhaps with a condition.
    fn count(&self, rows: &str) -> i64 {
        self.database.numbers(self, &format!("SELECT COUNT(*) FROM {rows}"))[0]
    }

    fn lock_database(&self) -> impl FnOnce() {
        self.database.lock(self)
    }
}

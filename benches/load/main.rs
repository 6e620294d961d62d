//! The bot under load, against the stand-in Discord on loopback. See docs/load.md.
//!
//! `cargo bench --bench load -- NAME` runs only the parts whose names hold NAME.
//! `LOAD_PROGRAM` names another build to measure.

mod crowding;
mod effects;
mod fights;
mod rolls;
#[path = "../../tests/stand_in/mod.rs"]
mod stand_in;
mod turns;

use std::time::Duration;

use serde_json::Value;
use stand_in::{Bot, Database, Discord, Who};

type Part = (&'static str, fn(&Rig));

/// What each time is measured against. Plain `help` names the house rules, and so reads the database.
const HELP: &str = "help topic:fight";

const PARTS: &[Part] = &[
    ("one roll", rolls::one_by_one),
    ("waves", rolls::in_waves),
    ("fight: bursts", fights::of_bursts),
    ("fight: single shots", fights::of_single_shots),
    ("turns: Deathwatch", turns::of_deathwatch),
    ("turns: WFRP3", turns::of_wfrp3),
    ("effects: Deathwatch", effects::in_deathwatch),
    ("effects: WFRP3", effects::in_wfrp3),
    ("fight: new weapons", fights::of_new_weapons),
    ("fight: step size", fights::step_size),
    ("fight: seats", fights::with_one_greedy_player),
    ("crowding: fight odds", crowding::heavy_fight_odds),
    ("crowding: worst odds", crowding::worst_odds),
    ("crowding: luck", crowding::luck),
    ("crowding: history", crowding::long_history),
    ("crowding: wide odds", crowding::wide_odds),
    ("crowding: slow odds", crowding::slow_odds),
    ("crowding: forget-me", crowding::forgetting),
    ("crowding: characters", crowding::many_characters),
    ("crowding: locked database", crowding::locked_database),
];

/// A fresh bot and database.
struct Rig {
    bot: Bot,
    discord: Discord,
    database: Database,
}

impl Rig {
    fn start() -> Self {
        let discord = Discord::start();
        let database = Database::new(&discord);
        let program = std::env::var("LOAD_PROGRAM").unwrap_or(env!("CARGO_BIN_EXE_genericus").to_owned());
        let bot = discord.spawn(program, &[("DATABASE_URL", &database.url)]).ready();
        Self { bot, discord, database }
    }

    /// From the gateway's event to the answer's arrival.
    fn time(&self, who: Who, command: &Value) -> Duration {
        let seen = self.discord.interact(who, 2, command, None).answer();
        assert!(!seen.omits("could not save").omits("reference `").is_refusal(), "{}", seen.content);
        seen.acknowledged_in
    }

    /// Resident memory now and at its peak. Linux only.
    fn memory(&self) -> String {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.bot.process.id())).unwrap();
        let mebibytes = |key| {
            let kibibytes =
                |line: &str| line.strip_prefix(key)?.trim_end_matches("kB").trim().parse::<f64>().ok();
            status.lines().find_map(kibibytes).unwrap() / 1024.0
        };
        format!("{:.1} MiB now, {:.1} MiB at the peak", mebibytes("VmRSS:"), mebibytes("VmHWM:"))
    }

    /// In bytes, indexes included.
    fn stored(&self) -> i64 {
        let size = if self.database.is_sqlite() {
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        } else {
            "SELECT pg_database_size(current_database())"
        };
        self.database.numbers(&self.discord, size)[0]
    }
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    for (name, run) in PARTS.iter().filter(|(name, _)| name.contains(&wanted)) {
        println!("\n{name}");
        run(&Rig::start());
    }
}

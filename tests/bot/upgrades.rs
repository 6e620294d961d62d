//! The first release's rolls, brought up to date at start: whole, once, and whatever befalls the process.

use serde_json::Value;

use crate::released::fixture;
use crate::stand_in::{Discord, GM, PLAYER, items, wait_until};
use crate::{Database, PROGRAM, Session, connect};

/// Attacks with each of the first release's weapons, cards and targets that can Dodge.
const ROLLS: &str = include_str!("../fixtures/rolls-1.jsonl");

/// The rolls that have the first release's shape.
const OLD: &str = r#"rolls WHERE record LIKE '%"is_hidden":%'"#;

/// A version 1 database with only these rolls, numbered from 1.
fn database_of<'r>(discord: &Discord, records: impl Iterator<Item = &'r str>) -> Database {
    let (database, now) = (fixture(discord, 1), std::time::UNIX_EPOCH.elapsed().unwrap().as_secs());
    let row = |(id, record): (u32, &str)| {
        format!("({id}, 300, 400, 200, {now}, 0, '', '[]', '{}')", record.replace('\'', "''"))
    };
    let rows = (1..).zip(records).map(row).collect::<Vec<_>>().join(", ");
    database.sql(discord, &format!("DELETE FROM rolls; INSERT INTO rolls VALUES {rows}"));
    database
}

fn newest_record(session: &Session) -> Value {
    let query = sqlx::query_scalar::<_, String>("SELECT record FROM rolls ORDER BY id DESC LIMIT 1");
    let record = session.runtime.block_on(query.fetch_one(&mut connect(session, &session.database.url)));
    serde_json::from_str(&record.unwrap()).unwrap()
}

fn numbers(text: &str) -> Vec<i32> {
    let text = text.replace("twice", "2 times");
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

#[test]
fn rolls_of_the_first_release_amend_to_the_same_dice_and_result() {
    let discord = Discord::start();
    let session = Session::on(database_of(&discord, ROLLS.lines()), discord, &[]);
    let message = session.ask(PLAYER, "help");
    let mut faults = Vec::new();
    for (id, record) in (1..).zip(ROLLS.lines()) {
        let old: Value = serde_json::from_str(record).unwrap();
        let press = |button| session.press_id(GM, &message, &format!("1:{button}:{id}")).answer();
        let amended = if old["call"]["command"] == "wfrp roll" {
            session.choose(GM, &press("add"), "White")
        } else {
            session.fill(GM, &press("dodge"), "0")
        };
        let new = newest_record(&session);
        let mut unmatched = items(&new["dice"]).to_vec();
        let dice_stand = items(&old["dice"]).iter().all(|die| {
            unmatched.iter().position(|other| other == die).map(|index| unmatched.remove(index)).is_some()
        });
        let adds_a_symbol = unmatched.iter().any(|die| die[0] == "a white die" && die[2].as_i64() < Some(4));
        // What no longer fits a headline is on the line under it.
        let rest = amended.content.lines().find(|line| line.starts_with("… ")).unwrap_or_default();
        let verdict = format!("{} {rest}", new["verdict"].as_str().unwrap());
        let result_stands = adds_a_symbol || numbers(old["verdict"].as_str().unwrap()) == numbers(&verdict);
        if amended.is_refusal() || !dice_stand || !result_stands {
            faults.push(format!(
                "line {id} was:\n{}\nand is:\n{}",
                old["content"].as_str().unwrap(),
                amended.content
            ));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n\n"));
}

/// As an upgrade that nothing disturbed leaves them.
fn assert_upgraded(session: &Session) {
    let discord = Discord::start();
    let calm = Session::on(database_of(&discord, ROLLS.lines()), discord, &[]);
    let records = |session: &Session| -> Vec<String> {
        let query = sqlx::query_scalar("SELECT record FROM rolls WHERE record <> 'damaged' ORDER BY id");
        session.runtime.block_on(query.fetch_all(&mut connect(session, &session.database.url))).unwrap()
    };
    assert_eq!((session.count(OLD), session.count("upgrades")), (0, calm.count("upgrades")));
    assert!(records(session) == records(&calm), "the rolls differ");
    session.ask(PLAYER, "lookup name:old faithful").says("2d10+5 pen 9");
}

#[test]
fn two_processes_that_start_at_once_upgrade_once() {
    let discord = Discord::start();
    let database = database_of(&discord, ROLLS.lines().chain(["damaged"]));
    let [mut first, mut second] = ["0", "1"].map(|shard| {
        let env =
            [("DATABASE_URL", &*database.url), ("GENERICUS_SHARDS", shard), ("GENERICUS_SHARD_COUNT", "2")];
        discord.spawn(PROGRAM, &env)
    });
    wait_until("one has logged in", || {
        for bot in [&mut first, &mut second] {
            assert!(bot.process.try_wait().unwrap().is_none(), "a bot ended:\n{}", bot.log());
        }
        !discord.state().identifies.is_empty()
    });
    database.sql(&discord, "DELETE FROM turns");
    let (bot, second) = (first.ready(), second.ready());

    // Each step that reads the rolls warns of the damaged one, so a step that was taken twice would warn twice.
    let warnings = |log: String| log.matches("of rolls cannot be read").count();
    let lone = database_of(&discord, ["damaged"].into_iter());
    let once = warnings(Discord::start().spawn(PROGRAM, &[("DATABASE_URL", &lone.url)]).ready().log());
    assert!(once > 0);
    assert_eq!(warnings(bot.log()) + warnings(second.log()), once);
    assert_upgraded(&Session { bot, database, discord });
}

#[test]
fn a_kill_leaves_a_step_whole_or_absent_and_the_next_start_finishes_it() {
    let discord = Discord::start();
    // The warning about the damaged roll comes when ten are rewritten, and the rest are not yet.
    let database =
        database_of(&discord, ROLLS.lines().take(10).chain(["damaged"]).chain(ROLLS.lines().skip(10)));
    let count = |rows: &str| database.numbers(&discord, &format!("SELECT COUNT(*) FROM {rows}"))[0];
    let all = count(OLD);
    assert_eq!(all, ROLLS.lines().count() as i64);

    let mut bot = discord.spawn(PROGRAM, &[("DATABASE_URL", &database.url)]);
    bot.wait_for_log("row 11 of rolls cannot be read");
    bot.kill();
    assert_eq!(count(OLD), if count("upgrades WHERE number = 1") == 0 { all } else { 0 });
    assert_upgraded(&Session::on(database, discord, &[]));
}

//! What happens when the database or the bot itself goes wrong.

use std::time::Duration;

use crate::stand_in::{Discord, GM, PLAYER, Pending, wait_until};
use crate::{Database, EXAMPLE, HEALTH, Session};

#[cfg(debug_assertions)]
#[test]
fn a_panic_is_answered_privately_and_the_bot_goes_on() {
    for place in ["dw damage", "again"] {
        let session = Session::with(&[("GENERICUS_PANIC_ON", place)]);
        let first = session.ask(PLAYER, EXAMPLE);
        let seen = if place == "again" { session.press(PLAYER, &first, "Again") } else { first };
        let reference = seen.privately().says("not yours").omits("panic").content.split('`').nth(1).unwrap();
        wait_until("the reference is logged", || session.bot.log().contains(reference));
        session.ask(PLAYER, "roll expression:2+2").says(": 4");
    }
}

#[test]
fn a_slow_database_is_acknowledged_in_time_and_answered_after() {
    let session = Session::start();
    let earlier = session.ask(PLAYER, "roll expression:1d6");
    let unlock = session.lock_database();
    let slow = [
        session.send(PLAYER, EXAMPLE),
        session.send(GM, "config use name:errata channel:410"),
        session.send(GM, "config use name:nonsense"),
        session.press_id(PLAYER, &earlier, earlier.button_id("Again")),
    ];
    wait_until("all are deferred", || slow.iter().all(Pending::is_acknowledged));
    assert!(slow[1].within(Duration::ZERO).is_none(), "a change was confirmed before it was committed");
    unlock();
    assert!(slow[0].answer().publicly().says("11 Wounds").was_deferred);
    slow[1].answer().says("Saved");
    slow[2].answer().refuses("No preset");
    slow[3].answer().publicly().says("Rolled again");
}

#[test]
fn a_database_that_stays_locked_fails_the_change_and_says_so() {
    let session = Session::start();
    let unlock = session.lock_database();
    let (change, roll) = (session.send(GM, "config use name:core"), session.send(PLAYER, EXAMPLE));
    change.answer().privately().says("cannot confirm a change");
    assert!(roll.answer().says("11 Wounds").says("could not save").buttons().is_empty());
    unlock();
    session.ask(PLAYER, EXAMPLE).says("rules: mass-reactive").omits("could not save");
}

#[test]
fn nothing_is_rolled_under_rules_that_cannot_be_read() {
    let session = Session::start();
    session.arrange(GM, &["config use name:core", "roll expression:1d6"]);
    session.sql("ALTER TABLE servers RENAME TO lost");
    session.ask(PLAYER, EXAMPLE).privately().says("cannot use its database").omits("Wounds");
    assert_eq!(session.suggest(PLAYER, "dw shoot weapon:"), [""; 0]);
    session.sql("ALTER TABLE lost RENAME TO servers");
    session.ask(PLAYER, "roll expression:1d6").says("rules: core");
}

#[test]
fn every_confirmed_change_outlives_a_kill_in_the_middle_of_a_stream() {
    let mut session = Session::start();
    let sent: Vec<_> = (0..200)
        .map(|index| {
            session.discord.send(GM, &format!("homebrew add kind:weapon name:w{index} profile:1d10"))
        })
        .collect();
    let mut confirmed = Vec::new();
    let mut collect = || {
        confirmed.extend((0..sent.len()).filter(|&index| {
            sent[index].within(Duration::ZERO).is_some_and(|seen| seen.content.contains("Saved"))
        }));
        confirmed.len()
    };
    wait_until("some are confirmed", || collect() >= 10);
    session.bot.kill();
    collect();
    drop(sent);
    session.restart();
    for index in confirmed {
        session.ask(GM, &format!("lookup name:w{index}")).says("Homebrew weapon");
    }
    assert_eq!(session.count("entries"), session.count("changes"));
}

#[test]
fn health_fails_while_the_database_is_locked_or_takes_no_writes() {
    let session = Session::with(&[HEALTH]);
    wait_until("it is healthy", || session.is_healthy());
    let unlock = session.lock_database();
    assert!(!session.is_healthy());
    unlock();
    wait_until("it is healthy again", || session.is_healthy());

    // As a full or read-only database does, this takes reads and fails every write.
    session.sql(if session.database.is_sqlite() {
        "CREATE TRIGGER full BEFORE INSERT ON probe BEGIN SELECT RAISE(FAIL, 'full'); END"
    } else {
        "ALTER TABLE probe ADD CHECK (id = 0) NOT VALID"
    });
    assert!(!session.is_healthy());
}

#[test]
fn a_read_only_database_is_unhealthy_and_still_gives_its_rules() {
    let mut session = Session::on(Database::sqlite(), Discord::start(), &[]);
    session.arrange(GM, &["config use name:core"]);
    session.bot.kill();
    let url = format!("{}?mode=ro", session.database.url);
    session.bot = session.discord.spawn(crate::PROGRAM, &[("DATABASE_URL", &url), HEALTH]).ready();
    assert_eq!(
        session.bot.get(&session, "health"),
        (false, "the database cannot be read and written\n".into())
    );
    session.ask(PLAYER, "roll expression:1d6").says("rules: core").says("could not save");
}

//! What happens when Discord, the database or the bot itself goes wrong.

use std::time::Duration;

use serde_json::json;

use crate::stand_in::{GM, OTHER, PLAYER, Pending, Signal, Who, wait_until};
use crate::{EXAMPLE, Session};

const HEAVY: &str = "odds roll expression:900d6 method:simulate trials:10000000";

#[test]
fn the_gateway_resumes_after_a_drop_or_a_close() {
    let session = Session::start();
    for (resumes, signal) in (1..).zip([Signal::Drop, Signal::Close(4000)]) {
        session.signal(0, signal);
        wait_until("the bot resumes", || session.state().resumes == resumes);
        session.ask(PLAYER, EXAMPLE).says("11 Wounds");
    }
    assert_eq!(session.state().identifies.len(), 1);
}

#[test]
fn a_fatal_close_code_ends_the_process_with_advice_and_no_reconnection() {
    let advice = [
        (4004, "DISCORD_TOKEN"),
        (4010, "GENERICUS_SHARDS"),
        (4011, "more shards"),
        (4012, "API version"),
        (4013, "Bot page"),
        (4014, "Bot page"),
    ];
    for (code, advice) in advice {
        let mut session = Session::start();
        session.signal(0, Signal::Close(code));
        let (status, log) = session.bot.ended();
        assert!(status == Some(1) && log.contains(advice), "{code}: {status:?}\n{log}");
        assert_eq!(session.state().connections, 1, "{code}");
    }
}

#[test]
fn a_429_or_a_5xx_is_tried_again_but_not_for_ever() {
    let session = Session::start();
    session.state().failures.extend([429, 502, 500]);
    session.ask(PLAYER, EXAMPLE).says("11 Wounds");
    assert_eq!(session.count("rolls"), 1);

    session.state().failures.extend([429; 9]);
    let _lost = session.send(PLAYER, EXAMPLE);
    wait_until("the bot gives up", || session.bot.log().contains("not delivered"));
    assert_eq!(session.state().failures.len(), 4);
    session.ask(PLAYER, "odds test value:40").says("40.0%");
}

#[test]
fn a_stale_or_unknown_command_is_answered() {
    let session = Session::start();
    let stale = |kind, name, options| {
        session
            .interact(
                PLAYER,
                kind,
                &json!({ "id": "500", "name": name, "type": 1, "options": options }),
                None,
            )
            .answer()
    };
    let dice = json!({ "name": "expression", "type": 3, "value": "1d6" });
    stale(2, "gone", json!([])).refuses("out of date");
    stale(2, "dw", json!([{ "name": "duel", "type": 1, "options": [] }])).refuses("out of date");
    stale(2, "dw", json!([])).refuses("out of date");
    stale(2, "roll", json!([dice, { "name": "old", "type": 3, "value": "x" }])).refuses("out of date");
    stale(2, "roll", json!([dice, { "name": "secret", "type": 4, "value": 9 }])).refuses("out of date");
    stale(2, "roll", json!([])).refuses("needs it");
    for name in ["gone", "roll"] {
        assert_eq!(
            stale(4, name, json!([{ "name": "weapon", "type": 3, "value": "b", "focused": true }])).data["choices"],
            json!([])
        );
    }
}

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
fn a_flood_of_heavy_odds_is_told_to_wait_and_holds_up_nobody() {
    let session = Session::with(&[("GENERICUS_ODDS_SECONDS", "4")]);
    let heavy = session.send(PLAYER, HEAVY);
    wait_until("it is deferred", || heavy.is_acknowledged());
    for _ in 0..5 {
        session.ask(PLAYER, HEAVY).refuses("Wait for its answer");
    }
    session.ask(OTHER, EXAMPLE).says("11 Wounds");
    assert!(heavy.within(Duration::ZERO).is_none(), "the roll waited for the odds");
    session.ask(Who { user: 203, ..OTHER }, "odds test value:40").says("40.0%");
    heavy.answer().refuses("limit of 4 seconds");
    session.ask(PLAYER, "odds test value:40").says("40.0%");
}

//! Staying connected, and logging in no more than Discord allows.

use std::time::Duration;

use serde_json::json;

use crate::stand_in::{Bot, Discord, PLAYER, Signal, wait_until};
use crate::{Database, EXAMPLE, HEALTH, PROGRAM, Session};

#[test]
fn a_session_is_resumed_after_any_close_that_leaves_it_alive() {
    let session = Session::start();
    let closes = [1000, 1001, 1011, 4000, 4001, 4002, 4005, 4008, 4999].map(Signal::Close);
    let others = [
        Signal::Drop,
        Signal::CloseWithNoCode,
        Signal::Opcode(7, json!(null)),
        Signal::Opcode(9, json!(true)),
    ];
    for (resumes, signal) in (1..).zip(closes.into_iter().chain(others)) {
        session.signal(0, signal);
        wait_until("the bot resumes", || session.state().resumes == resumes);
        session.ask(PLAYER, EXAMPLE).says("11 Wounds");
    }
    assert_eq!(session.state().identifies.len(), 1);
}

#[test]
fn a_socket_that_stays_stalled_is_replaced() {
    let session = Session::start();
    let _stall = session.stall(0);
    wait_until("the bot resumes", || session.state().resumes == 1);
    session.bot.wait_for_log("does not answer its heartbeats");
    session.ask(PLAYER, EXAMPLE).says("11 Wounds");
}

#[test]
fn a_session_that_is_over_is_replaced() {
    let session = Session::start();
    let signals = [4003, 4007, 4009].map(Signal::Close).into_iter().chain([Signal::Opcode(9, json!(false))]);
    for (logins, signal) in (2..).zip(signals) {
        session.sql("DELETE FROM turns");
        session.signal(0, signal);
        wait_until("the bot logs in", || session.state().identifies.len() == logins);
        session.ask(PLAYER, EXAMPLE).says("11 Wounds");
    }
    let state = session.state();
    assert_eq!((state.resumes, state.registrations), (0, 1));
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

#[cfg(unix)]
#[test]
fn health_and_sigterm_are_answered_through_an_outage() {
    let mut session = Session::with(&[HEALTH]);
    let go_down = |session: &Session| {
        let before = session.state().connections;
        session.state().is_gateway_down = true;
        session.signal(0, Signal::CloseWithNoCode);
        wait_until("the bot has tried twice", || session.state().connections >= before + 2);
        assert_eq!(session.bot.get(session, "health"), (false, "a shard is not connected\n".into()));
    };
    go_down(&session);
    session.state().is_gateway_down = false;
    wait_until("it is healthy", || session.is_healthy());
    session.ask(PLAYER, EXAMPLE).says("11 Wounds");

    go_down(&session);
    session.bot.terminate();
    assert_eq!(session.bot.ended().0, Some(0));
}

#[test]
fn a_connection_that_fails_is_logged_with_its_cause() {
    let session = Session::start();
    session.state().is_gateway_down = true;
    session.signal(0, Signal::Drop);
    session.bot.wait_for_log("status code 502");

    // The stand-in speaks no TLS.
    let (discord, database) = (Discord::start(), Database::sqlite());
    let secure = format!("wss://{}", discord.address());
    let bot = discord.spawn(PROGRAM, &[("DATABASE_URL", &database.url), ("DISCORD_GATEWAY_URL", &secure)]);
    bot.wait_for_log("corrupt message");
}

#[test]
fn a_message_that_makes_no_sense_costs_neither_the_connection_nor_a_token() {
    let session = Session::start();
    session.signal(0, Signal::Opcode(0, json!({ "token": "interaction-token-0" })));
    session.signal(0, Signal::Opcode(99, json!(null)));
    session.event("INTERACTION_CREATE", json!({ "token": "interaction-token-0" }));
    session.event("GUILD_CREATE", json!({ "id": "305", "roles": "not what serenity expects" }));
    session.ask(PLAYER, EXAMPLE).says("11 Wounds");
    wait_until("the server is noted", || session.count("servers WHERE id = 305") == 1);
    assert_eq!(session.state().connections, 1);
}

#[test]
fn processes_take_turns_to_log_in() {
    let discord = Discord::start();
    let database = Database::new(&discord);
    let spawn = |shard| {
        let env =
            [("DATABASE_URL", &*database.url), ("GENERICUS_SHARDS", shard), ("GENERICUS_SHARD_COUNT", "2")];
        discord.spawn(PROGRAM, &env)
    };
    // No delay can bring the second login nearer to this.
    let before = std::time::Instant::now();
    let _bots: [Bot; 2] = [spawn("0").ready(), spawn("1").ready()];
    assert!(discord.state().identifies[1].0 - before > Duration::from_secs(5));
}

#[test]
fn the_days_last_logins_are_never_used() {
    let (discord, database) = (Discord::start(), Database::sqlite());
    discord.state().logins_used = 995;
    let bot = discord.spawn(PROGRAM, &[("DATABASE_URL", &database.url)]);
    bot.wait_for_log("only 5 of the day's 1000 logins are left");
    assert!(discord.state().identifies.is_empty());
    discord.state().logins_used = 0;
    let _bot = bot.ready();
    discord.ask(PLAYER, EXAMPLE).says("11 Wounds");
}

//! Starting, stopping and watching the bot, and running several.

use std::process::Command;

use serde_json::Value;

use crate::stand_in::{Discord, GM, Mishap, PLAYER, Way, Who, wait_until};
use crate::{Database, EXAMPLE, HEALTH, PROGRAM, Session};

#[test]
fn with_only_a_token_it_makes_its_database_and_asks_for_no_privileged_intent() {
    let (discord, home) =
        (Discord::start(), tempfile::Builder::new().prefix("a home? 100%").tempdir().unwrap());
    // The proxy is a closed port: a request that went through it would fail.
    let bot = discord
        .spawn(PROGRAM, &[("HOME", home.path().to_str().unwrap()), ("HTTP_PROXY", "http://127.0.0.1:1")])
        .ready();
    discord.ask(PLAYER, EXAMPLE).says("11 Wounds");
    let log = bot.log();
    let database = log.lines().find_map(|line| line.split_once("the database is ")).unwrap().1;
    assert!(std::path::Path::new(database).exists() && database.starts_with(home.path().to_str().unwrap()));
    assert!(log.contains("oauth2/authorize?client_id=100") && !log.contains("health"), "{log}");
    assert_eq!(discord.state().identifies[0].1["intents"], 1);
}

#[test]
fn a_start_that_cannot_work_ends_with_what_to_do() {
    let (discord, database) = (Discord::start(), Database::sqlite());
    let fails = |setting: (&str, &str), advice: &str| {
        let (status, log) = discord.spawn(PROGRAM, &[("DATABASE_URL", &database.url), setting]).ended();
        assert!(
            status == Some(1) && log.contains(advice) && !log.contains("hunter2"),
            "{setting:?}: {status:?}\n{log}"
        );
    };
    fails(("DISCORD_TOKEN", ""), "Set DISCORD_TOKEN");
    fails(("DISCORD_TOKEN", "hunter2"), "rejected the token");
    fails(("DISCORD_GATEWAY_URL", ""), "or neither");
    fails(
        ("DATABASE_URL", &format!("sqlite:{}/no/such/folder.db", database.folder.path().display())),
        "Set DATABASE_URL",
    );
    fails(("DATABASE_URL", "mysql://me:hunter2@127.0.0.1/x"), "neither sqlite: nor postgres:");
    fails(("GENERICUS_SHARDS", "0-3"), "GENERICUS_SHARD_COUNT");
    fails(("GENERICUS_ODDS_SECONDS", "soon"), "odds_seconds");
    fails(("DISCORD_GATEWAY_URL", "127.0.0.1"), "should look like ws://");
    discord.state().rejects_commands = true;
    fails(("GENERICUS_LOG", "debug"), "refused the slash commands");
}

#[test]
fn an_unknown_variable_is_only_a_warning() {
    let session = Session::with(&[("GENERICUS_ODDS_SECOND", "5"), ("GENERICUS_PORT", "hunter2")]);
    let log = session.bot.log();
    assert!(log.contains("GENERICUS_ODDS_SECOND is not a setting") && !log.contains("hunter2"), "{log}");
    session.ask(PLAYER, EXAMPLE).says("11 Wounds");
}

#[test]
fn temporary_failures_at_start_up_are_waited_out() {
    let discord = Discord::start();
    for way in [Way::Gateway, Way::Registration] {
        discord.expect_mishaps(way, [429, 500, 503].map(Mishap::Refused));
    }
    let session = Session::on(Database::new(&discord), discord, &[]);
    session.ask(PLAYER, EXAMPLE).says("11 Wounds");
    assert!(session.state().mishaps.is_empty() && !session.bot.log().contains("Installation"));
}

#[cfg(unix)]
#[test]
fn health_and_sigterm_are_answered_while_start_up_waits() {
    let (discord, database) = (Discord::start(), Database::sqlite());
    discord.expect_mishaps(Way::Gateway, [Mishap::Refused(502); 1000]);
    let mut bot = discord.spawn(PROGRAM, &[("DATABASE_URL", &database.url), HEALTH]);
    bot.wait_for_log("is asked again");
    assert!(!bot.get(&discord, "health").0);
    bot.terminate();
    assert_eq!(bot.ended().0, Some(0));
}

#[test]
fn commands_are_registered_only_when_they_differ() {
    let mut session = Session::start();
    session.restart();
    assert_eq!(session.state().registrations, 1);
    let current = session.state().commands.clone().unwrap();
    let with = |mut commands: Value, place, key: &str, value| {
        commands.pointer_mut(place).unwrap()[key] = value;
        commands.to_string()
    };
    let older = [
        current.to_string().replace("Roll plain dice", "Roll dice"),
        current.to_string().replace(r#""value":"semi""#, r#""value":1"#),
        current.to_string().replace(r#""autocomplete":true"#, r#""autocomplete":false"#),
        current.to_string().replace(r#""min_value":-200"#, r#""min_value":-100"#),
        current.to_string().replace(r#""max_value":200"#, r#""max_value":100"#),
        with(current.clone(), "/0/options/0/options/0", "min_length", 1.into()),
        with(current.clone(), "/0/options/0/options/0", "max_length", 9.into()),
        with(current.clone(), "/0", "default_member_permissions", "32".into()),
    ];
    for (registrations, older) in (2..).zip(older) {
        session.state().commands = Some(serde_json::from_str(&older).unwrap());
        session.restart();
        let state = session.state();
        assert_eq!((state.registrations, state.commands.as_ref()), (registrations, Some(&current)));
    }
}

#[cfg(unix)]
#[test]
fn sigterm_finishes_the_replies_under_way() {
    let mut session = Session::start();
    {
        let unlock = session.lock_database();
        let slow = session.send(PLAYER, EXAMPLE);
        wait_until("it is deferred", || slow.is_acknowledged());
        session.bot.terminate();
        wait_until("the bot is stopping", || session.bot.log().contains("stopping"));
        unlock();
        slow.answer().says("11 Wounds");
    }
    assert_eq!(session.bot.ended().0, Some(0));
}

#[test]
fn health_and_metrics_tell_how_it_is_going_and_the_cache_is_bounded() {
    let session = Session::with(&[HEALTH, ("GENERICUS_CACHED_SERVERS", "3")]);
    let address = session.bot.health_address();
    let health = || {
        Command::new(PROGRAM)
            .arg("health")
            .env("GENERICUS_HEALTH_ADDRESS", &address)
            .output()
            .unwrap()
            .status
            .code()
    };
    assert_eq!(health(), Some(0));
    for server in 1..=20 {
        session.arrange(Who { server: Some(server), ..PLAYER }, &["roll expression:1d6"]);
    }
    let (_, metrics) = session.bot.get(&session, "metrics");
    let value = |name: &str| {
        metrics.lines().find_map(|line| line.strip_prefix(name)?.trim().parse::<u64>().ok()).unwrap()
    };
    assert_eq!((value("genericus_interactions_total"), value("genericus_connected_shards")), (20, 1));
    assert!((1..=3).contains(&value("genericus_cached_servers")));
    session.sql("ALTER TABLE servers RENAME TO lost");
    assert_eq!(health(), Some(1));
}

#[test]
#[ignore = "needs TEST_POSTGRES_URL; .ci/run sets it"]
fn two_processes_migrate_once_and_never_serve_stale_rules() {
    let discord = Discord::start();
    let database = Database::new(&discord);
    let spawn = |shard| {
        discord.spawn(
            PROGRAM,
            &[("DATABASE_URL", &database.url), ("GENERICUS_SHARDS", shard), ("GENERICUS_SHARD_COUNT", "2")],
        )
    };
    let [first, _second] = ["0", "1-1"].map(spawn).map(crate::stand_in::Bot::ready);
    let session = Session { bot: first, database, discord };
    assert_eq!(session.count("_sqlx_migrations"), std::fs::read_dir("migrations").unwrap().count() as i64);
    let mut shards: Vec<_> =
        session.state().identifies.iter().map(|(_, identify)| identify["shard"].to_string()).collect();
    shards.sort();
    assert_eq!(shards, ["[0,2]", "[1,2]"]);

    for (round, preset) in (0..).zip(["core", "errata", "only-war", "core"]) {
        session.arrange(Who { shard: round % 2, ..GM }, &[&format!("config use name:{preset}")]);
        for shard in [0, 1] {
            session.ask(Who { shard, ..PLAYER }, "roll expression:1d6").says(&format!("rules: {preset}"));
        }
    }
    let roll = session.ask(PLAYER, "roll expression:1d6");
    let presses =
        [0, 1].map(|shard| session.press_id(Who { shard, ..PLAYER }, &roll, roll.button_id("Again")));
    assert_eq!(presses.iter().filter(|press| press.answer().is_refusal()).count(), 1);
}

#[test]
#[ignore = "needs TEST_POSTGRES_URL, and PgBouncer before it in each mode; .ci/run sets them up"]
fn a_pooler_works_in_session_mode_and_is_refused_by_name_in_transaction_mode() {
    let discord = Discord::start();
    let mut database = Database::new(&discord);
    let name = database.url.rsplit_once('/').unwrap().1.to_owned();
    let through = |pooler| format!("{}/{name}", std::env::var(pooler).unwrap());
    let url = through("TEST_TRANSACTION_POOLER_URL");
    let (status, log) = discord.spawn(PROGRAM, &[("DATABASE_URL", &url)]).ended();
    assert!(status == Some(1) && log.contains("pooler in transaction mode"), "{status:?}\n{log}");
    assert_eq!(database.numbers(&discord, "SELECT COUNT(*) FROM pg_tables WHERE schemaname = 'public'"), [0]);

    database.url = through("TEST_SESSION_POOLER_URL");
    let session = Session::on(database, discord, &[]);
    session.arrange(GM, &["config use name:core"]);
    session.ask(PLAYER, "roll expression:1d6").says("rules: core").omits("could not save");
}

#[test]
#[ignore = "needs TEST_POSTGRES_URL and TEST_POSTGRES_CTL, and stops that server; .ci/run sets them"]
fn the_bot_rides_out_a_restart_of_postgresql() {
    let control = |verb| {
        let command = format!("{} {verb}", std::env::var("TEST_POSTGRES_CTL").unwrap());
        assert!(Command::new("sh").args(["-c", &command]).status().unwrap().success());
    };
    let session = Session::start();
    session.arrange(GM, &["config use name:core"]);
    control("stop");
    let while_down = session.ask(PLAYER, "roll expression:1d6");
    let mut second = session.spawn(PROGRAM, &[("DATABASE_URL", &session.database.url)]);
    second.wait_for_log("the database does not answer");
    assert!(second.process.try_wait().unwrap().is_none(), "a start did not wait for the database");
    second.kill();
    control("start");
    while_down.privately().says("cannot use its database");
    session.ask(PLAYER, "roll expression:1d6").says("rules: core").omits("could not save");
    session.ask(GM, "config undo").says("Undone");
}

//! An interaction acts once, and not at all if Discord will not take its answer.

use std::time::{Duration, Instant};

use crate::stand_in::Mishap::{Limited, Refused};
use crate::stand_in::{Bot, GM, PLAYER, Pending, Seen, Signal, Way, wait_until};
use crate::{EXAMPLE, HEALTH, PROGRAM, Session};

const HIT: &str = "dw damage weapon:1d10 target:dummy location:body dice:5";
const NOT_DONE: &str = "cannot be answered, so it is not done";

/// Returns the board.
fn start_fight(session: &Session) -> Seen {
    session.arrange(
        GM,
        &["fight start", "fight add sheet:armour 0 tb 0 wounds 90; xenos name:Dummy initiative:1"],
    );
    session.ask(GM, "fight next")
}

/// One of each kind of change.
fn changes<'a>(session: &'a Session, board: &Seen) -> [Pending<'a>; 4] {
    [
        session.send(GM, "fight next"),
        session.send(GM, HIT),
        session.send(GM, "config use name:core"),
        session.press_id(GM, board, board.button_id("Next")),
    ]
}

#[track_caller]
fn assert_unchanged(session: &Session) {
    session.ask(GM, "fight show").says("Round 1 ").says("90/90");
    assert_eq!((session.count("rolls"), session.count("changes")), (0, 0));
}

#[track_caller]
fn wait_for_lines(bots: &[&Bot], text: &str, count: usize) {
    let lines = || bots.iter().map(|bot| bot.log().matches(text).count()).sum::<usize>();
    wait_until(&format!("{text:?} is logged {count} times"), || lines() == count);
}

fn metric(session: &Session, name: &str) -> u64 {
    let (_, metrics) = session.bot.get(session, "metrics");
    let value = |line: &str| line.strip_prefix("genericus_")?.strip_prefix(name)?.trim().parse().ok();
    metrics.lines().find_map(value).unwrap()
}

/// What `act` sends is replayed when the bot has resumed.
fn while_disconnected<T>(session: &Session, act: impl FnOnce() -> T) -> T {
    let before = session.state().connections;
    session.state().is_gateway_down = true;
    session.signal(0, Signal::Drop);
    wait_until("the bot tries to come back", || session.state().connections > before);
    let sent = act();
    session.state().is_gateway_down = false;
    sent
}

#[test]
fn a_replayed_interaction_that_has_expired_changes_nothing() {
    let session = Session::with(&[HEALTH]);
    let board = start_fight(&session);
    let _missed = while_disconnected(&session, || {
        let missed = changes(&session, &board);
        missed.iter().for_each(Pending::expire);
        missed
    });
    wait_for_lines(&[&session.bot], NOT_DONE, 4);
    assert_unchanged(&session);
    assert_eq!(metric(&session, "dropped_total"), 4);
}

#[test]
fn a_replayed_interaction_that_is_in_time_is_answered_to_its_own_audience() {
    let session = Session::start();
    let board = start_fight(&session);
    let shot =
        session.ask(GM, "dw shoot weapon:lascannon target:armour 0 tb 0 wounds 50 bs:50 dice:12,1,1,1,1,1,1");
    let [hit, secret, next, form] = while_disconnected(&session, || {
        [
            session.send(GM, HIT),
            session.send(PLAYER, "roll expression:4321 secret:me"),
            session.press_id(GM, &board, board.button_id("Next")),
            session.press_id(GM, &shot, shot.button_id("Dodge")),
        ]
    });
    hit.answer().publicly().says("85/90");
    secret.answer().privately();
    assert!(!next.answer().publicly().says("Round 2 ").replaces);
    form.answer().privately().says("Press the button again");
    session.fill(GM, &session.press(GM, &shot, "Dodge"), "0").says("tries to Dodge");
}

#[test]
fn an_interaction_that_expired_in_a_stalled_socket_changes_nothing() {
    let session = Session::start();
    let board = start_fight(&session);
    let stall = session.stall(0);
    let stuck = changes(&session, &board);
    std::thread::sleep(Duration::from_secs(3));
    stuck.iter().for_each(Pending::expire);
    drop(stall);
    wait_for_lines(&[&session.bot], NOT_DONE, 4);
    assert_unchanged(&session);
    wait_until("answers come at once again", || !session.ask(GM, "fight show").was_deferred);
    assert_eq!(session.state().connections, 1);
}

#[test]
fn a_slow_change_is_given_up_if_its_deferral_is_refused() {
    let session = Session::start();
    start_fight(&session);
    let unlock = session.lock_database();
    let hit = session.send(GM, HIT);
    hit.expire();
    wait_until("it is refused", || hit.acknowledgements_tried() == 1);
    // SQLite's lock holds up the claim, and PostgreSQL's the change itself.
    if session.database.is_sqlite() {
        unlock();
        session.bot.wait_for_log(NOT_DONE);
    } else {
        session.bot.wait_for_log("not delivered");
        unlock();
    }
    assert_unchanged(&session);
}

#[test]
fn nothing_changes_while_acknowledgements_do_not_get_through() {
    let session = Session::start();
    let board = start_fight(&session);
    session.expect_mishaps(Way::Callback, [Refused(503); 100]);
    let _first = session.send(GM, "help");
    session.bot.wait_for_log("not delivered");
    let _later = changes(&session, &board);
    wait_for_lines(&[&session.bot], NOT_DONE, 4);
    session.state().mishaps.clear();
    assert_unchanged(&session);
}

#[test]
fn an_interaction_that_two_processes_get_is_applied_and_answered_once() {
    let (session, second) = Session::with_second_process();
    start_fight(&session);
    for hits in 1..=10 {
        let hit = session.send(GM, HIT);
        hit.deliver_again(1);
        let seen = hit.answer();
        seen.says(&format!("{}/90", 90 - 5 * hits));
        wait_for_lines(&[&session.bot, &second], "was delivered twice", hits);
        assert!(hit.within(Duration::ZERO).is_none());
        assert!(hit.acknowledgements_tried() == 1 || seen.was_deferred);
    }
    assert_eq!(session.count("rolls"), 10);
}

#[test]
fn whichever_process_deferred_it_the_one_with_the_claim_answers() {
    let (session, second) = Session::with_second_process();
    start_fight(&session);
    let unlock = session.database.lock_tables(&session, "interactions");
    let hits = [(); 3].map(|()| session.send(GM, HIT));
    for hit in &hits {
        hit.deliver_again(1);
    }
    wait_until("both have deferred", || hits.iter().all(|hit| hit.acknowledgements_tried() >= 2));
    unlock();
    for hit in &hits {
        hit.answer().publicly().says("/90");
    }
    wait_for_lines(&[&session.bot, &second], "was delivered twice", 3);
    session.ask(GM, "fight show").says("75/90");
}

#[test]
fn a_claim_outlives_its_process_and_then_expires() {
    let mut session = Session::start();
    let roll = session.discord.send(PLAYER, EXAMPLE);
    roll.answer();
    session.bot.kill();
    session.sql("DELETE FROM turns; INSERT INTO interactions (id, claimed_at) VALUES (1, 1000)");
    session.bot = session.discord.spawn(PROGRAM, &[("DATABASE_URL", &session.database.url)]).ready();
    roll.deliver_again(0);
    session.bot.wait_for_log("was delivered twice");
    session.ask(PLAYER, "help");
    session.suggest(PLAYER, "dw shoot weapon:bolt");
    wait_until("only the roll's claim is left", || session.count("interactions") == 1);
    assert_eq!(session.count("rolls"), 1);
}

#[test]
fn an_interaction_that_another_program_has_answered_is_not_taken_for_delivered() {
    let session = Session::with(&[HEALTH]);
    let stall = session.stall(0);
    let roll = session.send(PLAYER, "roll expression:1d6 secret:gm");
    roll.answer_elsewhere();
    drop(stall);
    session.bot.wait_for_log("40060");
    assert!(roll.within(Duration::ZERO).is_none());
    assert_eq!(metric(&session, "undelivered_total") + metric(&session, "dropped_total"), 1);
}

#[test]
fn during_a_ban_nothing_changes_and_nothing_is_sent() {
    let mut session = Session::with(&[HEALTH]);
    let board = start_fight(&session);
    session.state().banned_until = Some(Instant::now() + Duration::from_hours(1));
    {
        let _first = session.send(GM, "help");
        session.bot.wait_for_log("not delivered");
        let _typing = session.interact(GM, 4, &session.command("dw shoot weapon:bolt", true), None);
        let _later = changes(&session, &board);
        wait_until("all are dropped", || metric(&session, "dropped_total") == 4);
    }
    let (is_healthy, reason) = session.bot.get(&session, "health");
    assert!(!is_healthy && reason.contains("banned"), "{reason}");
    assert!((3_000..=3_601).contains(&metric(&session, "ban_seconds")));
    assert_eq!(session.state().requests_in_ban, 1);
    session.state().banned_until = None;
    session.restart();
    assert_unchanged(&session);
}

#[test]
fn the_bot_comes_back_when_a_ban_ends() {
    let session = Session::with(&[HEALTH]);
    session.state().banned_until = Some(Instant::now() + Duration::from_secs(6));
    let _first = session.send(GM, "help");
    session.bot.wait_for_log("has banned");
    wait_until("it is healthy", || session.is_healthy());
    session.ask(PLAYER, EXAMPLE).publicly().says("11 Wounds");
    assert_eq!(metric(&session, "ban_seconds"), 0);
}

#[test]
fn a_long_limit_on_one_route_is_no_ban() {
    let session = Session::start();
    session.expect_mishaps(Way::FollowUp, [Limited]);
    session.ask(PLAYER, "roll expression:1d6 secret:gm").says("may not have reached the channel");
    session.ask(PLAYER, EXAMPLE).says("11 Wounds");
}

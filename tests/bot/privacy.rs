//! Deleting data, on request and by age.

use serde_json::json;

use crate::Session;
use crate::stand_in::{GM, HOST, OTHER, PLAYER, Who, wait_until};

const TABLES: [&str; 4] = ["entries", "changes", "characters", "rolls"];
const MONTH: i64 = 31 * 86_400;

fn two_busy_servers() -> Session {
    let session = Session::start();
    session.state().servers.push(301);
    for who in [GM, Who { server: Some(301), ..GM }] {
        session.arrange(who, &["config use name:core", "character save name:Ann bs:30"]);
        session.press(who, &session.ask(who, "roll expression:1d6"), "Again");
    }
    session
}

fn held(session: &Session, server: u64) -> [i64; 4] {
    TABLES.map(|table| session.count(&format!("{table} WHERE server = {server}")))
}

#[test]
fn forgetting_a_server_takes_a_gms_confirmation_and_leaves_nothing() {
    let mut session = two_busy_servers();
    let question = session.ask(GM, "config forget");
    session.restart();
    session.press(PLAYER, question.privately(), "Delete everything").refuses("Manage Server");
    assert_eq!(held(&session, 300), [1, 1, 1, 2]);
    session.press(GM, &question, "Delete everything").says("deleted");
    assert_eq!((held(&session, 300), held(&session, 301)), ([0; 4], [1, 1, 1, 2]));
    assert_eq!((session.count("servers WHERE id = 300"), session.count("presses")), (0, 1));
    session.ask(GM, "roll expression:1d6").says("rules: mass-reactive");
    session.press(GM, &question, "Delete everything").refuses("expired");
}

#[test]
fn forget_me_deletes_a_user_everywhere_and_leaves_the_servers_rules() {
    let session = two_busy_servers();
    session.arrange(PLAYER, &["roll expression:1d6"]);
    session.ask(Who { server: None, ..GM }, "forget-me").privately().says("deleted");
    assert_eq!((held(&session, 300), held(&session, 301)), ([1, 1, 0, 1], [1, 1, 0, 0]));
    session.ask(PLAYER, "config history").says("someone forgotten").omits("<@202>");
}

#[test]
fn a_server_is_purged_thirty_days_after_the_bot_is_removed() {
    let mut session = two_busy_servers();
    session.event("GUILD_DELETE", json!({ "id": "301", "unavailable": true }));
    session.remove_bot(300);
    wait_until("the removal is noted", || session.count("servers WHERE removed_at > 0 AND id = 300") == 1);
    session
        .sql(&format!("UPDATE servers SET removed_at = removed_at - {} WHERE removed_at > 0", 29 * 86_400));
    session.restart();
    assert_eq!(held(&session, 300), [1, 1, 1, 2]);
    session.sql(&format!("UPDATE servers SET removed_at = removed_at - {} WHERE removed_at > 0", 2 * 86_400));
    session.restart();
    assert_eq!((held(&session, 300), held(&session, 301)), ([0; 4], [1, 1, 1, 2]));
}

#[test]
fn a_removal_or_a_return_while_the_bot_was_down_is_noticed() {
    let mut session = two_busy_servers();
    session.sql(&format!("UPDATE servers SET removed_at = {MONTH} WHERE id = 301"));
    session.state().servers = vec![301];
    session.restart();
    assert_eq!(
        (
            session.count("servers WHERE removed_at > 0 AND id = 300"),
            session.count("servers WHERE removed_at = 0")
        ),
        (1, 1)
    );
    assert_eq!(held(&session, 301), [1, 1, 1, 2]);
}

#[test]
fn a_server_with_only_the_commands_is_not_taken_for_one_that_removed_the_bot() {
    let mut session = Session::start();
    session.arrange(Who { server: Some(302), ..GM }, &["config use name:core"]);
    session.restart();
    assert_eq!(session.count("servers WHERE removed_at > 0"), 0);
}

#[test]
fn rolls_are_kept_thirty_days() {
    let mut session = two_busy_servers();
    session.sql(&format!("UPDATE rolls SET rolled_at = rolled_at - {MONTH} WHERE server = 300"));
    session.ask(GM, "history").says("No open rolls");
    session.restart();
    assert_eq!((held(&session, 300), session.count("rolls")), ([1, 1, 1, 0], 2));
}

/// The host's fight, in which each of two players has a character.
fn ambush() -> Session {
    let session = Session::start();
    session.arrange(
        HOST,
        &["fight start", "fight add sheet:tyranid-warrior count:2", "fight add sheet:ork-boy"],
    );
    session.arrange(PLAYER, &["character save name:Genericus sheet:space-marine", "fight join"]);
    session.arrange(OTHER, &["character save name:Nikolai sheet:space-marine", "fight join"]);
    session
}

fn fight_rows(session: &Session) -> [i64; 3] {
    ["fights", "fight_sheets", "fight_steps"].map(|table| session.count(table))
}

#[test]
fn forget_me_takes_a_player_out_of_fights_and_deletes_those_they_started() {
    let session = ambush();
    session.arrange(HOST, &["fight next"]);
    session.arrange(PLAYER, &["forget-me"]);
    session.ask(PLAYER, "fight show").says("Nikolai").omits("Genericus");
    for rows in ["fights WHERE state", "fight_sheets WHERE sheet", "fight_steps WHERE undo"] {
        assert_eq!(session.count(&format!("{rows} LIKE '%Genericus%'")), 0, "{rows}");
    }
    session.ask(HOST, "fight next").says("to act");
    session.arrange(OTHER, &["forget-me"]);
    session.arrange(HOST, &["forget-me"]);
    assert_eq!(fight_rows(&session), [0; 3]);
    session.ask(OTHER, "fight show").refuses("no fight");
}

#[test]
fn forgetting_a_server_deletes_its_fights() {
    let session = ambush();
    session.press(GM, &session.ask(GM, "config forget"), "Delete everything");
    assert_eq!(fight_rows(&session), [0; 3]);
    session.ask(PLAYER, "fight show").refuses("no fight");
}

#[test]
fn a_fight_left_alone_for_ninety_days_is_deleted() {
    let mut session = ambush();
    for (days, left) in [(89, [1, 4, 4]), (2, [0; 3])] {
        session.sql(&format!("UPDATE fights SET touched_at = touched_at - {}", days * 86_400));
        session.restart();
        assert_eq!(fight_rows(&session), left);
    }
}

#[test]
fn counters_expire_as_fights_do_and_an_expired_fight_frees_its_characters() {
    let mut session = Session::start();
    let lines = [
        "counter name:Tension change:1",
        "character save name:Ann sheet:space-marine",
        "fight start",
        "fight join",
    ];
    session.arrange(GM, &lines);
    for (days, kept) in [(89, 1), (2, 0)] {
        for table in ["counters", "fights"] {
            session.sql(&format!("UPDATE {table} SET touched_at = touched_at - {}", days * 86_400));
        }
        session.restart();
        assert_eq!([session.count("counters"), session.count("fights")], [kept; 2]);
    }
    session.ask(GM, "character set change:wounds -1").says("takes 1 damage");
}

//! What a fight keeps, what its characters carry out of it, and when it is deleted.

use crate::Session;
use crate::fights::{HOST, ambush, board};
use crate::stand_in::{GM, OTHER, PLAYER};

fn rows(session: &Session) -> [i64; 3] {
    ["fights", "fight_sheets", "fight_steps"].map(|table| session.count(table))
}

#[test]
fn a_fight_keeps_the_sheets_that_it_began_with() {
    let mut session = ambush();
    session.arrange(
        GM,
        &[
            "homebrew add kind:weapon name:Stinger profile:1d10+7 pen 2",
            "homebrew add kind:target name:Wasp profile:bs 40 armour 3 tb 4 wounds 33; weapons: stinger",
            "fight add sheet:wasp",
            "homebrew remove kind:target name:Wasp",
            "homebrew add kind:weapon name:Stinger profile:1d10",
        ],
    );
    session.arrange(PLAYER, &["character delete name:Genericus"]);
    session.restart();
    session.ask(GM, "fight show who:wasp").says("33/33").says("1d10+7");
    session.ask(PLAYER, "fight show who:me").says("52");
}

#[test]
fn a_character_carries_wounds_and_fate_until_it_rests() {
    let session = ambush();
    session.arrange(PLAYER, &["fight set who:me change:wounds -7, fate -1, stunned, cover 4"]);
    session.ask(HOST, "fight end").says("The fight is over").says("Genericus 15/22 · Fate 2\n");
    session.ask(PLAYER, "character show").says("15/22");
    session.arrange(HOST, &["fight start"]);
    session.ask(PLAYER, "fight join").says("Genericus 15/22 · Fate 2").omits("stunned").omits("cover");
    session.arrange(PLAYER, &["fight set who:me change:wounds -5", "fight remove who:me"]);
    session.ask(PLAYER, "fight join").says("Genericus 10/22");
    session.arrange(HOST, &["fight end"]);
    session.arrange(PLAYER, &["character rest"]);
    session.arrange(HOST, &["fight start"]);
    session.ask(HOST, "fight add sheet:genericus").refuses("Its player brings it in");
    session.ask(GM, "fight add sheet:genericus").says("Genericus 22/22 · Fate 3");
}

#[test]
fn undoing_to_the_start_leaves_a_character_as_it_came() {
    let session = ambush();
    session.arrange(HOST, &["fight set who:genericus change:wounds -7", "fight end"]);
    session.arrange(HOST, &["fight undo"; 6]);
    session.ask(PLAYER, "fight join").says("Genericus 22/22");
}

#[test]
fn a_fight_at_its_limit_of_steps_can_only_end_or_go_back() {
    let mut session = ambush();
    session.sql("UPDATE fights SET steps = 4999");
    session.restart();
    session.arrange(HOST, &["fight next"]);
    session.ask(HOST, "fight next").refuses("5,000 steps");
    session.ask(PLAYER, "dw shoot target:w1").refuses("5,000 steps");
    session.arrange(HOST, &["fight undo", "fight next", "fight end"]);
}

#[test]
fn forget_me_takes_a_player_out_of_fights_and_deletes_those_they_started() {
    let session = ambush();
    session.arrange(HOST, &["fight next"]);
    session.arrange(PLAYER, &["forget-me"]);
    board(&session).says("Nikolai").omits("Genericus");
    for rows in ["fights WHERE state", "fight_sheets WHERE sheet", "fight_steps WHERE undo"] {
        assert_eq!(session.count(&format!("{rows} LIKE '%Genericus%'")), 0, "{rows}");
    }
    session.ask(HOST, "fight next").says("to act");
    session.arrange(OTHER, &["forget-me"]);
    session.arrange(HOST, &["forget-me"]);
    assert_eq!(rows(&session), [0; 3]);
    session.ask(OTHER, "fight show").refuses("no fight");
}

#[test]
fn forgetting_a_server_deletes_its_fights() {
    let session = ambush();
    session.press(GM, &session.ask(GM, "config forget"), "Delete everything");
    assert_eq!(rows(&session), [0; 3]);
    board(&session).refuses("no fight");
}

#[test]
fn a_fight_left_alone_for_ninety_days_is_deleted() {
    let mut session = ambush();
    for (days, left) in [(89, [1, 4, 4]), (2, [0; 3])] {
        session.sql(&format!("UPDATE fights SET touched_at = touched_at - {}", days * 86_400));
        session.restart();
        assert_eq!(rows(&session), left);
    }
}

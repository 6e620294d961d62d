//! Nobody harms another's character unseen or for good, and only its own fight changes it.

use crate::Session;
use crate::fights::{HOST, ambush, board};
use crate::stand_in::{GM, OTHER, PLAYER, Who};

const KILL: &str = "dw damage target:genericus weapon:1d10+99";

fn elsewhere(who: Who) -> Who {
    Who { channel: 401, ..who }
}

#[test]
fn undo_names_the_roller_and_outlasts_their_being_forgotten() {
    let session = ambush();
    session.arrange(OTHER, &[KILL]);
    session.ask(HOST, "fight undo").says("a step of <@201>").says("Genericus 22/22");
    session.arrange(HOST, &["fight next"]);
    session.arrange(OTHER, &[KILL, "fight set change:wounds -3", "forget-me"]);
    session.ask(PLAYER, "character show").says("dead");
    for rows in ["fights WHERE state", "fight_sheets WHERE sheet", "fight_steps WHERE undo || summary"] {
        assert_eq!(session.count(&format!("{rows} LIKE '%Nikolai%'")), 0, "{rows}");
    }
    session.arrange(HOST, &["fight undo"]);
    session.ask(HOST, "fight undo").says("Genericus 22/22").omits("<@201>").omits("Nikolai");
    session.ask(PLAYER, "character show").omits("dead");
    while !session.ask(HOST, "fight undo").omits("Nikolai").is_refusal() {}
    board(&session).says("A fight begins");
}

#[test]
fn a_fight_with_others_in_it_outlasts_its_gm() {
    let session = ambush();
    session.arrange(HOST, &[KILL, "fight end", "forget-me"]);
    assert_eq!(session.count("fights WHERE gm = 203 OR name <> ''"), 0);
    session.ask(HOST, "fight undo").refuses("for the GM");
    session.arrange(GM, &["fight undo"]);
    session.ask(PLAYER, "fight undo").says("Genericus 22/22");
}

#[test]
fn undoing_an_end_or_a_removal_takes_back_what_the_character_carried_out() {
    for out in ["fight end", "fight remove who:genericus"] {
        let session = ambush();
        session.arrange(HOST, &[KILL, out, "fight undo"]);
        session.ask(PLAYER, "character show").says("dead");
        session.ask(HOST, "fight undo").says("Genericus 22/22");
        session.ask(PLAYER, "character show").omits("dead").omits("Until");
    }
}

#[test]
fn only_the_fight_that_a_character_is_in_changes_it() {
    let session = ambush();
    session.arrange(elsewhere(GM), &["fight start"]);
    session.ask(elsewhere(PLAYER), "fight join").refuses("in a fight in another channel");
    session.ask(elsewhere(GM), "fight add sheet:genericus").refuses("in a fight in another channel");
    session.arrange(HOST, &["fight end"]);
    session.arrange(elsewhere(PLAYER), &["fight join", "fight set change:wounds -7"]);
    session.ask(HOST, "fight undo").says("Genericus has been in another fight since");
    session.arrange(HOST, &[KILL, "fight end"]);
    session.ask(PLAYER, "character show").says("15/22").omits("dead");

    session.ask(PLAYER, "character rest").says("no longer changes it");
    session.arrange(elsewhere(GM), &["fight end"]);
    session.ask(PLAYER, "character show").omits("15/22");
}

#[test]
fn a_new_fight_does_not_end_the_undo_of_the_last() {
    let mut session = ambush();
    session.arrange(HOST, &[KILL, "fight end"]);
    session.arrange(OTHER, &["fight start"]);
    session.restart();
    session.ask(PLAYER, "fight undo").refuses("for the GM");
    session.ask(HOST, "fight undo").says("the start of a new fight").says("<@201>").says("The fight is over");
    session.arrange(HOST, &["fight undo"]);
    session.ask(HOST, "fight undo").says("Genericus 22/22");
    session.ask(PLAYER, "character show").omits("dead");
}

#[test]
fn again_is_for_this_fight_and_the_creature_whose_turn_it_is() {
    let session = ambush();
    session.arrange(HOST, &["fight next", "fight next"]);
    let first = session.ask(HOST, "dw melee target:genericus defend:none dice:99");
    let named = session.ask(HOST, "dw melee as:w1 target:genericus defend:none dice:99");
    let last = session.ask(HOST, "dw melee target:genericus defend:none dice:99");
    session.arrange(HOST, &["fight next"]);
    session.press(HOST, &first, "Again").says("Tyranid Warrior 2").omits("Warrior 1").omits("out of turn");
    session.press(HOST, &named, "Again").says("Tyranid Warrior 1 acts out of turn");
    session.arrange(HOST, &["fight end", "fight start"]);
    session.arrange(PLAYER, &["fight join"]);
    session.press(HOST, &last, "Again").refuses("The fight that this roll was in is over");
}

#[test]
fn an_undone_roll_is_not_revealed() {
    let session = ambush();
    let notice = session.ask(PLAYER, "dw shoot target:w1 secret:gm");
    let roll = session.press(PLAYER, &notice, "View");
    session.arrange(HOST, &["fight undo"]);
    session.press(PLAYER, &roll, "Reveal").refuses("no longer stands");
    session.press(HOST, &notice, "View").says("no longer stands");
}

#[test]
fn a_player_takes_five_seats_at_most_and_no_name_that_misleads() {
    let session = Session::start();
    session.arrange(HOST, &["fight start"]);
    for number in 1..=5 {
        session.arrange(PLAYER, &[&format!("character save name:Ann {number} sheet:ork-boy"), "fight join"]);
    }
    session.arrange(PLAYER, &["character save name:Bea sheet:ork-boy"]);
    session.ask(PLAYER, "fight join").refuses("5 characters");
    for (name, cause) in [("Me", "meaning"), ("\u{3164}", "blank")] {
        session.ask(PLAYER, &format!("character save name:{name} sheet:ork-boy")).refuses(cause);
        session.ask(HOST, &format!("fight add name:{name} sheet:ork-boy")).refuses(cause);
    }
}

#[test]
fn nothing_that_a_step_copies_grows_without_limit() {
    let session = ambush();
    let shoot = |name: &str| {
        session.ask(
            PLAYER,
            &format!("dw shoot target:w1 dice:93 weapon:{name} (30m; S/-/-; 1d10 I; Pen 0; Clip 9)"),
        )
    };
    for name in "ABCDEFGHIJ".chars() {
        assert!(!shoot(&format!("Gun {name}")).is_refusal());
    }
    shoot("Gun K").refuses("10 weapons");
    session.arrange(PLAYER, &["fight reload weapon:gun b"]);
    assert!(!shoot("Gun K").is_refusal());

    session.arrange(HOST, &["fight next"]);
    let size = || session.database.numbers(&session, "SELECT CAST(LENGTH(state) AS BIGINT) FROM fights")[0];
    let before = size();
    for _ in 0..20 {
        session.arrange(HOST, &["fight add sheet:ork-boy initiative:99", "fight remove who:ork"]);
    }
    assert!(size() <= before + 1, "{before} became {}", size());
}

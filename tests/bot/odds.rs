//! Comparisons and their Details button, and the odds of a channel's fight.

use crate::Session;
use crate::fights::{HOST, ambush, board};
use crate::stand_in::{GM, OTHER, PLAYER};

const FIVE_WAYS: &str = "odds shoot weapon:boltgun target:chaos-marine bs:45 versus:mode=semi | mode=full | ammo=kraken | rules=core";

#[test]
fn a_comparison_is_one_narrow_table_with_the_rest_on_a_button() {
    let session = Session::start();
    let answer = session.ask(PLAYER, FIVE_WAYS);
    let [_, table, _] = answer.publicly().content.split("```").collect::<Vec<_>>()[..] else {
        panic!("{}", answer.content)
    };
    assert!(table.lines().all(|line| line.chars().count() <= 34), "{table}");
    session.press(OTHER, &answer, "Details").privately().says("Jam").says("best chance of at least");
    session.ask(PLAYER, "history").omits("best");
    assert!(session.ask(PLAYER, "odds roll expression:2d6").buttons().is_empty());

    session.ask(PLAYER, "forget-me");
    session.press(OTHER, &answer, "Details").refuses("expired");
}

#[test]
fn details_show_neither_a_hidden_answer_nor_a_secret_roll_to_others() {
    let session = Session::start();
    session.arrange(GM, &["homebrew add kind:target name:Boss profile:armour 9 tb 7 wounds 33 hidden:true"]);
    let answer = session.ask(GM, "odds damage weapon:boltgun target:boss versus:hits=2");
    session.press(GM, answer.privately(), "Details").privately().says("Deflected");
    session.press_id(PLAYER, &answer, answer.button_id("Details")).answer().refuses("expired");

    let roll = session.ask(PLAYER, "roll expression:1d6 secret:me");
    let id = roll.button_id("Again").replace("again", "details");
    session.press_id(OTHER, &roll, &id).answer().refuses("expired");
}

#[test]
fn a_fights_odds_start_from_how_it_stands_and_change_nothing() {
    let session = ambush();
    session.arrange(
        HOST,
        &["fight next", "fight remove who:w2, hormagaunts", "fight set who:nikolai change:wounds 0"],
    );
    let before = board(&session).content;
    let odds = session.ask(PLAYER, "fight odds trials:50");
    odds.publicly().says("Genericus against Tyranid Warrior 1").says("this turn of round 1");
    assert_eq!(board(&session).content, before);

    session.arrange(HOST, &["fight set who:w1 change:wounds 1, stunned 100 rounds"]);
    session.ask(PLAYER, "fight odds trials:50").says("won every time");
    let more = session.ask(PLAYER, "fight odds trials:50 versus:foes=hive-tyrant x9");
    more.says("best as asked: 100%, against 0% with");
    session.press(PLAYER, &more, "Details").says("Added to it: Hive Tyrant ×9");
    session.ask(PLAYER, "fight odds trials:50 party:genericus foes:genestealer").omits("as it stands");
}

#[test]
fn a_fight_with_anything_hidden_has_odds_for_the_gm_alone() {
    let session = ambush();
    session.arrange(HOST, &["fight add sheet:hive-tyrant name:The Pale King hidden:true"]);
    session.ask(PLAYER, "fight odds trials:10").refuses("Ask the GM");
    session.ask(HOST, "fight odds trials:10").privately().says("The Pale King");
}

#[test]
fn a_fights_odds_need_two_sides() {
    let session = Session::start();
    session.ask(PLAYER, "fight odds").refuses("both sides are needed");
    session.arrange(HOST, &["fight start", "fight add sheet:orc"]);
    session.ask(PLAYER, "fight odds").refuses("Nobody in this fight");
    session.ask(PLAYER, "fight odds party:orc trials:20").says("Orc 2 against Orc");
    assert!(session.suggest(PLAYER, "fight odds versus:").iter().all(|choice| !choice.contains("fury")));
}

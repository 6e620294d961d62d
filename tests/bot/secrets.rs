//! Secret rolls and hidden targets.

use crate::Session;
use crate::stand_in::{GM, OTHER, PLAYER, Who, wait_until};

const SECRET: &str = "roll expression:1d10000 dice:4321 label:ambush";
const HIDE: &str =
    "homebrew add kind:target name:Warboss profile:armour 17 tb 13 wounds 61 field 37 size +23 hidden:true";

#[test]
fn a_roll_for_me_is_private_until_i_reveal_it() {
    let mut session = Session::start();
    let roll = session.ask(PLAYER, &format!("{SECRET} secret:me"));
    session.ask(GM, "history player:200").omits("4321").omits("ambush").omits("d10000");
    session.restart();
    session.press(GM, roll.privately(), "Reveal").refuses("only to whoever rolled.");
    session.press(PLAYER, &roll, "Again").privately();
    session.press(PLAYER, &roll, "Odds").privately();
    session.press(PLAYER, &roll, "Reveal").publicly().says("4321").says("<@200>");
    session.press(PLAYER, &roll, "Reveal").refuses("revealed already");
    session.ask(GM, "history").says("4321").omits("d10000 ");
}

#[test]
fn a_roll_for_the_gm_is_a_notice_that_only_they_and_the_roller_can_view() {
    let mut session = Session::start();
    session.arrange(GM, &["config gm role:77"]);
    let notice = session.ask(PLAYER, &format!("{SECRET} secret:gm"));
    assert_eq!(notice.publicly().omits("4321").omits("ambush").buttons(), ["View"]);
    assert!(notice.is_follow_up, "the notice would show the typed dice and label");
    session.restart();
    session.press(OTHER, &notice, "View").refuses("and to the GM").omits("4321");
    for who in [PLAYER, GM, Who { role: Some(77), ..OTHER }] {
        session.press(who, &notice, "View").privately().says("4321");
    }
    let again = session.press(GM, &session.press(GM, &notice, "View"), "Again");
    assert_eq!(again.publicly().omits("1d10000").buttons(), ["View"]);
    session.ask(GM, "history").says("No open rolls");
}

#[test]
fn no_failure_makes_a_secret_roll_public() {
    let session = Session::start();
    let unlock = session.lock_database();
    let slow = ["me", "gm"].map(|secret| session.send(PLAYER, &format!("{SECRET} secret:{secret}")));
    wait_until("both are deferred", || slow.iter().all(crate::stand_in::Pending::is_acknowledged));
    unlock();
    slow[0].answer().privately().says("4321");
    slow[1].answer().publicly().omits("4321");

    session.sql("ALTER TABLE rolls RENAME TO lost");
    for secret in ["me", "gm"] {
        session
            .ask(PLAYER, &format!("{SECRET} secret:{secret}"))
            .privately()
            .says("4321")
            .says("could not save");
    }
}

#[test]
fn players_never_see_a_hidden_targets_numbers() {
    let session = Session::start();
    session.ask(GM, HIDE).privately();
    session.arrange(
        GM,
        &["homebrew add kind:target name:Warboss profile:armour 17 tb 13 wounds 61 field 37 size +23 xenos"],
    );
    let shot = session.ask(PLAYER, "dw shoot weapon:lascannon target:warboss bs:50 dice:50,99,5,5,5,5,5,5");
    let export = session.ask(PLAYER, "config export");
    let views = [
        shot.publicly().says("Warboss: wounded").omits("20").clone(),
        session.press(PLAYER, &shot, "Steps").refuses("only the GM").clone(),
        session.press(PLAYER, &shot, "Odds").refuses("hidden").clone(),
        session.ask(PLAYER, "lookup name:warboss").says("Only the GM").clone(),
        session.ask(PLAYER, "homebrew list").says("Warboss").clone(),
        session.ask(PLAYER, "odds shoot weapon:boltgun bs:50 target:warboss").refuses("hidden").clone(),
        session
            .ask(PLAYER, "odds damage weapon:boltgun target:ork versus:target=warboss")
            .refuses("hidden")
            .clone(),
        session.ask(PLAYER, "odds matrix targets:warboss").refuses("hidden").clone(),
        session
            .ask(PLAYER, "dw damage weapon:boltgun target:warboss wounds 1")
            .refuses("Only the GM")
            .clone(),
        session
            .ask(PLAYER, "wfrp roll pool:3b card:melee-strike damage:9 target:warboss")
            .refuses("Deathwatch target")
            .clone(),
        session.ask(PLAYER, "config history").says("hidden target Warboss").clone(),
        session.ask(PLAYER, "history").says("wounded").clone(),
    ];
    let texts = views
        .iter()
        .map(|view| view.content.clone())
        .chain([String::from_utf8(export.files[0].1.clone()).unwrap()]);
    for text in
        texts.chain(session.suggestions(PLAYER, "dw shoot target:warb").into_iter().map(|(shown, _)| shown))
    {
        let leak = text
            .split(|c: char| !c.is_ascii_digit())
            .find(|number| ["17", "13", "61", "37", "23", "73"].contains(number));
        assert_eq!(leak, None, "{text}");
    }

    session.ask(PLAYER, "dw damage weapon:1d10+29 target:warboss secret:me").refuses("secret:gm");
    session.ask(PLAYER, "dw damage weapon:boltgun target:warboss horde 1 body 1").refuses("Only the GM");
    assert!(session.ask(GM, "dw damage weapon:boltgun target:warboss wounds 9").publicly().is_follow_up);
    session.press(GM, &shot, "Steps").privately().says("20 Wounds (41 of 61 left)").says("Needs 73");
    session.ask(GM, "lookup name:warboss").privately().says("armour 17");
    session.ask(GM, "odds damage weapon:lascannon target:warboss").privately().says("averages");
    session.ask(GM, "dw damage weapon:lascannon target:warboss").publicly().omits("Toughness");
    assert!(
        String::from_utf8_lossy(&session.ask(GM, "config export").privately().files[0].1)
            .contains("armour 17")
    );

    session
        .ask(GM, "homebrew add kind:target name:Warboss profile:warboss wounds 20")
        .says("hidden target")
        .says("armour 17 tb 13 wounds 20");
    session
        .ask(PLAYER, "dw damage weapon:lascannon target:warboss location:body dice:5,5,5,5,5,5")
        .says("Warboss: down");
}

#[test]
fn a_hidden_wfrp3_target_keeps_its_defence_and_soak() {
    let session = Session::start();
    session.arrange(GM, &["homebrew add kind:target name:Troll profile:toughness 7 soak 3 threshold 22 defence 2 hidden:true"]);
    let roll = session
        .ask(PLAYER, "wfrp roll characteristic:2 card:melee-strike damage:15 target:troll dice:1,1,8,6,6");
    roll.says("hits Troll: wounded").omits("⬛").omits("2k").omits("Toughness").omits("22").omits("5 wounds");
    session.press(GM, &roll, "Steps").says("5 wounds").says("2b1p2k");
    session
        .ask(PLAYER, "odds stances characteristic:2 card:melee-strike damage:15 target:troll")
        .refuses("hidden");
}

//! Each button, pressed after the bot was killed and started again.

use crate::Session;
use crate::stand_in::{GM, OTHER, PLAYER, Who};

const BURST: &str =
    "dw shoot weapon:1d10 rof S/-/4 target:armour 0 tb 0 wounds 50 bs:45 mode:full dice:32,5,6,7,8";

#[test]
fn again_rolls_afresh_once_and_only_for_the_roller_or_the_gm() {
    let mut session = Session::start();
    let roll = session.ask(PLAYER, "roll expression:1d10000+10000 dice:7 label:loot");
    session.arrange(GM, &["config use name:core"]);
    session.restart();
    session.press(OTHER, &roll, "Again").refuses("only to whoever rolled");
    session.press(Who { server: Some(301), ..GM }, &roll, "Again").refuses("expired");

    let presses = [(); 2].map(|()| session.press_id(PLAYER, &roll, roll.button_id("Again")));
    let (refused, again): (Vec<_>, Vec<_>) =
        presses.iter().map(crate::stand_in::Pending::answer).partition(crate::stand_in::Seen::is_refusal);
    refused[0].refuses("done already");
    again[0].publicly().says("Rolled again").says("loot").says("rules: core").omits("entered");
    assert!(!again[0].replaces);
    session.press(GM, &again[0], "Again").says("For <@200>, pressed by <@202>");
}

#[test]
fn odds_are_those_of_the_same_roll_under_the_same_rules() {
    let mut session = Session::start();
    let roll = session.ask(PLAYER, "dw damage weapon:boltgun target:space-marine label:x");
    session.arrange(GM, &["config use name:core"]);
    session.restart();
    assert_eq!(session.press(PLAYER, &roll, "Odds").publicly().says("averages 6.00 Wounds").files.len(), 1);
    session.press(PLAYER, &roll, "Odds").refuses("done already");
}

#[test]
fn fate_rerolls_the_attack_once() {
    let mut session = Session::start();
    let miss = session.ask(PLAYER, "dw shoot weapon:boltgun target:ork-boy bs:45 dice:80");
    assert_eq!(miss.buttons(), ["Again", "Fate", "Odds"]);
    session.restart();
    let fated = session.press(PLAYER, &miss, "Fate");
    fated.publicly().says("Fate rerolls it. Before: Boltgun misses Ork Boy").omits("entered");
    assert!(!fated.buttons().contains(&"Fate"));
    session.press(PLAYER, &miss, "Fate").refuses("done already");
    // A new attack may be fated again, and at BS 0 it must miss.
    let hopeless = session.ask(PLAYER, "dw shoot weapon:boltgun target:ork-boy bs:0");
    let fated = session.press(PLAYER, &hopeless, "Fate");
    assert!(session.press(PLAYER, &fated, "Again").buttons().contains(&"Fate"));
}

#[test]
fn dodge_cancels_the_last_hits_and_the_other_dice_stand() {
    let mut session = Session::start();
    let shot = session.ask(PLAYER, BURST);
    session.arrange(GM, &["config use name:only-war"]);
    session.restart();
    session.press(OTHER, &shot, "Dodge").refuses("only to whoever rolled");
    let form = session.press(GM, &shot, "Dodge");
    session.restart();
    session.fill(GM, &form, "lots").refuses("0 to 200");
    session.fill(OTHER, &form, "100").refuses("only to whoever rolled");
    session
        .fill(GM, &form, "0")
        .publicly()
        .says("against 0: fails")
        .says("Before: The weapon hits the target 4 times: 26 Wounds")
        .says("Needs 65");
    session.fill(GM, &form, "100").refuses("done already");

    let mut seen = [false; 4];
    for _ in 0..24 {
        let form = session.press(GM, &session.ask(PLAYER, &format!("{BURST} rules:core")), "Dodge");
        let dodged = session.fill(GM, &form, "100");
        let left = dodged.content.matches("\n**Hit ").count();
        dodged
            .says(&format!("avoids {} hit", 4 - left))
            .says(["no hit lands", ": 5 Wounds (", ": 11 Wounds (", ": 18 Wounds ("][left]);
        assert!(!dodged.buttons().contains(&"Dodge"));
        seen[left] = true;
    }
    assert_eq!(seen, [true; 4], "these dice do not leave every number of hits");
}

#[test]
fn adding_a_die_leaves_the_others_as_they_fell() {
    let mut session = Session::start();
    let roll = session.ask(PLAYER, "wfrp roll pool:1r1p card:melee-strike damage:9 dice:1,5");
    session.restart();
    let menu = session.press(PLAYER, &roll, "Add a die");
    assert_eq!(menu.privately().menu().len(), 7);
    session.restart();
    let added = session.choose(PLAYER, &menu, "Green");
    added
        .publicly()
        .says("A green die is added")
        .says("red: ✓✓ 2 successes")
        .says("purple: ▼ bane")
        .says("Pool 1g1r1p, reckless side");
    session.choose(PLAYER, &menu, "White").refuses("done already");

    let green = added.content.lines().find(|line| line.contains("green:")).unwrap();
    let twice = session.choose(PLAYER, &session.press(PLAYER, &added, "Add a die"), "Green");
    twice.says(&format!("{green} · ")).says("Pool 2g1r1p");
    session.press(PLAYER, &twice, "Again").says("Pool 1r1p");
}

#[test]
fn changing_the_spend_offers_the_other_legal_ones() {
    let mut session = Session::start();
    let roll = session.ask(PLAYER, "wfrp roll pool:2r card:troll-feller-strike damage:10 dice:1,4");
    session.restart();
    let menu = session.press(PLAYER, roll.says("14 damage, 1 critical"), "Change spend");
    let labels: Vec<_> = menu.menu().iter().map(|option| option["label"].as_str().unwrap()).collect();
    assert_eq!(labels, ["12 damage, ignoring armour", "11 damage; recover 1 fatigue", "11 damage"]);
    session.restart();
    let changed = session.choose(PLAYER, &menu, "12 damage");
    changed
        .publicly()
        .says("hits: 12 damage, ignoring armour**")
        .says("Before: Troll-Feller Strike hits: 14 damage")
        .says("as you chose");
    assert_eq!(session.press(PLAYER, &changed, "Change spend").menu()[0]["label"], "14 damage, 1 critical");
}

#[test]
fn steps_outlive_a_restart() {
    let mut session = Session::start();
    let roll = session.ask(PLAYER, "dw damage weapon:boltgun hits:10 with:fury=off");
    session.restart();
    session.press(PLAYER, roll.omits("Tearing rolls"), "Steps").privately().says("Tearing rolls");
}

#[test]
fn an_old_or_unknown_button_says_that_it_has_expired() {
    let session = Session::start();
    let roll = session.ask(PLAYER, "roll expression:1d6");
    session.sql("UPDATE rolls SET rolled_at = rolled_at - 31 * 86400");
    session.press(PLAYER, &roll, "Again").refuses("kept 30 days");
    session.press_id(PLAYER, &roll, "2:again:5").answer().refuses("expired");
}

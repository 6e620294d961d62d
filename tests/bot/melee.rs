//! Sheets that attack each other, and the buttons under their blows.

use crate::Session;
use crate::stand_in::{GM, OTHER, PLAYER};

const ASSAULT: &str = "character save name:Nikolai sheet:space-marine ws 52 wounds 22; weapons: chainsword, bolt pistol; talents: two-weapon wielder, swift attack";

#[test]
fn a_marine_a_tyrant_and_a_horde_each_take_a_whole_turn_in_one_command() {
    let session = Session::start();
    session.arrange(PLAYER, &[ASSAULT]);
    let turn = session.ask(PLAYER, "dw melee target:hive-tyrant off-hand:pistol");
    turn.publicly().says("Nikolai ").says("3 attacks, for Swift Attack and Two-Weapon Wielder");
    turn.says("Needs 72: WS 52").says("Bolt Pistol. Needs 61: BS 41");
    let tyrant = session.ask(GM, "dw melee as:hive-tyrant target:nikolai action:multiple");
    tyrant.says("4 attacks, for Lightning Attack and Multiple Arms").omits("Fury");
    assert!(!tyrant.buttons().contains(&"Fate"));
    let horde =
        session.ask(GM, "dw melee as:hormagaunt horde 30 target:nikolai action:multiple dice:99,45,1,1,1,1");
    horde.says("Hormagaunt horde hits Nikolai").says("Overwhelming adds 1d10");
    assert_eq!(horde.buttons(), ["Again", "Odds"]);
}

#[test]
fn the_attacked_player_reacts_with_no_form_and_the_other_dice_stand() {
    let mut session = Session::start();
    session.arrange(PLAYER, &[ASSAULT]);
    for (button, needed) in [("Dodge", "against 41"), ("Parry", "against 62")] {
        let blow = session.ask(GM, "dw melee as:tyranid-warrior target:nikolai dice:45,10");
        assert_eq!(blow.says("9 Wounds (13 of 22 left)").buttons(), ["Again", "Dodge", "Parry", "Odds"]);
        session.restart();
        session.press(OTHER, &blow, button).refuses("the player who is attacked");
        session.press(PLAYER, &blow, "Again").refuses("only to whoever rolled");
        let answered = session.press(PLAYER, &blow, button);
        answered.publicly().says(needed).says("Rolls 45");
        answered.says(if answered.content.contains(": fails") {
            "Damage 10 + 2 + 12 SB = 24"
        } else {
            "no hit lands"
        });
        assert_eq!(answered.buttons(), ["Again", "Odds"]);
    }
}

#[test]
fn a_character_is_offered_as_a_target_and_its_player_dodges_a_shot_and_reads_the_steps() {
    let session = Session::start();
    session.arrange(PLAYER, &[ASSAULT]);
    assert_eq!(session.suggest(GM, "dw shoot target:")[0], "nikolai");
    let burst = "dw shoot as:tyranid-warrior bs:200 target:nikolai";
    let long = session.ask(GM, &format!("{burst} weapon:3d10 rof -/-/20 storm living ammunition"));
    session.press(OTHER, &long, "Steps").refuses("the player who is attacked");
    session.press(PLAYER, &long, "Steps").privately().says("Toughness 8");
    session.press(PLAYER, &long, "Dodge").publicly().says("against 41");
    assert!(
        !session.ask(GM, &format!("{burst} defend:dodge")).says("against 41").buttons().contains(&"Dodge")
    );
}

#[test]
fn fate_is_not_offered_on_a_success() {
    let session = Session::start();
    for line in ["dw test value:50", "dw shoot weapon:1d10 bs:50", "dw melee weapon:1d10 ws:50"] {
        let pass = if line.contains("test") { "50" } else { "50,1" };
        assert!(!session.ask(PLAYER, &format!("{line} dice:{pass}")).buttons().contains(&"Fate"));
        assert!(session.ask(PLAYER, &format!("{line} dice:51")).buttons().contains(&"Fate"));
    }
}

#[test]
fn again_and_odds_follow_a_blow() {
    let session = Session::start();
    session.arrange(PLAYER, &[ASSAULT]);
    let blow = session.ask(PLAYER, "dw melee target:ork-boy action:charge dice:99");
    session.press(PLAYER, &blow, "Again").says("Needs 62").omits("entered");
    session.press(PLAYER, &blow, "Odds").says("62.0%").says("Chainsword");
}

#[test]
fn a_target_with_no_number_for_its_parry_is_asked_for_one() {
    let session = Session::start();
    let blow = session.ask(PLAYER, "dw melee weapon:1d10 ws:50 target:armour 0 wounds 9 dice:50,5");
    let form = session.press(GM, &blow, "Parry");
    session.fill(GM, &form, "100").says("turns it aside").says("no hit lands");
}

#[test]
fn fate_rerolls_only_the_first_attack_that_missed() {
    let session = Session::start();
    let line = "dw melee weapon:1d10 ws:50 action:multiple talents:lightning attack target:armour 0 wounds 99 with:fury=off";
    let turn = session.ask(PLAYER, &format!("{line} dice:41,7,99,42,8"));
    let fated = session.press(PLAYER, &turn, "Fate");
    fated.says("Attack 1 rolls 41").says("Damage 7 = 7").says("Attack 3 rolls 42").says("Damage 8 = 8");
    fated.says("dice entered by the player, but for those the bot added");
    assert!(!session.ask(PLAYER, &format!("{line} dice:41,7,43,1,42,8")).buttons().contains(&"Fate"));

    let opposed = session.ask(PLAYER, "dw test value:40 against:50 dice:99,37");
    session.press(PLAYER, &opposed, "Fate").says("The opponent rolls 37");
}

#[test]
fn a_hidden_sheet_attacks_and_opposes_without_showing_its_numbers() {
    let session = Session::start();
    session.arrange(PLAYER, &[ASSAULT]);
    let boss = "homebrew add kind:target name:Pale King hidden:true profile:ws 73 wp 67 sb 13 armour 7 wounds 50; weapons: Scythe (1d10+17 R; Pen 3)";
    session.arrange(GM, &[boss]);
    let blow = session.ask(GM, "dw melee as:pale king target:nikolai dice:45,4");
    blow.publicly().says("Pale King hits Nikolai: 6 Wounds").omits("73").omits("Scythe").omits("17");
    session.press(PLAYER, &blow, "Steps").refuses("only the GM");
    session.press(GM, &blow, "Steps").privately().says("WS 73");
    session.press(PLAYER, &blow, "Parry").says("against 62").omits("73").omits("Scythe");

    session
        .ask(PLAYER, "dw test skill:willpower against:pale king dice:5,99")
        .says("Nikolai wins")
        .omits("67");
    session.ask(PLAYER, "dw test skill:agility against:pale king dice:5,99").says("Nikolai wins");
    session.ask(PLAYER, "dw melee as:pale king").refuses("Only the GM");
}

#[test]
fn flame_offers_a_dodge_only_where_the_sheet_has_no_agility() {
    let session = Session::start();
    let burn = |more| session.ask(PLAYER, &format!("dw shoot weapon:heavy-flamer target:wounds 99 {more}"));
    assert_eq!(burn("ag 40").says("Agility").buttons(), ["Again", "Odds"]);
    let form = session.press(GM, burn("tb 4").omits("Agility"), "Dodge");
    session.fill(GM, &form, "100").says("no hit lands");
}

#[test]
fn a_number_finds_the_numbered_combatant_and_a_matrix_the_sheet() {
    let session = Session::start();
    let add = |name, count| format!("fight add sheet:tyranid-warrior name:{name} count:{count}");
    session.arrange(GM, &["fight start", &add("Brother Titus", 1), &add("Bloodletter", 2)]);
    session
        .arrange(GM, &[&add("Gaunt", 1), &add("Gaunt", 1), &add("Gun Drone", 1), &add("Tyranid Warrior", 2)]);
    let hit = |target| session.ask(GM, &format!("dw damage weapon:1d10 target:{target}"));
    hit("b1").says("hits Bloodletter 1");
    hit("g1").says("hits Gaunt:");
    hit("titus 1").says("hits Brother Titus");
    hit("b1, ork-boy").refuses("not in the fight");
    hit("b1 | bloodletter 1").refuses("named twice");
    hit("b1 | b2").refuses("only one target");
    session.arrange(GM, &["fight remove who:b1"]);
    hit("b1").refuses("Nobody in the fight");

    let matrix = |more| session.ask(GM, &format!("odds matrix weapons:boltgun{more}"));
    matrix(" targets:tyranid-warrior, b2").says("Tyranid Warrior").says("Bloodletter 2");
    matrix("").says("exact");
}

//! WFRP3 from a player's sheet.

use crate::Session;
use crate::stand_in::{GM, OTHER, PLAYER};

pub const SLAYER: &str = "strength 5w toughness 4 agility 3 intelligence 2 willpower 3 fellowship 2 threshold 14 fortune 3 \
    stance r1 track c1..r3; skills: weapon skill 1, resilience 1; weapons: great weapon; armour: leather; \
    cards: troll-feller strike, Headbutt (1S -2; 2B target 1 stress)";

fn with_a_slayer() -> Session {
    let session = Session::start();
    session.arrange(PLAYER, &[&format!("character save name:Gotri sheet:{SLAYER}")]);
    session
}

#[test]
fn with_a_sheet_a_check_and_an_attack_are_one_option_each() {
    let session = with_a_slayer();
    session.ask(PLAYER, "wfrp check skill:charm").says("Gotri's Charm").says("Pool 1b1r, mental");
    session
        .ask(PLAYER, "wfrp roll target:orc")
        .says("Gotri's Troll-Feller Strike")
        .says("Pool 4b1r1y1w1p2k, reckless side, Great Weapon, damage 12 (Strength 5 + 7), CR 2");
    session.ask(PLAYER, "wfrp roll pool:2b").omits("Troll");
}

#[test]
fn a_character_is_a_target_for_anyone_and_defends_with_its_own_training() {
    let session = with_a_slayer();
    session
        .ask(GM, "wfrp roll as:orc target:gotri defend:parry, dodge")
        .says("Orc's Melee Strike")
        .says("2 for parry, 1 for dodge");
    session.ask(OTHER, "wfrp check characteristic:3 against:gotri resilience").says("Pool 3b3p1k");
}

#[test]
fn autocomplete_offers_the_actors_own_first() {
    let session = with_a_slayer();
    assert_eq!(session.suggest(PLAYER, "wfrp roll card:")[..2], ["troll-feller-strike", "headbutt"]);
    assert_eq!(session.suggest(PLAYER, "wfrp roll weapon:")[0], "great-weapon");
    assert_eq!(session.suggest(PLAYER, "wfrp check skill:")[..2], ["weapon-skill", "resilience"]);
}

#[test]
fn homebrew_weapons_and_armour_serve_a_sheet_and_its_roll_outlives_them() {
    let session = Session::start();
    session.arrange(
        GM,
        &[
            "homebrew add kind:weapon name:Longbow profile:5/3 ranged pierce 1",
            "homebrew add kind:armour name:Furs profile:0/3",
            "homebrew add kind:target name:Scout profile:strength 3 toughness 3 agility 4; weapons: longbow; armour: furs",
        ],
    );
    let shot = session.ask(GM, "wfrp roll as:scout target:scout");
    shot.says("Ranged Shot").says("damage 9 (Agility 4 + 5)").says("soak 3");
    session.arrange(GM, &["homebrew add kind:weapon name:Longbow profile:9/3 ranged"]);
    let colours = session.press(GM, &shot, "Add a die");
    session.choose(GM, &colours, "White").says("damage 9 (Agility 4 + 5)");
}

#[test]
fn spends_that_differ_only_in_text_can_be_told_apart() {
    let session = Session::start();
    let roll = session
        .ask(PLAYER, "wfrp roll pool:2b dice:1,5 card:1S they listen; 1B a bribe; 1B a secret; 1B a song");
    let menu = session.press(PLAYER, &roll, "Change spend");
    session.choose(PLAYER, &menu, "Success; a song").says("1 boon: a song").omits("1 boon: a bribe");
}

#[test]
fn a_hidden_opponents_dice_and_numbers_are_the_gms_alone() {
    let session = with_a_slayer();
    session.arrange(
        GM,
        &["homebrew add kind:target name:Count profile:toughness 7 willpower 9 defence 2; skills: discipline 2 hidden:true"],
    );
    let check = session.ask(PLAYER, "wfrp check skill:charm against:count discipline");
    check.omits("Willpower").omits("purple").omits("Pool");
    session.press(GM, &check, "Steps").privately().says("opposing Willpower 9");
    session.ask(PLAYER, "odds check skill:charm against:count discipline").refuses("hidden");
}

#[test]
fn advice_weighs_only_the_sheets_attacks_and_the_basic_one_of_their_kind() {
    let session = Session::start();
    let scout = "agility 4; weapons: Longbow 5/3 ranged; cards: sniper shot, assess the situation";
    session.arrange(PLAYER, &[&format!("character save name:Elsa sheet:{scout}")]);
    session
        .ask(PLAYER, "advise wfrp target:orc")
        .says("Sniper Shot")
        .says("Ranged Shot")
        .omits("Assess")
        .says("Add track:c2..r2");
    session.ask(PLAYER, "advise wfrp target:orc cards:ranged; 1S +1|ranged; 1S +9").says("Best now: Card 2");
}

#[test]
fn what_a_sheet_or_a_roll_cannot_use_is_named() {
    let session = Session::start();
    session.ask(PLAYER, "character save name:Elsa sheet:agility 4; weapons: longbow").refuses("Longbow 5/3");
    let roll = session.ask(GM, "wfrp roll as:orc target:toughness 3 henchmen 4 threshold 9");
    roll.says("Not applied: threshold").omits("mass-reactive");
    for name in ["sniper-shot", "orc", "pistol", "full-plate"] {
        session.ask(PLAYER, &format!("lookup name:{name}")).says("rests on one source");
    }
}

#[test]
fn one_more_strength_is_one_more_die_and_one_more_damage() {
    let session = with_a_slayer();
    session
        .ask(PLAYER, "odds wfrp target:orc characteristic:6")
        .says("Pool 5b1r")
        .says("damage 13 (Strength 6 + 7)");
}

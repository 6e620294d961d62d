//! A player's saved options.

use crate::Session;
use crate::stand_in::{OTHER, PLAYER, Who};

#[test]
fn a_turn_takes_its_options_from_the_character_unless_they_are_typed() {
    let mut session = Session::start();
    session.arrange(
        PLAYER,
        &["character save name:Genericus weapon:boltgun bs:45", "character save name:Genericus ammo:kraken"],
    );
    session.restart();
    session
        .ask(PLAYER, "dw shoot target:genestealer")
        .says("Needs 45")
        .says("kraken")
        .says("character: Genericus");
    session.ask(PLAYER, "dw shoot weapon:lascannon bs:60").says("Needs 60").omits("kraken");
    session
        .ask(PLAYER, "odds shoot target:genestealer versus:weapon=lascannon")
        .says("with boltgun")
        .says("character: Genericus");
    session.ask(PLAYER, "dw shoot weapon:bolter").says("kraken");
    session.ask(OTHER, "dw shoot target:genestealer").refuses("weapon");
    session.ask(Who { server: Some(301), ..PLAYER }, "dw shoot").refuses("weapon");
    session.ask(PLAYER, "character save name:genericus clear:ammo").omits("kraken").says("BS: 45");
}

#[test]
fn a_wfrp3_character_gives_way_to_a_typed_pool_and_a_plain_check() {
    let session = Session::start();
    session.arrange(PLAYER, &["character save name:Gotri characteristic:5 stance:r2 training:1 card:troll-feller-strike damage:10 side:reckless"]);
    session.ask(PLAYER, "wfrp roll").says("Pool 3b2r1y1p1k, reckless side, damage 10");
    session.ask(PLAYER, "wfrp roll pool:2b").says("Pool 2b, reckless side");
    session.ask(PLAYER, "wfrp roll stance:c1").says("Pool 4b1g1y1p1k, conservative side");
    session
        .ask(PLAYER, "wfrp roll card:none characteristic:3 difficulty:hard")
        .says("Pool 1b2r1y3p")
        .omits("damage");
    session.ask(PLAYER, "wfrp roll mental:true").omits("Troll");
    session.ask(PLAYER, "wfrp roll card:1S heals").omits("damage");
    session.ask(PLAYER, "character save name:Gotri card:none").omits("Card");
}

#[test]
fn characters_are_switched_shown_listed_and_deleted() {
    let session = Session::start();
    session.arrange(
        PLAYER,
        &["character save name:Ann bs:30", "character save name:Bob bs:40", "character use name:ann"],
    );
    session.ask(PLAYER, "character show").says("You play Ann");
    session.ask(PLAYER, "character list").says("Ann (playing): bs:30").says("Bob: bs:40");
    assert_eq!(session.suggest(PLAYER, "character use name:"), ["Ann", "Bob", "none"]);
    session.ask(PLAYER, "character use name:Bobb").refuses("Did you mean bob?");
    session.ask(PLAYER, "character save name:Cat weapon:boltgnu").refuses("boltgun");
    session.ask(PLAYER, "character show").says("You play Ann");
    session.ask(PLAYER, "character delete name:Ann").says("Deleted Ann");
    session.ask(PLAYER, "character show").refuses("no character");
    for index in 1..50 {
        session.arrange(PLAYER, &[&format!("character save name:Extra {index}")]);
    }
    session.ask(PLAYER, "character save name:One more").refuses("50 characters");
}

#[test]
fn a_sign_is_a_change_and_the_reply_shows_old_and_new() {
    let session = Session::start();
    let save = |sheet: &str| session.ask(PLAYER, &format!("character save name:Ann sheet:{sheet}"));
    save("ws +5").refuses("no WS to change");
    save("space-marine ws +5").omits("Changed");
    save("ws +5 wounds -2 head +1").says("head 8 → 9").says("wounds 20 → 18").says("ws 46 → 51");
    save("bs 50; skills: dodge +10; weapons: meltagun, no boltgun")
        .says("Changed: bs 41 → 50, Dodge → Dodge +10, added Meltagun, dropped Boltgun");
    save("wobbly t 50 wounds 9").refuses("“wobbly”");
    session.ask(PLAYER, "dw test skill:ws").says("against 51");

    save("strength 4 toughness 4 threshold 12").says("It replaces").omits("Changed");
    save("threshold +1; weapons: great weapon").says("Changed: threshold 12 → 13, added Great Weapon");
}

#[test]
fn a_characters_weapon_gets_the_strength_and_talents_that_its_damage_cannot_hold() {
    let session = Session::start();
    let save = |sheet: &str| session.ask(PLAYER, &format!("character save name:Ann sheet:{sheet}"));
    let wounds = |weapon: &str| {
        session.ask(PLAYER, &format!("dw melee weapon:{weapon} target:armour 0 tb 0 wounds 50 dice:11,5"))
    };
    save("space-marine crushing blow; weapons: Force Sword (1d10+2 R; Pen 2), Maul (1d10+13 I)")
        .says("SB is added to Force Sword, as");
    wounds("force sword").says("19 Wounds");
    wounds("maul").says("20 Wounds");
    save("s +10").omits("SB is added");
    wounds("force sword").says("21 Wounds");
    wounds("maul").says("22 Wounds");
}

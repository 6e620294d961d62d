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

//! A server's own weapons, targets and cards.

use crate::Session;
use crate::stand_in::{GM, PLAYER, Who};

#[test]
fn homebrew_works_wherever_a_built_in_does_in_its_own_server_only() {
    let mut session = Session::start();
    session.ask(GM, "homebrew add kind:weapon name:Old Faithful profile:Boltgun, Pen 9").says("2d10+5 pen 9");
    session.arrange(
        GM,
        &[
            "homebrew add kind:target name:Grot profile:armour 1 tb 2 wounds 7",
            "homebrew add kind:target name:Goblin profile:toughness 3 soak 1 henchmen 4",
            "homebrew add kind:card name:Jab profile:1S +4",
        ],
    );
    session.restart();
    session
        .ask(PLAYER, "dw damage weapon:old-faithful target:grot location:head dice:1,1,1")
        .says("Old Faithful hits Grot: 5 Wounds");
    session
        .ask(PLAYER, "dw damage weapon:oldfaithful pen 0 target:grot wounds 4 location:head dice:1,1,1")
        .says("4 Wounds, down");
    session
        .ask(PLAYER, "wfrp roll pool:1b card:jab damage:7 target:goblin dice:1")
        .says("7 wounds, 2 henchmen fall");
    session.ask(PLAYER, "odds matrix weapons:old faithful targets:grot").says("Old Faithful is best");
    session.ask(PLAYER, "lookup name:jab").says("Homebrew card");
    session.ask(PLAYER, "homebrew list").says("Goblin (target)").says("Old Faithful (weapon)");
    assert_eq!(session.suggest(PLAYER, "dw shoot target:gr"), ["grot"]);
    assert_eq!(session.suggest(PLAYER, "wfrp roll target:go"), ["goblin"]);

    let stranger = Who { server: Some(301), ..PLAYER };
    session.ask(stranger, "dw damage weapon:old-faithful").refuses("No weapon");
    assert_eq!(session.suggest(stranger, "dw shoot weapon:old"), [""; 0]);
    session.arrange(GM, &["homebrew remove name:JAB"]);
    session.ask(PLAYER, "wfrp roll pool:1b card:jab damage:7").refuses("No card");
}

#[test]
fn homebrew_can_take_a_built_ins_place_until_it_is_removed() {
    let session = Session::start();
    session.ask(GM, "homebrew add kind:weapon name:boltgun profile:boltgun 1d10+1").says("takes the place");
    for name in ["boltgun", "bolter"] {
        session.ask(PLAYER, &format!("dw damage weapon:{name}")).says("1d10+1 Pen 5");
    }
    session.arrange(GM, &["homebrew remove name:boltgun"]);
    session.ask(PLAYER, "dw damage weapon:boltgun").says("2d10+5 Pen 5");
}

#[test]
fn bad_homebrew_is_refused_and_the_limits_hold() {
    let session = Session::start();
    session.ask(GM, "homebrew add kind:weapon name:x profile:pen 5").refuses("damage dice");
    session
        .ask(GM, "homebrew add kind:weapon name:x'); DROP TABLE entries;-- profile:1d10")
        .refuses("A name cannot hold");
    session.ask(GM, "homebrew add kind:weapon name:x profile:1d10 hidden:true").refuses("Only a target");
    let lines = |count, line: fn(i32) -> String| (0..count).map(line).collect::<String>();
    let file = format!(
        "version = 1\n{}[weapons]\n{}",
        lines(100, |n| format!("[presets.p{n}]\n")),
        lines(500, |n| format!("w{n} = \"1d10\"\n"))
    );
    assert_eq!(session.import(GM, file).says("600 changes").files.len(), 1);
    session.ask(GM, "homebrew add kind:card name:more profile:1S +0").refuses("500 homebrew");
    session.ask(GM, "config create name:more").refuses("100 presets");
}

//! What one process has cached never hides what another has changed.

use crate::Session;
use crate::stand_in::{GM, OTHER, PLAYER, Who, wait_until};

const MARINE: &str = "character save name:Ann sheet:space-marine";
const KING: &str = "homebrew add kind:target name:Pale King profile:armour 7 tb 3 wounds 61";

fn there(who: Who) -> Who {
    Who { shard: 1, ..who }
}

#[test]
fn each_process_sees_every_change_to_a_character_at_once() {
    let (session, _second) = Session::with_second_process();
    for here in [PLAYER, Who { server: None, ..PLAYER }] {
        let after = |change, line| {
            session.arrange(here, &[change]);
            session.ask(there(here), line)
        };
        let (show, attack) = ("character show", "dw damage weapon:boltgun target:ann");
        after(MARINE, show).says("Ann");
        after("character save name:Ann sheet:wounds 31", attack).says("of 31 left");
        after("character save name:Bob bs:40", show).says("Bob");
        after("character use name:ann", show).says("Ann");
        after("character use name:none", show).omits("Ann");
        after("character delete name:ann", attack).refuses("ann");
    }
    session.arrange(Who { server: None, ..OTHER }, &[MARINE]);
    session.ask(Who { server: None, ..PLAYER }, "dw damage weapon:boltgun target:ann").refuses("ann");
}

#[test]
fn a_roll_from_stale_caches_is_worked_out_again_and_stored_once() {
    let (session, _second) = Session::with_second_process();
    let hit = "dw damage weapon:1d10 target:pale king location:body with:fury=off dice:9";
    session.arrange(GM, &[KING]);
    session.ask(there(GM), hit).says("0 Wounds");
    let changes: [(&[&str], &str); 3] = [
        (&["config use name:core"], "rules: core"),
        (&[&KING.replace("armour 7", "armour 1")], "5 Wounds"),
        (&["fight start", "fight add sheet:pale king initiative:1"], "56 of 61"),
    ];
    for (stored, (change, result)) in (2..).zip(changes) {
        session.arrange(GM, change);
        session.ask(there(GM), hit).says(result);
        assert_eq!(session.count("rolls"), stored);
    }
}

#[test]
fn a_slow_roll_from_stale_caches_does_not_show_what_has_just_been_hidden() {
    let (session, _second) = Session::with_second_process();
    let hit = "dw damage weapon:boltgun target:pale king armour 2";
    session.arrange(GM, &[KING]);
    session.ask(there(GM), hit).publicly();
    session.arrange(GM, &[&format!("{KING} hidden:true")]);
    let unlock = session.lock_database();
    let slow = session.send(there(GM), hit);
    wait_until("it is deferred", || slow.is_acknowledged());
    unlock();
    assert!(!slow.is_deferred_in_public());
    slow.answer().publicly().omits("61");
}

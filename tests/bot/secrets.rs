//! Neither a slow answer nor a failure shows the channel what is secret.

use crate::Session;
use crate::stand_in::{GM, PLAYER, Pending, wait_until};

const SECRET: &str = "roll expression:1d10000 dice:4321 label:ambush";
const HIDE: &str = "homebrew add kind:target name:Pale King profile:armour 7 tb 3 wounds 61 hidden:true";

#[test]
fn no_failure_makes_a_secret_roll_public() {
    let session = Session::start();
    let unlock = session.lock_database();
    let slow = ["me", "gm"].map(|secret| session.send(PLAYER, &format!("{SECRET} secret:{secret}")));
    wait_until("both are deferred", || slow.iter().all(Pending::is_acknowledged));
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

/// Whoever sees that an answer is coming can open the command and read its options.
#[test]
fn no_slow_command_shows_the_channel_a_hidden_targets_numbers() {
    let session = Session::start();
    session.arrange(
        GM,
        &[HIDE, "homebrew add kind:target name:Troll profile:toughness 7 soak 3 threshold 22 hidden:true"],
    );
    let unlock = session.lock_database();
    let rolls = [
        "dw shoot weapon:boltgun bs:50 target:pale king wounds 9",
        "dw damage weapon:boltgun target:pale king armour 2",
        "wfrp roll pool:3b card:melee-strike damage:9 target:troll soak 1",
    ];
    let rolls = rolls.map(|line| session.send(GM, line));
    let change = session.send(GM, &HIDE.replace("61", "62"));
    let open = session.send(GM, "dw damage weapon:boltgun target:pale king");
    wait_until("all are deferred", || rolls.iter().chain([&change, &open]).all(Pending::is_acknowledged));
    unlock();
    for roll in rolls {
        assert!(!roll.is_deferred_in_public() && roll.answer().publicly().is_follow_up);
    }
    change.answer().privately().says("Saved");
    assert!(!change.is_deferred_in_public());
    // SQLite's lock holds up the claim, before the options are looked at.
    assert_eq!(open.is_deferred_in_public(), !session.database.is_sqlite());
}

//! No button, delay or file gets anyone round what is hidden from them.

use crate::Session;
use crate::stand_in::{GM, OTHER, PLAYER, Pending, Who, wait_until};

const HIDE: &str = "homebrew add kind:target name:Pale King profile:armour 7 tb 3 wounds 61 hidden:true";
const KEEPER: Who = Who { role: Some(77), ..OTHER };

#[test]
fn again_has_the_rights_of_whoever_presses_it() {
    let session = Session::start();
    session.arrange(GM, &["homebrew add kind:target name:Pale King profile:armour 1 tb 1 wounds 9"]);
    let roll = |options| session.ask(PLAYER, &format!("dw damage weapon:lascannon {options}"));
    let (alone, adjusted, plain) =
        (roll("target:pale king secret:me"), roll("target:pale king wounds 5"), roll("target:pale king"));
    session.arrange(GM, &[HIDE]);

    session.press(PLAYER, &alone, "Again").refuses("secret:gm");
    session.press(PLAYER, &adjusted, "Again").refuses("Only the GM can adjust");
    let again = session.press(PLAYER, &plain, "Again");
    session.press(PLAYER, again.publicly().omits("of 61"), "Steps").refuses("only the GM");
    // A refused press is not used up.
    session.press(GM, &adjusted, "Again").publicly().says("Rolled again").omits("Toughness");
}

#[test]
fn a_roll_does_not_keep_the_rights_of_a_gm_who_has_lost_them() {
    let session = Session::start();
    session.arrange(GM, &[HIDE, "config gm role:77"]);
    let roll = session.ask(KEEPER, "dw damage weapon:lascannon target:pale king secret:me");
    session.press(KEEPER, &roll, "Steps").says("of 61");
    for (button, refusal) in [("Again", "secret:gm"), ("Steps", "only the GM"), ("Odds", "hidden")] {
        session.press(OTHER, &roll, button).refuses(refusal).omits("61");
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

#[test]
fn an_import_never_shows_a_hidden_target() {
    let session = Session::start();
    session.arrange(GM, &[HIDE]);
    let file = |section, name| {
        format!("version = 1\n[weapons]\nClub = '1d10'\n[{section}]\n'{name}' = 'armour 7 tb 3 wounds 62'\n")
    };
    for name in ["Pale King", "pale-king", "PALEKING"] {
        session.import(GM, file("targets", name)).refuses("[hidden-targets]").says("line 5");
    }
    session.ask(PLAYER, "homebrew list").omits("Club").omits("wounds 6");

    session.import(GM, file("hidden-targets", "pale-king")).privately().says("Imported");
    session.ask(PLAYER, "lookup name:pale king").says("Only the GM").omits("62");
    // Nor does a player's export, which leaves it out.
    let export = session.ask(PLAYER, "config export").files.remove(0).1;
    assert!(!session.import(GM, export).is_refusal());
    session.ask(GM, "lookup name:pale king").privately().says("wounds 62");
}

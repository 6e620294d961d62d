//! Users' words in any script, and only the rules of the game that is being played.

use crate::Session;
use crate::stand_in::{GM, PLAYER};

#[test]
fn a_name_in_any_script_is_saved_offered_and_found() {
    let session = Session::start();
    for (typed, name) in [("Chop!", "Chop!"), ("शस्त्र", "शस्त्र"), ("ดาบใหญ่", "ดาบใหญ่"), ("Zoe\u{308}", "Zoë")]
    {
        session.arrange(GM, &[&format!("homebrew add kind:weapon name:{typed} profile:1d10")]);
        session.ask(PLAYER, &format!("character save name:{typed} bs:40")).says(name);
        let offered = session.suggest(PLAYER, &format!("dw damage weapon:{typed}")).remove(0);
        for weapon in [typed, name, &offered] {
            session
                .ask(PLAYER, &format!("dw damage weapon:{weapon} pen 6 target:ork-boy"))
                .publicly()
                .says(name);
        }
    }
}

#[test]
fn a_label_cannot_turn_the_history_round() {
    let session = Session::start();
    let roll = session.ask(PLAYER, "roll expression:1d20 label:le\u{202e}ap\u{2067}");
    for seen in [roll, session.ask(PLAYER, "history")] {
        seen.says("leap").omits("\u{202e}").omits("\u{2067}");
    }
}

#[test]
fn wfrp3_names_and_offers_only_its_own_rules() {
    let session = Session::start();
    for line in ["wfrp roll pool:2b", "odds wfrp pool:2b"] {
        session.ask(PLAYER, line).says("rules: core").omits("mass-reactive");
    }
    for line in ["odds wfrp versus:", "wfrp roll with:"] {
        let offered = session.suggest(PLAYER, line).join(" ");
        assert!(
            offered.contains("exertion=") && !offered.contains("fury") && !offered.contains("mass"),
            "{offered}"
        );
    }
    session.ask(PLAYER, "wfrp roll pool:2b with:tearing=off").says("not of this game");
}

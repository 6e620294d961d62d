//! Presets: making, choosing, undoing, exporting and importing them.

use crate::stand_in::{GM, OTHER, PLAYER, Who};
use crate::{EXAMPLE, Session};

const ROLL: &str = "roll expression:1d6";

#[test]
fn a_servers_preset_survives_a_kill_and_touches_no_other_server() {
    let mut session = Session::start();
    session.ask(PLAYER, "config use name:core").refuses("Manage Server");
    session.ask(PLAYER, "rules list").says("mass-reactive (in use)");
    session.ask(GM, "config use name:Core").publicly().says("now plays by core");
    session.restart();
    let hit = "dw damage weapon:boltgun target:tyranid-warrior location:body dice:2,7,3";
    session.ask(PLAYER, hit).says("2 Wounds").says("rules: core");
    session.ask(Who { server: Some(301), ..PLAYER }, EXAMPLE).says("11 Wounds").says("rules: mass-reactive");
}

#[test]
fn a_preset_is_made_changed_explained_and_deleted() {
    let mut session = Session::start();
    session.arrange(
        GM,
        &["config create name:Our Table from:errata with:exertion=each", "config use name:our_table"],
    );
    session.restart();
    session.ask(GM, "config set with:tearing=off").says("tearing on → off");
    session.ask(PLAYER, "wfrp roll pool:3r dice:5,5,6").says("3 fatigue").says("rules: our-table");
    session
        .ask(PLAYER, "rules show")
        .says("4 changes")
        .says("★ `tearing=off` Tearing does nothing (book: on)")
        .says("\n`fields=per-attack`");

    session.ask(GM, "config create name:ourtable").refuses("already a preset");
    session.ask(GM, "config set name:core with:fury=off").refuses("built in");
    session.ask(GM, "config delete name:errata").refuses("built in");
    session.ask(GM, "config delete name:our-table").refuses("in use by the server");
    assert_eq!(session.suggest(GM, "config delete name:"), ["our-table"]);
    session.arrange(GM, &["config use name:default", "config delete name:our-table"]);
    session.ask(PLAYER, "rules show name:our-table").refuses("No preset");
}

#[test]
fn a_channel_can_have_its_own_preset_and_its_threads_follow() {
    let session = Session::start();
    session.arrange(
        GM,
        &[
            "config use name:core",
            "config use name:errata channel:410",
            "config use name:only-war channel:499",
        ],
    );
    session.ask(Who { channel: 410, ..PLAYER }, ROLL).says("rules: errata");
    session.ask(Who { channel: 411, parent: Some(410), ..PLAYER }, ROLL).says("rules: errata");
    session.ask(PLAYER, ROLL).says("rules: core");
    session.ask(PLAYER, "rules list").says("Chosen for <#410>");
    session.arrange(GM, &["config use name:default channel:410"]);
    session.ask(Who { channel: 410, ..PLAYER }, ROLL).says("rules: core");
}

#[test]
fn the_gm_role_may_do_what_players_may_not() {
    let session = Session::start();
    let deputy = Who { role: Some(77), ..OTHER };
    session.arrange(GM, &["config create name:ours", "homebrew add kind:weapon name:Relic profile:boltgun"]);
    let changes = [
        "config create name:more",
        "config set name:ours with:fury=off",
        "config use name:core",
        "config delete name:ours",
        "config undo",
        "homebrew add kind:weapon name:x profile:1d10",
        "homebrew remove name:relic",
        "config forget",
        "config gm role:77",
    ];
    for line in changes {
        session.ask(deputy, line).refuses("Manage Server");
    }
    session.import(deputy, "version = 1").refuses("Manage Server");
    for line in ["config delete name:", "config set with:", "homebrew remove name:"] {
        assert_eq!(session.suggest(deputy, line), [""; 0]);
    }
    session.ask(GM, "config gm role:77").says("<@&77>");
    assert_eq!(session.suggest(deputy, "homebrew remove name:"), ["relic"]);
    session.arrange(deputy, &changes);
    session.arrange(GM, &["config gm"]);
    session.ask(deputy, "config undo").refuses("Manage Server");
}

#[test]
fn undo_walks_back_through_the_history() {
    let mut session = Session::start();
    session.arrange(GM, &["config create name:ours from:core", "config use name:ours"]);
    session.arrange(Who { user: 203, ..GM }, &["config set with:fury=off"]);
    session.ask(GM, "config use name:ours").says("Nothing changed");
    session.restart();
    session.ask(GM, "config undo").says("fury off → extra-roll");
    session.ask(GM, "config undo").says("now plays by mass-reactive");
    session
        .ask(PLAYER, "config history")
        .says(":R> <@203>: Changed ours: fury extra-roll → off (undone)")
        .says("<@202>, by undo");
    session.ask(GM, "config undo").says("Deleted the preset ours");
    session.ask(GM, "config undo").refuses("no change to undo");
    assert_eq!(session.count("entries"), 0);
}

#[test]
fn two_gms_editing_at_once_lose_nothing() {
    let session = Session::start();
    session.arrange(GM, &["config create name:ours from:core"]);
    let changes = [
        "profiles=errata",
        "fury=off",
        "tearing=off",
        "fields=per-hit",
        "exertion=each",
        "assumed-soak=5",
        "dos-floor=off",
        "fury-count=per-die",
    ];
    let sent: Vec<_> = (1..)
        .zip(changes)
        .map(|(user, change)| {
            session.send(Who { user, ..GM }, &format!("config set name:ours with:{change}"))
        })
        .collect();
    for pending in sent {
        pending.answer().says("Saved");
    }
    session.ask(GM, "rules show name:ours").says("8 changes");
}

#[test]
fn an_export_imports_into_another_server_as_windows_saves_it() {
    let session = Session::start();
    session.arrange(
        GM,
        &[
            "config create name:ours with:severities=1,5",
            "config use name:ours",
            r#"homebrew add kind:card name:Bob's Jab profile:1S +1; 2B "a \ note""#,
        ],
    );
    let file = String::from_utf8(session.ask(GM, "config export").files.remove(0).1).unwrap();
    let elsewhere = Who { server: Some(301), ..GM };
    let report = session.import(elsewhere, format!("\u{feff}{}", file.replace('\n', "\r\n")));
    report
        .says("3 changes")
        .says("Made the preset ours")
        .says("Added the card Bob's Jab")
        .says("now plays by ours");
    assert_eq!(session.ask(elsewhere, "config export").files[0].1, file.as_bytes());
    session.import(elsewhere, file).says("Nothing changed");
    session.ask(elsewhere, "config undo").says("3 changes");
}

#[test]
fn a_bad_import_names_the_line_and_changes_nothing() {
    let session = Session::start();
    let good = "version = 1\n[presets.ours]\nfury = \"off\"\n[weapons]\n";
    session
        .import(GM, format!("{good}relic = \"2d10 tearnig\""))
        .refuses("line 5")
        .says("Did you mean tearing?");
    session.import(GM, format!("{good}relic = ")).refuses("line 5");
    session.import(GM, b"\xff\xfev\0".as_slice()).refuses("UTF-8");
    session.import(GM, format!("{good}{}", " ".repeat(256 * 1024))).refuses("256 KiB");
    assert_eq!(session.count("entries") + session.count("changes"), 0);
}

#[test]
fn long_lists_are_paged() {
    let mut session = Session::start();
    for index in 0..12 {
        let name = format!("{index:02}{}", "_x".repeat(24));
        session.arrange(
            GM,
            &[
                &format!("config create name:{name}"),
                &format!("homebrew add kind:weapon name:{name} profile:boltgun"),
                &format!("character save name:{name} bs:40"),
            ],
        );
    }
    let firsts = ["rules list", "homebrew list kind:weapon", "character list", "config history"]
        .map(|line| session.ask(GM, line));
    session.restart();
    for first in firsts {
        assert_eq!((first.says("page 1 of").buttons(), first.files.len()), (vec!["Next"], 0));
        let second = session.press(GM, &first, "Next");
        assert!(second.says("page 2 of").replaces);
        assert_eq!(session.press(GM, &second, "Previous").content, first.content);
    }
}

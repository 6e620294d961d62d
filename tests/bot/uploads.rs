//! Rules files, as they travel through Discord.

use crate::Session;
use crate::stand_in::{GM, Who};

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
fn a_file_that_is_no_text_or_too_large_changes_nothing() {
    let session = Session::start();
    session.import(GM, b"\xff\xfev\0".as_slice()).refuses("UTF-8");
    session.import(GM, format!("version = 1\n[presets.ours]\n{}", " ".repeat(256 * 1024))).refuses("256 KiB");
    assert_eq!(session.count("entries") + session.count("changes"), 0);
}

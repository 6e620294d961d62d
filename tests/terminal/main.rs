//! The built program in a terminal: the acceptance cases, snapshots of its text, and its flags.

mod cases;
mod deathwatch;
mod docs;
mod fights;
mod lab;
mod pasted_deathwatch;
mod pasted_wfrp3;
mod replies;
mod targets;

use std::process::{Command, Output};

use serde_json::Value;

/// Runs in an empty folder with an empty home, and checks that no file is left in it.
fn run(args: &[impl AsRef<std::ffi::OsStr>]) -> Output {
    let home = tempfile::tempdir().unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_genericus"));
    let output = command.args(args).env_clear().env("HOME", home.path()).current_dir(&home).output().unwrap();
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
    output
}

#[track_caller]
fn text(line: &str) -> String {
    let output = run(&shlex::split(line).unwrap());
    assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn json(line: &str) -> Value {
    serde_json::from_str(&text(&format!("{line} --json"))).unwrap()
}

#[track_caller]
fn refusal(line: &str) -> String {
    let output = run(&shlex::split(line).unwrap());
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{line}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_seed_repeats_a_roll_and_no_seed_does_not() {
    assert_eq!(text("roll 20d100 --seed 7"), text("--seed 7 roll 20d100"));
    assert_ne!(text("roll 20d100"), text("roll 20d100"));
}

#[test]
fn values_may_start_with_a_minus_and_come_from_a_phone() {
    assert_eq!(json("roll -1d4+5 --dice 3")["total"], 2);
    assert_eq!(json("dw test --value 45 --modifier -20 --dice 9")["needed"], 25);
    assert_eq!(
        json("dw shoot --weapon “Bolt\u{a0}Pistol” --bs 45 --modifier −20 --mode Semi_Auto --dice 80")["needed"],
        35
    );
}

#[test]
fn colour_is_for_terminals_only() {
    assert!(!text("roll 1d6").contains('\x1b'));
    let forced = Command::new(env!("CARGO_BIN_EXE_genericus"))
        .args(["roll", "1d6"])
        .env_clear()
        .env("CLICOLOR_FORCE", "1")
        .output();
    assert!(forced.unwrap().stdout.contains(&0x1b));
}

#[test]
fn completions_know_the_options_and_their_values() {
    let script = text("completions bash");
    assert!(script.contains("--weapon") && script.contains("point-blank"));
}

#[test]
fn a_rules_file_gives_its_preset_and_its_homebrew() {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/rules-1.toml");
    let odds = json(&format!(
        "odds damage --weapon old-faithful --target warboss --rules '{file}' --versus rules=core"
    ));
    assert_eq!((&odds["rules"], &odds["versus"][0]["rules"]), (&"our-table".into(), &"core".into()));
    assert!(refusal("roll 1d6 --rules missing.toml").contains("Cannot read missing.toml"));
}

#[test]
fn a_chart_is_written_only_for_odds() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chart.png");
    text(&format!(
        "odds matrix --weapons '1d10 pen 2, tearing; boltgun' --targets tank --metric attacks-to-down --chart '{}'",
        path.display()
    ));
    assert!(std::fs::read(&path).unwrap().starts_with(b"\x89PNG"));
    assert!(refusal("roll 1d6 --chart a.png").contains("Only odds"));
    assert!(refusal("odds roll 1d6 --chart no/folder/a.png").contains("Cannot write"));
}

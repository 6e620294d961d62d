//! The acceptance cases, whose values come from an independent enumeration of the rules.
//!
//! A case is one JSON line: `args`, and either `refuse`, or in `expect` the value at each dotted path.

use serde_json::Value;

use crate::run;

fn check(cases: &str) {
    for case in cases.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let args: Vec<_> = case["args"]
            .as_array()
            .unwrap()
            .iter()
            .map(|arg| arg.as_str().unwrap())
            .chain(["--json"])
            .collect();
        let output = run(&args);
        let complaint = String::from_utf8_lossy(&output.stderr);
        if case["refuse"] == true {
            assert!(
                output.status.code() == Some(2) && output.stdout.is_empty() && !complaint.is_empty(),
                "{args:?}"
            );
            continue;
        }
        let answer: Value =
            serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{args:?}: {complaint}"));
        for (path, wanted) in case["expect"].as_object().unwrap() {
            let found = answer
                .pointer(&format!("/{}", path.replace('.', "/")))
                .unwrap_or_else(|| panic!("{args:?}: no {path}"));
            let is_close =
                |(found, wanted): (f64, f64)| (found - wanted).abs() <= 1e-10 * wanted.abs().max(1.0);
            assert!(
                found == wanted || found.as_f64().zip(wanted.as_f64()).is_some_and(is_close),
                "{args:?}: {path} is {found}, not {wanted}"
            );
        }
    }
}

#[test]
fn articles() {
    check(include_str!("../cases/articles.jsonl"));
}

#[test]
fn deathwatch() {
    check(include_str!("../cases/deathwatch.jsonl"));
}

#[test]
fn wfrp3() {
    check(include_str!("../cases/wfrp3.jsonl"));
}

#[test]
fn dice() {
    check(include_str!("../cases/dice.jsonl"));
}

#[test]
fn input() {
    check(include_str!("../cases/input.jsonl"));
}

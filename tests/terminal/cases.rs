//! The acceptance cases in `tests/cases`, whose values come from an independent enumeration of the rules.
//!
//! A case is one JSON line: `args`, and either `refuse`, or in `expect` the value at each dotted path.
//! If `refuse` is text, the message must hold it.

use std::process::Output;

use serde_json::Value;

use crate::run;

/// The cause of each refusal whose case does not give one, by how its command ends.
const CAUSES: &[(&str, &str)] = &[
    ("--pool ", "1 to 60 dice"),
    ("roll ", "should stand here"),
    ("3b2c", "could be"),
    ("9999999b", "60"),
    ("space-marine", "Did you mean boltgun"),
    ("1000000", "1 to 100"),
    ("fury=maybe", "extra-roll"),
    ("semi", "mode"),
    ("11", "cannot show 11"),
    ("7,3", "Too few faces"),
    ("2,7", "Too many faces"),
    ("9000000d1000", "1,000"),
    ("1d0", "sides"),
    ("1d10 1d5", "between terms"),
    ("1d1!", "never stop"),
    ("1d6rr<=6", "never stop"),
    ("1d6/0", "can be 0"),
    ("4d6r2", "ro to reroll"),
];

fn words(case: &Value) -> Vec<&str> {
    case["args"].as_array().unwrap().iter().map(|arg| arg.as_str().unwrap()).collect()
}

fn check(case: &Value, output: &Output) {
    let words = words(case);
    let complaint = String::from_utf8_lossy(&output.stderr);
    if !case["refuse"].is_null() {
        let line = format!(" {}", words.join(" "));
        let known =
            CAUSES.iter().find(|(end, _)| line.ends_with(&format!(" {end}"))).map(|&(_, cause)| cause);
        let cause = case["refuse"].as_str().or(known).unwrap_or_else(|| panic!("{words:?} gives no cause"));
        let is_unknown =
            ["unrecognized subcommand", "unexpected argument"].iter().any(|usage| complaint.contains(usage));
        assert!(
            output.status.code() == Some(2) && output.stdout.is_empty() && !is_unknown,
            "{words:?}: {complaint}"
        );
        assert!(
            complaint.to_lowercase().contains(&cause.to_lowercase()),
            "{words:?}: no {cause:?} in {complaint}"
        );
        return;
    }
    let answer: Value =
        serde_json::from_slice(&output.stdout).unwrap_or_else(|_| panic!("{words:?}: {complaint}"));
    for (path, wanted) in case["expect"].as_object().unwrap() {
        let found = answer
            .pointer(&format!("/{}", path.replace('.', "/")))
            .unwrap_or_else(|| panic!("{words:?}: no {path}"));
        let is_close = |(found, wanted): (f64, f64)| {
            (found - wanted).abs() <= case["within"].as_f64().unwrap_or(1e-10 * wanted.abs().max(1.0))
        };
        assert!(
            found == wanted || found.as_f64().zip(wanted.as_f64()).is_some_and(is_close),
            "{words:?}: {path} is {found}, not {wanted}"
        );
    }
}

#[test]
fn every_case_passes() {
    let files = std::fs::read_dir("tests/cases").unwrap();
    let cases: String = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    assert!(cases.lines().count() > 100);
    let cases: Vec<Value> = cases.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    // A long simulation may be checked by several cases.
    for alike in cases.chunk_by(|one, next| one["args"] == next["args"]) {
        let output = run(&[&words(&alike[0])[..], &["--json"]].concat());
        for case in alike {
            check(case, &output);
        }
    }
}

//! Exact odds and simulation against icepool, in one run. See docs/performance.md.
//!
//! Each time is the median of whole calls to `genericus::run`: arguments read, answer worked out
//! from nothing, JSON written. As on icepool's side, starting the process is left out.

use std::process::{Command, ExitCode};
use std::time::{Duration, Instant};

use serde_json::Value;

const SMALL_POOL: &str = "odds wfrp --card troll-feller-strike --damage 10 --pool";

/// What grows, the question with `{}` for it, and its sizes.
const GROWTH: [(&str, &str, [&str; 2]); 5] = [
    ("hits", "odds damage --weapon heavy-bolter --target space-marine --hits {}", ["10", "100"]),
    (
        "Wounds",
        "odds shoot --weapon heavy-bolter --bs 50 --target 'hive-tyrant wounds {}'",
        ["1000", "10000"],
    ),
    ("pool dice", "odds wfrp --card troll-feller-strike --damage 10 --pool {}", ["2b2r1y1p", "20b20r10y10p"]),
    ("dice summed", "odds roll {}d20", ["100", "1000"]),
    ("dice kept", "odds roll {}", ["40d20kh20", "400d20kh200"]),
];

fn words(line: &str) -> Vec<String> {
    shlex::split(line).unwrap()
}

fn answer(args: &[String]) -> (Duration, Value) {
    let (mut out, start) = (Vec::new(), Instant::now());
    let status =
        genericus::run(["genericus", "--json"].into_iter().chain(args.iter().map(String::as_str)), &mut out);
    let took = start.elapsed();
    assert_eq!(status, ExitCode::SUCCESS, "{args:?}");
    (took, serde_json::from_slice(&out).unwrap())
}

fn median_seconds(args: &[String]) -> f64 {
    let (mut times, start) = (Vec::new(), Instant::now());
    while times.len() < 5 || start.elapsed() < Duration::from_secs(1) {
        times.push(answer(args).0);
    }
    times.sort();
    times[times.len() / 2].as_secs_f64()
}

/// The peak memory of a fresh process that answers one question. Linux only.
fn peak(line: &str) -> String {
    String::from_utf8(
        Command::new(std::env::current_exe().unwrap()).env("PEAK_OF", line).output().unwrap().stdout,
    )
    .unwrap()
}

fn main() {
    if let Ok(line) = std::env::var("PEAK_OF") {
        assert_eq!(answer(&words(&line)).1["method"], "exact");
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        return print!("{}", status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap().trim());
    }
    let python = std::env::var("PYTHON").unwrap_or("python3".to_owned());
    let peer = Command::new(python).arg("benches/icepool_peer.py").output().unwrap();
    assert!(
        peer.status.success(),
        "the peer needs `pip install icepool`: {}",
        String::from_utf8_lossy(&peer.stderr)
    );

    let (mut burst, mut burst_seconds) = (Vec::new(), 0.0);
    for line in String::from_utf8(peer.stdout).unwrap().lines() {
        let question: Value = serde_json::from_str(line).unwrap();
        let args: Vec<String> = serde_json::from_value(question["args"].clone()).unwrap();
        let [value, theirs] = ["value", "seconds"].map(|key| question[key].as_f64().unwrap());
        let gap = (answer(&args).1[question["key"].as_str().unwrap()].as_f64().unwrap() - value).abs();
        assert!(gap < 1e-7, "{} differs by {gap}", question["name"]);
        let ours = median_seconds(&args);
        println!(
            "{}: icepool {:.0} ms, ours {:.2} ms, {:.0} times faster; values differ by {gap:.0e}",
            question["name"],
            theirs * 1e3,
            ours * 1e3,
            theirs / ours
        );
        if question["name"] == "burst" {
            (burst, burst_seconds) = (args, theirs);
        }
    }

    let folder = tempfile::tempdir().unwrap();
    let million = words("--method simulate --trials 1000000");
    for (name, args) in [
        (
            "matrix under two presets, with its chart",
            words(&format!("odds matrix --versus rules=core --chart '{}/m.png'", folder.path().display())),
        ),
        (
            "a million trials of small-pool",
            [words(&format!("{SMALL_POOL} 3b2r1y1p")), million.clone()].concat(),
        ),
        ("a million trials of burst", [burst, million].concat()),
    ] {
        let ours = median_seconds(&args);
        println!("{name}: {:.0} ms, {:.2} of icepool's burst", ours * 1e3, ours / burst_seconds);
    }

    println!(
        "a trivial question: {:.2} ms, {}",
        median_seconds(&words("odds roll 1d6")) * 1e3,
        peak("odds roll 1d6")
    );
    for (name, question, sizes) in GROWTH {
        let lines = sizes.map(|size| question.replace("{}", size));
        let ([small, large], [low, high]) = (
            lines.each_ref().map(|line| median_seconds(&words(line)) * 1e3),
            lines.each_ref().map(|line| peak(line)),
        );
        println!(
            "{name} {} to {}: {small:.2} to {large:.2} ms ({:.0} times), {low} to {high}",
            sizes[0],
            sizes[1],
            large / small
        );
    }
}

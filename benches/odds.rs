//! Odds, advice and simulation against icepool, in one run. See docs/performance.md.
//!
//! With no argument it prints that page's figures, and with `--write` it puts them there too.
//! Given a command, as in `-- 'odds roll 4d6'`, it times that alone, which suits a profiler.
//!
//! Each time is the median of whole calls to `genericus::run`: arguments read, answer worked out
//! from nothing, JSON written. As on icepool's side, starting the process is left out.

use std::collections::BTreeMap;
use std::process::{Command, ExitCode};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use serde_json::Value;

const PAGE: &str = "docs/performance.md";
const MARKS: [&str; 2] = ["<!-- benchmark -->\n", "<!-- end of benchmark -->\n"];

/// A shared machine can be twice as slow for seconds on end. So everything is timed this often, in turn, and
/// each side keeps its best.
const PASSES: usize = 5;

const TRIVIAL: &str = "odds roll 1d6";
const SLAYER: &str = "--characteristic 5 --training 1 --damage 12 --cr 2";
const LONG_CARD: &str = "1S +0; 2S +1; 3S +2; 4S +4; 5S +5, +1 critical; 1B +1; 2B +1 critical; 3B ignore armour; 4B +5; 1N 1 fatigue; 2N suffer 1 wound; 1C +3";

/// A roll, its options with `{}` for the effects, and ten of those. Each hits with the seed that it is given.
const EFFECTS: [(&str, &str, &str); 2] = [
    (
        "dw shoot",
        "--as 'bs 45; weapons: boltgun; effects: {}' --target ork-boy --mode semi",
        "mighty shot, crack shot, bolter drill, bolter mastery, deadeye shot, hatred (orks), hunter of aliens, pinned, prone, guarded",
    ),
    (
        "wfrp roll",
        "--as 'st 5 stance r2; weapons: great weapon; effects: {}' --target orc",
        "inspired, demoralised, weakened, cowed, blinded, shock, invigorated, thunderstruck, perplexed, under the weather",
    ),
];

/// What grows, the question with `{}` for it, its sizes, and the algorithm at its worst.
const GROWTH: [(&str, &str, [&str; 2], &str); 5] = [
    (
        "Hits",
        "odds damage --weapon heavy-bolter --target space-marine --hits {}",
        ["10", "100"],
        "One convolution a hit: time n², memory n",
    ),
    (
        "Wounds",
        "odds shoot --weapon heavy-bolter --bs 50 --target 'hive-tyrant wounds {}'",
        ["1000", "10000"],
        "One pass over the Wounds: time and memory n",
    ),
    (
        "Pool",
        "odds wfrp --card troll-feller-strike --damage 10 --pool {}",
        ["2b2r1y1p", "20b20r10y10p"],
        "A grid of successes, boons and comets, passed once a die: time n⁴, memory n³",
    ),
    ("Dice summed", "odds roll {}", ["100d20", "1000d20"], "Repeated doubling: time n², memory n"),
    (
        "Dice kept",
        "odds roll {}",
        ["40d20kh20", "400d20kh200"],
        "By the worst face kept, and the dice that beat it: time n², memory n",
    ),
];

/// One of the peer's questions, with its answer and time.
#[derive(serde::Deserialize)]
struct Peer {
    name: String,
    args: Vec<String>,
    key: String,
    value: f64,
    seconds: f64,
}

fn words(line: &str) -> Vec<String> {
    shlex::split(line).unwrap()
}

fn call(args: &[String]) -> (Duration, Vec<u8>) {
    let (mut out, start) = (Vec::new(), Instant::now());
    let status = genericus::run(
        ["genericus"].into_iter().chain(args.iter().map(String::as_str)).chain(["--json"]),
        &mut out,
    );
    assert_eq!(status, ExitCode::SUCCESS, "{args:?}");
    (start.elapsed(), out)
}

fn answer(args: &[String]) -> Value {
    serde_json::from_slice(&call(args).1).unwrap()
}

fn median(mut seconds: Vec<f64>) -> f64 {
    seconds.sort_by(f64::total_cmp);
    seconds[seconds.len() / 2]
}

/// The least time that `work` has taken in any pass, this one included.
fn best_so_far(work: String, seconds: f64) -> f64 {
    static BEST: Mutex<BTreeMap<String, f64>> = Mutex::new(BTreeMap::new());
    *BEST.lock().unwrap().entry(work).and_modify(|best| *best = best.min(seconds)).or_insert(seconds)
}

fn seconds(args: &[String]) -> f64 {
    let (mut times, start) = (Vec::new(), Instant::now());
    while times.len() < 3 || start.elapsed() < Duration::from_millis(300) {
        times.push(call(args).0.as_secs_f64());
    }
    best_so_far(args.join(" "), median(times))
}

/// To three figures or so.
fn ms(seconds: f64) -> String {
    let ms = seconds * 1e3;
    let decimals = [100.0, 10.0, 1.0].iter().take_while(|&&size| ms < size).count();
    format!("{ms:.decimals$}")
}

/// The time of a fresh process's first answer, and its peak memory in MiB. Linux only.
fn fresh(line: &str) -> (f64, f64) {
    let child = Command::new(std::env::current_exe().unwrap()).env("FRESH", line).output().unwrap();
    serde_json::from_slice(&child.stdout).unwrap()
}

fn report_on_self(line: &str) {
    let took = call(&words(line)).0.as_secs_f64();
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB")).unwrap();
    print!("[{took}, {}]", peak.trim().parse::<f64>().unwrap() / 1024.0);
}

/// In a new process, as icepool keeps what it has worked out.
fn icepool() -> Vec<Peer> {
    let python = std::env::var("PYTHON").unwrap_or("python3".to_owned());
    let run = Command::new(python).arg("benches/icepool_peer.py").output().unwrap();
    assert!(run.status.success(), "run `pip install icepool`: {}", String::from_utf8_lossy(&run.stderr));
    let peers = serde_json::Deserializer::from_slice(&run.stdout).into_iter::<Peer>().map(Result::unwrap);
    peers.map(|peer| Peer { seconds: best_so_far(peer.name.clone(), peer.seconds), ..peer }).collect()
}

fn table(title: &str, heads: &str, rows: impl Iterator<Item = String>) -> String {
    let rule = "|---".repeat(heads.split('|').count());
    let rows: Vec<_> = rows.map(|row| format!("| {row} |")).collect();
    format!("### {title}\n\n| {heads} |\n{rule}|\n{}\n", rows.join("\n"))
}

fn exact_odds(peers: &[Peer]) -> String {
    let row = |Peer { name, args, key, value, seconds: theirs }: &Peer| {
        let gap = (answer(args)[key].as_f64().unwrap() - value).abs();
        assert!(gap < 1e-7, "{name} differs by {gap}");
        let ours = seconds(args);
        format!("`{name}` | {} | {} | {:.0}", ms(*theirs), ms(ours), theirs / ours)
    };
    let table =
        table("Exact odds", "Question | icepool, ms | Genericus, ms | Times faster", peers.iter().map(row));
    let (usual, (first, peak)) = (ms(seconds(&words(TRIVIAL))), fresh(TRIVIAL));
    format!(
        "{table}\n`{TRIVIAL}` takes {usual} ms. As the first question of a process it takes {} ms, and {peak:.1} MiB.\n",
        ms(best_so_far("first".to_owned(), first))
    )
}

fn larger_work(peers: &[Peer]) -> String {
    let [pool, burst] =
        ["small-pool", "burst"].map(|name| peers.iter().find(|peer| peer.name == name).unwrap());
    let million = |peer: &Peer| {
        format!("{} --trials 1000000", shlex::try_join(peer.args.iter().map(String::as_str)).unwrap())
    };
    let cards = "troll-feller-strike,mighty-swing,reckless-cleave,thunderous-blow,riposte,counterblow";
    let target = "toughness 5 soak 3 threshold 30 defence 1";
    let work = [
        (
            "`advise wfrp`: six cards, five stances, threshold 30",
            format!("advise wfrp --cards {cards} --track c2..r2 --target '{target}' {SLAYER}"),
            pool,
        ),
        ("`advise dw`: a Space Marine's weapons on a Hive Tyrant", "advise dw --as space-marine --target hive-tyrant".to_owned(), pool),
        (
            "`fight odds`: 10,000 fights of four Marines, two Warriors and a horde",
            "fight odds --party 'space-marine x4' --foes 'tyranid-warrior x2, hormagaunt horde 30' --trials 10000".to_owned(),
            burst,
        ),
        (
            "The whole matrix under two presets, with its chart",
            format!("odds matrix --versus rules=core --chart '{}/matrix.png'", env!("CARGO_TARGET_TMPDIR")),
            burst,
        ),
        ("A million trials of `small-pool`", million(pool), burst),
        ("A million trials of `burst`", million(burst), burst),
    ];
    let row = |(name, line, peer): &(&str, String, &Peer)| {
        let ours = seconds(&words(line));
        format!("{name} | {} | {:.2} of `{}`", ms(ours), ours / peer.seconds, peer.name)
    };
    table("Advice, fights and simulation", "Work | ms | Share of icepool's time", work.iter().map(row))
}

fn effects() -> String {
    let row = |&(command, options, ten): &(&str, &str, &str)| {
        let [none, ten] = ["none", ten].map(|effects| {
            seconds(&words(&format!("{command} {} --seed 5", options.replace("{}", effects))))
        });
        format!("`{command}` | {} | {} | {:.2}", ms(none), ms(ten), ten / none)
    };
    table("Effects", "Roll | No effect, ms | Ten effects, ms | Times as long", EFFECTS.iter().map(row))
}

fn corners(peers: &[Peer]) -> String {
    let burst = peers.iter().find(|peer| peer.name == "burst").unwrap().seconds;
    let named = [
        ("60 dice on a 12-line card", format!("odds wfrp --pool 15b15r10y5w10p5k --damage 10 --card '{LONG_CARD}'")),
        (
            "`odds stances` on 50 dice",
            "odds stances --card troll-feller-strike --damage 10 --characteristic 20 --training 10 --fortune 10 --misfortune 5".to_owned(),
        ),
        ("20d10 × 100 hits under `core`", "odds damage --weapon 20d10 --target space-marine --hits 100 --rules core".to_owned()),
    ];
    let expressions = ["1000d100", "1000d10000", "1000d10000kh500", "500d6!kh250", "1d10000*1d10000"];
    let expressions = expressions.map(|dice| (format!("`{dice}`"), format!("odds roll '{dice}'")));
    let row = |(name, line): (String, String)| {
        let (ours, found) = (seconds(&words(&line)), answer(&words(&line)));
        let method = found["trials"].as_i64().map_or("exact".to_owned(), |trials| format!("{trials} trials"));
        format!("{name} | {method} | {} | {:.2}", ms(ours), ours / burst)
    };
    let all = named.into_iter().map(|(name, line)| (name.to_owned(), line)).chain(expressions);
    table("At the limits", "Question | Answer | ms | Share of icepool's `burst`", all.map(row))
}

fn growth() -> String {
    let row = |&(name, question, sizes, algorithm): &(&str, &str, [&str; 2], &str)| {
        let lines = sizes.map(|size| question.replace("{}", size));
        assert!(lines.iter().all(|line| answer(&words(line))["method"] == "exact"), "{lines:?}");
        let [small, large] = lines.each_ref().map(|line| ms(seconds(&words(line))));
        let [low, high] = lines.each_ref().map(|line| fresh(line).1);
        format!(
            "{name}, `{}` to `{}` | {small} to {large} | {low:.1} to {high:.1} | {algorithm}",
            sizes[0], sizes[1]
        )
    };
    table(
        "Ten times the size",
        "What grows | ms | Peak MiB | The algorithm, at worst",
        GROWTH.iter().map(row),
    )
}

fn main() {
    if let Ok(line) = std::env::var("FRESH") {
        return report_on_self(&line);
    }
    let (flags, lines): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|arg| arg.starts_with("--"));
    if !lines.is_empty() {
        return lines.iter().for_each(|line| println!("{} ms: {line}", ms(seconds(&words(line)))));
    }
    let mut figures = String::new();
    for _ in 0..PASSES {
        let peers = icepool();
        figures = [exact_odds(&peers), larger_work(&peers), effects(), corners(&peers), growth()].join("\n");
    }
    print!("{figures}");
    if flags.iter().any(|flag| flag == "--write") {
        let page = std::fs::read_to_string(PAGE).unwrap();
        let [start, end] = MARKS.map(|mark| page.find(mark).expect("the page has its marks"));
        std::fs::write(PAGE, [&page[..start], MARKS[0], &figures, &page[end..]].concat()).unwrap();
    }
}

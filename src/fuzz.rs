//! Fuzzes the parsers that we wrote, by mutating valid input, and runs whatever they accept.
//!
//! `cargo test` makes a short seeded pass. For a long one: `FUZZ_SECONDS=600 cargo test --lib fuzz`.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use crate::app::{Call, Lab, Table, Viewer};
use crate::dice::Fair;
use crate::discord::ButtonId;
use crate::refusal::{Refusal, refuse};
use crate::render::{self, Detail, Message};
use crate::rulebook::RulesFile;

const SHOT: &[(&str, &str)] = &[("weapon", "boltgun"), ("target", "ork"), ("bs", "60")];
const STRIKE: &[(&str, &str)] = &[("pool", "2b1r1y1p"), ("card", "troll-feller-strike"), ("damage", "9")];

/// A command, its other options, the option to fuzz, and valid values for it.
type Door = (&'static str, &'static [(&'static str, &'static str)], &'static str, &'static [&'static str]);

const DOORS: &[Door] = &[
    ("roll", &[], "expression", &["2#(4d6ro1!>=5kh3+d%)*-2/3>=8", "6d10rr<=2min3cs>=7 - 2d4dl1"]),
    (
        "dw shoot",
        SHOT,
        "weapon",
        &[
            "2d10+5 pen 5 rof S/2/4 range 100m bolt explosive tearing proven 3",
            "heavy bolter no tearing flame storm blast 2",
        ],
    ),
    (
        "dw shoot",
        SHOT,
        "target",
        &[
            "armour 8 body 10 tb 8 unnatural x2 wounds 20 xenos field 35 size +10",
            "hormagaunt horde 40",
            "armor 35 vehicle",
        ],
    ),
    (
        "dw shoot",
        SHOT,
        "with",
        &["fury=critical, fury-confirm=50% fields = per-hit severities=1,2,3 mass-reactive=halved"],
    ),
    ("dw shoot", SHOT, "dice", &["99", "52, 5 2;7"]),
    ("wfrp roll", STRIKE, "pool", &["3b2r1y1p", "3 blue dice, 2 reckless + bbxm"]),
    ("wfrp roll", STRIKE, "target", &["toughness 4 soak 2 threshold 12 defence 1 henchmen 4"]),
    (
        "wfrp roll",
        STRIKE,
        "card",
        &[
            "1S +1; 2B \"a note\", -2; 1N 1 stress; X suffer 1 wound; 1 black; recharge 2; reckless: C +Strength, severity, pierce 2",
        ],
    ),
    (
        "wfrp roll",
        STRIKE,
        "card",
        &[
            "ranged; check: stealth against observation; base 3 + intelligence; 1S You hit for normal damage. 2B The target suffers 1 fatigue and 1 stress; C Your next attack gains +2 damage; X add 2 recharge tokens to this card",
        ],
    ),
    (
        "wfrp roll",
        &[("target", "orc")],
        "as",
        &[
            "st 5w to 4 ag 3 threshold 14 fortune 3 stance r1 track c1..r3; skills: weapon skill 1, tradecraft; weapons: great weapon, Longbow 5/3 ranged pierce 1; armour: leather, Furs 0/1; cards: mighty swing, Jab (1S +1; 2B -1 token), improved parry; defend: parry",
            "orc henchmen 4 ace 1/2/3 nemesis",
        ],
    ),
    (
        "wfrp roll",
        &[("as", "orc"), ("target", "orc")],
        "weapon",
        &["Spear 5/2 fast", "great weapon pierce 1"],
    ),
    ("wfrp roll", &[("as", "orc"), ("target", "orc")], "defend", &["parry, improved dodge and block"]),
    ("wfrp check", &[("as", "orc"), ("skill", "athletics")], "against", &["3", "orc's weapon skill"]),
    (
        "odds damage",
        SHOT,
        "versus",
        &["rules=core | weapon=lascannon pen 3 hits=2 | with=fury=off tearing=off | bs="],
    ),
    ("odds roll", &[("expression", "1d6")], "versus", &["3d6 | expression=2d4!", "1..3d6"]),
    ("button", &[], "", &["1:again:123", "1:page:weapons:2", "1:forget:5:99"]),
    ("file", &[], "", &[include_str!("../tests/fixtures/rules-1.toml")]),
];

const ODDITIES: &[&str] = &[
    "0",
    "1",
    "-1",
    "20",
    "100",
    "1000",
    "10000",
    "2147483647",
    "99999999999999999999",
    " ",
    "(",
    ")",
    "=",
    "|",
    "\"",
    "'",
    "-",
    "+",
    "*",
    "/",
    "!",
    "#",
    "é",
    "İ",
    "ß",
    "²",
    "٣",
    "🎲",
    "−",
    "\u{a0}",
    "\u{feff}",
    "\0",
    "\n",
    "`",
    "\\",
];

fn mutated(seeds: &[&str], random: &mut StdRng) -> String {
    let pick = |random: &mut StdRng| seeds.choose(random).unwrap().chars().collect::<Vec<_>>();
    let stretch = |text: &[char], most: usize, random: &mut StdRng| {
        let start = random.random_range(0..=text.len());
        start..text.len().min(start + random.random_range(0..=most))
    };
    let mut text = pick(random);
    for _ in 0..random.random_range(1..4) {
        let other = pick(random);
        let new = match random.random_range(0..3) {
            0 => Vec::new(),
            1 => ODDITIES.choose(random).unwrap().chars().collect(),
            _ => other[stretch(&other, 16, random)].to_vec(),
        };
        let most = *[0, 1, 2, 20].choose(random).unwrap();
        text.splice(stretch(&text, most, random), new);
    }
    text.into_iter().collect()
}

fn go_through(&(command, others, option, _): &Door, text: &str) -> Result<(), Refusal> {
    match command {
        "button" => {
            let Some(id) = ButtonId::parse(text) else { refuse!("expired") };
            assert_eq!(ButtonId::parse(&id.to_string()), Some(id));
            return Ok(());
        }
        "file" => {
            let binder = RulesFile(text.to_owned()).alone()?;
            assert_eq!(RulesFile::of(&binder).alone(), Ok(binder));
            return Ok(());
        }
        _ => {}
    }
    let call =
        others.iter().fold(Call { command: command.to_owned(), ..Call::default() }, |call, (name, value)| {
            call.with(name, *value)
        });
    let (call, table) = (call.with(option, text), Table::new(Viewer::at_terminal(), Arc::default(), []));
    if !command.starts_with("odds") {
        let rolled = table.roll(&call, Fair::new(Some(1)))?;
        let page = |detail| render::roll(&rolled, detail, false);
        assert!(Message::fitted(&page(Detail::Full), page).content.chars().count() <= 2000);
    }
    // Simulation is cut short, as a deadline would.
    let mut watch = |done, _| if done > 0 { Err(Refusal::new("enough")) } else { Ok(()) };
    let answer =
        table.odds(&call, &mut Lab::new(Fair::new(Some(1)), crate::odds::Budget::default(), &mut watch))?;
    assert!(
        !render::odds(&answer, render::Detail::Full).message().content.contains("NaN")
            && render::json::odds(&answer).starts_with('{')
    );
    Ok(())
}

#[test]
fn no_input_makes_a_parser_or_what_follows_it_panic() {
    let seconds =
        std::env::var("FUZZ_SECONDS").ok().map(|seconds| Duration::from_secs(seconds.parse().unwrap()));
    let mut random = seconds.map_or_else(|| StdRng::seed_from_u64(1), |_| rand::make_rng());
    for door in DOORS {
        let (start, mut tried, mut accepted) = (Instant::now(), 0, 0);
        while seconds.map_or(tried < 150, |seconds| start.elapsed() < seconds / DOORS.len() as u32) {
            let text = mutated(door.3, &mut random);
            let outcome = catch_unwind(AssertUnwindSafe(|| {
                go_through(door, &text).map_err(|refusal| render::refusal(&refusal).message())
            }));
            accepted +=
                i32::from(outcome.unwrap_or_else(|_| panic!("{} {}: {text:?}", door.0, door.2)).is_ok());
            tried += 1;
        }
        println!("{} {}: {tried} tried, {accepted} accepted", door.0, door.2);
        assert!(
            accepted > 0 && accepted < tried,
            "the mutations of {} {} are too wild or too tame",
            door.0,
            door.2
        );
    }
}

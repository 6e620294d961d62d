//! Mutates valid input to each parser that we wrote, and runs whatever is accepted.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::Run;
use super::doors::{BUTTONS, DOORS, Door, FILES};
use super::sitting::{GM, Sitting, call};
use crate::app::ButtonId;
use crate::refusal::{Refusal, refuse};
use crate::render;
use crate::rulebook::RulesFile;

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
    ",",
    ";",
    ":",
    ".",
    "..",
    " no ",
    " none ",
    "\u{202e}",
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

fn fuzz(run: &mut Run, name: &str, seeds: &[&str], read: impl Fn(&str) -> Result<(), Refusal>) {
    for seed in seeds {
        read(seed).unwrap_or_else(|refusal| panic!("{name}: the seed {seed:?} is refused. {refusal}"));
    }
    let mut accepted = 0;
    let tried = run.part(100, |random| {
        let text = mutated(seeds, random);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            read(&text).map_err(|refusal| render::refusal(&refusal).message())
        }));
        accepted += u32::from(outcome.unwrap_or_else(|_| panic!("{name}: {text:?}")).is_ok());
    });
    println!("{name}: {tried} tried, {accepted} accepted");
    assert!(accepted > 0 && accepted < tried, "the mutations of {name} are too wild or too tame");
}

fn go_through(door: &Door, mut sitting: Sitting, text: &str) -> Result<(), Refusal> {
    let (line, option) = door.line.rsplit_once(" --").unwrap();
    let given = call(line).with(option, text);
    sitting.table(GM).suggestions(&given, option, &[]);
    if sitting.give(GM, &given)?.roll.is_some() {
        // The roll's Odds button. A question with no answer is no fault of the parser's.
        sitting.odds(&sitting.table(GM), &given).ok();
    }
    for line in door.then {
        sitting.give(GM, &call(line)).ok();
    }
    Ok(())
}

#[test]
fn no_option_makes_a_parser_or_what_follows_it_panic() {
    let mut run = Run::new(DOORS.len());
    for door in DOORS {
        let sitting = door.first.iter().fold(Sitting::new(), |sitting, line| sitting.after(GM, line));
        fuzz(&mut run, door.line, door.seeds, |text| go_through(door, sitting.clone(), text));
    }
}

#[test]
fn a_damaged_button_or_rules_file_is_refused_or_reads_back() {
    let mut run = Run::new(2);
    fuzz(&mut run, "button", BUTTONS, |text| {
        let Some(id) = ButtonId::parse(text) else { refuse!("expired") };
        assert_eq!(ButtonId::parse(&id.to_string()), Some(id));
        Ok(())
    });
    fuzz(&mut run, "rules file", FILES, |text| {
        let server_rules = RulesFile(text.to_owned()).alone()?;
        assert_eq!(RulesFile::of(&server_rules).alone(), Ok(server_rules));
        Ok(())
    });
}

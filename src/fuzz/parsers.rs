//! Mutates valid input to each parser that we wrote, and runs whatever is accepted.

use std::panic::{AssertUnwindSafe, catch_unwind};

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;

use super::Run;
use super::inputs::{BUTTONS, FILES, INPUTS, Input};
use super::server::Server;
use crate::app::ButtonId;
use crate::dice::Fair;
use crate::discord::transcripts::client::GM;
use crate::discord::transcripts::session::Session;
use crate::odds::Budget;
use crate::refusal::Refusal;
use crate::render::{self, Detail};
use crate::rulebook::RulesFile;
use crate::table::{Calculator, Call, Request, Table};
use crate::testing::call;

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

/// `read` gives the words of its refusal.
fn fuzz(run: &mut Run, name: &str, seeds: &[&str], mut read: impl FnMut(&str) -> Result<(), String>) {
    for seed in seeds {
        read(seed).unwrap_or_else(|refusal| panic!("{name}: the seed {seed:?} is refused. {refusal}"));
    }
    let mut accepted = 0;
    let tried = run.part(60, |random| {
        let text = mutated(seeds, random);
        let outcome = catch_unwind(AssertUnwindSafe(|| read(&text)));
        accepted += u32::from(outcome.unwrap_or_else(|_| panic!("{name}: {text:?}")).is_ok());
    });
    println!("{name}: {tried} tried, {accepted} accepted");
    assert!(accepted > 0 && accepted < tried, "the mutations of {name} are too wild or too tame");
}

fn worded(refusal: &Refusal) -> String {
    render::refusal(refusal).message().content
}

/// Asks the table itself, since `app` would finish each simulation and draw its chart.
fn odds(table: &Table, call: &Call) -> Result<(), String> {
    let mut watch = |done, _| if done > 0 { Err(Refusal::new("enough")) } else { Ok(()) };
    let mut calculator = Calculator::new(Fair::new(Some(1)), Budget::default(), &mut watch);
    let answer = table.odds(call, &mut calculator).map_err(|refusal| worded(&refusal))?;
    assert!(render::odds(&answer, Detail::Brief).message().content.chars().count() <= 2000);
    assert!(!render::odds(&answer, Detail::Full).plain().contains("NaN"));
    assert!(render::json::odds(&answer).starts_with('{'));
    Ok(())
}

fn assert_what_was_saved_opens(table: &Table) {
    let exported = RulesFile::of(&table.server_rules).alone().map(|server_rules| server_rules.homebrew);
    assert_eq!(exported.as_ref(), Ok(&table.server_rules.homebrew));
    if let Some(character) = &table.character {
        table.sheet_of(character).expect("it has just been saved");
    }
}

/// If the text is accepted, `server` may have changed.
fn go_through(input: &Input, server: &Server<'_>, text: &str) -> Result<(), String> {
    let (line, option) = input.line.rsplit_once(" --").unwrap();
    let given = call(line).with(option, text);
    server.suggest(GM, &given, option);
    let request = given.request();
    if let Ok(Request::Odds(..)) = request {
        return odds(&server.table(GM), &given);
    }
    let reply = server.give(GM, &given).remove(0);
    if reply.is_refusal() {
        return Err(reply.content);
    }
    if let Ok(Request::Roll(_)) = request {
        // The roll's Odds button. A question with no answer is no fault of the parser's.
        odds(&server.table(GM), &given).ok();
    } else {
        assert_what_was_saved_opens(&server.table(GM));
    }
    for line in input.then {
        server.give(GM, &call(line));
    }
    Ok(())
}

#[test]
fn no_option_makes_a_parser_or_what_follows_it_panic() {
    let (session, mut run) = (Session::start(), Run::new(INPUTS.len()));
    for input in INPUTS {
        let set_up = || input.first.iter().fold(Server::new(&session), |server, line| server.after(GM, line));
        let mut server = set_up();
        fuzz(&mut run, input.line, input.seeds, |text| {
            go_through(input, &server, text)?;
            server = set_up();
            Ok(())
        });
    }
}

#[test]
fn a_damaged_button_or_rules_file_is_refused_or_reads_back() {
    let mut run = Run::new(2);
    fuzz(&mut run, "button", BUTTONS, |text| {
        let id = ButtonId::parse(text).ok_or("expired")?;
        assert_eq!(ButtonId::parse(&id.to_string()), Some(id));
        Ok(())
    });
    fuzz(&mut run, "rules file", FILES, |text| {
        let server_rules = RulesFile(text.to_owned()).alone().map_err(|refusal| worded(&refusal))?;
        assert_eq!(RulesFile::of(&server_rules).alone(), Ok(server_rules));
        Ok(())
    });
}

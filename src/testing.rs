//! What the unit tests share: built-in entries, entered dice, brute force through a roller, and seeds.

use std::sync::LazyLock;

use proptest::test_runner::{Config, RngSeed};

use crate::deathwatch::Profiles;
use crate::dice::{Dice, Fair, Purpose, Tray, Trials};
use crate::odds::Estimate;
use crate::refusal::Refusal;
use crate::rulebook::{Library, Profile, ServerRules};
use crate::table::Call;

pub fn library() -> Library<'static> {
    static NOTHING: LazyLock<ServerRules> = LazyLock::new(ServerRules::default);
    NOTHING.library(Profiles::Core)
}

pub fn profile<T: Profile>(typed: &str) -> Result<T, Refusal> {
    library().find(typed).map(|named| named.profile)
}

/// `line` is a command and its options, parted by ` --`: `dw shoot --target ork`.
pub fn call(line: &str) -> Call {
    let mut parts = line.split(" --");
    let command = Call::new(parts.next().unwrap());
    parts
        .map(|part| part.split_once(' ').unwrap())
        .fold(command, |call, (name, value)| call.with(name, value))
}

/// The faces must be just those that `roll` uses.
#[track_caller]
pub fn with_faces<T>(faces: &str, roll: impl FnOnce(&mut Tray) -> Result<T, Refusal>) -> T {
    let mut tray = Tray::new(Fair::new(Some(1)), Vec::new());
    tray.enter(faces).unwrap();
    let rolled = roll(&mut tray).and_then(|rolled| tray.finish().map(|_| rolled));
    rolled.unwrap_or_else(|refusal| panic!("{faces}: {refusal}"))
}

#[track_caller]
pub fn assert_close(found: f64, wanted: f64) {
    assert!((found - wanted).abs() <= 1e-10 * wanted.abs().max(1.0), "{found} is not {wanted}");
}

/// Allows three times the 95% margin (about six standard errors), and `slack` for events too rare to be seen.
#[track_caller]
pub fn assert_agrees(what: &str, exact: Estimate, simulated: Estimate, slack: f64) {
    let [low, high] = simulated.interval.expect("a simulated figure has an interval");
    let gap = (exact.value - simulated.value).abs();
    assert!(gap <= 1.5 * (high - low) + slack, "{what}: exact {}, simulated {simulated:?}", exact.value);
}

/// `PROPTEST_CASES` asks for another number than the `usual`.
pub fn seeded(usual: u32) -> Config {
    Config {
        cases: std::env::var("PROPTEST_CASES").map_or(usual, |cases| cases.parse().expect("a count")),
        rng_seed: RngSeed::Fixed(40_000),
        failure_persistence: None,
        max_global_rejects: 100_000,
        ..Config::default()
    }
}

pub fn simulate<T>(
    count: i32,
    run: impl FnOnce(&mut Trials<'_>) -> Result<T, Refusal>,
) -> Result<T, Refusal> {
    run(&mut Trials::new(count, &mut Fair::new(Some(1)), &mut |_, _| Ok(())))
}

/// Dice that follow a script, and extend it with ones.
pub struct Odometer {
    /// Each die's face and sides.
    script: Vec<(i32, i32)>,
    used: usize,
    chance: f64,
}

impl Dice for Odometer {
    fn roll(&mut self, sides: i32, _: Purpose) -> Result<i32, Refusal> {
        if self.chance < 1e-14 {
            return Err(Refusal::new("too unlikely to follow"));
        }
        if self.used == self.script.len() {
            self.script.push((1, sides));
        }
        self.used += 1;
        self.chance /= f64::from(sides);
        Ok(self.script[self.used - 1].0)
    }
}

/// Runs a live roller on every sequence of faces that it can ask for, and returns each result's chance.
pub fn every_roll<T>(mut roll: impl FnMut(&mut Odometer) -> Result<T, Refusal>) -> Vec<(T, f64)> {
    let (mut results, mut script) = (Vec::new(), Vec::new());
    loop {
        let mut dice = Odometer { script, used: 0, chance: 1.0 };
        results.extend(roll(&mut dice).map(|result| (result, dice.chance)));
        script = dice.script;
        while script.pop_if(|(face, sides)| face == sides).is_some() {}
        match script.last_mut() {
            Some((face, _)) => *face += 1,
            None => return results,
        }
    }
}

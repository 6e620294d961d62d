//! Where faces come from: a generator, a real table, or an earlier roll whose dice stand.

use std::collections::VecDeque;
use std::fmt;

use rand::distr::{Distribution, Uniform};
use rand::rngs::StdRng;
use rand::{Rng, SeedableRng};

use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::text::{self, counted, grouped, joined};

/// What a die is rolled for. Stored rolls hold its text, so a name never changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Purpose {
    name: &'static str,
    /// Which hit or target, from 1; 0 when there can be only one.
    number: i32,
    is_optional: bool,
}

impl Purpose {
    /// A card drawn from a deck.
    pub const DRAW: Self = Self::optional("the draw");

    pub const fn new(name: &'static str) -> Self {
        Self { name, number: 0, is_optional: false }
    }

    /// A die that a table which enters its dice may leave to the bot.
    pub const fn optional(name: &'static str) -> Self {
        Self { is_optional: true, ..Self::new(name) }
    }

    /// The same purpose, for a die that may be left to the bot.
    pub const fn or_rolled(self) -> Self {
        Self { is_optional: true, ..self }
    }

    pub const fn nth(name: &'static str, index: i32) -> Self {
        Self { number: index + 1, ..Self::new(name) }
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            0 => f.write_str(self.name),
            number => write!(f, "{} {number}", self.name),
        }
    }
}

pub trait Dice {
    /// A face from 1 to `sides`.
    fn roll(&mut self, sides: i32, purpose: Purpose) -> Result<i32, Refusal>;
}

/// Unbiased dice from a cryptographic generator.
pub struct Fair {
    generator: StdRng,
    rolled: i32,
}

/// Gives the same dice as often as it is asked.
#[derive(Clone, Copy)]
pub struct Seed([u8; 32]);

impl Seed {
    pub fn random() -> Self {
        Self(rand::random())
    }

    pub fn dice(self) -> Fair {
        Fair { generator: StdRng::from_seed(self.0), rolled: 0 }
    }
}

impl Fair {
    /// Seeded by the operating system, unless a `seed` is given.
    pub fn new(seed: Option<u64>) -> Self {
        match seed {
            Some(seed) => Self { generator: StdRng::seed_from_u64(seed), rolled: 0 },
            None => Seed::random().dice(),
        }
    }

    /// Other dice, drawn from these.
    pub fn split(&mut self) -> Self {
        self.next_seed().dice()
    }

    pub fn next_seed(&mut self) -> Seed {
        let mut seed = [0; 32];
        self.generator.fill_bytes(&mut seed);
        Seed(seed)
    }

    /// Room for a roll that has been rehearsed within the limit, so that only the rehearsal can be refused.
    pub fn allow_more(&mut self) {
        self.rolled = -9 * limits::DICE;
    }

    /// Starts a roll that may take this many dice.
    pub(super) fn allow(&mut self, dice: i32) {
        self.rolled = limits::DICE - dice;
    }

    /// How many more dice this roll may take.
    pub(super) fn allowed(&self) -> i32 {
        limits::DICE - self.rolled
    }

    /// Each roll or trial has its own allowance of dice.
    #[cfg(test)]
    pub fn start_roll(&mut self) {
        self.rolled = 0;
    }
}

#[cold]
pub fn too_many_dice() -> Refusal {
    let limit = grouped(limits::DICE);
    Refusal::new(format!(
        "That takes more than the limit of {limit} dice a roll, rerolls and explosions included. Roll fewer."
    ))
}

impl Dice for Fair {
    #[inline]
    fn roll(&mut self, sides: i32, _: Purpose) -> Result<i32, Refusal> {
        self.rolled += 1;
        if self.rolled > limits::DICE {
            return Err(too_many_dice());
        }
        // `Uniform` rejects the samples that would bias a face; `random_range` need not.
        let die = |sides| Uniform::new_inclusive(1, sides).expect("a die has a side");
        // Making one takes a division, which the compiler does for the usual dice.
        let die = match sides {
            6 => die(6),
            8 => die(8),
            10 => die(10),
            100 => die(100),
            _ => die(sides),
        };
        Ok(die.sample(&mut self.generator))
    }
}

/// One die of a live roll.
#[derive(Clone, Debug, PartialEq)]
pub struct Die {
    pub purpose: String,
    pub sides: i32,
    pub face: i32,
    /// Rolled by the bot for this result, rather than entered or carried over.
    pub fresh: bool,
}

impl Die {
    pub fn is_for(&self, purpose: Purpose) -> bool {
        self.purpose == purpose.to_string()
    }
}

/// The dice of one live roll. It remembers them, so that a button can let them stand.
pub struct Tray {
    fair: Fair,
    entered: Option<VecDeque<i32>>,
    /// The entered faces need not fit.
    is_lenient: bool,
    standing: Vec<Die>,
    rolled: Vec<Die>,
}

impl Tray {
    /// `standing` dice are used again for the same purpose; any others come from `fair`.
    pub fn new(fair: Fair, standing: Vec<Die>) -> Self {
        Self { fair, entered: None, is_lenient: false, standing, rolled: Vec::new() }
    }

    /// Uses faces that were rolled at a real table: `2,7,3,1`.
    pub fn enter(&mut self, typed: &str) -> Result<(), Refusal> {
        let typed = text::plain(typed);
        let faces = typed.split([',', ';', ' ']).filter(|face| !face.is_empty());
        // Percentile dice show 100 as 00.
        let read = |face| text::number(if face == "00" { "100" } else { face }, &(1..=limits::SIDES));
        let faces: VecDeque<_> = faces.map(read).collect::<Result<_, _>>().blame("dice")?;
        if faces.len() > limits::DICE as usize {
            return Err(too_many_dice().of("dice"));
        }
        self.entered = Some(faces);
        Ok(())
    }

    /// As [`enter`](Self::enter), but a face that cannot be the next die's is passed over, and the bot rolls any
    /// die that is left without one. Even the first die can depend on the target, as a flamer's does on a horde.
    pub fn offer(&mut self, typed: &str) -> Result<(), Refusal> {
        self.is_lenient = true;
        self.enter(typed)?;
        if let Some(face) = self.entered.iter().flatten().find(|&&face| face > 100) {
            refuse!("dice" => "No die in this roll can show {face}. Put a comma between the faces.");
        }
        Ok(())
    }

    /// The dice that were used. Refuses entered faces that were not.
    pub fn finish(self) -> Result<Vec<Die>, Refusal> {
        if let Some(unused) = self.entered.filter(|unused| !unused.is_empty() && !self.is_lenient) {
            let (used, unused) =
                (counted(self.rolled.len() as i64, "die"), text::clip(&joined(unused, ", "), 60));
            refuse!("dice" => "Too many faces: this roll needs only {used}. Remove from the end: {unused}");
        }
        Ok(self.rolled)
    }

    fn given(&mut self, sides: i32, purpose: Purpose, name: &str) -> Result<Option<i32>, Refusal> {
        let Some(entered) = &mut self.entered else {
            let standing = self.standing.iter().position(|die| die.purpose == name && die.sides == sides);
            return Ok(standing.map(|index| self.standing.remove(index).face));
        };
        let place = self.rolled.len() + 1;
        if self.is_lenient {
            return Ok(std::iter::from_fn(|| entered.pop_front()).find(|&face| face <= sides));
        }
        match entered.pop_front() {
            Some(face) if face > sides => {
                refuse!("dice" => "Face {place} is a d{sides} for {purpose}, which cannot show {face}. Check the order.")
            }
            None if !purpose.is_optional => {
                refuse!("dice" => "Too few faces: face {place} should be a d{sides} for {purpose}. Roll it and add it.")
            }
            face => Ok(face),
        }
    }
}

impl Dice for Tray {
    fn roll(&mut self, sides: i32, purpose: Purpose) -> Result<i32, Refusal> {
        let name = purpose.to_string();
        let given = self.given(sides, purpose, &name)?;
        let face = given.map_or_else(|| self.fair.roll(sides, purpose), Ok)?;
        self.rolled.push(Die { purpose: name, sides, face, fresh: given.is_none() });
        Ok(face)
    }
}

//! The d100 test, which attacks, Dodges and plain skill tests all are.

use crate::dice::{Dice, Purpose, Trials};
use crate::odds::Dist;
use crate::refusal::Refusal;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Test {
    pub value: i32,
    /// The sum of all modifiers, before it is held to ±60.
    pub modifier: i32,
}

impl Test {
    pub const PURPOSE: Purpose = Purpose::new("the test");

    pub fn unmodified(value: i32) -> Self {
        Self { value, modifier: 0 }
    }

    pub fn held_modifier(self) -> i32 {
        self.modifier.clamp(-60, 60)
    }

    pub fn needed(self) -> i32 {
        self.value + self.held_modifier()
    }

    pub fn passes(self, roll: i32) -> bool {
        roll <= self.needed()
    }

    /// The chance to pass.
    pub fn chance(self) -> f64 {
        f64::from(self.needed().clamp(0, 100)) / 100.0
    }

    /// Degrees of success, or of failure: whole tens between the roll and the number needed.
    pub fn degrees(self, roll: i32) -> i32 {
        (self.needed() - roll).abs() / 10
    }

    pub fn roll(dice: &mut impl Dice) -> Result<i32, Refusal> {
        dice.roll(100, Self::PURPOSE)
    }

    /// The degrees of success, or -1 for a failure.
    fn score(self, roll: i32) -> i32 {
        if self.passes(roll) { self.degrees(roll) } else { -1 }
    }

    /// The chance of each count of degrees of success, with -1 for a failure.
    pub fn exact(self) -> Dist {
        (1..=100).map(|roll| (self.score(roll), 0.01)).collect()
    }

    pub fn simulate(self, trials: &mut Trials<'_>) -> Result<Dist, Refusal> {
        let mut scores = Dist::default();
        trials.run(|dice| Self::roll(dice).map(|roll| scores.add(self.score(roll), 1.0)))?;
        Ok(scores.scaled(trials.share()))
    }
}

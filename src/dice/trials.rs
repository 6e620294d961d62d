//! The simulation loop.

use super::Fair;
use crate::limits;
use crate::odds::Basis;
use crate::refusal::Refusal;

pub struct Trials<'a> {
    pub count: i32,
    dice: &'a mut Fair,
    /// Told now and then how many trials are done. It stops the run by refusing.
    watch: &'a mut dyn FnMut(i32, i32) -> Result<(), Refusal>,
    dice_rolled: u64,
    /// How many dice one trial may take.
    allowance: i32,
}

impl<'a> Trials<'a> {
    /// In dice, with a few more for each trial.
    const BETWEEN_REPORTS: u64 = 50_000;

    pub fn new(
        count: i32,
        dice: &'a mut Fair,
        watch: &'a mut dyn FnMut(i32, i32) -> Result<(), Refusal>,
    ) -> Self {
        Self { count, dice, watch, dice_rolled: 0, allowance: limits::DICE }
    }

    /// Lifts the limit on a roll's dice, for trials whose count is fitted to their length, or that are whole fights.
    pub fn of_any_length(self) -> Self {
        Self { allowance: 1_000 * limits::DICE, ..self }
    }

    pub fn dice_rolled(&self) -> u64 {
        self.dice_rolled
    }

    pub fn run(&mut self, mut trial: impl FnMut(&mut Fair) -> Result<(), Refusal>) -> Result<(), Refusal> {
        let mut next_report = 0;
        for done in 0..self.count {
            let work = self.dice_rolled + 10 * done as u64;
            if work >= next_report {
                (self.watch)(done, self.count)?;
                next_report = work + Self::BETWEEN_REPORTS;
            }
            self.dice.allow(self.allowance);
            trial(self.dice)?;
            self.dice_rolled += (self.allowance - self.dice.allowed()) as u64;
        }
        Ok(())
    }

    /// The chance that one trial stands for.
    pub fn share(&self) -> f64 {
        1.0 / f64::from(self.count)
    }

    pub fn basis(&self) -> Basis {
        Basis::Trials(self.count)
    }
}

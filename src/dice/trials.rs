//! The simulation loop.

use super::Fair;
use crate::odds::Basis;
use crate::refusal::Refusal;

pub struct Trials<'a> {
    pub count: i32,
    dice: &'a mut Fair,
    /// Told now and then how many trials are done. It stops the run by refusing.
    watch: &'a mut dyn FnMut(i32, i32) -> Result<(), Refusal>,
    dice_rolled: u64,
}

impl<'a> Trials<'a> {
    const BETWEEN_REPORTS: i32 = 256;

    pub fn new(
        count: i32,
        dice: &'a mut Fair,
        watch: &'a mut dyn FnMut(i32, i32) -> Result<(), Refusal>,
    ) -> Self {
        Self { count, dice, watch, dice_rolled: 0 }
    }

    pub fn dice_rolled(&self) -> u64 {
        self.dice_rolled
    }

    pub fn run(&mut self, mut trial: impl FnMut(&mut Fair) -> Result<(), Refusal>) -> Result<(), Refusal> {
        for done in 0..self.count {
            if done % Self::BETWEEN_REPORTS == 0 {
                (self.watch)(done, self.count)?;
            }
            self.dice.start_roll();
            trial(self.dice)?;
            self.dice_rolled += self.dice.rolled() as u64;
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

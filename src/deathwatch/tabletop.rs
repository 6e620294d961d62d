//! The tabletop wargame's wound and save rolls: the yardstick for how deadly a weapon should be.

use crate::dice::{Dice, Purpose, Trials};
use crate::odds::{Budget, Dist, TooCostly};
use crate::refusal::Refusal;

#[derive(Clone, Copy, Debug)]
pub struct Tabletop {
    pub hits: i32,
    pub wound: i32,
    pub save: i32,
}

impl Tabletop {
    fn gets_through(self, wound_roll: i32, save_roll: i32) -> bool {
        wound_roll >= self.wound && save_roll < self.save
    }

    /// The chance of each count of unsaved wounds.
    pub fn exact(self, budget: &mut Budget) -> Result<Dist, TooCostly> {
        let rolls =
            (1..=6).flat_map(|wound| (1..=6).map(move |save| (self.gets_through(wound, save), 1.0 / 36.0)));
        rolls.collect::<Dist>().times(self.hits, budget)
    }

    pub fn simulate(self, trials: &mut Trials<'_>) -> Result<Dist, Refusal> {
        let mut unsaved = Dist::default();
        trials.run(|dice| {
            let mut count = 0;
            for hit in 0..self.hits {
                let purpose = Purpose::nth("hit", hit);
                count += i32::from(self.gets_through(dice.roll(6, purpose)?, dice.roll(6, purpose)?));
            }
            unsaved.add(count, 1.0);
            Ok(())
        })?;
        Ok(unsaved.scaled(trials.share()))
    }
}

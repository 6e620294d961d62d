//! Distributions, simulation and attacks-to-down. Knows no game.

mod dist;
mod estimate;
mod fight;
mod states;
mod trials;

pub use dist::{Curve, Dist, add_scaled};
pub use estimate::{Basis, Estimate, Moments};
pub use fight::{AttacksToDown, Fight, FightTally};
pub use states::States;
pub use trials::Trials;

/// An exact answer would take too much time or memory, so the question is simulated instead.
#[derive(Debug)]
pub struct TooCostly;

/// The work that an exact answer may still do, in multiply-adds.
///
/// Counted rather than timed, so that a question is exact on every machine or on none.
pub struct Budget(u64);

impl Default for Budget {
    fn default() -> Self {
        Self(8_000_000_000)
    }
}

impl Budget {
    /// What a step through a hash map or a rule function costs, beside one in a dense array.
    pub const SLOW_STEP: usize = 50;

    /// The longest array that an exact answer may hold: 16 MiB.
    const CELLS: usize = 1 << 21;

    pub fn spend(&mut self, steps: usize) -> Result<(), TooCostly> {
        self.0 = self.0.checked_sub(steps as u64).ok_or(TooCostly)?;
        Ok(())
    }

    /// Pays for an array, before it is made.
    pub fn reserve(&mut self, cells: usize) -> Result<(), TooCostly> {
        if cells > Self::CELLS {
            return Err(TooCostly);
        }
        self.spend(4 * cells + 4 * Self::SLOW_STEP)
    }
}

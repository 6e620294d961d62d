//! Distributions, estimates and the best play. Knows no game, and rolls no dice.

#[allow(dead_code)]
mod best_play;
mod dist;
mod down;
mod estimate;
mod plays;
mod states;

#[allow(unused_imports)]
pub use best_play::{BestPlay, Opening};
pub use dist::{Curve, Dist, add_scaled};
pub use down::{AttacksToDown, DownTally};
pub use estimate::{Basis, Estimate, Moments};
pub use plays::{Branches, Plays};
pub use states::States;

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
        Self::hold(cells)?;
        self.spend(4 * cells + 4 * Self::SLOW_STEP)
    }

    /// Checks the size of something that grows.
    pub fn hold(cells: usize) -> Result<(), TooCostly> {
        if cells > Self::CELLS { Err(TooCostly) } else { Ok(()) }
    }
}

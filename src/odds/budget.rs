//! What the exact answers of one request may cost, in work and in memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// An exact answer would take too much time or memory, so the question is simulated instead.
#[derive(Debug)]
pub struct TooCostly;

/// Counted rather than timed, so that a question is exact on every machine or on none.
pub struct Budget {
    /// In multiply-adds.
    work: u64,
    /// The cells that finished answers may still hold on to.
    room: usize,
    halt: Option<Arc<AtomicBool>>,
}

impl Default for Budget {
    fn default() -> Self {
        Self { work: Self::WORK, room: Self::CELLS, halt: None }
    }
}

impl Budget {
    /// What a step through a hash map or a rule function costs, beside one in a dense array.
    pub const SLOW_STEP: usize = 50;

    /// About a third of a second.
    const WORK: u64 = 1_000_000_000;

    /// How many times more work is done for someone who insists on an exact answer.
    const PATIENCE: u64 = 8;

    /// The longest array that an answer may work in, and all that a request's answers may keep: 8 MiB.
    const CELLS: usize = 1 << 20;

    /// Once `halt` is set, everything is too costly.
    pub fn halted_by(halt: Arc<AtomicBool>) -> Self {
        Self { halt: Some(halt), ..Self::default() }
    }

    /// For a request that asks for an exact answer by name.
    pub fn be_patient(&mut self) {
        self.work = Self::PATIENCE * Self::WORK;
    }

    /// Works out the first of `answers` that are still to come. Half of what is left is kept for the
    /// others, so that one answer that turns out too costly does not make them all so.
    pub fn share<T>(&mut self, answers: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let kept = if answers > 1 { self.work / 2 } else { 0 };
        self.work -= kept;
        let answer = work(self);
        self.work += kept;
        answer
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), TooCostly> {
        if self.halt.as_ref().is_some_and(|halt| halt.load(Ordering::Relaxed)) {
            return Err(TooCostly);
        }
        self.work = self.work.checked_sub(steps as u64).ok_or(TooCostly)?;
        Ok(())
    }

    /// Gives up before the first of many steps, when all of them are sure to cost too much.
    pub fn foresee(&self, steps: usize) -> Result<(), TooCostly> {
        if steps as u64 > self.work { Err(TooCostly) } else { Ok(()) }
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

    /// Pays for an array that stays in a finished answer.
    pub fn keep(&mut self, cells: usize) -> Result<(), TooCostly> {
        self.room = self.room.checked_sub(cells).ok_or(TooCostly)?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_halt_stops_the_next_step() {
        let halt = Arc::<AtomicBool>::default();
        let mut budget = Budget::halted_by(Arc::clone(&halt));
        assert!(budget.spend(1).is_ok());
        halt.store(true, Ordering::Relaxed);
        assert!(budget.spend(1).is_err());
    }

    #[test]
    fn an_answer_that_is_too_costly_leaves_work_for_the_next() {
        let mut budget = Budget::default();
        budget.share(2, |budget| while budget.spend(1_000_000).is_ok() {});
        assert!(budget.spend(400_000_000).is_ok() && budget.spend(400_000_000).is_err());
    }
}

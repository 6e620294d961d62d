//! What the exact answers of one request may cost, in work and in memory.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::refusal::{Refusal, refuse};

/// An exact answer would take too much time or memory, so the question is simulated instead.
#[derive(Debug)]
pub struct TooCostly;

/// Set from another thread, to stop work that has outlasted its time.
#[derive(Clone, Default)]
pub struct Halt(Option<Arc<AtomicBool>>);

impl From<Arc<AtomicBool>> for Halt {
    fn from(flag: Arc<AtomicBool>) -> Self {
        Self(Some(flag))
    }
}

impl Halt {
    pub fn is_set(&self) -> bool {
        self.0.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed))
    }

    pub fn check(&self) -> Result<(), Refusal> {
        if self.is_set() {
            refuse!("That was stopped for taking too long.");
        }
        Ok(())
    }
}

/// Counted rather than timed, so that a question is exact on every machine or on none.
pub struct Budget {
    /// In multiply-adds.
    work: u64,
    /// The work that is kept for the request's other answers.
    reserve: u64,
    /// The cells that finished answers may still hold on to.
    room: usize,
    pub halt: Halt,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            work: Self::WORK,
            reserve: (Self::ANSWERS - 1) * Self::WORK,
            room: Self::CELLS,
            halt: Halt::default(),
        }
    }
}

impl Budget {
    /// What a step through a hash map or a rule function costs, beside one in a dense array.
    pub const SLOW_STEP: usize = 50;

    /// For one answer: about a third of a second.
    const WORK: u64 = 1_000_000_000;

    /// A request has the work of this many answers, however many it holds.
    const ANSWERS: u64 = 8;

    /// The longest array that an answer may work in, and all that a request's answers may keep: 8 MiB.
    const CELLS: usize = 1 << 20;

    /// Once `halt` is set, everything is too costly.
    pub fn halted_by(halt: Halt) -> Self {
        Self { halt, ..Self::default() }
    }

    /// Works out one answer, with one answer's work or, if someone `insists` on it, all that is left.
    pub fn allot<T>(&mut self, insists: bool, answer: impl FnOnce(&mut Self) -> T) -> T {
        let left = self.work + self.reserve;
        self.work = if insists { left } else { left.min(Self::WORK) };
        self.reserve = left - self.work;
        answer(self)
    }

    /// For the steps of a long loop that was paid for in advance.
    #[inline]
    pub fn go_on(&self) -> Result<(), TooCostly> {
        if self.halt.is_set() { Err(TooCostly) } else { Ok(()) }
    }

    pub fn spend(&mut self, steps: usize) -> Result<(), TooCostly> {
        self.go_on()?;
        self.work = self.work.checked_sub(steps as u64).ok_or(TooCostly)?;
        Ok(())
    }

    /// Does one of `times` like pieces of work, and gives up at once if the others cannot be afforded.
    pub fn first_of<T>(
        &mut self,
        times: usize,
        work: impl FnOnce(&mut Self) -> Result<T, TooCostly>,
    ) -> Result<T, TooCostly> {
        let before = self.work;
        let done = work(self)?;
        self.foresee((before - self.work) as usize * times.saturating_sub(1)).map(|()| done)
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

    /// Takes back the room of an array that was kept.
    pub fn release(&mut self, cells: usize) {
        self.room += cells;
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
        let mut budget = Budget::halted_by(Arc::clone(&halt).into());
        assert!(budget.spend(1).is_ok());
        halt.store(true, Ordering::Relaxed);
        assert!(budget.spend(1).is_err());
    }

    #[test]
    fn an_answer_that_is_too_costly_leaves_work_for_the_next_until_the_request_has_none() {
        let mut budget = Budget::default();
        let mut millions = |insists| {
            budget.allot(insists, |budget| (0..9_000).take_while(|_| budget.spend(1_000_000).is_ok()).count())
        };
        assert_eq!([false, false, true, false].map(&mut millions), [1_000, 1_000, 6_000, 0]);
    }
}

//! Steps a small state through dice, instead of listing every roll.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::{Budget, TooCostly};

/// The chance of each state. Rolls that leave equal states are merged.
pub struct States<S>(FxHashMap<S, f64>);

impl<S: Copy + Eq + Hash> States<S> {
    pub fn certain(state: S) -> Self {
        Self([(state, 1.0)].into_iter().collect())
    }

    /// Rolls one more die.
    pub fn roll(
        &mut self,
        sides: i32,
        budget: &mut Budget,
        next: impl Fn(S, i32) -> S,
    ) -> Result<(), TooCostly> {
        let room = 2 * self.0.len().max(sides as usize / 2);
        let mut after = FxHashMap::with_capacity_and_hasher(room, rustc_hash::FxBuildHasher);
        self.roll_last(sides, budget, |state, face, chance| {
            *after.entry(next(state, face)).or_default() += chance;
        })?;
        self.0 = after;
        Ok(())
    }

    /// Tells each state with each face of one more die, and their chance. Nothing is merged.
    pub fn roll_last(
        &self,
        sides: i32,
        budget: &mut Budget,
        mut tell: impl FnMut(S, i32, f64),
    ) -> Result<(), TooCostly> {
        budget.spend(self.0.len() * sides as usize * Budget::SLOW_STEP)?;
        for (state, chance) in self.iter() {
            budget.go_on()?;
            let share = chance / f64::from(sides);
            (1..=sides).for_each(|face| tell(state, face, share));
        }
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = (S, f64)> {
        self.0.iter().map(|(&state, &chance)| (state, chance))
    }
}

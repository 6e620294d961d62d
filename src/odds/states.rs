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
        budget.spend(self.0.len() * sides as usize * Budget::SLOW_STEP)?;
        let mut after = FxHashMap::with_capacity_and_hasher(2 * self.0.len(), rustc_hash::FxBuildHasher);
        for (state, chance) in self.iter() {
            budget.go_on()?;
            let share = chance / f64::from(sides);
            for face in 1..=sides {
                *after.entry(next(state, face)).or_default() += share;
            }
        }
        self.0 = after;
        Ok(())
    }

    pub fn iter(&self) -> impl Iterator<Item = (S, f64)> {
        self.0.iter().map(|(&state, &chance)| (state, chance))
    }
}

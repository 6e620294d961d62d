//! The effects on someone as one number, for the keys of caches that are read at every turn.

use std::sync::Arc;

use super::{Effect, InPlay, Terms};
use crate::limits;

/// Gives a bit to each effect that it meets.
pub struct EffectBits<G: Terms>(Vec<Arc<Effect<G>>>);

impl<G: Terms> Default for EffectBits<G> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<G: Terms> EffectBits<G> {
    /// Whether there is no room left for the effects of both sides of an attack. Its owner must then start afresh.
    pub fn is_full(&self) -> bool {
        self.0.len() + 2 * limits::EFFECTS > u128::BITS as usize
    }

    #[inline]
    pub fn of(&mut self, in_play: &InPlay<G>) -> u128 {
        in_play.iter().fold(0, |bits, active| bits | 1 << self.place(&active.effect))
    }

    fn place(&mut self, effect: &Arc<Effect<G>>) -> usize {
        let same = self.0.iter().position(|met| Arc::ptr_eq(met, effect));
        same.or_else(|| self.0.iter().position(|met| met == effect)).unwrap_or_else(|| {
            self.0.push(Arc::clone(effect));
            self.0.len() - 1
        })
    }
}

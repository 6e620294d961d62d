//! What every use case shares.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use tokio::sync::Semaphore;

use super::queue::Queue;
use super::reply::{Audience, Reply};
use super::stars::Stars;
use crate::dice::{Fair, Seed};
use crate::refusal::Refusal;
use crate::render;
use crate::store::Store;

const ROLLS_AT_ONCE: usize = 32;

pub struct App {
    pub store: Store,
    pub(super) odds: Queue,
    pub stars: Stars,
    /// In a burst, rolls wait here while they are still small, and not at the database with their results in hand.
    pub(super) rolling: Semaphore,
    /// The gestures that were refused for wrong input.
    pub refusals: AtomicU64,
    /// Those on which the bot failed.
    pub faults: AtomicU64,
    seeded: Option<Mutex<Fair>>,
    /// Simulations have dice of their own, so that asking for odds changes no later roll.
    pub(super) odds_seed: Option<u64>,
}

impl App {
    /// Only tests give a `seed`.
    pub fn new(store: Store, odds: Queue, seed: Option<u64>) -> Self {
        Self {
            store,
            odds,
            stars: Stars::default(),
            rolling: Semaphore::new(ROLLS_AT_ONCE),
            refusals: 0.into(),
            faults: 0.into(),
            seeded: seed.map(|seed| Fair::new(Some(seed)).into()),
            odds_seed: seed,
        }
    }

    /// Starts seeded dice afresh.
    #[cfg(test)]
    pub fn reseed(&self, seed: u64) {
        *self.seeded.as_ref().unwrap().lock().unwrap_or_else(PoisonError::into_inner) = Fair::new(Some(seed));
    }

    /// Fresh dice for one roll.
    pub(super) fn dice(&self) -> Fair {
        self.seed().dice()
    }

    pub(super) fn seed(&self) -> Seed {
        let next = |seeded: &Mutex<Fair>| seeded.lock().unwrap_or_else(PoisonError::into_inner).next_seed();
        self.seeded.as_ref().map_or_else(Seed::random, next)
    }

    pub(super) fn refused(&self, refusal: &Refusal) -> Reply {
        self.refusals.fetch_add(1, Ordering::Relaxed);
        Reply::of(Audience::Private, &render::refusal(refusal))
    }

    pub(super) fn log_fault(&self, what: &str, fault: &anyhow::Error) {
        self.faults.fetch_add(1, Ordering::Relaxed);
        tracing::error!("{what}: {fault:#}");
    }
}

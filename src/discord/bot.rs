//! What every handler shares.

use std::time::Duration;

use tokio::sync::Semaphore;

use super::connection::Rest;
use super::metrics::Metrics;
use super::queue::Queue;
use super::settings::Settings;
use crate::dice::{Fair, Seed};
use crate::store::Store;

const ROLLS_AT_ONCE: usize = 32;

pub struct Bot {
    pub settings: Settings,
    pub store: Store,
    pub rest: Rest,
    pub odds: Queue,
    /// In a burst, rolls wait here while they are still small, and not at the database with their results in hand.
    pub rolling: Semaphore,
    pub metrics: Metrics,
    #[cfg(debug_assertions)]
    seeded: Option<std::sync::Mutex<Fair>>,
}

impl Bot {
    pub fn new(settings: Settings, store: Store, rest: Rest) -> Self {
        let odds = Queue::new(settings.odds_at_once.get(), Duration::from_secs(settings.odds_seconds));
        Self {
            #[cfg(debug_assertions)]
            seeded: settings.seed.map(|seed| Fair::new(Some(seed)).into()),
            settings,
            store,
            rest,
            odds,
            rolling: Semaphore::new(ROLLS_AT_ONCE),
            metrics: Metrics::default(),
        }
    }

    /// Fresh dice for one roll.
    pub fn dice(&self) -> Fair {
        self.seed().dice()
    }

    #[cfg_attr(not(debug_assertions), expect(clippy::unused_self, reason = "only debug builds take a seed"))]
    pub fn seed(&self) -> Seed {
        #[cfg(debug_assertions)]
        if let Some(seeded) = &self.seeded {
            return seeded.lock().unwrap_or_else(std::sync::PoisonError::into_inner).next_seed();
        }
        Seed::random()
    }
}

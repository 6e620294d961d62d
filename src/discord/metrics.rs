//! What the bot counts, for `/metrics`.

use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Default)]
pub struct Counter(AtomicU64);

#[derive(Default)]
pub struct Metrics {
    pub interactions: Counter,
    pub deferred: Counter,
    pub refused: Counter,
    pub faults: Counter,
    pub undelivered: Counter,
}

impl Counter {
    pub fn count(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    pub fn total(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

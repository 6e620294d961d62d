//! What the bot counts, for `/metrics`.

use std::sync::atomic::{AtomicU64, Ordering};

#[derive(Default)]
pub struct Total(AtomicU64);

#[derive(Default)]
pub struct Metrics {
    pub interactions: Total,
    pub deferred: Total,
    pub undelivered: Total,
    pub repeated: Total,
    pub dropped: Total,
}

impl Total {
    pub fn count(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }

    pub fn total(&self) -> u64 {
        self.0.load(Ordering::Relaxed)
    }
}

//! Seeded tests that give whole commands at random.
//!
//! `cargo test` makes a short pass. For a long one, with a new seed: `FUZZ_SECONDS=600 cargo test --lib fuzz`.

mod hidden;
mod inputs;
mod parsers;
mod server;
mod taps;
mod twins;

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand::rngs::StdRng;

/// One test's randomness, and its time if the run is a long one.
struct Run {
    random: StdRng,
    each_part: Option<Duration>,
}

impl Run {
    fn new(parts: usize) -> Self {
        let seconds = std::env::var("FUZZ_SECONDS").ok().map(|seconds| seconds.parse().unwrap());
        Self {
            random: seconds.map_or_else(|| StdRng::seed_from_u64(1), |_| rand::make_rng()),
            each_part: seconds.map(|seconds| Duration::from_secs(seconds) / parts as u32),
        }
    }

    /// Makes `usual` attempts, or more in a long run. Returns how many.
    fn part(&mut self, usual: u32, mut attempt: impl FnMut(&mut StdRng)) -> u32 {
        let (start, mut made) = (Instant::now(), 0);
        while made < usual || self.each_part.is_some_and(|time| start.elapsed() < time) {
            attempt(&mut self.random);
            made += 1;
        }
        made
    }
}

//! Waiting longer after each failure.

use std::time::Duration;

const FIRST: Duration = Duration::from_millis(250);
/// Short, so that the bot is back soon after an outage ends.
const LONGEST: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Backoff {
    pub failures: u32,
}

impl Backoff {
    /// How long to wait after one more failure.
    pub fn after_failure(&mut self) -> Duration {
        let wait = FIRST.saturating_mul(2u32.saturating_pow(self.failures)).min(LONGEST);
        self.failures += 1;
        wait
    }
}

//! What Discord's latest answers say of whether it will take the next request.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

/// Whatever Discord says, it is asked again after this long.
const LONGEST_BAN: Duration = Duration::from_hours(24);

#[derive(Default)]
pub struct Availability {
    banned_until: Mutex<Option<Instant>>,
    is_failing: AtomicBool,
}

impl Availability {
    /// What is left of a ban on all our requests. Each one sent meanwhile would count against us.
    pub fn ban(&self) -> Option<Duration> {
        let until = *self.banned_until.lock().unwrap_or_else(PoisonError::into_inner);
        until?.checked_duration_since(Instant::now())
    }

    /// An acknowledgement could not be delivered, and no request has got through since.
    pub fn is_failing(&self) -> bool {
        self.is_failing.load(Ordering::Relaxed)
    }

    pub(super) fn set_failing(&self, is_failing: bool) {
        self.is_failing.store(is_failing, Ordering::Relaxed);
    }

    pub(super) fn note_ban(&self, length: Duration) {
        if self.ban().is_none() {
            tracing::error!(
                "Discord has banned the bot's requests for {} s (429). Until then, commands do nothing",
                length.as_secs()
            );
        }
        self.set_failing(true);
        let mut until = self.banned_until.lock().unwrap_or_else(PoisonError::into_inner);
        *until = until.max(Some(Instant::now() + length.min(LONGEST_BAN)));
    }
}

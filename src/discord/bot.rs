//! What all interactions share.

use std::time::Duration;

use super::connection::Rest;
use super::metrics::Metrics;
use super::settings::Settings;
use crate::app::{App, Queue, Stars};
use crate::store::Store;

/// A best play that takes longer to find gets no star.
const STAR_TIME: Duration = Duration::from_millis(100);

pub struct Bot {
    pub settings: Settings,
    pub app: App,
    pub rest: Rest,
    pub metrics: Metrics,
}

impl Bot {
    pub fn new(settings: Settings, store: Store, rest: Rest) -> Self {
        let odds = Queue::new(settings.odds_at_once.get(), Duration::from_secs(settings.odds_seconds));
        #[cfg(debug_assertions)]
        let seed = settings.seed;
        #[cfg(not(debug_assertions))]
        let seed = None;
        let mut app = App::new(store, odds, seed);
        app.stars = Stars::within(STAR_TIME);
        Self { app, settings, rest, metrics: Metrics::default() }
    }
}

//! What a command starts from. One query says whether what is cached still stands.

use std::sync::Arc;

use sqlx::FromRow;

use super::characters::{Reach, Roster};
use super::{Channel, Store};
use crate::failure::Failure;
use crate::fight::Counters;
use crate::rulebook::ServerRules;
use crate::table::Tracker;

pub struct Loaded {
    pub server_rules: Arc<ServerRules>,
    pub roster: Arc<Roster>,
    pub fight: Option<Arc<Tracker>>,
    pub counters: Counters,
}

impl Loaded {
    /// The fight is given the counters, which may have changed without it.
    fn new(
        server_rules: Arc<ServerRules>,
        roster: Arc<Roster>,
        fight: Option<Arc<Tracker>>,
        counters: Counters,
    ) -> Self {
        let with_counters = |tracker: Arc<Tracker>| {
            if *tracker.counters() == counters {
                tracker
            } else {
                Arc::new(tracker.with_counters(counters.clone()))
            }
        };
        Self { server_rules, roster, fight: fight.map(with_counters), counters }
    }
}

/// Each is 0 where there is nothing.
#[derive(Clone, Copy, FromRow, PartialEq)]
pub struct Revisions {
    pub(super) server_rules: i64,
    pub(super) roster: i64,
    pub(super) fight: i64,
    pub(super) counters: i64,
}

/// Selects the [`Revisions`] of server `$1`, for player `$2` in channel `$3`.
macro_rules! select_revisions {
    () => {
        "SELECT COALESCE((SELECT revision FROM servers WHERE id = $1), 0) AS server_rules,
                CAST(COALESCE(CASE WHEN $1 = 0
                    THEN (SELECT SUM(revision) FROM characters WHERE player = $2 AND server = $1)
                    ELSE (SELECT SUM(revision) FROM characters WHERE server = $1) END, 0) AS BIGINT) AS roster,
                COALESCE((SELECT revision FROM fights WHERE server = $1 AND channel = $3), 0) AS fight,
                COALESCE((SELECT revision FROM counters WHERE server = $1 AND channel = $3), 0) AS counters"
    };
}
pub(super) use select_revisions;

impl Store {
    /// As it is committed right now.
    pub async fn table(&self, place: Channel, player: u64) -> Result<Loaded, Failure> {
        self.loaded(place, player, self.revisions(place, player).await?).await
    }

    /// What is cached of a table that has a fight.
    pub fn table_last_seen(&self, place: Channel, player: u64) -> Option<Loaded> {
        self.fights.last_seen(&place).and_then(|_| self.last_seen(place, player)).map(|(_, loaded)| loaded)
    }

    /// What is cached, which may be out of date.
    pub fn last_seen(&self, place: Channel, player: u64) -> Option<(Revisions, Loaded)> {
        let server_rules = self.server_rules.last_seen(&place.server)?;
        let roster = self.rosters.last_seen(&Reach::of(place.server, player)).unwrap_or_default();
        let fight = self.fights.last_seen(&place).unzip();
        let counters = self.counters.last_seen(&place).unwrap_or_default();
        Some((
            Revisions {
                server_rules: server_rules.0,
                roster: roster.0,
                fight: fight.0.unwrap_or(0),
                counters: counters.0,
            },
            Loaded::new(server_rules.1, roster.1, fight.1, Counters::clone(&counters.1)),
        ))
    }

    /// The caches never save this query: another process may have changed something, and a database
    /// that is down must be noticed.
    pub async fn revisions(&self, place: Channel, player: u64) -> sqlx::Result<Revisions> {
        let query = sqlx::query_as(select_revisions!());
        let query = query.bind(place.server as i64).bind(player as i64).bind(place.channel as i64);
        query.fetch_one(&self.reader).await
    }

    async fn loaded(&self, place: Channel, player: u64, revisions: Revisions) -> Result<Loaded, Failure> {
        let Revisions { server_rules, roster, fight, counters } = revisions;
        Ok(Loaded::new(
            self.server_rules(place.server, server_rules).await?,
            self.roster(place.server, player, roster).await?,
            self.fight(place, fight).await?,
            self.counters(place, counters).await?,
        ))
    }
}

//! What a command starts from. One query says whether what is cached still stands.

use std::sync::Arc;

use sqlx::FromRow;

use super::characters::Roster;
use super::{Store, Venue};
use crate::app::Tracker;
use crate::failure::Failure;
use crate::rulebook::Binder;

pub struct Holdings {
    pub binder: Arc<Binder>,
    pub roster: Arc<Roster>,
    pub fight: Option<Arc<Tracker>>,
}

/// Each is 0 where there is nothing.
#[derive(FromRow)]
struct Revisions {
    binder: i64,
    roster: i64,
    fight: i64,
}

impl Store {
    /// As it is committed right now.
    ///
    /// The caches never save this query: another process may have changed something, and a database
    /// that is down must be noticed.
    pub async fn table(&self, place: Venue, player: u64) -> Result<Holdings, Failure> {
        let query = sqlx::query_as(
            "SELECT COALESCE((SELECT revision FROM servers WHERE id = $1), 0) AS binder,
                    CAST(COALESCE(CASE WHEN $1 = 0
                        THEN (SELECT SUM(revision) FROM characters WHERE player = $2 AND server = $1)
                        ELSE (SELECT SUM(revision) FROM characters WHERE server = $1) END, 0) AS BIGINT) AS roster,
                    COALESCE((SELECT revision FROM fights WHERE server = $1 AND channel = $3), 0) AS fight",
        );
        let query = query.bind(place.server as i64).bind(player as i64).bind(place.channel as i64);
        let Revisions { binder, roster, fight } = query.fetch_one(&self.reader).await?;
        Ok(Holdings {
            binder: self.binder(place.server, binder).await?,
            roster: self.roster(place.server, player, roster).await?,
            fight: self.fight(place, fight).await?,
        })
    }
}

//! Keeping track of which servers the bot is in, purging what is past its time, and tidying the database.

use std::collections::HashSet;
use std::convert::Infallible;
use std::time::Duration;

use dashmap::DashSet;
use tokio::time::{Instant, sleep};

use crate::store::{DatabaseError, Store};

const TIDY_EVERY: Duration = Duration::from_secs(30);
const PURGE_EVERY: Duration = Duration::from_hours(1);

pub struct Upkeep {
    shard_count: u32,
    /// The shards whose list of servers we have seen. The bot may have been added back to a server
    /// while it was down, so no other shard's servers are purged.
    listed: DashSet<u32>,
}

impl Upkeep {
    pub fn new(shard_count: u32) -> Self {
        Self { shard_count, listed: DashSet::new() }
    }

    /// Discord's formula.
    fn shard_of(&self, server: u64) -> u32 {
        ((server >> 22) % u64::from(self.shard_count)) as u32
    }

    /// Catches the additions and removals that happened while the shard was down.
    pub async fn update_servers(
        &self,
        store: &Store,
        shard: u32,
        present: &[u64],
    ) -> Result<(), DatabaseError> {
        let present_set: HashSet<_> = present.iter().collect();
        for server in store.servers().await? {
            if self.shard_of(server) == shard && !present_set.contains(&server) {
                store.removed(server).await?;
            }
        }
        store.joined(present).await?;
        self.listed.insert(shard);
        self.purge(store).await
    }

    async fn purge(&self, store: &Store) -> Result<(), DatabaseError> {
        store.purge(|server| self.listed.contains(&self.shard_of(server))).await
    }

    pub async fn run(&self, store: &Store) -> Infallible {
        let mut purged = Instant::now();
        loop {
            if let Err(error) = store.expire_claims().await {
                tracing::error!("deleting old interactions failed: {error}");
            }
            if let Err(error) = store.empty_log().await {
                tracing::error!("emptying the database's log failed: {error}");
            }
            sleep(TIDY_EVERY).await;
            if purged.elapsed() >= PURGE_EVERY {
                purged = Instant::now();
                if let Err(error) = self.purge(store).await {
                    tracing::error!("purging old data failed: {error}");
                }
            }
        }
    }
}

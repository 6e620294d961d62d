//! Keeping track of which servers the bot is in, and purging what is past its time.

use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering};
use std::time::Duration;

use dashmap::DashSet;

use super::Bot;
use crate::store::Store;

#[derive(Default)]
pub struct Upkeep {
    has_been_ready: AtomicBool,
    shard_count: AtomicU32,
    /// The shards whose list of servers we have seen. The bot may have been added back to a server
    /// while it was down, so no other shard's servers are purged.
    counted: DashSet<u32>,
}

impl Upkeep {
    pub fn is_first_ready(&self) -> bool {
        !self.has_been_ready.swap(true, Ordering::Relaxed)
    }

    pub fn set_shard_count(&self, count: u32) {
        self.shard_count.store(count, Ordering::Relaxed);
    }

    /// Discord's formula.
    fn shard_of(&self, server: u64) -> u32 {
        ((server >> 22) % u64::from(self.shard_count.load(Ordering::Relaxed).max(1))) as u32
    }

    /// Catches the additions and removals that happened while the shard was down.
    pub async fn take_roll_call(&self, store: &Store, shard: u32, present: &[u64]) -> sqlx::Result<()> {
        let present_set: HashSet<_> = present.iter().collect();
        for server in store.servers().await? {
            if self.shard_of(server) == shard && !present_set.contains(&server) {
                store.removed(server).await?;
            }
        }
        store.joined(present).await?;
        self.counted.insert(shard);
        self.purge(store).await
    }

    async fn purge(&self, store: &Store) -> sqlx::Result<()> {
        store.purge(|server| self.counted.contains(&self.shard_of(server))).await
    }
}

pub async fn purge_hourly(bot: Arc<Bot>) {
    loop {
        tokio::time::sleep(Duration::from_hours(1)).await;
        if let Err(error) = bot.upkeep.purge(&bot.store).await {
            tracing::error!("purging old data failed: {error}");
        }
    }
}

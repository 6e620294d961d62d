//! The best play, which a turn's controls mark with a star.
//!
//! Finding it takes longer than beginning a turn may. So it is worked out while the table reads the last
//! reply, and a turn that begins before it is ready has no star. A table that has tapped no action or menu
//! by the second round is taken to type its turns, and nothing is worked out for it until it does.

use std::sync::Arc;
use std::time::Duration;

use dashmap::{DashMap, DashSet};
use tokio_util::task::TaskTracker;

use super::queue::{Queue, odds_until};
use crate::store::Channel;
use crate::table::{Call, Controls, StarQuestion, Table, Tracker};

/// Time enough for the reply to go out first.
const PAUSE: Duration = Duration::from_millis(2);
/// Past this many, all are forgotten.
const MOST_KEPT: usize = 10_000;

/// The default finds none.
#[derive(Default)]
pub struct Stars(Option<Arc<Finder>>);

struct Finder {
    queue: Queue,
    /// By the key of their question. `None` where advice was refused, or took too long.
    plays: DashMap<u64, Option<Call>>,
    /// The revision of each channel's fight that was last looked ahead from.
    seen: DashMap<Channel, i64>,
    /// The fights whose turn controls have been tapped.
    tapped: DashSet<i64>,
    tasks: TaskTracker,
}

impl Finder {
    async fn find(&self, table: &Table, question: Option<StarQuestion>) {
        let Some(StarQuestion { call, key }) = question.filter(|asked| !self.plays.contains_key(&asked.key))
        else {
            return;
        };
        let table = table.clone();
        let best = self.queue.run(key, move |halt| Ok(odds_until(&halt, &table, &call, None)?.best_play()));
        let best = best.await.ok().flatten();
        if self.plays.len() >= MOST_KEPT {
            self.plays.clear();
        }
        let mut kept = self.plays.entry(key).or_default();
        *kept = kept.take().or(best);
    }
}

impl Stars {
    pub fn within(allowed: Duration) -> Self {
        let (plays, seen, tapped, tasks) = Default::default();
        Self(Some(Arc::new(Finder { queue: Queue::new(1, allowed), plays, seen, tapped, tasks })))
    }

    /// The best play, if it has been found already.
    pub(super) fn known(&self, table: &Table, controls: &Controls<'_>) -> Option<Call> {
        self.0.as_ref()?.plays.get(&table.star_question(controls)?.key)?.clone()
    }

    /// For a reply that can wait a moment.
    pub(super) async fn find(&self, table: &Table, controls: &Controls<'_>) {
        if let Some(finder) = &self.0 {
            finder.find(table, table.star_question(controls)).await;
        }
    }

    pub(super) fn note_tap(&self, fight: i64) {
        if let Some(finder) = &self.0 {
            finder.tapped.insert(fight);
        }
    }

    /// Starts on the next turn and this one, if the fight at `place` has changed.
    pub(super) fn look_ahead(&self, place: Channel, table: impl FnOnce() -> Option<Table>) {
        let Some((finder, table)) = self.0.as_ref().and_then(|finder| Some((finder, table()?))) else {
            return;
        };
        let is_wanted = |it: &&Tracker| it.clock().round <= 1 || finder.tapped.contains(&it.header.id);
        let Some(revision) = table.running_fight().filter(is_wanted).map(|it| it.header.revision) else {
            return;
        };
        if finder.seen.len().max(finder.tapped.len()) >= MOST_KEPT {
            finder.seen.clear();
            finder.tapped.clear();
        }
        if finder.seen.insert(place, revision) == Some(revision) {
            return;
        }
        let own = Arc::clone(finder);
        finder.tasks.spawn(async move {
            tokio::time::sleep(PAUSE).await;
            let is_current = || own.seen.get(&place).is_some_and(|seen| *seen == revision);
            for table in
                is_current().then(|| [table.after_next(), Some(table)]).into_iter().flatten().flatten()
            {
                let question = table.controls(None).and_then(|controls| table.star_question(&controls));
                own.find(&table, question.filter(|_| is_current())).await;
            }
        });
    }

    /// Waits for all that has been started.
    #[cfg(test)]
    pub async fn settle(&self) {
        if let Some(finder) = &self.0 {
            finder.tasks.close();
            finder.tasks.wait().await;
        }
    }
}

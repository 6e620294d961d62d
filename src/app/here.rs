//! An asker with their table loaded, which is where nearly every use case starts.

use tokio::sync::MutexGuard;

use super::asker::Asker;
use super::context::App;
use crate::failure::Failure;
use crate::refusal::Refusal;
use crate::rulebook::{Change, ServerRules};
use crate::store::{NewRoll, Step};
use crate::table::{Table, Tracker};

pub struct Here<'a> {
    pub app: &'a App,
    pub asker: &'a Asker,
    pub table: Table,
    _queued: Option<MutexGuard<'a, ()>>,
}

impl<'a> Here<'a> {
    pub async fn load(app: &'a App, asker: &'a Asker) -> Result<Self, Failure> {
        Ok(Self { app, asker, table: asker.table(app).await?, _queued: None })
    }

    /// For what may take a step. The fight's other steps wait until it is dropped, so its holder must not queue again.
    pub async fn queued(app: &'a App, asker: &'a Asker) -> Result<Self, Failure> {
        let queued = app.store.queue_at(asker.place()).await;
        Ok(Self { app, asker, table: asker.table(app).await?, _queued: queued })
    }

    /// Needed between two steps, since each is stored only at the revision that it started from.
    pub async fn reload(&mut self) -> Result<(), Failure> {
        self.table = self.asker.table(self.app).await?;
        Ok(())
    }

    /// Stores the step to `after`, with new `rolls`.
    pub async fn store_step(&self, after: &Tracker, summary: &str, rolls: &[NewRoll]) -> Result<(), Failure> {
        let before = self.table.fight_in_progress()?;
        let step = Step { before, after, author: self.asker.user, summary, rolls, dropped: &[] };
        self.app.store.take_step(self.asker.place(), step).await.map(drop)
    }

    pub async fn edit_rules(
        &self,
        edit: impl FnOnce(&mut ServerRules) -> Result<(), Refusal>,
    ) -> Result<Vec<Change>, Failure> {
        self.app.store.edit(self.asker.server, self.asker.user, edit).await
    }
}

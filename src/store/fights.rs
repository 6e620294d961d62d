//! Fights. Each step is one transaction, with its rolls, and is stored only if no other has come first.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use sqlx::{Any, FromRow, Transaction};
use tokio::sync::MutexGuard;

use super::rolls::{self, AMENDED, NewRoll, withdraw};
use super::{Store, characters, counters, now};
use crate::failure::Failure;
use crate::fight::Position;
use crate::refusal::refuse;
use crate::table::{FORGOTTEN, FightHeader, Movement, Tracker};
use crate::{limits, text};

/// A channel or thread.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Channel {
    pub server: u64,
    pub channel: u64,
}

/// The fight changed after it was read. Nothing was stored, so the command can be answered afresh.
#[derive(Debug, thiserror::Error)]
#[error("another step of the fight came first")]
pub struct Overtaken;

pub struct Step<'a> {
    pub before: &'a Tracker,
    pub after: &'a Tracker,
    pub author: u64,
    /// What undo will say that it took back.
    pub summary: &'a str,
    pub rolls: &'a [NewRoll],
    /// Rolls that waited, and that are given up.
    pub dropped: &'a [i64],
}

/// A step that has been taken back.
pub struct Undone {
    /// The fight as it was before the step.
    pub fight: Arc<Tracker>,
    pub summary: String,
    pub author: Option<u64>,
    /// The characters that are back on the board, but have been in another fight since, and so stay as that left them.
    pub elsewhere: Vec<String>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct StepRolls {
    made: Vec<i64>,
    replaced: Vec<i64>,
}

#[derive(FromRow)]
struct FightRow {
    id: i64,
    revision: i64,
    steps: i64,
    gm: i64,
    name: String,
    state: String,
}

#[derive(FromRow)]
struct StepRow {
    author: i64,
    summary: String,
    undo: String,
    rolls: String,
    counters: String,
}

pub(super) fn overtaken() -> Failure {
    Failure::Fault(Overtaken.into())
}

fn known(user: u64) -> Option<u64> {
    (user != FORGOTTEN).then_some(user)
}

/// Never 0, which stands for no fight.
pub(super) fn new_revision() -> i64 {
    rand::random_range(1..i64::MAX)
}

impl Store {
    /// Steps of one fight queue here, so that they seldom overtake each other. `None` if no fight is known at `place`.
    pub async fn queue_at(&self, place: Channel) -> Option<MutexGuard<'_, ()>> {
        let is_running = self.fights.last_seen(&place).is_some_and(|(_, tracker)| !tracker.clock().is_over);
        let queue = &self.fight_queues[(place.channel % self.fight_queues.len() as u64) as usize];
        if is_running { Some(queue.lock().await) } else { None }
    }

    /// The fight at `place`, which was at `revision` a moment ago.
    pub(super) async fn fight(&self, place: Channel, revision: i64) -> Result<Option<Arc<Tracker>>, Failure> {
        if revision == 0 {
            self.fights.remove(&place);
            return Ok(None);
        }
        if let Some(tracker) = self.fights.get(&place, revision) {
            return Ok(Some(tracker));
        }
        let query = sqlx::query_as(
            "SELECT id, revision, steps, gm, name, state FROM fights WHERE server = $1 AND channel = $2",
        );
        let row =
            query.bind(place.server as i64).bind(place.channel as i64).fetch_optional(&self.reader).await?;
        let Some(row) = row else { return Ok(None) };
        Ok(Some(self.cache(place, self.open_fight(row).await?)))
    }

    async fn open_fight(
        &self,
        FightRow { id, revision, steps, gm, name, state }: FightRow,
    ) -> Result<Tracker, Failure> {
        let name = Some(name).filter(|name| !name.is_empty());
        let header = FightHeader { id, revision, steps: steps as i32, gm: gm as u64, name };
        self.with_sheets(header, &serde_json::from_str(&state)?).await
    }

    async fn with_sheets(&self, header: FightHeader, state: &Position<Value>) -> Result<Tracker, Failure> {
        let mut sheets = BTreeMap::new();
        for number in state.sheet_numbers() {
            let query = sqlx::query_scalar("SELECT sheet FROM fight_sheets WHERE fight = $1 AND number = $2");
            let sheet: Option<String> =
                query.bind(header.id).bind(i64::from(number)).fetch_optional(&self.reader).await?;
            sheets.insert(number, Arc::new(serde_json::from_str(&sheet.ok_or_else(overtaken)?)?));
        }
        Ok(Tracker::open(header, state, sheets)?)
    }

    fn cache(&self, place: Channel, tracker: Tracker) -> Arc<Tracker> {
        self.fights.keep(place, tracker.header.revision, tracker)
    }

    /// Where a fight is being played.
    pub async fn place_of(&self, fight: i64) -> sqlx::Result<Option<Channel>> {
        let query = sqlx::query_as("SELECT server, channel FROM fights WHERE id = $1").bind(fight);
        let found: Option<(i64, i64)> = query.fetch_optional(&self.reader).await?;
        Ok(found.map(|(server, channel)| Channel { server: server as u64, channel: channel as u64 }))
    }

    /// Stores a new fight. The one that is `over` is set aside, where undo can still reach it.
    pub async fn start_fight(
        &self,
        place: Channel,
        over: Option<&Tracker>,
        new: &Tracker,
    ) -> Result<(), Failure> {
        let mut transaction = self.roll_writer.begin().await?;
        let (earlier, revision) = over.map_or((0, 0), |over| (over.header.id, over.header.revision));
        let set_aside =
            sqlx::query("UPDATE fights SET channel = -id, revision = $3 WHERE id = $1 AND revision = $2");
        set_aside.bind(earlier).bind(revision).bind(new_revision()).execute(&mut *transaction).await?;
        let insert = sqlx::query(
            "INSERT INTO fights (id, server, channel, revision, steps, gm, name, touched_at, state, earlier)
             VALUES ($1, $2, $3, $4, 0, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING",
        );
        let FightHeader { id, revision, gm, name, .. } = &new.header;
        let insert = insert.bind(id).bind(place.server as i64).bind(place.channel as i64).bind(revision);
        let insert = insert.bind(*gm as i64).bind(name.as_deref().unwrap_or_default()).bind(now());
        if insert.bind(new.stored_position()?).bind(earlier).execute(&mut *transaction).await?.rows_affected()
            == 0
        {
            return Err(overtaken());
        }
        transaction.commit().await?;
        self.cache(place, new.fork());
        Ok(())
    }

    /// The fight whose place `later` took, if it is still kept.
    pub async fn earlier_fight(&self, later: &Tracker) -> Result<Option<Tracker>, Failure> {
        let query = sqlx::query_as(
            "SELECT id, revision, steps, gm, name, state FROM fights WHERE id = (SELECT earlier FROM fights WHERE id = $1)",
        );
        let Some(row) = query.bind(later.header.id).fetch_optional(&self.reader).await? else {
            return Ok(None);
        };
        self.open_fight(row).await.map(Some)
    }

    /// Takes back the start of a fight that has no steps, and puts the `earlier` one in its place.
    pub async fn undo_start(
        &self,
        place: Channel,
        now: &Tracker,
        earlier: Tracker,
    ) -> Result<Undone, Failure> {
        let mut transaction = self.roll_writer.begin().await?;
        let delete = sqlx::query("DELETE FROM fights WHERE id = $1 AND revision = $2").bind(now.header.id);
        let restore = sqlx::query("UPDATE fights SET channel = $1 WHERE id = $2 AND revision = $3");
        let restore =
            restore.bind(place.channel as i64).bind(earlier.header.id).bind(earlier.header.revision);
        for statement in [delete.bind(now.header.revision), restore] {
            if statement.execute(&mut *transaction).await?.rows_affected() == 0 {
                return Err(overtaken());
            }
        }
        transaction.commit().await?;
        let (summary, author) = ("the start of a new fight".to_owned(), known(now.header.gm));
        let fight = self.cache(place, earlier.with_counters(now.counters().clone()));
        Ok(Undone { fight, summary, author, elsewhere: Vec::new() })
    }

    /// Starts the transaction that turns `before` into `after`. Also returns the characters that it could not bring back.
    async fn replace(
        &self,
        place: Channel,
        before: &Tracker,
        after: &Tracker,
    ) -> Result<(Transaction<'static, Any>, Vec<String>), Failure> {
        // The state is serialised while the database answers.
        let (transaction, state) =
            tokio::join!(biased; self.roll_writer.begin(), async { after.stored_position() });
        let mut transaction = transaction?;
        let update = sqlx::query(
            "UPDATE fights SET revision = $1, steps = $2, touched_at = $3, state = $4 WHERE id = $5 AND revision = $6",
        );
        let update = update.bind(after.header.revision).bind(i64::from(after.header.steps)).bind(now());
        let update = update.bind(state?).bind(before.header.id).bind(before.header.revision);
        if update.execute(&mut *transaction).await?.rows_affected() == 0 {
            return Err(overtaken());
        }
        let mut elsewhere = Vec::new();
        for change in before.character_changes(after) {
            let is_ours =
                characters::follow(&mut transaction, place.server, before.header.id, &change).await?;
            match change.movement {
                Movement::Joins if !is_ours => refuse!(
                    "{} is in a fight in another channel. Take it out there with fight remove, or if that channel is gone, use character rest.",
                    change.name
                ),
                Movement::Returns if !is_ours => elsewhere.push(change.name.to_owned()),
                _ => {}
            }
        }
        counters::replace(&mut transaction, place, before.counters(), after.counters()).await?;
        Ok((transaction, elsewhere))
    }

    /// Returns whether it was stored, which it is not if a button that made one of its rolls had acted already.
    pub async fn take_step(&self, place: Channel, step: Step<'_>) -> Result<bool, Failure> {
        let (id, number) = (step.before.header.id, step.before.header.steps + 1);
        let mut after = step.after.fork();
        after.header = FightHeader { revision: new_revision(), steps: number, ..after.header };
        let used: Vec<_> = after.seats().iter().map(|seat| seat.sheet).collect();
        after.sheets.retain(|number, _| used.contains(number));
        let replaced =
            step.rolls.iter().filter_map(|new| new.pressed.as_ref()).filter(|(_, button)| button == AMENDED);
        let step_rolls = StepRolls {
            made: step.rolls.iter().map(|new| new.roll.id).collect(),
            replaced: replaced.map(|(roll, _)| *roll).chain(step.dropped.iter().copied()).collect(),
        };
        let insert = sqlx::query(
            "INSERT INTO fight_steps (fight, number, summary, undo, rolls, counters, author) VALUES ($1, $2, $3, $4, $5, $6, $7)",
        );
        let insert = insert
            .bind(id)
            .bind(i64::from(number))
            .bind(text::clip(&text::one_line(step.summary), limits::SUMMARY_CHARS));
        let insert = insert.bind(after.way_back(step.before)?).bind(serde_json::to_string(&step_rolls)?);
        let insert = insert.bind(counters::stored(&after.counters().edits_since(step.before.counters()))?);

        let (mut transaction, _) = self.replace(place, step.before, &after).await?;
        insert.bind(step.author as i64).execute(&mut *transaction).await?;
        if let Some(sheet) = after.sheets.get(&number) {
            let insert = sqlx::query(
                "INSERT INTO fight_sheets (fight, number, player, sheet) VALUES ($1, $2, $3, $4)",
            );
            let insert = insert.bind(id).bind(i64::from(number)).bind(sheet.player().unwrap_or(0) as i64);
            insert.bind(serde_json::to_string(&**sheet)?).execute(&mut *transaction).await?;
        }
        for new in step.rolls {
            if !rolls::add(&mut transaction, new).await? {
                return Ok(false);
            }
        }
        withdraw(&mut transaction, step.dropped).await?;
        transaction.commit().await?;
        self.cache(place, after);
        Ok(true)
    }

    /// What undo would take back.
    pub async fn last_step(&self, now: &Tracker) -> sqlx::Result<Option<String>> {
        let query = sqlx::query_scalar("SELECT summary FROM fight_steps WHERE fight = $1 AND number = $2");
        query.bind(now.header.id).bind(i64::from(now.header.steps)).fetch_optional(&self.reader).await
    }

    pub async fn undo_step(&self, place: Channel, now: &Tracker) -> Result<Undone, Failure> {
        let (id, number) = (now.header.id, now.header.steps);
        let query = sqlx::query_as(
            "SELECT author, summary, undo, rolls, counters FROM fight_steps WHERE fight = $1 AND number = $2",
        );
        let Some(StepRow { author, summary, undo, rolls, counters }) =
            query.bind(id).bind(i64::from(number)).fetch_optional(&self.reader).await?
        else {
            let stored = self.table(place, 0).await?.fight;
            if stored.is_none_or(|fight| fight.header.revision != now.header.revision) {
                return Err(overtaken());
            }
            refuse!("This fight has no earlier step to go back to. To be rid of it, use fight end.");
        };
        let mut state: Position<Value> = serde_json::from_str(&now.stored_position()?)?;
        state.undo(serde_json::from_str(&undo)?);
        let header = FightHeader { revision: new_revision(), steps: number - 1, ..now.header.clone() };
        let earlier = self
            .with_sheets(header, &state)
            .await?
            .with_counters(counters::undone(now.counters(), &counters)?);

        let (mut transaction, elsewhere) = self.replace(place, now, &earlier).await?;
        for delete in [
            "DELETE FROM fight_steps WHERE fight = $1 AND number = $2",
            "DELETE FROM fight_sheets WHERE fight = $1 AND number = $2",
        ] {
            sqlx::query(delete).bind(id).bind(i64::from(number)).execute(&mut *transaction).await?;
        }
        let StepRolls { made, replaced } = serde_json::from_str(&rolls)?;
        withdraw(&mut transaction, &made).await?;
        rolls::reinstate(&mut transaction, &replaced).await?;
        transaction.commit().await?;
        Ok(Undone { fight: self.cache(place, earlier), summary, author: known(author as u64), elsewhere })
    }
}

//! Each channel's counters, as one row. A change is stored only if they are still as it found them.

use sqlx::AnyConnection;

use super::fights::{new_revision, overtaken};
use super::{Channel, Store, now};
use crate::failure::Failure;
use crate::fight::{CounterEdit, Counters};

/// Holds the channel's row for the rest of the transaction, and reads it.
async fn lock(connection: &mut AnyConnection, place: Channel) -> Result<Counters, Failure> {
    let upsert = sqlx::query_scalar(
        "INSERT INTO counters (server, channel, revision, touched_at, state) VALUES ($1, $2, $3, $4, '[]')
         ON CONFLICT (server, channel) DO UPDATE SET revision = $3, touched_at = $4 RETURNING state",
    );
    let upsert = upsert.bind(place.server as i64).bind(place.channel as i64).bind(new_revision()).bind(now());
    let state: String = upsert.fetch_one(connection).await?;
    Ok(serde_json::from_str(&state)?)
}

async fn write(connection: &mut AnyConnection, place: Channel, counters: &Counters) -> Result<(), Failure> {
    let statement = |sql: &'static str| sqlx::query(sql).bind(place.server as i64).bind(place.channel as i64);
    let statement = if counters.all().is_empty() {
        statement("DELETE FROM counters WHERE server = $1 AND channel = $2")
    } else {
        let update = statement("UPDATE counters SET state = $3 WHERE server = $1 AND channel = $2");
        update.bind(serde_json::to_string(counters)?)
    };
    Ok(statement.execute(connection).await.map(drop)?)
}

pub(super) async fn replace(
    connection: &mut AnyConnection,
    place: Channel,
    before: &Counters,
    after: &Counters,
) -> Result<(), Failure> {
    if before == after {
        return Ok(());
    }
    if lock(connection, place).await? != *before {
        return Err(overtaken());
    }
    write(connection, place, after).await
}

/// Deletes the counters that `user` made, and what the steps of fights hold of them. `untold` is what undo then says.
pub(super) async fn forget(connection: &mut AnyConnection, user: u64, untold: &str) -> Result<(), Failure> {
    let theirs = format!("%\"maker\":{user},%");
    let steps = sqlx::query_as(
        "SELECT fight, number, counters FROM fight_steps WHERE counters <> '' AND counters LIKE $1",
    );
    let steps: Vec<(i64, i64, String)> = steps.bind(&theirs).fetch_all(&mut *connection).await?;
    for (fight, number, edits) in steps {
        let mut edits: Vec<CounterEdit> = serde_json::from_str(&edits)?;
        edits.retain(|edit| edit.before.iter().chain(&edit.after).all(|counter| counter.maker != Some(user)));
        let update = sqlx::query(
            "UPDATE fight_steps SET counters = $3, summary = $4 WHERE fight = $1 AND number = $2",
        );
        update.bind(fight).bind(number).bind(stored(&edits)?).bind(untold).execute(&mut *connection).await?;
    }
    let places = sqlx::query_as("SELECT server, channel FROM counters WHERE state LIKE $1");
    let places: Vec<(i64, i64)> = places.bind(&theirs).fetch_all(&mut *connection).await?;
    for (server, channel) in places {
        let place = Channel { server: server as u64, channel: channel as u64 };
        let mut counters = lock(connection, place).await?;
        counters.forget(user);
        write(connection, place, &counters).await?;
    }
    Ok(())
}

/// As a step keeps them.
pub(super) fn stored(edits: &[CounterEdit]) -> serde_json::Result<String> {
    if edits.is_empty() { Ok(String::new()) } else { serde_json::to_string(edits) }
}

/// `now`, with the edits that a step has `stored` taken back.
pub(super) fn undone(now: &Counters, stored: &str) -> serde_json::Result<Counters> {
    let edits: Vec<CounterEdit> = if stored.is_empty() { Vec::new() } else { serde_json::from_str(stored)? };
    let mut counters = now.clone();
    edits.iter().rev().for_each(|edit| counters.edit(&edit.reversed()));
    Ok(counters)
}

impl Store {
    /// Those at `place`, which were at `revision` a moment ago.
    pub(super) async fn counters(&self, place: Channel, revision: i64) -> Result<Counters, Failure> {
        if revision == 0 {
            self.counters.remove(&place);
            return Ok(Counters::default());
        }
        if let Some(counters) = self.counters.get(&place, revision) {
            return Ok(Counters::clone(&counters));
        }
        let query = sqlx::query_scalar("SELECT state FROM counters WHERE server = $1 AND channel = $2");
        let state: Option<String> =
            query.bind(place.server as i64).bind(place.channel as i64).fetch_optional(&self.reader).await?;
        let counters: Counters =
            state.map(|state| serde_json::from_str(&state)).transpose()?.unwrap_or_default();
        self.counters.keep(place, revision, counters.clone());
        Ok(counters)
    }
}

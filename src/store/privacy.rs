//! Deleting data: on request, and when its time is up.

use std::collections::BTreeSet;

use serde_json::Value;
use sqlx::AnyConnection;

use super::characters::{self, Reach};
use super::{FIGHT_KEPT_SECONDS, KEPT_SECONDS, Store, counters, fights, me_too_by, now};
use crate::failure::Failure;
use crate::fight::{Counters, Position, Undo};
use crate::table::SheetSnapshot;

/// How many rolls are deleted at a time. A new roll waits behind one batch for its claim, and another to be stored.
const BATCH: i64 = 50;

async fn delete_contents(connection: &mut AnyConnection, server: i64) -> sqlx::Result<()> {
    for delete in [
        "DELETE FROM entries WHERE server = $1",
        "DELETE FROM changes WHERE server = $1",
        "DELETE FROM characters WHERE server = $1",
        "DELETE FROM rolls WHERE server = $1",
        "DELETE FROM fights WHERE server = $1",
        "DELETE FROM counters WHERE server = $1",
        "DELETE FROM house_rules_told WHERE server = $1",
    ] {
        sqlx::query(delete).bind(server).execute(&mut *connection).await?;
    }
    Ok(())
}

/// What undo says of a step that named someone who is forgotten.
const UNTOLD: &str = "a step with someone who has asked to be forgotten";

/// The fights that a user started, and in which nobody else's character has been.
const OWN_FIGHTS: &str = "DELETE FROM fights WHERE id IN (SELECT id FROM fights WHERE gm = $1
    AND NOT EXISTS (SELECT 1 FROM fight_sheets WHERE fight = fights.id AND player NOT IN (0, $1)) LIMIT $2)";

/// Takes `player` and their characters out of every fight and its past. What was done to others can still be undone.
async fn forget_in_fights(connection: &mut AnyConnection, player: u64) -> Result<(), Failure> {
    let id = player as i64;
    // Writing first keeps any other step out until this is done.
    let lock = sqlx::query_as(
        "UPDATE fights SET revision = $2, name = CASE gm WHEN $1 THEN '' ELSE name END, gm = CASE gm WHEN $1 THEN 0 ELSE gm END
         WHERE gm = $1 OR id IN (SELECT fight FROM fight_sheets WHERE player = $1) RETURNING id, state",
    );
    let found: Vec<(i64, String)> =
        lock.bind(id).bind(fights::new_revision()).fetch_all(&mut *connection).await?;
    for (fight, state) in found {
        let mut state: Position<Value> = serde_json::from_str(&state)?;
        state.forget(player);
        let update = sqlx::query("UPDATE fights SET state = $2 WHERE id = $1");
        update.bind(fight).bind(serde_json::to_string(&state)?).execute(&mut *connection).await?;
        let theirs = sqlx::query_as("SELECT number, undo FROM fight_steps WHERE fight = $1 AND undo LIKE $2");
        let theirs: Vec<(i64, String)> =
            theirs.bind(fight).bind(format!("%\"player\":{player},%")).fetch_all(&mut *connection).await?;
        for (number, undo) in theirs {
            let mut undo: Undo<Value> = serde_json::from_str(&undo)?;
            undo.forget(player);
            let update = sqlx::query(
                "UPDATE fight_steps SET undo = $3, summary = $4 WHERE fight = $1 AND number = $2",
            );
            let update = update.bind(fight).bind(number).bind(serde_json::to_string(&undo)?);
            update.bind(UNTOLD).execute(&mut *connection).await?;
        }
    }
    let sheets = sqlx::query_as("DELETE FROM fight_sheets WHERE player = $1 RETURNING fight, sheet");
    let sheets: Vec<(i64, String)> = sheets.bind(id).fetch_all(&mut *connection).await?;
    let mut names = BTreeSet::new();
    for (fight, sheet) in sheets {
        let sheet: SheetSnapshot = serde_json::from_str(&sheet)?;
        names.extend(sheet.character.map(|owner| (fight, owner.name)));
    }
    for (fight, name) in names {
        let update = sqlx::query(
            "UPDATE fight_steps SET summary = $3 WHERE fight = $1 AND REPLACE(summary, $2, '') <> summary",
        );
        update.bind(fight).bind(name).bind(UNTOLD).execute(&mut *connection).await?;
    }
    let unsign = sqlx::query("UPDATE fight_steps SET author = 0, summary = $2 WHERE author = $1");
    Ok(unsign.bind(id).bind(UNTOLD).execute(connection).await.map(drop)?)
}

impl Store {
    /// Takes most of what is bulky before a forgetting's one transaction, which holds up every roll.
    async fn delete_bulk(&self, owner: u64, rolls: &'static str, fights: &'static str) -> sqlx::Result<()> {
        for (delete, batch) in [(rolls, BATCH), (fights, 1)] {
            let delete = || sqlx::query(delete).bind(owner as i64).bind(batch).execute(&self.roll_writer);
            while delete().await?.rows_affected() == batch as u64 {}
        }
        Ok(())
    }

    /// A ticket for [`forget_server`](Self::forget_server). Any change to the server voids it, and so does its use.
    pub async fn ticket_to_forget(&self, server: u64) -> sqlx::Result<i64> {
        let (transaction, revision) = self.lock(server).await?;
        transaction.commit().await.map(|()| revision)
    }

    /// Returns whether the ticket was still good.
    pub async fn forget_server(&self, server: u64, ticket: i64) -> sqlx::Result<bool> {
        let check = sqlx::query("SELECT 1 FROM servers WHERE id = $1 AND revision = $2");
        if check.bind(server as i64).bind(ticket).fetch_optional(&self.reader).await?.is_none() {
            return Ok(false);
        }
        let rolls = "DELETE FROM rolls WHERE id IN (SELECT id FROM rolls WHERE server = $1 LIMIT $2)";
        let fights = "DELETE FROM fights WHERE id IN (SELECT id FROM fights WHERE server = $1 LIMIT $2)";
        self.delete_bulk(server, rolls, fights).await?;
        let delete = sqlx::query("DELETE FROM servers WHERE id = $1 AND revision = $2")
            .bind(server as i64)
            .bind(ticket);
        let mut transaction = self.begin(server).await?;
        let is_good = delete.execute(&mut *transaction).await?.rows_affected() == 1;
        if is_good {
            delete_contents(&mut transaction, server as i64).await?;
            transaction.commit().await?;
            self.server_rules.remove(&server);
            self.rosters.remove(&Reach::Server(server));
            self.fights.remove_where(|place, _| place.server == server);
            self.counters.remove_where(|place, _| place.server == server);
        }
        Ok(is_good)
    }

    /// The changes that they made as a GM belong to the server, and stay without their name.
    pub async fn forget_player(&self, player: u64) -> Result<(), Failure> {
        let rolls = "DELETE FROM rolls WHERE id IN (SELECT id FROM rolls WHERE player = $1 LIMIT $2)";
        self.delete_bulk(player, rolls, OWN_FIGHTS).await?;
        let mut transaction = self.begin(player).await?;
        // Fights before characters, as a step locks them.
        forget_in_fights(&mut transaction, player).await?;
        for statement in [
            "DELETE FROM characters WHERE player = $1",
            "DELETE FROM rolls WHERE player = $1",
            "UPDATE changes SET author = 0 WHERE author = $1",
        ] {
            sqlx::query(statement).bind(player as i64).execute(&mut *transaction).await?;
        }
        sqlx::query("DELETE FROM presses WHERE button = $1")
            .bind(me_too_by(player))
            .execute(&mut *transaction)
            .await?;
        counters::forget(&mut transaction, player, UNTOLD).await?;
        transaction.commit().await?;
        let has_theirs =
            |counters: &Counters| counters.all().iter().any(|counter| counter.maker == Some(player));
        self.counters.remove_where(|_, counters| has_theirs(counters));
        self.rosters
            .remove_where(|_, roster| roster.characters.iter().any(|character| character.player == player));
        self.fights.remove_where(|_, tracker| {
            tracker.header.gm == player
                || has_theirs(tracker.counters())
                || tracker.sheets.values().any(|sheet| sheet.player() == Some(player))
        });
        Ok(())
    }

    /// Notes that the bot is in these servers.
    pub async fn joined(&self, servers: &[u64]) -> sqlx::Result<()> {
        let mut transaction = self.roll_writer.begin().await?;
        for &server in servers {
            let upsert = sqlx::query(
                "INSERT INTO servers (id, revision, removed_at) VALUES ($1, 0, 0)
                 ON CONFLICT (id) DO UPDATE SET removed_at = 0 WHERE servers.removed_at <> 0",
            );
            upsert.bind(server as i64).execute(&mut *transaction).await?;
        }
        transaction.commit().await
    }

    /// Starts the server's 30 days, unless they have started.
    pub async fn removed(&self, server: u64) -> sqlx::Result<()> {
        let upsert = sqlx::query(
            "INSERT INTO servers (id, revision, removed_at) VALUES ($1, 0, $2)
             ON CONFLICT (id) DO UPDATE SET removed_at = $2 WHERE servers.removed_at <= 0",
        );
        upsert.bind(server as i64).bind(now()).execute(&self.roll_writer).await.map(drop)
    }

    /// The servers that the bot is in, as far as we know.
    pub async fn servers(&self) -> sqlx::Result<Vec<u64>> {
        let ids: Vec<i64> =
            sqlx::query_scalar("SELECT id FROM servers WHERE removed_at = 0").fetch_all(&self.reader).await?;
        Ok(ids.into_iter().map(|id| id as u64).collect())
    }

    /// Deletes old rolls, fights and counters, and the servers whose 30 days are over among those that `is_ours` accepts.
    pub async fn purge(&self, is_ours: impl Fn(u64) -> bool) -> sqlx::Result<()> {
        let cutoff = now() - KEPT_SECONDS;
        loop {
            // Looking for them reads every roll, so that is done without the lock.
            let last = sqlx::query_scalar(
                "SELECT COALESCE(MAX(id), 0) FROM (SELECT id FROM rolls WHERE rolled_at <= $1 ORDER BY id LIMIT $2) AS batch",
            );
            let last: i64 = last.bind(cutoff).bind(BATCH).fetch_one(&self.reader).await?;
            let delete =
                sqlx::query("DELETE FROM rolls WHERE id <= $1 AND rolled_at <= $2").bind(last).bind(cutoff);
            if delete.execute(&self.roll_writer).await?.rows_affected() < BATCH as u64 {
                break;
            }
        }
        let stale = sqlx::query_scalar("SELECT id FROM fights WHERE touched_at <= $1")
            .bind(now() - FIGHT_KEPT_SECONDS);
        let stale: Vec<i64> = stale.fetch_all(&self.reader).await?;
        for id in stale {
            let mut transaction = self.roll_writer.begin().await?;
            let delete =
                sqlx::query_scalar("DELETE FROM fights WHERE id = $1 AND touched_at <= $2 RETURNING server");
            let server: Option<i64> =
                delete.bind(id).bind(now() - FIGHT_KEPT_SECONDS).fetch_optional(&mut *transaction).await?;
            if let Some(server) = server {
                characters::free_all(&mut transaction, server, id).await?;
            }
            transaction.commit().await?;
        }
        let stale = sqlx::query("DELETE FROM counters WHERE touched_at <= $1");
        stale.bind(now() - FIGHT_KEPT_SECONDS).execute(&self.roll_writer).await?;
        let due =
            sqlx::query_as("SELECT id, revision FROM servers WHERE removed_at BETWEEN 1 AND $1").bind(cutoff);
        let due: Vec<(i64, i64)> = due.fetch_all(&self.reader).await?;
        for (server, revision) in due.into_iter().filter(|&(server, _)| is_ours(server as u64)) {
            self.forget_server(server as u64, revision).await?;
        }
        Ok(())
    }
}

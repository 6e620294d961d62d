//! Rolls, kept for their buttons and for `history`.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use sqlx::any::AnyArguments;
use sqlx::query::Query;
use sqlx::{Any, AnyConnection, AnyExecutor, FromRow};

use super::table::{Revisions, select_revisions};
use super::{KEPT_SECONDS, Store, WayBack, now};
use crate::failure::Failure;
use crate::table::{DieKind, RollLine, StoredInputs};

/// How many of a player's newest rolls count towards their luck.
const LUCK_ROLLS: i64 = 500;
/// How much of their stored dice is read: about 10,000 dice.
const LUCK_BYTES: i64 = 100_000;

/// The press by which a roll gives way to another.
pub const AMENDED: &str = "amend";

pub const ME_TOO: &str = "me-too";

/// The one press that each user can make for themselves.
pub fn me_too_by(user: u64) -> String {
    format!("{ME_TOO}:{user}")
}

#[derive(Clone)]
pub struct NewRoll {
    pub roll: RollRow,
    /// Its line in `history`.
    pub summary: String,
    /// The dice that count towards its player's luck.
    pub faces: Vec<(DieKind, i32)>,
    /// The earlier roll and button that made it. It is stored only if that button has not acted yet.
    pub pressed: Option<(i64, String)>,
}

#[derive(Clone)]
pub struct RollRow {
    pub id: i64,
    pub server: u64,
    pub channel: u64,
    pub player: u64,
    /// Secret, and not yet revealed.
    pub is_secret: bool,
    pub record: StoredRoll,
}

/// What a roll's buttons need. Stored as JSON: a new field needs a default, and none may change its meaning.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct StoredRoll {
    #[serde(flatten)]
    pub inputs: StoredInputs,
    pub verdict: String,
    /// The message of a roll that is shown again: a secret one, or one that waits for its defender.
    pub content: String,
    /// Every step in plain text, when the message does not have them all.
    pub steps: Option<String>,
    pub buttons: Vec<String>,
    /// From what it changed outside a fight.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub way_back: Option<WayBack>,
}

#[derive(FromRow)]
struct Columns {
    channel: i64,
    player: i64,
    secret: i64,
    record: String,
}

impl RollRow {
    /// Rises with time. Each has a microsecond that no other of this process has, and random bits to tell processes apart.
    pub fn new_id() -> i64 {
        static NEXT: AtomicI64 = AtomicI64::new(0);
        NEXT.fetch_max(SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as i64, Relaxed);
        NEXT.fetch_add(1, Relaxed) << 10 | rand::random_range(0..1 << 10)
    }
}

pub(super) async fn press(database: impl AnyExecutor<'_>, roll: i64, button: &str) -> sqlx::Result<bool> {
    let insert = sqlx::query("INSERT INTO presses (roll, button) VALUES ($1, $2) ON CONFLICT DO NOTHING");
    Ok(insert.bind(roll).bind(button).execute(database).await?.rows_affected() == 1)
}

macro_rules! insert_roll {
    () => {
        "INSERT INTO rolls (server, player, channel, id, rolled_at, secret, summary, faces, record)
         SELECT $1, $2, $3, $4, $5, $6, $7, $8, $9"
    };
}

/// `sql` starts with [`insert_roll`].
fn insertion(sql: &'static str, new: &NewRoll) -> Result<Query<'static, Any, AnyArguments>, Failure> {
    let NewRoll { roll, summary, faces, .. } = new;
    let insert = sqlx::query(sql).bind(roll.server as i64).bind(roll.player as i64).bind(roll.channel as i64);
    let insert = insert.bind(roll.id).bind(now());
    // PostgreSQL refuses a NUL in text.
    let insert = insert.bind(i64::from(roll.is_secret)).bind(summary.replace('\0', " "));
    Ok(insert.bind(serde_json::to_string(faces)?).bind(serde_json::to_string(&roll.record)?))
}

async fn insert(database: impl AnyExecutor<'_>, new: &NewRoll) -> Result<(), Failure> {
    Ok(insertion(insert_roll!(), new)?.execute(database).await.map(drop)?)
}

/// Within a transaction. Returns whether it was stored.
pub(super) async fn add(connection: &mut AnyConnection, new: &NewRoll) -> Result<bool, Failure> {
    if let Some((earlier, button)) = &new.pressed
        && !press(&mut *connection, *earlier, button).await?
    {
        return Ok(false);
    }
    insert(connection, new).await.map(|()| true)
}

/// Those of `rolls` that are still kept no longer stand: they leave `history`, and cannot be amended.
pub(super) async fn withdraw(connection: &mut AnyConnection, rolls: &[i64]) -> sqlx::Result<()> {
    for roll in rolls {
        let insert = sqlx::query(
            "INSERT INTO presses (roll, button) SELECT id, $2 FROM rolls WHERE id = $1 ON CONFLICT DO NOTHING",
        );
        insert.bind(roll).bind(AMENDED).execute(&mut *connection).await?;
    }
    Ok(())
}

pub(super) async fn reinstate(connection: &mut AnyConnection, rolls: &[i64]) -> sqlx::Result<()> {
    for roll in rolls {
        let delete = sqlx::query("DELETE FROM presses WHERE roll = $1 AND button = $2");
        delete.bind(roll).bind(AMENDED).execute(&mut *connection).await?;
    }
    Ok(())
}

impl Store {
    /// Returns whether it was stored.
    pub async fn add_roll(&self, new: &NewRoll) -> Result<bool, Failure> {
        if new.pressed.is_none() {
            return insert(&self.roll_writer, new).await.map(|()| true);
        }
        let mut transaction = self.roll_writer.begin().await?;
        let is_first = add(&mut transaction, new).await?;
        transaction.commit().await?;
        Ok(is_first)
    }

    /// Stores a typed roll, if its player's table is still at the revisions that were `seen`. Returns whether it is.
    pub async fn add_roll_at(&self, seen: Revisions, new: &NewRoll) -> Result<bool, Failure> {
        let sql = concat!(
            insert_roll!(),
            " FROM (",
            select_revisions!(),
            ") AS present WHERE (server_rules, roster, fight, counters) = ($10, $11, $12, $13)"
        );
        let Revisions { server_rules, roster, fight, counters } = seen;
        let insert = insertion(sql, new)?.bind(server_rules).bind(roster).bind(fight).bind(counters);
        Ok(insert.execute(&self.roll_writer).await?.rows_affected() == 1)
    }

    /// Returns whether this is the button's first press.
    pub async fn press(&self, roll: i64, button: &str) -> sqlx::Result<bool> {
        press(&self.roll_writer, roll, button).await
    }

    pub async fn was_pressed(&self, roll: i64, button: &str) -> sqlx::Result<bool> {
        let query =
            sqlx::query("SELECT 1 FROM presses WHERE roll = $1 AND button = $2").bind(roll).bind(button);
        Ok(query.fetch_optional(&self.reader).await?.is_some())
    }

    /// Returns whether the roll was still secret.
    pub async fn reveal(&self, roll: i64) -> sqlx::Result<bool> {
        let update = sqlx::query("UPDATE rolls SET secret = 0 WHERE id = $1 AND secret = 1").bind(roll);
        Ok(update.execute(&self.roll_writer).await?.rows_affected() == 1)
    }

    pub async fn roll(&self, server: u64, id: i64) -> Result<Option<RollRow>, Failure> {
        let query = sqlx::query_as(
            "SELECT channel, player, secret, record FROM rolls WHERE id = $1 AND server = $2 AND rolled_at > $3",
        );
        let row = query
            .bind(id)
            .bind(server as i64)
            .bind(now() - KEPT_SECONDS)
            .fetch_optional(&self.reader)
            .await?;
        let stored = |Columns { channel, player, secret, record }| {
            Ok(RollRow {
                id,
                server,
                channel: channel as u64,
                player: player as u64,
                is_secret: secret == 1,
                record: serde_json::from_str(&record)?,
            })
        };
        row.map(stored).transpose()
    }

    /// The newest first, and none that is secret or that an amendment replaced.
    pub async fn recent_rolls(
        &self,
        server: u64,
        channel: u64,
        player: Option<u64>,
        most: i64,
    ) -> sqlx::Result<Vec<RollLine>> {
        let query = sqlx::query_as(
            "SELECT player, rolled_at, summary FROM rolls
             WHERE server = $1 AND channel = $2 AND ($3 = 0 OR player = $3) AND secret = 0 AND rolled_at > $4
               AND NOT EXISTS (SELECT 1 FROM presses WHERE roll = id AND button = $6)
             ORDER BY id DESC LIMIT $5",
        );
        let query = query
            .bind(server as i64)
            .bind(channel as i64)
            .bind(player.unwrap_or(0) as i64)
            .bind(now() - KEPT_SECONDS)
            .bind(most)
            .bind(AMENDED);
        let rows: Vec<(i64, i64, String)> = query.fetch_all(&self.reader).await?;
        let line = |(player, rolled_at, summary): (i64, _, _)| RollLine {
            player: player as u64,
            rolled_at,
            summary,
        };
        Ok(rows.into_iter().map(line).collect())
    }

    /// The faces of a player's newest rolls in one channel, less the secret ones.
    pub async fn faces(
        &self,
        server: u64,
        channel: u64,
        player: u64,
    ) -> Result<Vec<(DieKind, i32)>, Failure> {
        let query = sqlx::query_scalar::<_, String>(
            "SELECT faces FROM rolls WHERE id IN (
               SELECT id FROM (
                 SELECT id, SUM(size) OVER (ORDER BY id DESC) AS so_far FROM (
                   SELECT id, OCTET_LENGTH(faces) AS size FROM rolls
                   WHERE server = $1 AND channel = $2 AND player = $3 AND secret = 0 AND rolled_at > $4
                   ORDER BY id DESC LIMIT $5) AS newest) AS summed
               WHERE so_far <= $6)",
        );
        let query = query
            .bind(server as i64)
            .bind(channel as i64)
            .bind(player as i64)
            .bind(now() - KEPT_SECONDS)
            .bind(LUCK_ROLLS)
            .bind(LUCK_BYTES);
        let mut faces = Vec::new();
        for roll in query.fetch_all(&self.reader).await? {
            faces.extend(serde_json::from_str::<Vec<(DieKind, i32)>>(&roll)?);
        }
        Ok(faces)
    }
}

#[test]
fn ids_that_are_made_at_once_all_differ_and_rise() {
    let make = || std::thread::spawn(|| (0..20_000).map(|_| RollRow::new_id()).collect::<Vec<_>>());
    let [one, other] = [make(), make()].map(|thread| thread.join().unwrap());
    assert_eq!(one.iter().chain(&other).collect::<std::collections::HashSet<_>>().len(), 40_000);
    assert!(one.is_sorted() && other.is_sorted());
}

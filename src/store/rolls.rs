//! Rolls, kept for their buttons and for `history`.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use sqlx::AnyExecutor;

use super::{KEPT_SECONDS, Store, now};
use crate::app::Call;
use crate::failure::Failure;

/// How many of a player's newest rolls count towards their luck.
const LUCK_ROLLS: i64 = 500;

pub struct StoredRoll {
    pub id: i64,
    pub server: u64,
    pub channel: u64,
    pub player: u64,
    /// Secret, and not yet revealed.
    pub is_secret: bool,
    pub record: Record,
}

/// What a roll's buttons need. Stored as JSON: a new field needs a default, and none may change its meaning.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Record {
    /// The call before any button amended it, which is what Again repeats.
    pub first_call: Call,
    pub call: Call,
    pub character: Option<String>,
    /// A rules file with the preset and homebrew that were used.
    pub rules: String,
    /// Each die's purpose, sides and face.
    pub dice: Vec<(String, i32, i32)>,
    pub spend: Option<String>,
    pub is_entered: bool,
    pub is_fated: bool,
    pub is_hidden: bool,
    pub verdict: String,
    /// The message, as it was shown.
    pub content: String,
    /// Every step in plain text, when the message does not have them all.
    pub steps: Option<String>,
    pub buttons: Vec<String>,
}

pub struct RollLine {
    pub player: u64,
    pub rolled_at: i64,
    pub summary: String,
}

impl StoredRoll {
    /// Rises with time, and differs between processes.
    pub fn new_id() -> i64 {
        (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_micros() as i64) << 10
            | rand::random_range(0..1 << 10)
    }
}

async fn press(database: impl AnyExecutor<'_>, roll: i64, button: &str) -> sqlx::Result<bool> {
    let insert = sqlx::query("INSERT INTO presses (roll, button) VALUES ($1, $2) ON CONFLICT DO NOTHING");
    Ok(insert.bind(roll).bind(button).execute(database).await?.rows_affected() == 1)
}

impl Store {
    /// With `pressed`, the roll is stored only if that button of that earlier roll has not acted yet.
    /// Returns whether it was stored.
    pub async fn add_roll(
        &self,
        roll: &StoredRoll,
        summary: &str,
        faces: &[(String, i32)],
        pressed: Option<(i64, &str)>,
    ) -> Result<bool, Failure> {
        let insert = sqlx::query(
            "INSERT INTO rolls (id, server, channel, player, rolled_at, secret, summary, faces, record) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)",
        );
        let insert = insert
            .bind(roll.id)
            .bind(roll.server as i64)
            .bind(roll.channel as i64)
            .bind(roll.player as i64)
            .bind(now());
        // PostgreSQL refuses a NUL in text.
        let insert = insert.bind(i64::from(roll.is_secret)).bind(summary.replace('\0', " "));
        let insert = insert.bind(serde_json::to_string(faces)?).bind(serde_json::to_string(&roll.record)?);
        let Some((earlier, button)) = pressed else {
            return Ok(insert.execute(&self.roll_writer).await?.rows_affected() == 1);
        };
        let mut transaction = self.roll_writer.begin().await?;
        let is_first = press(&mut *transaction, earlier, button).await?;
        if is_first {
            insert.execute(&mut *transaction).await?;
            transaction.commit().await?;
        }
        Ok(is_first)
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

    pub async fn roll(&self, server: u64, id: i64) -> Result<Option<StoredRoll>, Failure> {
        let query = sqlx::query_as(
            "SELECT channel, player, secret, record FROM rolls WHERE id = $1 AND server = $2 AND rolled_at > $3",
        );
        let row = query
            .bind(id)
            .bind(server as i64)
            .bind(now() - KEPT_SECONDS)
            .fetch_optional(&self.reader)
            .await?;
        let stored = |(channel, player, secret, record): (i64, i64, i64, String)| {
            Ok(StoredRoll {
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

    /// The newest first, and none that is secret.
    pub async fn recent_rolls(
        &self,
        server: u64,
        channel: u64,
        player: Option<u64>,
        most: i64,
    ) -> sqlx::Result<Vec<RollLine>> {
        let query = sqlx::query_as(
            "SELECT player, rolled_at, summary FROM rolls
             WHERE server = $1 AND channel = $2 AND ($3 = 0 OR player = $3) AND secret = 0 AND rolled_at > $4 ORDER BY id DESC LIMIT $5",
        );
        let query = query
            .bind(server as i64)
            .bind(channel as i64)
            .bind(player.unwrap_or(0) as i64)
            .bind(now() - KEPT_SECONDS)
            .bind(most);
        let line = |(player, rolled_at, summary): (i64, i64, String)| RollLine {
            player: player as u64,
            rolled_at,
            summary,
        };
        Ok(query.fetch_all(&self.reader).await?.into_iter().map(line).collect())
    }

    /// The faces of a player's newest rolls in one channel, less the secret ones.
    pub async fn faces(&self, server: u64, channel: u64, player: u64) -> Result<Vec<(String, i32)>, Failure> {
        let query = sqlx::query_scalar::<_, String>(
            "SELECT faces FROM rolls WHERE server = $1 AND channel = $2 AND player = $3 AND secret = 0 AND rolled_at > $4 ORDER BY id DESC LIMIT $5",
        );
        let query = query
            .bind(server as i64)
            .bind(channel as i64)
            .bind(player as i64)
            .bind(now() - KEPT_SECONDS)
            .bind(LUCK_ROLLS);
        let mut faces = Vec::new();
        for roll in query.fetch_all(&self.reader).await? {
            faces.extend(serde_json::from_str::<Vec<_>>(&roll)?);
        }
        Ok(faces)
    }
}

//! Players' characters, each in one server.

use sqlx::{AnyExecutor, FromRow};

use super::Store;
use super::writing::Writing;
use crate::app::Character;
use crate::failure::Failure;
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text;

#[derive(FromRow)]
pub(super) struct CharacterRow {
    player: i64,
    pub name: String,
    defaults: String,
    carried: String,
}

impl CharacterRow {
    pub fn read(self) -> Result<Character, Failure> {
        let Self { player, name, defaults, carried } = self;
        let carried = (!carried.is_empty()).then(|| serde_json::from_str(&carried)).transpose()?;
        Ok(Character { player: player as u64, name, defaults: serde_json::from_str(&defaults)?, carried })
    }
}

fn characters(rows: Vec<CharacterRow>) -> Result<Vec<Character>, Failure> {
    rows.into_iter().map(CharacterRow::read).collect()
}

async fn read(database: impl AnyExecutor<'_>, server: u64, player: u64) -> Result<Vec<Character>, Failure> {
    let query = sqlx::query_as(
        "SELECT player, name, defaults, carried FROM characters WHERE player = $1 AND server = $2 ORDER BY name_key",
    );
    characters(query.bind(player as i64).bind(server as i64).fetch_all(database).await?)
}

/// Sets what a character carries to its next fight.
pub(super) async fn carry(
    database: impl AnyExecutor<'_>,
    server: u64,
    player: u64,
    name: &str,
    carried: &str,
) -> sqlx::Result<()> {
    let update =
        sqlx::query("UPDATE characters SET carried = $1 WHERE player = $2 AND server = $3 AND name_key = $4");
    update
        .bind(carried)
        .bind(player as i64)
        .bind(server as i64)
        .bind(text::key(name))
        .execute(database)
        .await
        .map(drop)
}

impl Store {
    pub async fn characters(&self, server: u64, player: u64) -> Result<Vec<Character>, Failure> {
        read(&self.reader, server, player).await
    }

    /// Everyone's, or only `player`'s.
    pub async fn characters_with_sheets(
        &self,
        server: u64,
        player: Option<u64>,
    ) -> Result<Vec<Character>, Failure> {
        let query = sqlx::query_as(
            r#"SELECT player, name, defaults, carried FROM characters
               WHERE server = $1 AND ($2 = 0 OR player = $2) AND defaults LIKE '%"sheet":%' ORDER BY name_key"#,
        );
        characters(query.bind(server as i64).bind(player.unwrap_or(0) as i64).fetch_all(&self.reader).await?)
    }

    /// Starts a transaction in which no character is active. Writing first also makes two changes take turns.
    async fn set_aside(&self, server: u64, player: u64) -> sqlx::Result<Writing<'_>> {
        let mut transaction = self.begin(player).await?;
        let update = sqlx::query("UPDATE characters SET active = 0 WHERE player = $1 AND server = $2");
        update.bind(player as i64).bind(server as i64).execute(&mut *transaction).await?;
        Ok(transaction)
    }

    /// Saves and activates the character that `choose` makes from the player's own, or activates none.
    pub async fn play_as(
        &self,
        server: u64,
        player: u64,
        choose: impl FnOnce(&[Character]) -> Result<Option<Character>, Refusal>,
    ) -> Result<Option<Character>, Failure> {
        let mut transaction = self.set_aside(server, player).await?;
        let chosen = choose(&read(&mut *transaction, server, player).await?)?;
        if let Some(character) = &chosen {
            let upsert = sqlx::query(
                "INSERT INTO characters (player, server, name_key, name, defaults, active) VALUES ($1, $2, $3, $4, $5, 1)
                 ON CONFLICT (player, server, name_key) DO UPDATE SET name = $4, defaults = $5, active = 1",
            );
            let upsert = upsert
                .bind(player as i64)
                .bind(server as i64)
                .bind(text::key(&character.name))
                .bind(&character.name);
            upsert.bind(serde_json::to_string(&character.defaults)?).execute(&mut *transaction).await?;
            let count = sqlx::query_scalar::<_, i64>("SELECT COUNT(*) FROM characters WHERE player = $1")
                .bind(player as i64);
            if count.fetch_one(&mut *transaction).await? > limits::CHARACTERS {
                refuse!(
                    "The limit is {} characters a user, over all servers. Remove one with character delete.",
                    limits::CHARACTERS
                );
            }
        }
        transaction.commit().await?;
        Ok(chosen)
    }

    pub async fn rest(&self, server: u64, player: u64, name: &str) -> sqlx::Result<()> {
        let mut transaction = self.begin(player).await?;
        carry(&mut *transaction, server, player, name, "").await?;
        transaction.commit().await
    }

    pub async fn delete_character(&self, server: u64, player: u64, name: &str) -> sqlx::Result<()> {
        let mut transaction = self.begin(player).await?;
        let delete =
            sqlx::query("DELETE FROM characters WHERE player = $1 AND server = $2 AND name_key = $3");
        delete
            .bind(player as i64)
            .bind(server as i64)
            .bind(text::key(name))
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await
    }
}

//! Players' characters, each in one server.

use std::sync::Arc;

use sqlx::{AnyConnection, AnyExecutor, FromRow};

use super::fights::overtaken;
use super::{NO_SERVER, Store};
use crate::failure::Failure;
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Catalogue, System};
use crate::table::{Carried, Character, CharacterChange, CharacterEdit, Movement};
use crate::text::{self, Choice};

/// Whose characters can be named.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Reach {
    Server(u64),
    /// Outside any server, a player has only their own.
    Player(u64),
}

impl Reach {
    pub fn of(server: u64, player: u64) -> Self {
        if server == NO_SERVER { Self::Player(player) } else { Self::Server(server) }
    }
}

#[derive(Default)]
pub struct Roster {
    pub characters: Arc<[Character]>,
    /// Whether each is its player's active one.
    active: Vec<bool>,
    pub sheets: Arc<Catalogue>,
}

#[derive(FromRow)]
struct CharacterRow {
    player: i64,
    name: String,
    defaults: String,
    game: String,
    carried: String,
    active: i64,
    fight: i64,
    is_fighting: i64,
}

impl CharacterRow {
    fn read(self) -> Result<Character, Failure> {
        let Self { player, name, defaults, game, carried, fight, is_fighting, .. } = self;
        Ok(Character {
            player: player as u64,
            name,
            defaults: serde_json::from_str(&defaults)?,
            game: System::find(&game),
            carried: read_carried(&carried)?,
            fight: (is_fighting == 1).then_some(fight),
        })
    }
}

fn read_carried(stored: &str) -> serde_json::Result<Option<Carried>> {
    (!stored.is_empty()).then(|| serde_json::from_str(stored)).transpose()
}

fn stored(carried: Option<&Carried>) -> serde_json::Result<String> {
    carried.map(serde_json::to_string).transpose().map(Option::unwrap_or_default)
}

impl Roster {
    pub fn played_by(&self, player: u64) -> Option<&Character> {
        let mut all = self.characters.iter().zip(&self.active);
        all.find(|&(character, &is_active)| is_active && character.player == player)
            .map(|(character, _)| character)
    }
}

/// Small enough that any server's can be added up.
fn new_revision() -> i64 {
    rand::random_range(1..1 << 40)
}

async fn rows_of(
    database: impl AnyExecutor<'_>,
    server: u64,
    player: u64,
) -> sqlx::Result<Vec<CharacterRow>> {
    let query = sqlx::query_as(
        "SELECT player, name, defaults, game, carried, active, fight, is_fighting FROM characters WHERE player = $1 AND server = $2 ORDER BY name_key",
    );
    query.bind(player as i64).bind(server as i64).fetch_all(database).await
}

/// Holds a character's row for the rest of the transaction. Returns what it carries, and the fight that it is in.
async fn lock(
    connection: &mut AnyConnection,
    server: u64,
    player: u64,
    name: &str,
) -> Result<(Option<Carried>, Option<i64>), Failure> {
    let update = sqlx::query_as(
        "UPDATE characters SET revision = $4 WHERE player = $1 AND server = $2 AND name_key = $3 RETURNING carried, fight, is_fighting",
    );
    let update = update.bind(player as i64).bind(server as i64).bind(text::key(name)).bind(new_revision());
    let (carried, fight, is_fighting): (String, i64, i64) =
        update.fetch_optional(connection).await?.ok_or_else(overtaken)?;
    Ok((read_carried(&carried)?, (is_fighting == 1).then_some(fight)))
}

/// Writes a change outside any fight, if the character is still as that found it.
pub(super) async fn edit(
    connection: &mut AnyConnection,
    server: u64,
    edit: &CharacterEdit,
) -> Result<(), Failure> {
    let CharacterEdit { player, name, before, after, fight } = edit;
    if lock(connection, server, *player, name).await? != (before.clone(), *fight) {
        return Err(overtaken());
    }
    let update = sqlx::query(
        "UPDATE characters SET carried = $4, fight = CASE is_fighting WHEN 1 THEN 0 ELSE fight END, is_fighting = 0
         WHERE player = $1 AND server = $2 AND name_key = $3",
    );
    let update =
        update.bind(*player as i64).bind(server as i64).bind(text::key(name)).bind(stored(after.as_ref())?);
    Ok(update.execute(connection).await.map(drop)?)
}

/// Writes what a step of `fight` does to a character. Returns false if the character is another fight's by now.
pub(super) async fn follow(
    connection: &mut AnyConnection,
    server: u64,
    fight: i64,
    CharacterChange { player, name, movement, brought, carried }: &CharacterChange<'_>,
) -> Result<bool, Failure> {
    if *movement == Movement::Joins && lock(connection, server, *player, name).await?.0.as_ref() != *brought {
        return Err(overtaken());
    }
    let update = sqlx::query(
        "UPDATE characters SET carried = $1, revision = $2, fight = $3, is_fighting = $4
         WHERE player = $5 AND server = $6 AND name_key = $7 AND (fight = $8
            OR $9 = 1 AND fight = 0
            OR $10 = 1 AND (is_fighting = 0 OR NOT EXISTS (SELECT 1 FROM fights WHERE id = characters.fight)))",
    );
    let carried = stored(carried.as_ref())?;
    let is_fighting = !matches!(movement, Movement::Leaves | Movement::NeverCame);
    let update = update.bind(carried).bind(new_revision());
    let update =
        update.bind(if *movement == Movement::NeverCame { 0 } else { fight }).bind(i64::from(is_fighting));
    let update = update.bind(*player as i64).bind(server as i64).bind(text::key(name)).bind(fight);
    let update =
        update.bind(i64::from(*movement == Movement::Returns)).bind(i64::from(*movement == Movement::Joins));
    Ok(update.execute(connection).await?.rows_affected() == 1)
}

/// Those that are in a `fight` which is gone.
pub(super) async fn free_all(connection: &mut AnyConnection, server: i64, fight: i64) -> sqlx::Result<()> {
    let update =
        sqlx::query("UPDATE characters SET is_fighting = 0, revision = $3 WHERE server = $1 AND fight = $2");
    update.bind(server).bind(fight).bind(new_revision()).execute(connection).await.map(drop)
}

impl Store {
    /// The characters in `player`'s reach, given the sum of their revisions that was just read.
    pub(super) async fn roster(
        &self,
        server: u64,
        player: u64,
        revision: i64,
    ) -> Result<Arc<Roster>, Failure> {
        let reach = Reach::of(server, player);
        if revision == 0 {
            // Or every roll would start from characters that are gone, and be worked out twice.
            self.rosters.remove(&reach);
            return Ok(Arc::default());
        }
        if let Some(roster) = self.rosters.get(&reach, revision) {
            return Ok(roster);
        }
        let everyones = sqlx::query_as(
            "SELECT player, name, defaults, game, carried, active, fight, is_fighting FROM characters WHERE server = $1 ORDER BY name_key, player",
        );
        let rows = match reach {
            Reach::Server(_) => everyones.bind(server as i64).fetch_all(&self.reader).await?,
            Reach::Player(_) => rows_of(&self.reader, server, player).await?,
        };
        let active = rows.iter().map(|row| row.active == 1).collect();
        let characters: Arc<[_]> = rows.into_iter().map(CharacterRow::read).collect::<Result<_, _>>()?;
        let sheets = Arc::new(characters.iter().filter_map(Character::entry).collect());
        Ok(self.rosters.keep(reach, revision, Roster { characters, active, sheets }))
    }

    /// Saves and activates the character that `choose` makes from the player's own, or activates none.
    pub async fn play_as(
        &self,
        server: u64,
        player: u64,
        choose: impl FnOnce(&[Character]) -> Result<Option<Character>, Refusal>,
    ) -> Result<Option<Character>, Failure> {
        let mut transaction = self.begin(player).await?;
        // Writing first also makes two changes take turns.
        let of_player =
            |sql: &'static str| sqlx::query(sql).bind(player as i64).bind(server as i64).bind(new_revision());
        let none_active = "UPDATE characters SET active = 0, revision = $3 WHERE player = $1 AND server = $2";
        of_player(none_active).execute(&mut *transaction).await?;
        let own = rows_of(&mut *transaction, server, player).await?.into_iter().map(CharacterRow::read);
        let chosen = choose(&own.collect::<Result<Vec<_>, _>>()?)?;
        if let Some(character) = &chosen {
            let upsert = of_player(
                "INSERT INTO characters (player, server, revision, name_key, name, defaults, game, active) VALUES ($1, $2, $3, $4, $5, $6, $7, 1)
                 ON CONFLICT (player, server, name_key) DO UPDATE SET revision = $3, name = $5, defaults = $6, game = $7, active = 1",
            );
            let upsert = upsert.bind(text::key(&character.name)).bind(&character.name);
            let upsert = upsert.bind(serde_json::to_string(&character.defaults)?);
            upsert.bind(character.game.map_or("", System::name)).execute(&mut *transaction).await?;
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

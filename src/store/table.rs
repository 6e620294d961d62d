//! What a command starts from, read in one query.

use std::sync::Arc;

use sqlx::FromRow;

use super::characters::CharacterRow;
use super::{Place, Store};
use crate::app::{Character, Tracker};
use crate::failure::Failure;
use crate::rulebook::Binder;

pub struct Setting {
    pub binder: Arc<Binder>,
    /// The player's active one.
    pub character: Option<Character>,
    pub fight: Option<Arc<Tracker>>,
}

#[derive(FromRow)]
struct TableRow {
    revision: i64,
    fight_revision: i64,
    /// Its name is empty if there is none.
    #[sqlx(flatten)]
    character: CharacterRow,
}

impl Store {
    /// As it is committed right now.
    ///
    /// The caches save reading and parsing the entries and the fight, and never this query: another
    /// process may have changed them, and a database that is down must be noticed.
    pub async fn table(&self, place: Place, player: u64) -> Result<Setting, Failure> {
        let query = sqlx::query_as(
            "SELECT COALESCE((SELECT revision FROM servers WHERE id = $1), 0) AS revision,
                    COALESCE((SELECT revision FROM fights WHERE server = $1 AND channel = $3), 0) AS fight_revision,
                    COALESCE(player, 0) AS player, COALESCE(name, '') AS name,
                    COALESCE(defaults, '') AS defaults, COALESCE(carried, '') AS carried
             FROM (SELECT 1) AS one LEFT JOIN characters ON player = $2 AND server = $1 AND active = 1",
        );
        let query = query.bind(place.server as i64).bind(player as i64).bind(place.channel as i64);
        let TableRow { revision, fight_revision, character } = query.fetch_one(&self.reader).await?;
        Ok(Setting {
            character: (!character.name.is_empty()).then(|| character.read()).transpose()?,
            binder: self.binder(place.server, revision).await?,
            fight: self.fight(place, fight_revision).await?,
        })
    }
}

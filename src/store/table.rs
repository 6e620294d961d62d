//! What a command starts from, read in one query.

use std::sync::Arc;

use sqlx::FromRow;

use super::Store;
use crate::app::Character;
use crate::failure::Failure;
use crate::rulebook::Binder;

#[derive(FromRow)]
struct TableRow {
    revision: i64,
    /// The active character's, or empty.
    name: String,
    defaults: String,
}

impl Store {
    /// The server's binder and the player's active character, as they are committed right now.
    ///
    /// The cache saves reading and parsing the entries, and never this query: another process may
    /// have changed them, and a database that is down must be noticed.
    pub async fn table(&self, server: u64, player: u64) -> Result<(Arc<Binder>, Option<Character>), Failure> {
        let query = sqlx::query_as(
            "SELECT COALESCE((SELECT revision FROM servers WHERE id = $1), 0) AS revision,
                    COALESCE(name, '') AS name, COALESCE(defaults, '') AS defaults
             FROM (SELECT 1) AS one LEFT JOIN characters ON player = $2 AND server = $1 AND active = 1",
        );
        let TableRow { revision, name, defaults } =
            query.bind(server as i64).bind(player as i64).fetch_one(&self.reader).await?;
        let character = if name.is_empty() {
            None
        } else {
            Some(Character { player, name, defaults: serde_json::from_str(&defaults)? })
        };
        Ok((self.binder(server, revision).await?, character))
    }
}

//! What a button needs that does not fit its id, and is no roll.

use super::asker::Asker;
use super::context::App;
use crate::failure::Failure;
use crate::store::{NewRoll, RollRow, StoredRoll};

/// Keeps it as a secret roll with no dice: `history` passes over it, and it is deleted as rolls are.
pub async fn keep(app: &App, asker: &Asker, record: StoredRoll) -> Result<i64, Failure> {
    let (id, Asker { server, channel, user: player, .. }) = (RollRow::new_id(), asker);
    let roll = RollRow { id, server: *server, channel: *channel, player: *player, is_secret: true, record };
    app.store.add_roll(&NewRoll { roll, summary: String::new(), faces: Vec::new(), pressed: None }).await?;
    Ok(id)
}

//! What a button needs that does not fit its id, and is no roll.

use super::asker::Asker;
use super::context::App;
use crate::failure::Failure;
use crate::store::{NewRoll, RollRow, StoredRoll};

/// A secret roll with no dice: `history` passes over it, and it is deleted as rolls are.
pub fn as_roll(&Asker { server, channel, user: player, .. }: &Asker, record: StoredRoll) -> NewRoll {
    let roll = RollRow { id: RollRow::new_id(), server, channel, player, is_secret: true, record };
    NewRoll { roll, summary: String::new(), faces: Vec::new(), pressed: None }
}

pub async fn keep(app: &App, asker: &Asker, record: StoredRoll) -> Result<i64, Failure> {
    let new = as_roll(asker, record);
    app.store.add_roll(&new).await.map(|_| new.roll.id)
}

//! Changes outside any fight. Each is one transaction, with its rolls, and is stored only if no other has come first.

use serde::{Deserialize, Serialize};
use sqlx::AnyConnection;

use super::rolls::{self, AMENDED, NewRoll};
use super::{Channel, Store, characters, counters};
use crate::failure::Failure;
use crate::fight::Counters;
use crate::table::Edits;

pub struct Editing<'a> {
    pub edits: &'a Edits,
    /// The channel's, as the edits found them.
    pub counters: &'a Counters,
    pub rolls: &'a [NewRoll],
}

/// What an Undo button needs. Stored as JSON, within a roll.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct WayBack {
    pub edits: Edits,
    /// The rolls that then no longer stand, beside the one that holds this.
    pub made: Vec<i64>,
    /// The one that then stands again.
    pub replaced: Option<i64>,
}

async fn write(
    connection: &mut AnyConnection,
    place: Channel,
    edits: &Edits,
    found: &Counters,
) -> Result<(), Failure> {
    // In one order, so that two changes to several characters cannot each wait for the other.
    let mut in_order: Vec<_> = edits.characters.iter().collect();
    in_order.sort_by_key(|edit| (edit.player, &edit.name));
    for edit in in_order {
        characters::edit(connection, place.server, edit).await?;
    }
    counters::replace(connection, place, found, &edits.counters_after(found)).await
}

impl Store {
    /// Returns whether it was stored, which it is not if a button that made one of its rolls had acted already.
    pub async fn edit_outside(&self, place: Channel, editing: Editing<'_>) -> Result<bool, Failure> {
        let mut transaction = self.roll_writer.begin().await?;
        for new in editing.rolls {
            if !rolls::add(&mut transaction, new).await? {
                return Ok(false);
            }
        }
        write(&mut transaction, place, editing.edits, editing.counters).await?;
        transaction.commit().await?;
        Ok(true)
    }

    /// Stores `edits` as the undoing of `past`, which `roll` holds. Returns false if that no longer stands.
    pub async fn take_back(
        &self,
        place: Channel,
        roll: i64,
        past: &WayBack,
        edits: &Edits,
        found: &Counters,
    ) -> Result<bool, Failure> {
        let mut transaction = self.roll_writer.begin().await?;
        if !rolls::press(&mut *transaction, roll, AMENDED).await? {
            return Ok(false);
        }
        write(&mut transaction, place, edits, found).await?;
        rolls::withdraw(&mut transaction, &past.made).await?;
        rolls::reinstate(&mut transaction, past.replaced.as_slice()).await?;
        transaction.commit().await?;
        Ok(true)
    }
}

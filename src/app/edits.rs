//! Storing what is changed outside a fight, with an Undo button, and a press of that.

use super::asker::Asker;
use super::button_id::{ButtonId, RollButton};
use super::context::App;
use super::reply::{Audience, Button, Reply};
use crate::failure::Failure;
use crate::fight::CounterEdit;
use crate::refusal::refuse;
use crate::render;
use crate::store::{Editing, NewRoll, RollRow, StoredRoll, WayBack};
use crate::table::{Edits, Table};

pub fn already_pressed<T>() -> Result<T, Failure> {
    refuse!("That has been done already, or undone. Use the buttons on the newest result.")
}

/// Stores `edits` with the `rolls` that made them. The button undoes them all, and is `None` if nothing changed.
pub async fn store(
    app: &App,
    asker: &Asker,
    table: &Table,
    edits: &Edits,
    mut rolls: Vec<NewRoll>,
) -> Result<Option<Button>, Failure> {
    let id = RollRow::new_id();
    if !edits.is_empty() {
        // Kept as a secret roll with no dice: `history` passes over it, and it is deleted as rolls are.
        let made = rolls.iter().map(|new| new.roll.id).collect();
        let record = StoredRoll {
            way_back: Some(WayBack { edits: edits.clone(), made, replaced: None }),
            ..StoredRoll::default()
        };
        let Asker { server, channel, user: player, .. } = *asker;
        let roll = RollRow { id, server, channel, player, is_secret: true, record };
        rolls.push(NewRoll { roll, summary: String::new(), faces: Vec::new(), pressed: None });
    }
    if !app
        .store
        .edit_outside(asker.place(), Editing { edits, counters: &table.counters, rolls: &rolls })
        .await?
    {
        return already_pressed();
    }
    Ok((!edits.is_empty())
        .then(|| Button::new(ButtonId::Roll(RollButton::Undo, id), RollButton::Undo.label())))
}

/// A press of the Undo that `roll` holds.
pub async fn undo(app: &App, asker: &Asker, table: &Table, roll: &RollRow) -> Result<Reply, Failure> {
    let Some(past) = &roll.record.way_back else {
        refuse!("That changed nothing, so there is nothing to undo.")
    };
    let changes = table.way_back(&past.edits)?;
    if !app.store.take_back(asker.place(), roll.id, past, &changes.edits, &table.counters).await? {
        return already_pressed();
    }
    let (verdict, is_roll) = (&roll.record.verdict, !roll.record.verdict.is_empty());
    let is_secret = roll.is_secret && is_roll || past.edits.counters.iter().any(CounterEdit::is_secret);
    let page = render::fight::changes(
        if is_roll { format!("Undone: {verdict}") } else { "Undone".to_owned() },
        &changes,
    );
    Ok(Reply::of(Audience::private_if(is_secret), &page).pressed_by(asker.user))
}

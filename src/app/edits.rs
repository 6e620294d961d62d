//! Storing what is changed outside a fight, with an Undo button, and a press of that.

use super::button_id::{ButtonId, RollButton};
use super::here::Here;
use super::kept;
use super::reply::{Audience, Button, Reply};
use crate::failure::Failure;
use crate::fight::CounterEdit;
use crate::refusal::refuse;
use crate::render;
use crate::store::{Editing, NewRoll, RollRow, StoredRoll, WayBack};
use crate::table::Edits;

pub fn already_pressed<T>() -> Result<T, Failure> {
    refuse!("That has been done already, or undone. Use the buttons on the newest result.")
}

/// Stores `edits` with the `rolls` that made them. The button undoes them all, and is `None` if nothing changed.
pub async fn store(
    here: &Here<'_>,
    edits: &Edits,
    mut rolls: Vec<NewRoll>,
) -> Result<Option<Button>, Failure> {
    let mut undo = None;
    if !edits.is_empty() {
        let made = rolls.iter().map(|new| new.roll.id).collect();
        let way_back = Some(WayBack { edits: edits.clone(), made, replaced: None });
        let kept = kept::as_roll(here.asker, StoredRoll { way_back, ..StoredRoll::default() });
        undo = Some(Button::new(ButtonId::Roll(RollButton::Undo, kept.roll.id), RollButton::Undo.label()));
        rolls.push(kept);
    }
    let editing = Editing { edits, counters: &here.table.counters, rolls: &rolls };
    if here.app.store.edit_outside(here.asker.place(), editing).await? { Ok(undo) } else { already_pressed() }
}

/// A press of the Undo that `roll` holds.
pub async fn undo(Here { app, asker, table, .. }: &Here<'_>, roll: &RollRow) -> Result<Reply, Failure> {
    let Some(past) = &roll.record.way_back else {
        refuse!("That changed nothing, so there is nothing to undo.")
    };
    let changes = table.way_back(&past.edits)?;
    if !app.store.take_back(asker.place(), roll.id, past, &changes.edits, &table.counters).await? {
        return already_pressed();
    }
    let (verdict, is_roll) = (&roll.record.verdict, !roll.record.verdict.is_empty());
    let is_secret = roll.is_secret && is_roll || past.edits.counters.iter().any(CounterEdit::is_secret);
    let verdict = if is_roll { format!("Undone: {verdict}") } else { "Undone".to_owned() };
    let page = render::fight::changes(verdict, &changes);
    Ok(Reply::of(Audience::private_if(is_secret), &page).pressed_by(asker.user))
}

//! A test for several: their rolls are stored together, and each one's buttons are its player's.

use super::asker::Asker;
use super::button_id::{ButtonId, RollButton};
use super::context::App;
use super::edits;
use super::reply::{Audience, Button, Reply};
use super::rolls::Posting;
use crate::failure::Failure;
use crate::render::{self, Detail, Message};
use crate::store::{NewRoll, Step};
use crate::table::{Amendment, Call, Resolution, RollRequest, Table};
use crate::text::clip;

/// `None` if `call` is for one.
pub async fn roll(
    app: &App,
    asker: &Asker,
    call: &Call,
    request: &RollRequest,
) -> Result<Option<Reply>, Failure> {
    if !call.may_be_for_several() {
        return Ok(None);
    }
    let _queued = app.store.queue_at(asker.place()).await;
    roll_at(app, asker, &asker.table(app).await?, call, request).await
}

/// For whoever has the fight's place in the queue already.
pub async fn roll_at(
    app: &App,
    asker: &Asker,
    table: &Table,
    call: &Call,
    request: &RollRequest,
) -> Result<Option<Reply>, Failure> {
    let Some(group) = table.roll_for_each(call, request, || app.dice())? else { return Ok(None) };
    let is_secret = request.options.secret.is_some();
    let stored = |rolled: &Resolution| {
        let mut new = Posting::new(asker, rolled, None).new;
        new.roll.player = rolled.actor.player.filter(|_| !is_secret).unwrap_or(asker.user);
        new
    };
    let rolls: Vec<_> = group.rolls.iter().map(stored).collect();
    let mut buttons: Vec<_> = group.rolls.iter().zip(&rolls).filter_map(second_chance).collect();
    if group.rolls.iter().all(Resolution::can_be_joined) {
        buttons.push(Button::new(
            ButtonId::Roll(RollButton::MeToo, rolls[0].roll.id),
            RollButton::MeToo.label(),
        ));
    }
    let full = render::group(&group, Detail::Full);
    match group.fight.as_ref().zip(table.fight.as_deref()) {
        Some((after, before)) => {
            let summary = if is_secret { "a secret roll" } else { &full.verdict };
            let step = Step { before, after, author: asker.user, summary, rolls: &rolls, dropped: &[] };
            app.store.take_step(asker.place(), step).await?;
        }
        None => buttons.extend(edits::store(app, asker, table, &group.edits, rolls).await?),
    }
    let content = Message::fitted(&full, |detail| render::group(&group, detail)).content;
    let hides_options = !is_secret && group.rolls.iter().any(|rolled| rolled.has_hidden_words);
    Ok(Some(
        Reply { hides_options, ..Reply::new(Audience::private_if(is_secret), content) }.with_buttons(buttons),
    ))
}

/// The button with which a player spends a point on their own result.
fn second_chance((rolled, new): (&Resolution, &NewRoll)) -> Option<Button> {
    let amendment =
        *rolled.amendments.iter().find(|each| matches!(each, Amendment::Fate | Amendment::AddDie))?;
    let (button, name) = (RollButton::Amend(amendment), rolled.actor.name.as_deref()?);
    Some(Button::new(ButtonId::Roll(button, new.roll.id), &format!("{}: {}", button.label(), clip(name, 20))))
}

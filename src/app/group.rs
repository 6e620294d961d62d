//! A test for several: their rolls are stored together, and each one's buttons are its player's.

use super::button_id::{ButtonId, RollButton};
use super::edits;
use super::here::Here;
use super::reply::{Audience, Button, Reply};
use super::rolls::Posting;
use crate::failure::Failure;
use crate::render::{self, Detail, Message};
use crate::store::NewRoll;
use crate::table::{Amendment, Call, Resolution, RollRequest};
use crate::text::clip;

/// `None` if `call` is for one.
pub async fn roll(here: &Here<'_>, call: &Call, request: &RollRequest) -> Result<Option<Reply>, Failure> {
    let Here { app, asker, table, .. } = here;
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
        let me_too = ButtonId::Roll(RollButton::MeToo, rolls[0].roll.id);
        buttons.push(Button::new(me_too, RollButton::MeToo.label()));
    }
    let full = render::group(&group, Detail::Full);
    let summary = if is_secret { "a secret roll" } else { &full.verdict };
    match &group.fight {
        Some(after) => here.store_step(after, summary, &rolls).await?,
        None => buttons.extend(edits::store(here, &group.edits, rolls).await?),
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

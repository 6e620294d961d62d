//! The buttons under a roll: who may press them, and how each is answered.

use super::button_id::{ButtonId, RollButton};
use super::edits::{self, already_pressed};
use super::here::Here;
use super::odds;
use super::reply::{Audience, File, Reply, Response};
use super::rolls::{self, Posting, Pressed};
use crate::failure::Failure;
use crate::refusal::{Refusal, refuse};
use crate::render;
use crate::store::{AMENDED, RollRow, StoredRoll};
use crate::table::{Amendment, Asked, Claim, Table};
use crate::text::clip;

/// A user-installed app may send five follow-ups.
const STEP_MESSAGES: usize = 4;

pub async fn answer(
    here: &Here<'_>,
    button: RollButton,
    id: i64,
    input: Option<&str>,
) -> Result<Response, Failure> {
    let Here { app, asker, table, .. } = here;
    let Some(roll) = &app.store.roll(asker.server, id).await? else {
        refuse!(
            "This button has expired: rolls are kept 30 days, or until their data is deleted. Roll again with the command."
        );
    };
    check_may_press(table, button, roll)?;
    if app.store.was_pressed(id, &button.press(asker.user)).await? {
        return already_pressed();
    }
    let (past, is_withdrawn) = (&roll.record.inputs, || app.store.was_pressed(id, AMENDED));
    let asked = match button {
        RollButton::View if is_withdrawn().await? => {
            let note = "This roll was undone or changed, and no longer stands";
            return Ok(rolls::shown(roll, Audience::Private).with_note(note).into());
        }
        RollButton::Reveal if is_withdrawn().await? => {
            refuse!("That roll was undone or changed, and no longer stands. Reveal the newest result.")
        }
        RollButton::FollowUp if is_withdrawn().await? => {
            refuse!("That roll was undone or changed, and no longer stands. Use the newest result.")
        }
        RollButton::View => return Ok(rolls::shown(roll, Audience::Private).into()),
        RollButton::Steps => return Ok(steps(table, &roll.record)?.into()),
        RollButton::Reveal => return Ok(reveal(here, roll).await?.into()),
        RollButton::Undo => return Ok(edits::undo(here, roll).await?.into()),
        RollButton::Odds => return Ok(odds(here, roll).await?.into()),
        RollButton::Again => Asked::Done(table.again(past, app.dice())?),
        RollButton::MeToo => table.me_too(past, input, app.dice())?,
        RollButton::FollowUp => table.follow_up(past, input, app.dice())?,
        RollButton::Amend(amendment) => {
            let past = if roll.is_secret { past.clone() } else { past.clone().revealed() };
            table.amend(&past, amendment, input, || app.dice())?
        }
    };
    match asked {
        Asked::First(question) => Ok(Response::asking(ButtonId::Roll(button, id), question, None)),
        Asked::Done(rolled) => {
            asker.deferral.set(Audience::private_if(rolled.secret.is_some()));
            let posting = Posting::new(asker, &rolled, Some(Pressed { roll, button }));
            Ok(rolls::post(app, asker, posting, table.fight.as_deref()).await?.into())
        }
    }
}

fn check_may_press(table: &Table, button: RollButton, roll: &RollRow) -> Result<(), Refusal> {
    let StoredRoll { inputs, verdict, buttons, way_back, .. } = &roll.record;
    let claim = match (button, way_back) {
        (RollButton::MeToo, _) if buttons.iter().any(|name| name == button.name()) => return Ok(()),
        (RollButton::Undo, Some(past)) if table.may_undo(&past.edits) => return Ok(()),
        (RollButton::Undo, Some(_)) if verdict.is_empty() && !table.viewer.acts_for(roll.player) => {
            refuse!("That is for whoever made the change, or the GM.")
        }
        (RollButton::Amend(amendment), _) if amendment.is_defence() => Claim::Defence,
        (RollButton::Amend(Amendment::Hinder), _) => Claim::Gm,
        (RollButton::Steps, _) => Claim::Steps,
        _ => Claim::Roller,
    };
    table.check_claim(claim, inputs, roll.player, roll.is_secret)
}

fn steps(table: &Table, record: &StoredRoll) -> Result<Reply, Refusal> {
    if !table.viewer.sees(record.inputs.hiding()) {
        refuse!("A hidden sheet is in this roll, so only the GM can see its steps.");
    }
    let Some(steps) = &record.steps else { refuse!("This roll's message has all its steps.") };
    Ok(match render::split_up(steps, STEP_MESSAGES) {
        Some(messages) => {
            let each = messages.into_iter().map(|message| Reply::new(Audience::Private, message));
            each.reduce(Reply::followed_by).expect("there is a first message")
        }
        None => Reply {
            files: vec![File::new(steps.clone(), "steps.txt")],
            ..Reply::new(Audience::Private, render::escaped(&clip(&record.verdict, 300)))
        },
    })
}

async fn reveal(here: &Here<'_>, roll: &RollRow) -> Result<Reply, Failure> {
    if !here.app.store.reveal(roll.id).await? {
        refuse!("That roll has been revealed already.");
    }
    let roll = RollRow { is_secret: false, ..roll.clone() };
    Ok(rolls::signed(rolls::shown(&roll, Audience::Channel), &roll, here.asker.user))
}

async fn odds(Here { app, asker, table, .. }: &Here<'_>, roll: &RollRow) -> Result<Reply, Failure> {
    let past = &roll.record.inputs;
    asker.deferral.set(Audience::private_if(roll.is_secret || past.hiding().is_hidden()));
    let mut reply = odds::answer(app, asker, table.as_it_was(past)?, past.decisions.call.clone()).await?;
    if roll.is_secret {
        reply.audience = Audience::Private;
    }
    // Only what the channel sees must not come twice.
    if reply.audience == Audience::Channel && !app.store.press(roll.id, RollButton::Odds.name()).await? {
        return already_pressed();
    }
    Ok(reply)
}

//! Posting a roll: stored first, then shown to whoever may see it, with its buttons.

use serenity::all::{CreateAttachment, CreateButton};

use crate::app::request::Secret;
use crate::app::{Call, Resolution, faces_for_luck};
use crate::discord::asker::Asker;
use crate::discord::bot::Bot;
use crate::discord::message::{Audience, ButtonId, Reply, RollButton, button};
use crate::failure::Failure;
use crate::refusal::refuse;
use crate::render::{self, Detail, Message};
use crate::store::{NO_SERVER, Record, StoredRoll};
use crate::text::clip;

/// The button of an earlier roll that made this one.
#[derive(Clone, Copy)]
pub struct Pressed<'a> {
    pub roll: &'a StoredRoll,
    pub button: RollButton,
}

pub fn already_pressed<T>() -> Result<T, Failure> {
    refuse!("That has been done already. Use the buttons on the newer result.")
}

pub async fn fresh(bot: &Bot, asker: &Asker, call: &Call) -> Result<Reply, Failure> {
    let _turn = bot.rolling.acquire().await.map_err(anyhow::Error::from)?;
    let rolled = asker.table_for(bot, call).await?.roll(call, bot.dice())?;
    asker.deferral.set(Audience::private_if(rolled.secret.is_some() || rolled.has_secret_words));
    post(bot, asker, &rolled, None).await
}

/// The record, and whether its message had to be cut.
fn record(rolled: &Resolution, origin: Option<Pressed<'_>>) -> (Record, bool) {
    let before = origin.filter(|origin| origin.button != RollButton::Again);
    let before = before.map(|origin| format!(". Before: {}", origin.roll.record.verdict)).unwrap_or_default();
    let page = |detail, unveiled| {
        let mut page = render::roll(rolled, detail, unveiled);
        page.preface.extend(rolled.change.iter().map(|change| format!("{change}{before}")));
        page
    };
    let full = page(Detail::Full, false);
    let message = Message::fitted(&full, |detail| page(detail, false));
    let steps = if rolled.is_hidden() {
        Some(page(Detail::Full, true).plain())
    } else {
        message.is_shortened.then(|| full.plain())
    };
    let buttons = [RollButton::Again]
        .into_iter()
        .chain(rolled.amendments.iter().copied().map(RollButton::Amend))
        .chain(rolled.steps.has_odds().then_some(RollButton::Odds))
        .chain(steps.is_some().then_some(RollButton::Steps));
    let record = Record {
        replay: rolled.replay.clone(),
        verdict: full.verdict,
        content: message.content,
        buttons: buttons.map(|button| button.name().to_owned()).collect(),
        steps,
    };
    (record, message.is_cut)
}

fn roll_button(roll: &StoredRoll, which: RollButton) -> CreateButton {
    button(&ButtonId::Roll(which, roll.id), which.label())
}

/// The result with its buttons, and Reveal while it is secret.
pub fn shown(roll: &StoredRoll, audience: Audience) -> Reply {
    let stored = roll.record.buttons.iter().filter_map(|name| RollButton::find(name));
    let buttons = stored.chain(roll.is_secret.then_some(RollButton::Reveal));
    Reply::new(audience, roll.record.content.clone())
        .with_buttons(buttons.map(|which| roll_button(roll, which)).collect())
}

/// Discord names whoever gave a command, but not whoever pressed a button.
pub fn signed(mut reply: Reply, roll: &StoredRoll, presser: u64) -> Reply {
    let by = if presser == roll.player { String::new() } else { format!(", pressed by <@{presser}>") };
    reply.content = format!("-# For <@{}>{by}\n{}", roll.player, reply.content);
    reply
}

pub async fn post(
    bot: &Bot,
    asker: &Asker,
    rolled: &Resolution,
    origin: Option<Pressed<'_>>,
) -> Result<Reply, Failure> {
    let (record, is_cut) = record(rolled, origin);
    let player = origin.map_or(asker.user, |origin| origin.roll.player);
    let roll = StoredRoll {
        id: StoredRoll::new_id(),
        server: asker.server,
        channel: asker.channel,
        player,
        is_secret: rolled.secret.is_some(),
        record,
    };
    let label = rolled.label.as_ref().map(|label| format!("{}: ", clip(label, 25))).unwrap_or_default();
    let summary = format!(
        "{label}{}{}",
        roll.record.verdict,
        if rolled.replay.attempt.is_entered { " (entered)" } else { "" }
    );
    let pressed = origin.map(|origin| (origin.roll.id, origin.button.press()));

    let mut reply = shown(&roll, Audience::private_if(roll.is_secret));
    reply.hides_options = origin.is_none() && !roll.is_secret && rolled.has_secret_words;
    let mut attaches_steps = is_cut;
    match bot.store.add_roll(&roll, &summary, &faces_for_luck(rolled), pressed).await {
        Ok(false) => return already_pressed(),
        Ok(true) if rolled.secret == Some(Secret::Gm) && asker.server != NO_SERVER => {
            let notice = Reply::new(Audience::Channel, format!("<@{player}> rolled in secret, for the GM."));
            return Ok(Reply { hides_options: origin.is_none(), ..notice }
                .with_buttons(vec![roll_button(&roll, RollButton::View)]));
        }
        Ok(true) => {}
        // The dice have fallen under the right rules, so the turn goes on. A secret roll stays private.
        Err(Failure::Fault(fault)) if origin.is_none() => {
            bot.metrics.faults.count();
            tracing::error!("a roll was not stored: {fault:#}");
            reply.content += "\n-# The database could not save this roll: no buttons, history or GM view";
            reply.rows.clear();
            attaches_steps = true;
        }
        Err(failure) => return Err(failure),
    }
    let steps = roll.record.steps.clone().filter(|_| attaches_steps && !rolled.is_hidden());
    reply.files.extend(steps.map(|steps| CreateAttachment::bytes(steps, "steps.txt")));
    Ok(if origin.is_some() { signed(reply, &roll, asker.user) } else { reply })
}

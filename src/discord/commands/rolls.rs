//! Posting a roll: stored first, then shown to whoever may see it, with its buttons.

use serenity::all::{CreateAttachment, CreateButton};

use crate::app::request::Secret;
use crate::app::{Call, Redo, RollResult, Rolled, faces_for_luck};
use crate::deathwatch::Delivery;
use crate::dice::Fair;
use crate::discord::asker::Asker;
use crate::discord::bot::Bot;
use crate::discord::message::{Action, Audience, ButtonId, Reply, button};
use crate::failure::Failure;
use crate::refusal::refuse;
use crate::render::{self, Detail, Message};
use crate::rulebook::RulesFile;
use crate::store::{NO_SERVER, Record, StoredRoll};
use crate::text::{Choice, clip};

/// The earlier roll that a button made this one from.
pub struct Origin<'a> {
    pub roll: &'a StoredRoll,
    pub action: Action,
    /// What changed, for the top of the reply.
    pub change: String,
    pub spend: Option<String>,
}

impl Action {
    /// What its press is recorded as. The amending buttons share one, so that a roll has one latest form.
    pub fn press(self) -> &'static str {
        if matches!(self, Self::Fate | Self::Dodge | Self::AddDie | Self::ChangeSpend) {
            "amend"
        } else {
            self.name()
        }
    }
}

pub fn already_pressed<T>() -> Result<T, Failure> {
    refuse!("That has been done already. Use the buttons on the newer result.")
}

pub async fn fresh(bot: &Bot, asker: &Asker, call: &Call) -> Result<Reply, Failure> {
    let _turn = bot.rolling.acquire().await.map_err(anyhow::Error::from)?;
    let rolled = asker.table(bot).await?.roll(call, Fair::new(None), Redo::default())?;
    asker.deferral.set(Audience::private_if(rolled.secret.is_some() || rolled.has_hidden_numbers_typed));
    post(bot, asker, &rolled, None).await
}

fn actions(rolled: &Rolled, is_fated: bool, has_steps: bool) -> Vec<Action> {
    let (mut fate, mut dodge, mut add, mut spend, mut odds) = (false, false, false, false, true);
    match &rolled.result {
        RollResult::Attack(setup, outcome) => {
            let attack = &setup.attack;
            fate = matches!(attack.delivery, Delivery::Shot(_));
            dodge = attack.dodge.is_none() && attack.can_be_dodged() && outcome.volley.is_some();
            odds = attack.target.is_some();
        }
        RollResult::Test(..) => fate = true,
        RollResult::Check(_, roll) => (add, spend) = (true, roll.has_other_spends),
        RollResult::Dice(..) => {}
    }
    let offered = [
        (Action::Again, true),
        (Action::Fate, fate && !is_fated),
        (Action::Dodge, dodge),
        (Action::AddDie, add),
        (Action::ChangeSpend, spend),
        (Action::Odds, odds),
        (Action::Steps, has_steps),
    ];
    offered.into_iter().filter(|&(_, is_offered)| is_offered).map(|(action, _)| action).collect()
}

/// The record, and whether its message had to be cut.
fn record(rolled: &Rolled, origin: Option<&Origin<'_>>) -> (Record, bool) {
    let page = |detail, unveiled| {
        let mut page = render::roll(rolled, detail, unveiled);
        page.preface.extend(origin.map(|origin| origin.change.clone()));
        page
    };
    let full = page(Detail::Full, false);
    let message = Message::fitted(&full, |detail| page(detail, false));
    let steps = if rolled.is_hidden {
        Some(page(Detail::Full, true).plain())
    } else {
        message.is_shortened.then(|| full.plain())
    };
    let amended = origin
        .filter(|origin| origin.action != Action::Again)
        .map(|origin| (origin.action, &origin.roll.record));
    let is_fated = amended.is_some_and(|(action, earlier)| action == Action::Fate || earlier.is_fated);
    let record = Record {
        first_call: amended.map_or(&rolled.call, |(_, earlier)| &earlier.first_call).clone(),
        call: rolled.call.clone(),
        character: rolled.character.clone(),
        rules: RulesFile::of(&rolled.excerpt).0,
        dice: rolled.dice.iter().map(|die| (die.purpose.clone(), die.sides, die.face)).collect(),
        spend: origin.and_then(|origin| origin.spend.clone()),
        is_entered: rolled.is_entered,
        is_fated,
        is_hidden: rolled.is_hidden,
        verdict: full.verdict,
        content: message.content,
        buttons: actions(rolled, is_fated, steps.is_some())
            .into_iter()
            .map(|action| action.to_string())
            .collect(),
        steps,
    };
    (record, message.is_cut)
}

fn roll_button(roll: &StoredRoll, action: Action) -> CreateButton {
    button(&ButtonId::Roll(action, roll.id), action.help())
}

/// The result with its buttons, and Reveal while it is secret.
pub fn shown(roll: &StoredRoll, audience: Audience) -> Reply {
    let actions = roll
        .record
        .buttons
        .iter()
        .filter_map(|name| Action::find(name))
        .chain(roll.is_secret.then_some(Action::Reveal));
    Reply::new(audience, roll.record.content.clone())
        .with_buttons(actions.map(|action| roll_button(roll, action)).collect())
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
    rolled: &Rolled,
    origin: Option<Origin<'_>>,
) -> Result<Reply, Failure> {
    let (record, is_cut) = record(rolled, origin.as_ref());
    let player = origin.as_ref().map_or(asker.user, |origin| origin.roll.player);
    let roll = StoredRoll {
        id: StoredRoll::new_id(),
        server: asker.server,
        channel: asker.channel,
        player,
        is_secret: rolled.secret.is_some(),
        record,
    };
    let label = rolled.label.as_ref().map(|label| format!("{}: ", clip(label, 25))).unwrap_or_default();
    let summary =
        format!("{label}{}{}", roll.record.verdict, if rolled.is_entered { " (entered)" } else { "" });
    let pressed = origin.as_ref().map(|origin| (origin.roll.id, origin.action.press()));

    let mut reply = shown(&roll, Audience::private_if(roll.is_secret));
    reply.hides_options = origin.is_none() && !roll.is_secret && rolled.has_hidden_numbers_typed;
    let mut attaches_steps = is_cut;
    match bot.store.add_roll(&roll, &summary, &faces_for_luck(rolled), pressed).await {
        Ok(false) => return already_pressed(),
        Ok(true) if rolled.secret == Some(Secret::Gm) && asker.server != NO_SERVER => {
            let notice = Reply::new(Audience::Channel, format!("<@{player}> rolled in secret, for the GM."));
            return Ok(Reply { hides_options: origin.is_none(), ..notice }
                .with_buttons(vec![roll_button(&roll, Action::View)]));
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
    let steps = roll.record.steps.clone().filter(|_| attaches_steps && !rolled.is_hidden);
    reply.files.extend(steps.map(|steps| CreateAttachment::bytes(steps, "steps.txt")));
    Ok(if origin.is_some() { signed(reply, &roll, asker.user) } else { reply })
}

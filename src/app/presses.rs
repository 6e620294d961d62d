//! Button presses, menu choices and forms. All their state is in the id and the database.

use super::asker::Asker;
use super::button_id::{ButtonId, RollButton};
use super::context::App;
use super::here::Here;
use super::press::Press;
use super::reply::{Audience, Reply, Response};
use super::{
    advice, commands, config, counters, deathwatch, fight, fight_panel, forms, joining, odds, roll_buttons,
    rule_effects, turn,
};
use crate::failure::Failure;
use crate::refusal::refuse;

/// Who is told, if the answer is slow, where the id alone decides that.
fn deferral(id: &ButtonId, press: &Press) -> Audience {
    match id {
        ButtonId::Next { .. } | ButtonId::ShareFortune => Audience::Channel,
        ButtonId::Delay { .. } if press.input().is_some() => Audience::Channel,
        ButtonId::Forget { .. } | ButtonId::Page(..) => Audience::Replace,
        _ => Audience::Private,
    }
}

pub async fn answer(app: &App, asker: &Asker, press: &Press) -> Result<Response, Failure> {
    let Some(id) = ButtonId::parse(&press.id) else {
        refuse!("This button has expired. Type the command again.")
    };
    asker.deferral.set(deferral(&id, press));
    let (load, queued) = (|| Here::load(app, asker), || Here::queued(app, asker));
    let reply = match id {
        ButtonId::Turn(id) => return Box::pin(turn::answer(app, asker, &id, press)).await,
        ButtonId::Form { draft, purpose } => {
            return Box::pin(forms::answer(app, asker, purpose, draft, press)).await;
        }
        ButtonId::Delay { fight, who } => {
            return Box::pin(fight::place_delay(&mut queued().await?, fight, who, press.input())).await;
        }
        ButtonId::Roll(button, roll) => {
            let is_step = matches!(button, RollButton::Again | RollButton::MeToo | RollButton::Amend(_));
            let here = if is_step { queued().await? } else { load().await? };
            return roll_buttons::answer(&here, button, roll, press.input()).await;
        }
        ButtonId::Fight(id, button) => {
            Box::pin(fight_panel::answer(queued().await?, id, button, press)).await
        }
        ButtonId::Next { fight, turn } => Box::pin(fight::next(&mut queued().await?, fight, turn)).await,
        ButtonId::Join { fight } => Box::pin(joining::join(&load().await?, fight)).await,
        ButtonId::Hero { fight } => Box::pin(joining::choose(&load().await?, fight, press)).await,
        ButtonId::Try(game) => Box::pin(joining::try_fight(&mut load().await?, game)).await,
        ButtonId::DoIt { advice, fight } => Box::pin(advice::play(&queued().await?, advice, fight)).await,
        ButtonId::Xenos(name) => deathwatch::xenos::of_homebrew(&load().await?, name).await,
        ButtonId::Count { counter, by } => counters::count(&queued().await?, counter, by, press).await,
        ButtonId::Counters => counters::show(&load().await?.table, press.input()),
        ButtonId::ShareFortune => counters::share_fortune(&queued().await?).await,
        ButtonId::Details(id) => odds::details(app, asker, id).await,
        ButtonId::Forget { ticket, until } => config::confirm_forget(&load().await?, ticket, until).await,
        ButtonId::RuleEffect(rule) => {
            commands::answer(app, asker, &rule_effects::call(rule, press.input()), None).await
        }
        ButtonId::Page(list, page) => {
            let reply = commands::answer(app, asker, &list.call(page), None).await?;
            // A private list never replaces a public message.
            let fits = press.is_on_private_message || reply.audience == Audience::Channel;
            Ok(Reply { audience: if fits { Audience::Replace } else { Audience::Private }, ..reply })
        }
    };
    reply.map(Response::from)
}

//! Button presses, menu choices and forms. All their state is in the id and the database.

use super::asker::Asker;
use super::button_id::{ButtonId, RollButton};
use super::context::App;
use super::press::Press;
use super::reply::{Audience, Reply, Response};
use super::roll_buttons::RollPress;
use super::{
    advice, commands, config, counters, fight, fight_panel, forms, heroes, odds, rule_effects, turn, xenos,
};
use crate::failure::Failure;
use crate::refusal::refuse;

pub async fn answer(app: &App, asker: &Asker, press: &Press) -> Result<Response, Failure> {
    let Some(id) = ButtonId::parse(&press.id) else {
        refuse!("This button has expired. Type the command again.")
    };
    match id {
        ButtonId::Turn(id) => Ok(Box::pin(turn::answer(app, asker, id, press)).await?.into()),
        ButtonId::Fight(fight, button) => {
            Box::pin(fight_panel::answer(app, asker, fight, button, press)).await
        }
        ButtonId::Join { fight } => Ok(Box::pin(heroes::join(app, asker, fight)).await?.into()),
        ButtonId::Hero { fight } => Ok(Box::pin(heroes::choose(app, asker, fight, press)).await?.into()),
        ButtonId::Try(game) => Ok(Box::pin(heroes::try_fight(app, asker, game)).await?.into()),
        ButtonId::Form { draft, purpose } => Box::pin(forms::answer(app, asker, purpose, draft, press)).await,
        ButtonId::Xenos(name) => Ok(xenos::settle(app, asker, name).await?.into()),
        ButtonId::DoIt { advice, fight } => {
            Ok(Box::pin(advice::play(app, asker, advice, fight)).await?.into())
        }
        ButtonId::Next { fight, turn } => Ok(fight::next(app, asker, fight, turn).await?.into()),
        ButtonId::Delay { fight, who } => fight::place_delay(app, asker, fight, who, press.input()).await,
        ButtonId::Roll(button, roll) => {
            let is_step = matches!(button, RollButton::Again | RollButton::MeToo | RollButton::Amend(_));
            let _queued = if is_step { app.store.queue_at(asker.place()).await } else { None };
            RollPress::new(app, asker, button, roll).await?.answer(press.input()).await
        }
        ButtonId::Count { counter, by } => {
            Ok(counters::count(app, asker, counter, by, press.is_on_private_message).await?.into())
        }
        ButtonId::Counters => Ok(counters::show(app, asker, press.input()).await?.into()),
        ButtonId::ShareFortune => Ok(counters::share_fortune(app, asker).await?.into()),
        ButtonId::Details(id) => Ok(odds::details(app, asker, id).await?.into()),
        ButtonId::RuleEffect(rule) => {
            let call = rule_effects::call(rule, press.input());
            Ok(commands::answer(app, asker, &call, None).await?.into())
        }
        ButtonId::Forget { ticket, until } => {
            asker.deferral.set(Audience::Replace);
            Ok(config::confirm_forget(app, asker, ticket, until).await?.into())
        }
        ButtonId::Page(list, page) => {
            asker.deferral.set(Audience::Replace);
            let reply = commands::answer(app, asker, &list.call(page), None).await?;
            // A private list never replaces a public message.
            let fits = press.is_on_private_message || reply.audience == Audience::Channel;
            Ok(Reply { audience: if fits { Audience::Replace } else { Audience::Private }, ..reply }.into())
        }
    }
}

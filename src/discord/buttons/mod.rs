//! Button presses, menu choices and forms. All their state is in the id and the database.

mod roll;

use super::asker::Asker;
use super::bot::Bot;
use super::commands::{self, config, fight, odds};
use super::connection::Press;
use super::message::{Answer, Audience, ButtonId, Reply, RollButton};
use crate::failure::Failure;
use crate::refusal::refuse;

/// What to call a press in the log.
pub fn name(press: &Press) -> &'static str {
    match ButtonId::parse(&press.id) {
        Some(ButtonId::Roll(button, _)) => button.name(),
        Some(ButtonId::Join { .. }) => "join",
        Some(ButtonId::Next { .. }) => "next",
        Some(ButtonId::Delay { .. }) => "delay",
        _ => "button",
    }
}

pub async fn answer(bot: &Bot, asker: &Asker, press: &Press) -> Result<Answer, Failure> {
    let Some(id) = ButtonId::parse(&press.id) else {
        refuse!("This button has expired. Type the command again.")
    };
    match id {
        ButtonId::Join { fight } => Ok(fight::join(bot, asker, fight).await?.into()),
        ButtonId::Next { fight, turn } => Ok(fight::next(bot, asker, fight, turn).await?.into()),
        ButtonId::Delay { fight, who } => {
            fight::place_delay(bot, asker, fight, who, press.input.as_deref()).await
        }
        ButtonId::Roll(button, roll) => {
            let is_step = matches!(button, RollButton::Again | RollButton::Amend(_));
            let _queued = if is_step { bot.store.queue_at(asker.place()).await } else { None };
            roll::RollPress::new(bot, asker, button, roll).await?.answer(press.input.as_deref()).await
        }
        ButtonId::Details(id) => Ok(odds::details(bot, asker, id).await?.into()),
        ButtonId::Forget { ticket, until } => {
            asker.deferral.set(Audience::Replace);
            Ok(config::confirm_forget(bot, asker, ticket, until).await?.into())
        }
        ButtonId::Page(list, page) => {
            asker.deferral.set(Audience::Replace);
            let reply = commands::answer(bot, asker, &list.call(page), None).await?;
            // A private list never replaces a public message.
            let fits = press.is_on_private_message || reply.audience == Audience::Channel;
            Ok(Reply { audience: if fits { Audience::Replace } else { Audience::Private }, ..reply }.into())
        }
    }
}

//! Receives button presses, menu choices and forms. All their state is in the id and the database.

use std::sync::Arc;

use serenity::all::{
    ActionRowComponent, ComponentInteraction, ComponentInteractionDataKind, Message, MessageFlags,
    ModalInteraction,
};

use super::asker::Asker;
use super::button_id::{Action, ButtonId};
use super::exchange::Exchange;
use super::press::Press;
use super::reply::{Audience, Reply};
use super::{Bot, config, dispatch};
use crate::refusal::refuse;
use crate::text::Choice;

pub async fn on_press(bot: &Arc<Bot>, press: &ComponentInteraction) {
    let asker = Asker::new(
        &press.user,
        press.member.as_ref(),
        press.guild_id,
        press.channel_id,
        press.channel.as_ref(),
    );
    let chosen = match &press.data.kind {
        ComponentInteractionDataKind::StringSelect { values } => values.first().map(String::as_str),
        _ => None,
    };
    let exchange = Exchange { bot, id: press.id, application_id: press.application_id, token: &press.token };
    handle(exchange, &asker, &press.data.custom_id, chosen, Some(&press.message)).await;
}

pub async fn on_form(bot: &Arc<Bot>, form: &ModalInteraction) {
    let asker =
        Asker::new(&form.user, form.member.as_ref(), form.guild_id, form.channel_id, form.channel.as_ref());
    let typed =
        form.data.components.iter().flat_map(|row| &row.components).find_map(|component| match component {
            ActionRowComponent::InputText(input) => input.value.as_deref(),
            _ => None,
        });
    let exchange = Exchange { bot, id: form.id, application_id: form.application_id, token: &form.token };
    handle(exchange, &asker, &form.data.custom_id, Some(typed.unwrap_or_default()), form.message.as_deref())
        .await;
}

/// `input` is the menu's choice or the form's text.
async fn handle(
    exchange: Exchange<'_>,
    asker: &Asker,
    id: &str,
    input: Option<&str>,
    message: Option<&Message>,
) {
    let (bot, id) = (exchange.bot, ButtonId::parse(id));
    let is_private = message
        .and_then(|message| message.flags)
        .is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL));
    let (name, expected) = match id {
        Some(ButtonId::Roll(action @ (Action::Again | Action::Fate | Action::Odds), _)) => {
            (action.name(), Audience::private_if(is_private))
        }
        Some(ButtonId::Roll(action, _)) => (action.name(), Audience::Private),
        _ => ("button", Audience::Replace),
    };
    let work = async {
        Ok(match id {
            Some(ButtonId::Roll(action, roll)) => {
                return Press::new(bot, asker, action, roll).await?.answer(input).await;
            }
            Some(ButtonId::Forget { ticket, until }) => {
                config::confirm_forget(bot, asker, ticket, until).await?
            }
            Some(ButtonId::Page(list, page)) => {
                let call = list.call(page);
                let reply = dispatch::answer(bot, asker, &call, call.request()?, None).await?;
                // A private list never replaces a public message.
                let fits = is_private || reply.audience == Audience::Channel;
                Reply { audience: if fits { Audience::Replace } else { Audience::Private }, ..reply }
            }
            None => refuse!("This button has expired. Type the command again."),
        }
        .into())
    };
    exchange.answer(name, expected, Box::pin(work)).await;
}

//! Sends each slash command to the code that answers it.

use std::sync::Arc;

use serenity::all::{CommandData, CommandInteraction};

use super::asker::Asker;
use super::button_id::List;
use super::exchange::Exchange;
use super::reply::{Answer, Audience, Reply};
use super::{Bot, characters, commands, config, odds, rolls};
use crate::app::request::{Request, ServerCommand, Topic};
use crate::app::{Call, Luck};
use crate::failure::Failure;
use crate::render::{self, server};

const RECENT_ROLLS: i64 = 8;

impl From<&CommandInteraction> for Asker {
    fn from(command: &CommandInteraction) -> Self {
        Self::new(
            &command.user,
            command.member.as_deref(),
            command.guild_id,
            command.channel_id,
            command.channel.as_ref(),
        )
    }
}

pub async fn on_command(bot: &Arc<Bot>, command: &CommandInteraction) {
    let (call, asker) = (commands::call(&command.data), Asker::from(command));
    let request = call.request();
    let expected = request.as_ref().map_or(Audience::Private, usual_audience);
    let exchange =
        Exchange { bot, id: command.id, application_id: command.application_id, token: &command.token };
    let work =
        async { Box::pin(answer(bot, &asker, &call, request?, Some(&command.data))).await.map(Answer::from) };
    exchange.answer(&call.command, expected, work).await;
}

/// Who sees the answer, unless it is a refusal or shows a hidden target.
fn usual_audience(request: &Request) -> Audience {
    match request {
        Request::Roll(_, options) => Audience::private_if(options.secret.is_some()),
        Request::Odds(..) | Request::Reference(..) => Audience::Channel,
        Request::Server(ServerCommand::Config(command)) => config::audience(command),
        Request::Server(_) => Audience::Private,
    }
}

/// `data` is the slash command's, when there is one.
pub async fn answer(
    bot: &Bot,
    asker: &Asker,
    call: &Call,
    request: Request,
    data: Option<&CommandData>,
) -> Result<Reply, Failure> {
    match request {
        Request::Roll(..) => rolls::fresh(bot, asker, call).await,
        Request::Odds(..) => odds::answer(bot, asker.user, asker.table(bot).await?, call.clone()).await,
        Request::Reference(lookup, rules) => {
            let reference = asker.table(bot).await?.reference(lookup, rules)?;
            Ok(Reply::paged(
                Audience::private_if(reference.shows_hidden_numbers()),
                &render::reference(&reference),
                List::Presets,
            ))
        }
        Request::Server(ServerCommand::Config(command)) => config::config(bot, asker, command, data).await,
        Request::Server(ServerCommand::Homebrew(command)) => config::homebrew(bot, asker, command).await,
        Request::Server(ServerCommand::Character(command)) => {
            characters::answer(bot, asker, command, call).await
        }
        Request::Server(ServerCommand::History { player }) => {
            let rolls = bot.store.recent_rolls(asker.server, asker.channel, player, RECENT_ROLLS).await?;
            let player = player.unwrap_or(asker.user);
            let luck = Luck::of(&bot.store.faces(asker.server, asker.channel, player).await?);
            Ok(Reply::of(Audience::Private, &server::history(&rolls, player, &luck)))
        }
        Request::Server(ServerCommand::Help { topic }) => {
            Ok(Reply::of(Audience::Private, &render::help::help(topic.unwrap_or(Topic::Start))))
        }
        Request::Server(ServerCommand::ForgetMe) => {
            bot.store.forget_player(asker.user).await?;
            let done = "Your characters and rolls are deleted in every server, and no rule change names you now. Messages already posted stay in Discord.";
            Ok(Reply::new(Audience::Private, done))
        }
    }
}

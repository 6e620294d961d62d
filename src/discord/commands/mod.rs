//! Sends each slash command to the code that answers it.

mod characters;
pub mod config;
pub mod fight;
pub mod odds;
pub mod rolls;
mod waiting;

use super::asker::Asker;
use super::bot::Bot;
use super::connection::Attachment;
use super::message::{Audience, List, Reply};
use crate::failure::Failure;
use crate::render::{self, server};
use crate::table::request::{Request, ServerCommand, Topic};
use crate::table::{Call, Luck};

const RECENT_ROLLS: i64 = 8;

pub async fn answer(
    bot: &Bot,
    asker: &Asker,
    call: &Call,
    attachment: Option<&Attachment>,
) -> Result<Reply, Failure> {
    match call.request()? {
        Request::Roll(request) => rolls::fresh(bot, asker, call, &request).await,
        Request::Odds(..) => {
            let table = asker.table(bot).await?;
            asker.deferral.set(Audience::private_if(table.viewer_sees_hidden()));
            odds::answer(bot, asker, table, call.clone()).await
        }
        Request::Reference(lookup, rules) => {
            let reference = asker.table(bot).await?.reference(lookup, rules)?;
            Ok(Reply::paged(
                Audience::private_if(reference.shows_hidden_numbers()),
                &render::reference(&reference),
                List::Presets,
            ))
        }
        Request::Server(ServerCommand::Config(command)) => {
            config::config(bot, asker, command, attachment).await
        }
        Request::Server(ServerCommand::Fight(command)) => Box::pin(fight::answer(bot, asker, &command)).await,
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
            let done = "Your characters and rolls are deleted in every server, and no fight or rule change names you now. The fights that you started are deleted too, unless others' characters were in them. Messages already posted stay in Discord.";
            Ok(Reply::new(Audience::Private, done))
        }
    }
}

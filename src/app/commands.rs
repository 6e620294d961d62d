//! Sends each command to the code that answers it.

use std::time::Duration;

use tokio::time::timeout;

use super::asker::Asker;
use super::button_id::{ButtonId, List};
use super::context::App;
use super::here::Here;
use super::reply::{Audience, Button, Reply, Style};
use super::{characters, config, counters, fight, group, odds, rolls, rule_effects};
use crate::failure::Failure;
use crate::render::{self, server};
use crate::rulebook::System;
use crate::table::{Call, Luck, Reference, Request, ServerCommand, Topic};
use crate::text::Choice;

const RECENT_ROLLS: i64 = 8;
const HELP_PATIENCE: Duration = Duration::from_millis(500);

pub async fn answer(app: &App, asker: &Asker, call: &Call, file: Option<&[u8]>) -> Result<Reply, Failure> {
    let (load, queued) = (|| Here::load(app, asker), || Here::queued(app, asker));
    match call.request()? {
        Request::Roll(request) => {
            if call.may_be_for_several()
                && let Some(reply) = Box::pin(group::roll(&queued().await?, call, &request)).await?
            {
                return Ok(reply);
            }
            rolls::fresh(app, asker, call, &request).await
        }
        Request::Odds(..) => {
            let table = asker.table(app).await?;
            asker.deferral.set(Audience::private_if(table.viewer_sees_hidden()));
            odds::answer(app, asker, table, call.clone()).await
        }
        Request::Reference(lookup, rules) => {
            let reference = asker.table(app).await?.reference(lookup, rules)?;
            let audience = Audience::private_if(reference.shows_hidden_numbers());
            let reply = Reply::paged(audience, &render::reference(&reference), List::Presets);
            Ok(match &reference {
                Reference::Preset(shown) => rule_effects::offer(reply, &shown.rules),
                _ => reply,
            })
        }
        Request::Server(ServerCommand::Config(command)) => {
            config::config(&load().await?, command, file).await
        }
        Request::Server(ServerCommand::Fight(command)) => {
            Box::pin(fight::answer(&mut queued().await?, &command)).await
        }
        Request::Server(ServerCommand::Homebrew(command)) => config::homebrew(&load().await?, command).await,
        Request::Server(ServerCommand::Character(command)) => {
            characters::answer(&load().await?, command, call).await
        }
        Request::Server(ServerCommand::Counter(options)) => {
            counters::answer(&queued().await?, &options).await
        }
        Request::Server(ServerCommand::History { player }) => {
            let rolls = app.store.recent_rolls(asker.server, asker.channel, player, RECENT_ROLLS).await?;
            let player = player.unwrap_or(asker.user);
            let luck = Luck::of(&app.store.faces(asker.server, asker.channel, player).await?);
            Ok(Reply::of(Audience::Private, &server::history(&rolls, player, &luck)))
        }
        Request::Server(ServerCommand::Help { topic }) => {
            Ok(help(app, asker, topic.unwrap_or(Topic::Start)).await)
        }
        Request::Server(ServerCommand::ForgetMe) => {
            app.store.forget_player(asker.user).await?;
            let done = "Your characters, rolls and counters are deleted in every server, and no fight or rule change names you now. The fights that you started are deleted too, unless others' characters were in them. Messages already posted stay in Discord.";
            Ok(Reply::new(Audience::Private, done))
        }
    }
}

/// Help must come whatever the database does, so without it, it only leaves the house rules out.
async fn help(app: &App, asker: &Asker, topic: Topic) -> Reply {
    let mut page = render::help::help(topic);
    if topic == Topic::Start
        && let Ok(Ok(table)) = timeout(HELP_PATIENCE, asker.table(app)).await
    {
        render::help::add_house_rules(&mut page, &table.rules_in_use(), table.game());
    }
    let games = match topic {
        Topic::Start | Topic::Fight => System::ALL,
        Topic::Deathwatch | Topic::DeathwatchFight => &[System::Deathwatch],
        Topic::Wfrp | Topic::WfrpFight => &[System::Wfrp3],
        _ => &[],
    };
    let trial = |&game: &System| {
        Button::new(ButtonId::Try(game), &format!("Try a fight: {}", game.name())).styled(Style::Primary)
    };
    Reply::of(Audience::Private, &page).with_buttons(games.iter().map(trial).collect())
}

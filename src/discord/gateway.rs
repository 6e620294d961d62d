//! The gateway connection, and what is done with its events.

use std::sync::Arc;

use anyhow::{Context, anyhow};
use poise::FrameworkError;
use serenity::all::{
    BotGateway, Client, ClientBuilder, FullEvent, GatewayError, GatewayIntents, Interaction, Ready,
};
use serenity::http::{LightMethod, Route};

use super::rest::{Body, RestError};
use super::settings::Shards;
use super::{Bot, autocomplete, buttons, commands, dispatch};

const BAD_TOKEN: &str = "Discord rejected the token. Reset it on your application's Bot page, and set DISCORD_TOKEN to the new one.";

type Framework<'a> = poise::FrameworkContext<'a, Arc<Bot>, anyhow::Error>;

pub async fn client(bot: &Arc<Bot>) -> anyhow::Result<(Client, Shards)> {
    let gateway: BotGateway = match bot.rest.send(LightMethod::Get, Route::GatewayBot, Body::None).await {
        Ok(answer) => {
            serde_json::from_slice(&answer).context("Discord's answer about its gateway is unreadable")?
        }
        Err(RestError::Refused { status: 401, .. }) => return Err(anyhow!(BAD_TOKEN)),
        Err(error) => {
            return Err(error)
                .context("Cannot reach Discord. Check the network, and DISCORD_API_URL if it is set");
        }
    };
    let options = poise::FrameworkOptions {
        commands: commands::all(),
        event_handler: |framework, event| Box::pin(on_event(framework, event)),
        on_error: |error| Box::pin(on_error(error)),
        initialize_owners: false,
        manual_cooldowns: true,
        ..Default::default()
    };
    let data = Arc::clone(bot);
    let framework = poise::Framework::new(options, move |_, _, _| Box::pin(async { Ok(data) }));
    // GUILDS, which is not privileged, tells us when the bot is removed from a server.
    let client = ClientBuilder::new_with_http(bot.rest.serenity_http(), GatewayIntents::GUILDS)
        .framework(framework)
        .await?;
    // serenity would fall back on Discord's own host.
    *client.ws_url.lock().await = bot.settings.discord_gateway_url.clone().unwrap_or(gateway.url);
    let shards = bot.settings.shards(gateway.shards)?;
    bot.upkeep.set_shard_count(shards.count);
    Ok((client, shards))
}

pub async fn run(client: &mut Client, shards: Shards) -> anyhow::Result<()> {
    // serenity takes the end of this range as inclusive.
    match client.start_shard_range(*shards.range.start()..*shards.range.end(), shards.count).await {
        Err(serenity::Error::Gateway(GatewayError::InvalidAuthentication)) => Err(anyhow!(BAD_TOKEN)),
        other => other.context(
            "Discord closed the gateway for good. Check the application's Bot page, and update Genericus",
        ),
    }
}

/// What to tell the operator, if this line of serenity's log reports close code 4010, 4011 or 4012.
pub fn fatal_close(line: &str) -> Option<&'static str> {
    let known = [
        (
            "Sent invalid shard data",
            "Discord refused the shard (4010). Check GENERICUS_SHARDS and GENERICUS_SHARD_COUNT.",
        ),
        (
            "Shard has too many guilds",
            "Discord wants more shards (4011). Raise GENERICUS_SHARD_COUNT, or leave it unset.",
        ),
        ("unclean close 4012", "Discord no longer accepts this API version (4012). Update Genericus."),
    ];
    known.into_iter().find(|(sign, _)| line.contains(sign)).map(|(_, advice)| advice)
}

async fn on_event(framework: Framework<'_>, event: &FullEvent) -> anyhow::Result<()> {
    let bot = framework.user_data;
    match event {
        FullEvent::Ready { data_about_bot } => on_ready(framework, data_about_bot).await?,
        FullEvent::GuildCreate { guild, .. } => bot.store.joined(&[guild.id.get()]).await?,
        // An unavailable server is an outage, not a removal.
        FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
            bot.store.removed(incomplete.id.get()).await?;
        }
        FullEvent::InteractionCreate { interaction } => match interaction {
            Interaction::Component(press) => buttons::on_press(bot, press).await,
            Interaction::Modal(form) => buttons::on_form(bot, form).await,
            Interaction::Autocomplete(typing) => autocomplete::answer_if_stale(bot, typing).await,
            _ => {}
        },
        _ => {}
    }
    Ok(())
}

async fn on_ready(framework: Framework<'_>, ready: &Ready) -> anyhow::Result<()> {
    let bot = framework.user_data;
    let shard = framework.serenity_context.shard_id.0;

    if bot.upkeep.is_first_ready() {
        let application_id = ready.application.id;
        let commands =
            serde_json::to_value(poise::builtins::create_application_commands(&framework.options.commands))?;
        if let Err(error) = bot
            .rest
            .send(LightMethod::Put, Route::Commands { application_id }, Body::Json(&commands, &[]))
            .await
        {
            let advice = "Discord refused the slash commands. On the application's Installation page, turn on both User Install and Guild Install, and start again";
            return Ok(bot.fatal.send(anyhow!(error).context(advice))?);
        }
        let link = format!("https://discord.com/oauth2/authorize?client_id={application_id}");
        eprintln!("Add the bot to a server: {link}&scope=bot+applications.commands&permissions=0");
        eprintln!("Add it to your own account: {link}&scope=applications.commands&integration_type=1");
    }
    let servers: Vec<_> = ready.guilds.iter().map(|guild| guild.id.get()).collect();
    bot.upkeep.take_roll_call(&bot.store, shard, &servers).await?;
    tracing::info!("shard {shard} is ready, in {} servers", servers.len());
    Ok(())
}

async fn on_error(error: FrameworkError<'_, Arc<Bot>, anyhow::Error>) {
    match error {
        // A command of an older release: `Call::request` says so.
        FrameworkError::UnknownInteraction { framework, interaction, .. }
            if interaction.data.autocomplete().is_none() =>
        {
            dispatch::on_command(framework.user_data, interaction).await;
        }
        FrameworkError::EventHandler { error, event, .. } => {
            tracing::error!("{} failed: {error:#}", event.snake_case_name());
        }
        other => tracing::warn!("{other}"),
    }
}

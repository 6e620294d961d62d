//! The bot: translates interactions into calls, and results into replies.

mod asker;
mod autocomplete;
mod button_id;
mod buttons;
mod characters;
mod commands;
mod config;
mod dispatch;
mod exchange;
mod gateway;
mod health;
mod logging;
mod odds;
mod press;
mod reply;
mod rest;
mod rolls;
mod settings;
mod upkeep;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Context;
use tokio::sync::{Semaphore, mpsc};
use tokio_util::task::TaskTracker;

#[cfg(test)]
pub use button_id::ButtonId;
pub use health::check_health;
use settings::Settings;

use crate::store::Store;

/// How long the replies under way get to finish, beyond the time that odds may take.
const GRACE: Duration = Duration::from_secs(10);

const ROLLS_AT_ONCE: usize = 32;

struct Bot {
    settings: Settings,
    store: Store,
    rest: rest::Rest,
    odds: odds::Queue,
    /// In a burst, rolls wait here while they are still small, and not at the database with their results in hand.
    rolling: Semaphore,
    metrics: health::Metrics,
    upkeep: upkeep::Upkeep,
    /// The interactions that are being answered.
    under_way: TaskTracker,
    /// Ends the process with this error.
    fatal: mpsc::UnboundedSender<anyhow::Error>,
}

pub fn serve(settings: Option<&Path>) -> anyhow::Result<()> {
    let settings = Settings::load(settings)?;
    // A roll takes microseconds, and odds and SQLite have their own threads. More workers would
    // only pass interactions back and forth, each holding on to the memory of the largest burst.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let outcome = runtime.block_on(run(settings));
    runtime.shutdown_background();
    outcome
}

async fn run(settings: Settings) -> anyhow::Result<()> {
    let (fatal, mut fatal_errors) = mpsc::unbounded_channel();
    let stop_requested = stop_requested()?;
    logging::start(&settings.log, fatal.clone())?;
    let rest = rest::Rest::new(&settings)?;
    let store = Store::open(&settings.database_url()?, settings.cached_servers).await.context(
        "The database will not open. Set DATABASE_URL to sqlite:/path/to/genericus.db in a folder that \
         you may write to, or to postgres://user:password@host/database on a running server. The cause",
    )?;
    let odds = odds::Queue::new(settings.odds_at_once.get(), Duration::from_secs(settings.odds_seconds));
    let (metrics, upkeep, under_way) = Default::default();
    let bot = Arc::new(Bot {
        settings,
        store,
        rest,
        odds,
        rolling: Semaphore::new(ROLLS_AT_ONCE),
        metrics,
        upkeep,
        under_way,
        fatal,
    });

    let (mut client, shards) = gateway::client(&bot).await?;
    let manager = Arc::clone(&client.shard_manager);
    health::listen(&bot, &manager, shards.range.clone().count()).await?;
    tokio::spawn(upkeep::purge_hourly(Arc::clone(&bot)));

    let outcome = tokio::select! {
        Some(error) = fatal_errors.recv() => Err(error),
        ended = gateway::run(&mut client, shards) => ended,
        () = stop_requested => {
            tracing::info!("stopping once the replies under way are sent");
            tokio::spawn(async move { manager.shutdown_all().await }).await.map_err(Into::into)
        }
    };
    bot.under_way.close();
    let finished = async {
        bot.under_way.wait().await;
        bot.store.close().await;
    };
    if tokio::time::timeout(GRACE + Duration::from_secs(bot.settings.odds_seconds), finished).await.is_err() {
        tracing::warn!("stopped with {} replies unsent", bot.under_way.len());
    }
    outcome
}

/// Starts listening at once, so that a signal during start-up is not lost.
#[cfg(unix)]
fn stop_requested() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut terminate, mut interrupt) = (signal(SignalKind::terminate())?, signal(SignalKind::interrupt())?);
    Ok(async move {
        tokio::select! {
            _ = terminate.recv() => {}
            _ = interrupt.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_requested() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { interrupt.recv().await.unwrap_or_default() })
}

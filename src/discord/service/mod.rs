//! The bot as a process: starting, staying up and stopping.

mod health;
mod logging;
mod signals;
mod upkeep;

use std::path::Path;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::Context;
use futures_util::future::try_join_all;
pub use health::check_health;
use serenity::all::ApplicationId;
use tokio::runtime::{Builder, Handle};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use upkeep::Upkeep;

use super::bot::Bot;
use super::connection::{Backoff, Gateway, GatewayEvent, Logins, Rest, gateway_advice, register};
use super::settings::{Settings, Shards};
use super::{dispatch, slash};
use crate::app::App;
use crate::store::{self, DatabaseError, Store};

/// How long the replies under way get to finish, beyond the time that odds may take.
const GRACE: Duration = Duration::from_secs(10);

/// A handler takes microseconds, and odds and SQLite have their own threads. A second worker lets
/// rolls pass an import; more would only hold on to the memory of the largest burst.
const WORKERS: usize = 2;

struct Service {
    bot: Arc<Bot>,
    /// Where the handlers run.
    workers: Handle,
    shards: Shards,
    connected_shards: AtomicUsize,
    has_been_ready: AtomicBool,
    upkeep: Upkeep,
    /// The interactions that are being answered.
    under_way: TaskTracker,
    /// Ends the process with this error.
    fatal: mpsc::UnboundedSender<anyhow::Error>,
}

pub fn serve(settings: Option<&Path>) -> anyhow::Result<()> {
    let settings = Settings::load(settings)?;
    logging::start(&settings.log)?;
    for name in &settings.unknown_variables {
        tracing::warn!("{name} is not a setting, and is ignored");
    }
    // This thread only talks to Discord and answers health checks.
    let connection = Builder::new_current_thread().enable_all().build()?;
    let workers = Builder::new_multi_thread().worker_threads(WORKERS).enable_all().build()?;
    let outcome = connection.block_on(run(settings, workers.handle().clone()));
    workers.shutdown_background();
    connection.shutdown_background();
    outcome
}

async fn run(settings: Settings, workers: Handle) -> anyhow::Result<()> {
    let mut stop_requested = pin!(signals::stop_requested()?);
    let (rest, started) = (Rest::new(&settings)?, Arc::new(OnceLock::new()));
    health::listen(settings.health_address, Arc::clone(&started)).await?;
    let reached = async { anyhow::Ok((open_store(&settings).await?, gateway_advice(&rest).await?)) };
    let (store, advice) = tokio::select! {
        reached = reached => reached?,
        () = &mut stop_requested => return Ok(()),
    };

    let (fatal, mut fatal_errors) = mpsc::unbounded_channel();
    let shards = settings.shards(advice.shards)?;
    let service = Arc::new(Service {
        bot: Arc::new(Bot::new(settings, store, rest)),
        workers,
        upkeep: Upkeep::new(shards.count),
        shards,
        connected_shards: AtomicUsize::new(0),
        has_been_ready: AtomicBool::new(false),
        under_way: TaskTracker::new(),
        fatal,
    });
    started.get_or_init(|| Arc::clone(&service));

    let stop = CancellationToken::new();
    let mut connected = pin!(service.stay_connected(&advice.url, &stop));
    let outcome = tokio::select! {
        Some(error) = fatal_errors.recv() => Err(error),
        ended = &mut connected => ended,
        never = service.upkeep.run(&service.bot.app.store) => match never {},
        () = stop_requested => {
            tracing::info!("stopping once the replies under way are sent");
            stop.cancel();
            connected.await
        }
    };
    service.finish().await;
    outcome
}

/// Waits for a database that is still starting, as after a reboot.
async fn open_store(settings: &Settings) -> anyhow::Result<Store> {
    let (url, mut backoff) = (settings.database_url()?, Backoff::default());
    loop {
        match Store::open(&url, settings.cached_servers).await {
            Err(error) if store::is_unreachable(&error) => {
                tracing::warn!(
                    "the database does not answer, and is tried again. Check DATABASE_URL: {error}"
                );
                tokio::time::sleep(backoff.after_failure()).await;
            }
            opened => {
                return opened.context(
                    "The database will not open. Set DATABASE_URL to sqlite:/path/to/genericus.db in a folder that \
                     you may write to, or to postgres://user:password@host/database on a running server. The cause",
                );
            }
        }
    }
}

impl Service {
    async fn stay_connected(self: &Arc<Self>, advised: &str, stop: &CancellationToken) -> anyhow::Result<()> {
        let Bot { settings, rest, app: App { store, .. }, .. } = &*self.bot;
        let (pinned, (logins, give_turns)) = (settings.gateway_url()?, Logins::new(rest, store));
        let gateway = Gateway {
            token: settings.token()?,
            is_pinned: pinned.is_some(),
            url: pinned.map_or_else(|| advised.parse(), Ok).context("Discord named no gateway")?,
            logins,
            connected: &self.connected_shards,
            stop,
        };
        let run = |shard| gateway.run(shard, self.shards.count, move |event| self.on_event(shard, event));
        tokio::select! {
            ended = try_join_all(self.shards.range.clone().map(run)) => ended.map(drop),
            ended = give_turns => ended,
        }
    }

    fn on_event(self: &Arc<Self>, shard: u32, event: GatewayEvent) {
        if let GatewayEvent::Interaction(interaction) = event {
            self.under_way.spawn(dispatch::on_interaction(
                Arc::clone(&self.bot),
                self.workers.clone(),
                interaction,
            ));
            return;
        }
        let service = Arc::clone(self);
        self.workers.spawn(async move {
            let noted = match event {
                GatewayEvent::Ready { application, servers } => {
                    service.on_ready(shard, application, &servers).await
                }
                GatewayEvent::Joined(server) => service.bot.app.store.joined(&[server]).await,
                GatewayEvent::Removed(server) => service.bot.app.store.removed(server).await,
                GatewayEvent::Interaction(_) => Ok(()),
            };
            if let Err(error) = noted {
                tracing::error!("the list of servers was not kept up to date: {error}");
            }
        });
    }

    async fn on_ready(
        &self,
        shard: u32,
        application: ApplicationId,
        servers: &[u64],
    ) -> Result<(), DatabaseError> {
        if !self.has_been_ready.swap(true, Ordering::Relaxed) {
            if let Err(error) = register(&self.bot.rest, application, &slash::declarations()).await {
                self.fatal.send(error).ok();
                return Ok(());
            }
            let link = format!("https://discord.com/oauth2/authorize?client_id={application}");
            eprintln!("Add the bot to a server: {link}&scope=bot+applications.commands&permissions=0");
            eprintln!("Add it to your own account: {link}&scope=applications.commands&integration_type=1");
        }
        let listed = self.upkeep.update_servers(&self.bot.app.store, shard, servers).await;
        tracing::info!("shard {shard} is ready, in {} servers", servers.len());
        listed
    }

    async fn finish(&self) {
        self.under_way.close();
        let finished = async {
            self.under_way.wait().await;
            self.bot.app.store.close().await;
        };
        let allowed = GRACE + Duration::from_secs(self.bot.settings.odds_seconds);
        if tokio::time::timeout(allowed, finished).await.is_err() {
            tracing::warn!("stopped with {} replies unsent", self.under_way.len());
        }
    }
}

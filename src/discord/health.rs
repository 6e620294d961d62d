//! The optional `/health` and `/metrics` endpoint, and the command that asks it.

use std::fmt::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, ensure};
use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;
use serenity::all::{ConnectionStage, ShardManager};

use super::{Bot, Settings};

#[derive(Default)]
pub struct Counter(AtomicU64);

#[derive(Default)]
pub struct Metrics {
    pub interactions: Counter,
    pub deferred: Counter,
    pub refused: Counter,
    pub faults: Counter,
    pub undelivered: Counter,
}

impl Counter {
    pub fn count(&self) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

#[derive(Clone)]
struct Watched {
    bot: Arc<Bot>,
    manager: Arc<ShardManager>,
    shards: usize,
}

impl Watched {
    async fn connected_shards(&self) -> usize {
        self.manager
            .runners
            .lock()
            .await
            .values()
            .filter(|runner| runner.stage == ConnectionStage::Connected)
            .count()
    }
}

async fn health(State(watched): State<Watched>) -> (StatusCode, &'static str) {
    if watched.connected_shards().await < watched.shards {
        (StatusCode::SERVICE_UNAVAILABLE, "a shard is not connected\n")
    } else if tokio::time::timeout(Duration::from_secs(2), watched.bot.store.is_readable()).await != Ok(true)
    {
        (StatusCode::SERVICE_UNAVAILABLE, "the database cannot be read\n")
    } else {
        (StatusCode::OK, "ok\n")
    }
}

async fn metrics(State(watched): State<Watched>) -> String {
    let (bot, total) = (&watched.bot, |counter: &Counter| counter.0.load(Ordering::Relaxed));
    let series = [
        ("interactions_total", "Commands and buttons received", total(&bot.metrics.interactions)),
        ("deferred_total", "Those acknowledged before their answer was ready", total(&bot.metrics.deferred)),
        ("refused_total", "Those refused for wrong input", total(&bot.metrics.refused)),
        ("faults_total", "Those on which the bot failed", total(&bot.metrics.faults)),
        ("undelivered_total", "Replies that Discord did not take", total(&bot.metrics.undelivered)),
        ("under_way", "Interactions being answered", bot.under_way.len() as u64),
        ("connected_shards", "Shards connected to the gateway", watched.connected_shards().await as u64),
        ("cached_servers", "Servers whose rules are in memory", bot.store.cached_servers() as u64),
    ];
    series.into_iter().fold(String::new(), |mut text, (name, help, value)| {
        let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
        writeln!(
            text,
            "# HELP genericus_{name} {help}\n# TYPE genericus_{name} {kind}\ngenericus_{name} {value}"
        )
        .ok();
        text
    })
}

pub async fn listen(bot: &Arc<Bot>, manager: &Arc<ShardManager>, shards: usize) -> anyhow::Result<()> {
    let Some(address) = bot.settings.health_address else { return Ok(()) };
    let listener = tokio::net::TcpListener::bind(address).await;
    let listener = listener
        .with_context(|| format!("Cannot listen on {address}. Pick another GENERICUS_HEALTH_ADDRESS"))?;
    tracing::info!("health and metrics are at http://{}", listener.local_addr()?);
    let watched = Watched { bot: Arc::clone(bot), manager: Arc::clone(manager), shards };
    let routes =
        Router::new().route("/health", get(health)).route("/metrics", get(metrics)).with_state(watched);
    tokio::spawn(axum::serve(listener, routes).into_future());
    Ok(())
}

/// For a container's health check, which then needs no other program.
pub fn check_health(settings: Option<&Path>) -> anyhow::Result<()> {
    let address = Settings::load(settings)?
        .health_address
        .context("The endpoint is off. Set GENERICUS_HEALTH_ADDRESS, as in 127.0.0.1:9100")?;
    let address = if address.ip().is_unspecified() {
        SocketAddr::from((Ipv4Addr::LOCALHOST, address.port()))
    } else {
        address
    };
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let client = reqwest::Client::builder().no_proxy().timeout(Duration::from_secs(4)).build()?;
        let response =
            client.get(format!("http://{address}/health")).send().await.context("The bot does not answer")?;
        ensure!(response.status().is_success(), "The bot is unwell: {}", response.text().await?.trim());
        Ok(())
    })
}

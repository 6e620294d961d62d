//! The optional `/health` and `/metrics` endpoint, and the command that asks it.

use std::fmt::Write;
use std::net::{Ipv4Addr, SocketAddr};
use std::path::Path;
use std::sync::atomic::Ordering;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use anyhow::{Context, ensure};
use axum::Router;
use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::get;

use super::Service;
use crate::discord::settings::Settings;

/// A database that takes longer than this is as good as down.
const DATABASE_TIME: Duration = Duration::from_secs(2);

/// Empty until the database and Discord have answered.
type Started = Arc<OnceLock<Arc<Service>>>;

async fn health(State(started): State<Started>) -> (StatusCode, &'static str) {
    let unwell = |why| (StatusCode::SERVICE_UNAVAILABLE, why);
    let Some(service) = started.get() else { return unwell("waiting for the database or Discord\n") };
    if service.bot.rest.availability.ban().is_some() {
        return unwell("Discord has banned the bot's requests for a time (429)\n");
    }
    if service.connected_shards.load(Ordering::Relaxed) < service.shards.range.clone().count() {
        return unwell("a shard is not connected\n");
    }
    match tokio::time::timeout(DATABASE_TIME, service.bot.app.store.check()).await {
        Ok(Ok(())) => (StatusCode::OK, "ok\n"),
        Ok(Err(error)) => {
            tracing::warn!("the database failed its health check: {error}");
            unwell("the database cannot be read and written\n")
        }
        Err(_) => unwell("the database is locked or does not answer\n"),
    }
}

async fn metrics(State(started): State<Started>) -> String {
    let Some(service) = started.get() else { return String::new() };
    let (bot, connected) = (&service.bot, service.connected_shards.load(Ordering::Relaxed));
    let ban = bot.rest.availability.ban().map_or(0, |left| left.as_secs() + 1);
    let series = [
        ("interactions_total", "Commands and buttons received", bot.metrics.interactions.total()),
        ("deferred_total", "Those acknowledged before their answer was ready", bot.metrics.deferred.total()),
        ("refused_total", "Those refused for wrong input", bot.app.refusals.load(Ordering::Relaxed)),
        ("faults_total", "Those on which the bot failed", bot.app.faults.load(Ordering::Relaxed)),
        ("undelivered_total", "Replies that Discord did not take", bot.metrics.undelivered.total()),
        ("repeated_total", "Interactions delivered again, and not done again", bot.metrics.repeated.total()),
        ("dropped_total", "Those not done, as they could not be answered", bot.metrics.dropped.total()),
        ("ban_seconds", "What is left of Discord's ban on the bot's requests", ban),
        ("under_way", "Interactions being answered", service.under_way.len() as u64),
        ("connected_shards", "Shards connected to the gateway", connected as u64),
        ("cached_servers", "Servers whose rules are in memory", bot.app.store.cached_servers() as u64),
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

pub(super) async fn listen(address: Option<SocketAddr>, started: Started) -> anyhow::Result<()> {
    let Some(address) = address else { return Ok(()) };
    let listener = tokio::net::TcpListener::bind(address).await;
    let listener = listener
        .with_context(|| format!("Cannot listen on {address}. Pick another GENERICUS_HEALTH_ADDRESS"))?;
    tracing::info!("health and metrics are at http://{}", listener.local_addr()?);
    let routes =
        Router::new().route("/health", get(health)).route("/metrics", get(metrics)).with_state(started);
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

//! Logs that never hold a token.

use std::io::IsTerminal;

use anyhow::Context;
use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::SubscriberExt;
use tracing_subscriber::util::SubscriberInitExt;

pub fn start(level: &str) -> anyhow::Result<()> {
    let level: LevelFilter = level.parse().context("GENERICUS_LOG is one of error, warn, info and debug")?;
    // Only our own level can be raised: serenity's info spans hold tokens.
    let wanted = Targets::new().with_default(LevelFilter::WARN).with_target("genericus", level);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal());
    Ok(tracing_subscriber::registry().with(wanted).with(lines).try_init()?)
}

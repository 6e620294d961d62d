//! Logs that never hold a token, and the watch on serenity's log for fatal close codes.

use std::fmt;
use std::io::IsTerminal;

use anyhow::Context as _;
use tokio::sync::mpsc::UnboundedSender;
use tracing::field::Field;
use tracing::level_filters::LevelFilter;
use tracing::{Event, Subscriber};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::layer::{Context, Layer, SubscriberExt};
use tracing_subscriber::util::SubscriberInitExt;

use super::gateway::fatal_close;

pub fn start(level: &str, fatal: UnboundedSender<anyhow::Error>) -> anyhow::Result<()> {
    let level: LevelFilter = level.parse().context("GENERICUS_LOG is one of error, warn, info and debug")?;
    // Only our own level can be raised. serenity's info spans hold tokens, and its websocket
    // warnings quote whole events.
    let wanted = Targets::new()
        .with_default(LevelFilter::WARN)
        .with_target("genericus", level)
        .with_target("serenity::gateway::ws", LevelFilter::OFF);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal());
    Ok(tracing_subscriber::registry().with(wanted).with(lines).with(CloseWatch(fatal)).try_init()?)
}

/// serenity tells of close codes 4010 to 4012 only in its log, and then idles or reconnects.
/// Discord forbids reconnecting, so this ends the shard's task where it stands, and then the process.
struct CloseWatch(UnboundedSender<anyhow::Error>);

impl<S: Subscriber> Layer<S> for CloseWatch {
    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        if event.metadata().target() != "serenity::gateway::shard" {
            return;
        }
        let mut advice = None;
        event.record(&mut |_: &Field, message: &dyn fmt::Debug| {
            advice = advice.or(fatal_close(&format!("{message:?}")));
        });
        if let Some(advice) = advice {
            self.0.send(anyhow::anyhow!(advice)).ok();
            std::panic::resume_unwind(Box::new(advice));
        }
    }
}

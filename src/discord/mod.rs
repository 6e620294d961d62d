//! The bot: turns interactions into gestures for `app`, and its replies into requests.
//!
//! Each module uses only those listed after it:
//!
//! - `service`: the process: starting, stopping, health and upkeep.
//! - `dispatch`, `slash`: from an interaction to a gesture; the slash commands.
//! - `bot`: what all interactions share.
//! - `connection`: the gateway and REST, and answering in time.
//! - `payload`, `completion`, `metrics`, `settings`.

mod bot;
mod completion;
mod connection;
mod dispatch;
mod metrics;
pub(crate) mod payload;
mod service;
mod settings;
mod slash;
#[cfg(test)]
#[path = "../../tests/transcripts/runner/mod.rs"]
pub(crate) mod transcripts;

pub use service::{check_health, serve};

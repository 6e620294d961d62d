//! The bot: translates interactions into calls, and results into replies.
//!
//! Each module uses only those listed after it:
//!
//! - `service`: the process: starting, stopping, health and upkeep.
//! - `dispatch`: sends each interaction to its handler.
//! - `buttons`, `commands`, `slash`, `autocomplete`: the handlers, which see only plain values.
//! - `asker`, `bot`: who asks, and what every handler shares.
//! - `connection`: the gateway and REST, and answering in time.
//! - `message`, `queue`, `metrics`, `settings`.

mod asker;
mod autocomplete;
mod bot;
mod buttons;
mod commands;
mod connection;
mod dispatch;
mod message;
mod metrics;
mod queue;
mod service;
mod settings;
mod slash;

#[cfg(test)]
pub use message::ButtonId;
pub use service::{check_health, serve};

//! Talking to Discord: events in from the gateway, and answers out through REST. Knows no command.

mod admission;
mod availability;
mod backoff;
mod events;
mod exchange;
mod gateway;
mod heartbeat;
mod interaction;
mod logins;
mod registration;
mod rest;

pub use admission::{Admission, Claim};
pub use backoff::Backoff;
pub use events::GatewayEvent;
#[cfg(test)]
pub use events::Heard;
pub use exchange::Exchange;
pub use gateway::Gateway;
pub use interaction::{Command, Input, Interaction, PATIENCE, Sent};
pub use logins::{Logins, gateway_advice};
pub use registration::register;
pub use rest::Rest;

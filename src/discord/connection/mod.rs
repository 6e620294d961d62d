//! Talking to Discord: events in from the gateway, and answers out through REST. Knows no command.

mod backoff;
mod events;
mod exchange;
mod gateway;
mod interaction;
mod logins;
mod registration;
mod rest;

pub use backoff::Backoff;
pub use events::GatewayEvent;
pub use exchange::{Deferral, Exchange, PATIENCE};
pub use gateway::Gateway;
pub use interaction::{Attachment, Command, Gesture, Interaction, Press, Sender, Sent};
pub use logins::{Logins, gateway_advice};
pub use registration::register;
pub use rest::Rest;

//! The gateway's events, read for the few fields that we use.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serenity::all::{ApplicationId, GuildId};
use tokio::time::Instant;

use super::interaction::{Details, Interaction, ReplyTo};

pub enum GatewayEvent {
    /// A shard has a new session, and is in these servers.
    Ready {
        application: ApplicationId,
        servers: Vec<u64>,
    },
    Joined(u64),
    Removed(u64),
    Interaction(Box<Interaction>),
}

#[derive(Deserialize)]
struct Named {
    op: u8,
    t: Option<String>,
}

#[derive(Deserialize)]
struct Ready {
    application: Application,
    guilds: Vec<Server>,
}

#[derive(Deserialize)]
struct Application {
    id: ApplicationId,
}

#[derive(Deserialize)]
struct Server {
    id: GuildId,
    unavailable: Option<bool>,
}

fn data<T: DeserializeOwned>(message: &str) -> serde_json::Result<T> {
    #[derive(Deserialize)]
    struct Envelope<T> {
        d: T,
    }
    serde_json::from_str::<Envelope<T>>(message).map(|envelope| envelope.d)
}

/// A message from the gateway.
pub enum Heard {
    Event(GatewayEvent),
    HeartbeatAnswer,
    /// Nothing that we have a use for.
    Other,
}

impl Heard {
    /// The message is no older than `sent_after`, if that is known.
    pub fn read(message: &str, sent_after: Option<Instant>) -> serde_json::Result<Self> {
        let Named { op, t: name } = serde_json::from_str(message)?;
        Ok(Self::Event(match name.as_deref() {
            _ if op == 11 => return Ok(Self::HeartbeatAnswer),
            Some("READY") => {
                let Ready { application, guilds } = data(message)?;
                let servers = guilds.iter().map(|server| server.id.get()).collect();
                GatewayEvent::Ready { application: application.id, servers }
            }
            Some("GUILD_CREATE") => GatewayEvent::Joined(data::<Server>(message)?.id.get()),
            Some("GUILD_DELETE") => match data(message)? {
                // An unavailable server is an outage, not a removal.
                Server { unavailable: Some(true), .. } => return Ok(Self::Other),
                Server { id, .. } => GatewayEvent::Removed(id.get()),
            },
            // Where to reply is read on its own, so that there is an answer even if the rest is unreadable.
            Some("INTERACTION_CREATE") => {
                let mut reply_to: ReplyTo = data(message)?;
                reply_to.sent_after = sent_after;
                GatewayEvent::Interaction(Box::new(Interaction::new(reply_to, data::<Details>(message))))
            }
            _ => return Ok(Self::Other),
        }))
    }
}

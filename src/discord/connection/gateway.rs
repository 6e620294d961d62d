//! Keeping a shard connected.
//!
//! twilight speaks the protocol and hands us each message as text. We decide what follows a
//! connection's end: a wait, then a resume or a new session, or nothing ever again.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use anyhow::bail;
use futures_util::StreamExt;
use reqwest::Url;
use tokio::time::{Instant, sleep, timeout, timeout_at};
use tokio_util::sync::CancellationToken;
use twilight_gateway::error::ReceiveMessageErrorType;
use twilight_gateway::{CloseFrame, ConfigBuilder, Intents, Message, Session, Shard, ShardId, ShardState};

use super::backoff::Backoff;
use super::events::{GatewayEvent, Heard};
use super::heartbeat::Heartbeat;
use super::logins::{BAD_TOKEN, Logins};

/// Even a connection that waits to log in has its heartbeat answered about every 41 seconds.
const LONGEST_SILENCE: Duration = Duration::from_secs(100);

/// After this many tries, the session or its address is taken for the trouble.
const RESUME_TRIES: u32 = 5;

pub struct Gateway<'a> {
    pub token: &'a str,
    pub url: Url,
    /// The address is the operator's, so no session may lead to another host.
    pub is_pinned: bool,
    pub logins: Logins,
    /// How many shards are connected.
    pub connected: &'a AtomicUsize,
    pub stop: &'a CancellationToken,
}

/// How a connection ended.
#[derive(Default)]
struct Ending {
    code: Option<u16>,
    had_connected: bool,
    /// twilight forgets it once it has failed to reach it.
    resume_url: Option<Url>,
}

/// What to tell the operator, if Discord forbids reconnecting after this close code.
fn fatal(code: u16) -> Option<&'static str> {
    Some(match code {
        4004 => BAD_TOKEN,
        4010 => "Discord refused the shard (4010). Check GENERICUS_SHARDS and GENERICUS_SHARD_COUNT.",
        4011 => "Discord wants more shards (4011). Raise GENERICUS_SHARD_COUNT, or leave it unset.",
        4012 => "Discord no longer accepts this API version (4012). Update Genericus.",
        4013 | 4014 => {
            "Discord refused the bot's intents. Check the application's Bot page, and update Genericus."
        }
        _ => return None,
    })
}

impl Gateway<'_> {
    /// Returns when the bot is stopping, or with what to do if Discord closes the gateway for good.
    pub async fn run(&self, id: u32, count: u32, on_event: impl Fn(GatewayEvent)) -> anyhow::Result<()> {
        let (mut backoff, mut resumable) = (Backoff::default(), None);
        loop {
            let mut shard = self.shard(ShardId::new(id, count), resumable.clone());
            let mut ending = Ending::default();
            let is_stopping = self
                .stop
                .run_until_cancelled(self.listen(&mut shard, &mut ending, &on_event))
                .await
                .is_none();
            self.connected.fetch_sub(ending.had_connected.into(), Ordering::Relaxed);
            if is_stopping {
                if ending.had_connected {
                    // Without this, the bot would look online for another minute.
                    shard.close(CloseFrame::NORMAL);
                    timeout(Duration::from_secs(1), shard.next()).await.ok();
                }
                return Ok(());
            }
            if let Some(advice) = ending.code.and_then(fatal) {
                bail!(advice);
            }
            if ending.had_connected {
                backoff = Backoff::default();
            }
            // Not authenticated, an invalid sequence, and a session that timed out.
            let is_over = matches!(ending.code, Some(4003 | 4007 | 4009)) || backoff.failures >= RESUME_TRIES;
            let url = ending.resume_url.or(resumable.and_then(|(_, url)| url));
            resumable = shard.session().filter(|_| !is_over).map(|session| (session.clone(), url));
            drop(shard);
            let wait = backoff.after_failure();
            let code = ending.code.map(|code| format!(" with code {code}")).unwrap_or_default();
            tracing::info!("shard {id} was disconnected{code}, and tries again in {wait:?}");
            if self.stop.run_until_cancelled(sleep(wait)).await.is_none() {
                return Ok(());
            }
        }
    }

    fn shard(&self, id: ShardId, resumable: Option<(Session, Option<Url>)>) -> Shard<Logins> {
        let address = |url: &Url| url.as_str().trim_end_matches('/').to_owned();
        // GUILDS, which is not privileged, tells us when the bot is removed from a server.
        let mut config = ConfigBuilder::new(self.token.to_owned(), Intents::GUILDS)
            .proxy_url(address(&self.url))
            .queue(self.logins.clone());
        if let Some((session, url)) = resumable {
            let url = url.filter(|url| !self.is_pinned || url.host() == self.url.host());
            config = config.session(session).resume_url(address(url.as_ref().unwrap_or(&self.url)));
        }
        Shard::with_config(id, config.build())
    }

    /// Passes events on until the connection ends, or the other side wants it ended.
    async fn listen(&self, shard: &mut Shard<Logins>, ending: &mut Ending, on_event: &impl Fn(GatewayEvent)) {
        let (id, mut heartbeat) = (shard.id().number(), None::<Heartbeat>);
        loop {
            let Some(until) = heartbeat
                .as_mut()
                .map_or(Some(Instant::now() + LONGEST_SILENCE), |heartbeat| heartbeat.beat(shard))
            else {
                return tracing::warn!("shard {id}: Discord does not answer its heartbeats");
            };
            let message = match timeout_at(until, shard.next()).await {
                Ok(Some(message)) => message,
                Err(_) if heartbeat.is_some() => continue,
                _ => return,
            };
            // After a broken socket twilight resumes by itself, and only its state tells of it.
            if shard.state() != ShardState::Active {
                heartbeat = None;
            } else if heartbeat.is_none() {
                heartbeat = Some(Heartbeat::new(shard));
                ending.resume_url = shard.resume_url().and_then(|url| url.parse().ok());
                self.connected.fetch_add((!ending.had_connected).into(), Ordering::Relaxed);
                ending.had_connected = true;
            }
            match message {
                Ok(Message::Text(text)) => {
                    match Heard::read(&text, heartbeat.as_ref().map(|it| it.confirmed)) {
                        Ok(Heard::Event(event)) => on_event(event),
                        Ok(Heard::HeartbeatAnswer) if let Some(heartbeat) = &mut heartbeat => {
                            heartbeat.on_answer(shard);
                        }
                        Ok(_) => {}
                        Err(error) => tracing::error!("an event cannot be read: {error}"),
                    }
                }
                Ok(Message::Close(frame)) => return ending.code = frame.map(|frame| frame.code),
                Err(error) if matches!(error.kind(), ReceiveMessageErrorType::Reconnect) => {
                    let error = anyhow::Error::from(error);
                    return tracing::warn!(
                        "shard {id} cannot connect to the gateway: {}",
                        error.root_cause()
                    );
                }
                // The error quotes the message, which may hold a token.
                Err(_) => tracing::error!("a message from the gateway cannot be read"),
            }
            if matches!(shard.state(), ShardState::Disconnected { .. }) {
                return;
            }
        }
    }
}

//! Taking turns to log in. Discord allows one login in five seconds, and resets a token that passes
//! its day's allowance. Turns are kept in the database, so they hold across restarts and processes.

use std::time::Duration;

use anyhow::{Context, anyhow};
use serenity::all::{BotGateway, SessionStartLimit};
use serenity::http::{LightMethod, Route};
use tokio::sync::{mpsc, oneshot};
use tokio::time::sleep;

use super::rest::{RequestBody, Rest, RestError};
use crate::store::Store;

pub(super) const BAD_TOKEN: &str = "Discord rejected the token. Reset it on your application's Bot page, and set DISCORD_TOKEN to the new one.";

/// Five seconds, and a margin for the way there.
const LEAST_GAP: Duration = Duration::from_millis(5_500);

/// Logins that are never used, since other processes may have read the same count.
const RESERVE: u64 = 10;

/// The longest wait before Discord's count is read again.
const RECOUNT: Duration = Duration::from_mins(1);

/// Where a shard asks for its turn.
#[derive(Clone, Debug)]
pub struct Logins(mpsc::UnboundedSender<oneshot::Sender<()>>);

impl twilight_gateway::queue::Queue for Logins {
    fn enqueue(&self, _shard: u32) -> oneshot::Receiver<()> {
        let (turn, waiting) = oneshot::channel();
        self.0.send(turn).ok();
        waiting
    }
}

impl Logins {
    /// The queue, and the work of giving out its turns, which ends only if the token is rejected.
    pub fn new(rest: &Rest, store: &Store) -> (Self, impl Future<Output = anyhow::Result<()>>) {
        let (queue, mut turns) = mpsc::unbounded_channel::<oneshot::Sender<()>>();
        let give_turns = async move {
            while let Some(turn) = turns.recv().await {
                // A shard that has lost its connection asks again on the next.
                while !turn.is_closed() && !try_turn(rest, store).await? {}
                turn.send(()).ok();
            }
            Ok(())
        };
        (Self(queue), give_turns)
    }
}

/// Where to connect, with how many shards, and how many logins are left.
pub async fn gateway_advice(rest: &Rest) -> anyhow::Result<BotGateway> {
    match rest.insist(LightMethod::Get, Route::GatewayBot, RequestBody::None).await {
        Ok(answer) => {
            serde_json::from_slice(&answer).context("Discord's answer about its gateway is unreadable")
        }
        Err(RestError::Refused { status: 401, .. }) => Err(anyhow!(BAD_TOKEN)),
        Err(error) => {
            Err(error).context("Discord will not name its gateway. Check DISCORD_API_URL if it is set")
        }
    }
}

/// Takes a turn, or waits until it is worth trying again.
async fn try_turn(rest: &Rest, store: &Store) -> anyhow::Result<bool> {
    let limit = gateway_advice(rest).await?.session_start_limit;
    let wait = match gap(&limit) {
        None => Duration::from_millis(limit.reset_after).max(LEAST_GAP),
        Some(gap) => match store.lease("login", gap).await {
            Ok(None) => return Ok(true),
            Ok(Some(wait)) => wait,
            Err(error) => {
                tracing::warn!("logging in after a pause, as the database cannot keep turns: {error}");
                sleep(gap).await;
                return Ok(true);
            }
        },
    };
    if wait > LEAST_GAP || limit.remaining <= RESERVE {
        let (left, total) = (limit.remaining, limit.total);
        tracing::warn!(
            "only {left} of the day's {total} logins are left, so the next waits {}s",
            wait.as_secs()
        );
    }
    sleep(wait.min(RECOUNT)).await;
    Ok(false)
}

/// The least time since the last login, or `None` if none is left. Once half the day's logins are
/// gone, the rest are spread over what remains of it.
fn gap(limit: &SessionStartLimit) -> Option<Duration> {
    let spread = limit.reset_after.checked_div(limit.remaining.saturating_sub(RESERVE))?;
    let is_short = limit.remaining < limit.total / 2;
    Some(Duration::from_millis(if is_short { spread } else { 0 }).max(LEAST_GAP))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_that_restarts_all_day_keeps_its_token_and_is_never_long_away() {
        let mut limit: SessionStartLimit = serde_json::from_str(
            r#"{ "total": 1000, "remaining": 1000, "reset_after": 86400000, "max_concurrency": 1 }"#,
        )
        .unwrap();
        while let Some(gap) = gap(&limit) {
            assert!((LEAST_GAP..Duration::from_mins(3)).contains(&gap), "{gap:?}");
            limit.reset_after -= gap.as_millis() as u64;
            limit.remaining -= 1;
        }
        assert_eq!((limit.remaining, limit.reset_after), (RESERVE, 0));
    }
}

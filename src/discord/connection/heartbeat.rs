//! How old an event can be, known without its timestamp or the time of day.
//!
//! A stalled socket looks like an idle one, and then hands over events too old to answer. But messages
//! keep their order, so whatever follows the answer to a heartbeat was sent after that heartbeat was.

use std::time::Duration;

use serde_json::json;
use tokio::time::Instant;
use twilight_gateway::Shard;

/// Half of the 120 messages a minute that Discord allows a connection.
const EVERY: Duration = Duration::from_secs(1);

/// A connection that answers no heartbeat for this long is given up.
const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// Of a connection that has logged in, or has resumed and caught up.
pub struct Heartbeat {
    /// No event from now on is older.
    pub confirmed: Instant,
    /// When the heartbeat that awaits its answer was sent.
    unanswered: Option<Instant>,
    /// How many answers twilight has taken for its own heartbeats.
    twilights_answers: u32,
}

impl Heartbeat {
    pub fn new<Q>(shard: &Shard<Q>) -> Self {
        Self { confirmed: Instant::now(), unanswered: None, twilights_answers: shard.latency().periods() }
    }

    /// Sends a heartbeat if one is due. Returns when to come again, or `None` if the connection is dead.
    pub fn beat<Q>(&mut self, shard: &Shard<Q>) -> Option<Instant> {
        let now = Instant::now();
        match self.unanswered {
            Some(sent) => Some(sent + LONGEST_WAIT).filter(|&limit| now < limit),
            None if now < self.confirmed + EVERY => Some(self.confirmed + EVERY),
            None => {
                shard.send(json!({ "op": 1, "d": shard.session()?.sequence() }).to_string());
                self.unanswered = Some(now);
                Some(now + LONGEST_WAIT)
            }
        }
    }

    /// Answers all look alike. twilight takes the first after its own heartbeat, so ours is never taken early.
    pub fn on_answer<Q>(&mut self, shard: &Shard<Q>) {
        let before = std::mem::replace(&mut self.twilights_answers, shard.latency().periods());
        if before == self.twilights_answers {
            self.confirmed = self.unanswered.take().unwrap_or(self.confirmed);
        }
    }
}

//! Costly questions: on threads of their own, a few at once, one a user, and the quick before the slow.
//!
//! Nobody knows beforehand what a question will cost. So each starts in a lane that allows it only a
//! moment, and one that outlasts its lane is halted and starts again in a longer one.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use anyhow::Context;
use dashmap::DashSet;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use crate::dice::Fair;
use crate::failure::Failure;
use crate::odds::{Budget, Halt};
use crate::refusal::{Refusal, refuse};
use crate::table::{Calculator, Call, OddsAnswer, Table};
use crate::text::counted;

/// What the lanes before the last allow. Each wastes about a tenth of the next one's time.
const SHORT_LANES: [Duration; 3] =
    [Duration::from_millis(20), Duration::from_millis(200), Duration::from_secs(2)];

pub struct Queue {
    lanes: Vec<Lane>,
    /// The users who have a question waiting or running.
    askers: DashSet<u64>,
    allowed: Duration,
}

struct Lane {
    slots: Semaphore,
    allowed: Duration,
}

/// Frees the user's place however the question ends.
struct PlaceInLine<'a>(&'a Queue, u64);

impl Drop for PlaceInLine<'_> {
    fn drop(&mut self) {
        self.0.askers.remove(&self.1);
    }
}

/// Halts an attempt whose answer nobody waits for any more.
struct HaltOnDrop(Arc<AtomicBool>);

impl Drop for HaltOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// The odds of `call`, unless they are halted first.
pub fn odds_until(halt: &Halt, table: &Table, call: &Call, seed: Option<u64>) -> Result<OddsAnswer, Refusal> {
    let mut watch = |_, _| halt.check();
    table.odds(call, &mut Calculator::new(Fair::new(seed), Budget::halted_by(halt.clone()), &mut watch))
}

impl Queue {
    pub fn new(at_once: usize, allowed: Duration) -> Self {
        let times = SHORT_LANES.into_iter().filter(|&short| short < allowed).chain([allowed]);
        let lanes = times.map(|allowed| Lane { slots: Semaphore::new(at_once), allowed }).collect();
        Self { lanes, askers: DashSet::new(), allowed }
    }

    /// Runs `work`, perhaps more than once. It must refuse soon after its `Halt` is set.
    pub async fn run<T: Send + 'static>(
        &self,
        user: u64,
        work: impl Fn(Halt) -> Result<T, Failure> + Send + Sync + 'static,
    ) -> Result<T, Failure> {
        if !self.askers.insert(user) {
            refuse!(
                "Your last odds question is still being worked out. Wait for its answer, then ask again."
            );
        }
        let (_place, work) = (PlaceInLine(self, user), Arc::new(work));
        for lane in &self.lanes {
            let Ok(Ok(_slot)) = timeout(self.allowed * 2, lane.slots.acquire()).await else {
                refuse!("The bot is busy with other odds. Wait a minute, then ask again.");
            };
            let halt = HaltOnDrop(Arc::default());
            let mut attempt = tokio::task::spawn_blocking({
                let (work, halt) = (Arc::clone(&work), Arc::clone(&halt.0));
                move || work(halt.into())
            });
            if let Ok(done) = timeout(lane.allowed, &mut attempt).await {
                return done.context("working out odds")?;
            }
            drop(halt);
            match attempt.await.context("working out odds")? {
                Err(Failure::Refused(_)) => {}
                done => return done,
            }
        }
        refuse!(
            "That takes longer than the limit of {}. Ask for fewer trials or comparisons, or use the terminal.",
            counted(self.allowed.as_secs() as i64, "second")
        )
    }
}

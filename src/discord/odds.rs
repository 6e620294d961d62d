//! Odds in the bot: off the async threads, a few at once, one a user, and each with a deadline.

use std::time::{Duration, Instant};

use anyhow::Context;
use dashmap::DashSet;
use serenity::all::CreateAttachment;
use tokio::sync::Semaphore;

use super::Bot;
use super::reply::{Audience, Reply};
use crate::app::{Call, Lab, Table};
use crate::dice::Fair;
use crate::failure::Failure;
use crate::refusal::refuse;
use crate::render;
use crate::text::clip;

pub struct Queue {
    slots: Semaphore,
    /// The users who have a question waiting or running.
    askers: DashSet<u64>,
    allowed: Duration,
}

/// Frees the user's place however the question ends.
struct Place<'a>(&'a Queue, u64);

impl Drop for Place<'_> {
    fn drop(&mut self) {
        self.0.askers.remove(&self.1);
    }
}

impl Queue {
    pub fn new(at_once: usize, allowed: Duration) -> Self {
        Self { slots: Semaphore::new(at_once), askers: DashSet::new(), allowed }
    }
}

pub async fn answer(bot: &Bot, user: u64, table: Table, call: Call) -> Result<Reply, Failure> {
    let queue = &bot.odds;
    if !queue.askers.insert(user) {
        refuse!("Your last odds question is still being worked out. Wait for its answer, then ask again.");
    }
    let _place = Place(queue, user);
    let allowed = queue.allowed;
    let Ok(Ok(_slot)) = tokio::time::timeout(allowed * 2, queue.slots.acquire()).await else {
        refuse!("The bot is busy with other odds. Wait a minute, then ask again.");
    };
    let work = move || {
        let start = Instant::now();
        let mut watch = |_, _| {
            if start.elapsed() > allowed {
                refuse!(
                    "That takes longer than the limit of {} seconds. Ask for fewer trials or comparisons, or use the terminal.",
                    allowed.as_secs()
                );
            }
            Ok(())
        };
        let answer = table.odds(&call, &mut Lab { dice: Fair::new(None), watch: &mut watch })?;
        let page = render::odds(&answer);
        let chart = CreateAttachment::bytes(render::chart::png(&answer)?, "odds.png")
            .description(format!("A chart. {}", clip(&page.verdict, 300)));
        let mut reply = Reply::of(Audience::private_if(answer.is_hidden()), &page);
        reply.files.insert(0, chart);
        Ok(reply)
    };
    tokio::task::spawn_blocking(work).await.context("working out odds")?
}

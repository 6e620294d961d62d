//! Attacks that wait for their defenders, when the fight moves on or goes back.

use std::sync::Arc;

use super::button_id::RollButton;
use super::here::Here;
use super::reply::{Audience, Reply};
use super::rolls::{self, Posting, Pressed};
use crate::failure::Failure;
use crate::refusal::Refusal;
use crate::table::{Amendment, Tracker};

#[derive(Default)]
pub struct Finished {
    pub postings: Vec<Posting>,
    /// Those that can no longer be made.
    pub dropped: Vec<i64>,
    pub notes: Vec<String>,
}

impl Finished {
    /// Finishes, undefended, all that wait in the fight.
    pub async fn all(Here { app, asker, table, .. }: &mut Here<'_>) -> Result<Self, Failure> {
        let mut finished = Self::default();
        for attack in table.fight_in_progress()?.clock().waiting.clone() {
            let roll = app.store.roll(asker.server, attack.roll).await?;
            let posting = roll.ok_or_else(|| Refusal::new("Its roll has been deleted.")).and_then(|roll| {
                let resolution = table.hurry(&roll.record.inputs, app.dice())?;
                let origin = Pressed { roll: &roll, button: RollButton::Amend(Amendment::TakeIt) };
                Ok(Posting::new(asker, &resolution, Some(origin)).without_next())
            });
            let mut tracker = table.fight_in_progress()?.fork();
            match posting {
                Ok(posting) => {
                    tracker = posting.fight.clone().unwrap_or(tracker);
                    finished.postings.push(posting);
                }
                Err(refusal) => {
                    let on = tracker.seat(attack.defender).map(|seat| format!(" on {}", seat.name));
                    let (on, why) = (on.unwrap_or_default(), refusal.message());
                    finished.notes.push(format!("An attack{on} that waited is dropped. {why}"));
                    finished.dropped.push(attack.roll);
                }
            }
            tracker.stop_waiting_for(attack.roll);
            table.fight = Some(Arc::new(tracker));
        }
        Ok(finished)
    }
}

/// The attacks that wait again after an undo, so that their buttons are at hand.
pub async fn revived(here: &Here<'_>, undone: &Tracker, now: &Tracker) -> Vec<Reply> {
    let mut replies = Vec::new();
    for attack in now.clock().waiting.iter().filter(|attack| !undone.clock().waiting.contains(attack)) {
        // The undo is stored, and the attack's first message still works, so a failure here loses nothing.
        let roll = here.app.store.roll(here.asker.server, attack.roll).await.ok().flatten();
        replies.extend(roll.map(|roll| rolls::shown(&roll, Audience::Channel)));
    }
    replies
}

//! Do it, under advice: the best play, made just as if it had been typed.

use super::here::Here;
use super::reply::{Audience, Reply};
use super::rolls::{self, Posting};
use crate::failure::Failure;
use crate::refusal::{Refusal, refuse};
use crate::table::{Call, Controls, Request, Table};

/// What its press is recorded as.
const DONE: &str = "do-it";

/// Advice can be asked for beforehand, but is played on its combatant's turn, once.
fn check_is_due(table: &Table, call: &Call) -> Result<(), Refusal> {
    let Some((tracker, turn)) =
        table.running_fight().and_then(|tracker| Some((tracker, tracker.clock().turn()?)))
    else {
        return Ok(());
    };
    let Some(actor) = call.get("as").and_then(|name| tracker.find(name).ok()?) else { return Ok(()) };
    if actor.id != turn.who && !tracker.open_to().contains(&actor) {
        let acting = tracker.acting().map(|acting| acting.name.as_str()).unwrap_or_default();
        refuse!("It is the turn of {acting}. Press this again when {} is to act.", actor.name);
    }
    let is_on_offer =
        |controls: Controls<'_>| controls.actions.iter().any(|action| (controls.is_play)(&action.call, call));
    if turn.is_spent && !table.controls(None).is_some_and(is_on_offer) {
        refuse!("{} has acted this turn already, so nothing was done.", actor.name);
    }
    Ok(())
}

pub async fn play(here: &Here<'_>, advice: i64, fight: i64) -> Result<Reply, Failure> {
    let Here { app, asker, table, .. } = here;
    let Some(kept) = app.store.roll(asker.server, advice).await? else {
        refuse!("This button has expired: advice is kept 30 days, or until its data is deleted. Ask again.");
    };
    let call = &kept.record.inputs.first_call;
    let now = table.running_fight().map_or(0, |tracker| tracker.header.id);
    if now != fight {
        refuse!("A fight has begun or ended since that advice. Ask again.");
    }
    // With no `as`, the roll would be the presser's own character's.
    if kept.player != asker.user && (fight == 0 || !call.has("as")) {
        refuse!("That advice was for someone else. Ask for your own with advise.");
    }
    check_is_due(table, call)?;
    let Request::Roll(request) = call.request()? else { refuse!("That advice has no roll to make.") };
    let rolled = table.roll(call, &request, app.dice())?;
    asker.deferral.set(Audience::private_if(rolled.has_hidden_words));
    let mut posting = Posting::new(asker, &rolled, None);
    posting.new.pressed = Some((advice, DONE.to_owned()));
    rolls::post(app, asker, posting, table.fight.as_deref()).await
}

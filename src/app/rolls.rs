//! Posting a roll: stored first, with what it does to the fight, then shown to whoever may see it.

use std::future::pending;
use std::time::Duration;

use tokio::time::sleep;

use super::asker::Asker;
use super::button_id::{ButtonId, RollButton};
use super::context::App;
use super::deathwatch::burn_fate_button;
use super::edits::already_pressed;
use super::fight_buttons::{next_button, undo_button};
use super::reply::{Audience, Button, File, Reply};
use super::wfrp3::delay_button;
use crate::failure::Failure;
use crate::fight::{Counters, Seat};
use crate::render::{self, Detail, Message};
use crate::store::{Editing, NO_SERVER, NewRoll, Revisions, RollRow, Step, StoredRoll, WayBack};
use crate::table::{Call, FightChange, Resolution, Table, Tracker, delayed, dying};
use crate::table::{RollRequest, Secret};
use crate::text::clip;

/// Far longer than a write should take, and far shorter than the wait before a deferral.
const SLOW_WRITE: Duration = Duration::from_millis(100);

/// The button of an earlier roll that made this one.
#[derive(Clone, Copy)]
pub struct Pressed<'a> {
    pub roll: &'a RollRow,
    pub button: RollButton,
}

/// A roll that is ready to be stored and shown.
pub struct Posting {
    pub new: NewRoll,
    content: String,
    /// The fight after it, if it is applied to one.
    pub fight: Option<Tracker>,
    /// What undo will call it.
    pub summary: String,
    /// At hand on what an actor did with the turn.
    next: Option<Button>,
    /// For what the roll leaves open: a delay to place, or Fate to burn.
    offers: Vec<Button>,
    secret: Option<Secret>,
    house_rules: Vec<(String, String)>,
    has_hidden_words: bool,
    is_hidden: bool,
    /// Even its shortest form did not fit a message.
    is_cut: bool,
}

pub async fn fresh(app: &App, asker: &Asker, call: &Call, request: &RollRequest) -> Result<Reply, Failure> {
    let _queued = app.store.queue_at(asker.place()).await;
    let _room = app.rolling.acquire().await.map_err(anyhow::Error::from)?;
    // Boxed, so that those who wait hold no room for a result.
    Box::pin(roll_and_post(app, asker, call, request)).await
}

async fn roll_and_post(
    app: &App,
    asker: &Asker,
    call: &Call,
    request: &RollRequest,
) -> Result<Reply, Failure> {
    // The same dice fall again if the caches prove stale.
    let seed = app.seed();
    let roll = |table: &Table| {
        table.roll(call, request, seed.dice()).map(|rolled| Posting::new(asker, &rolled, None))
    };
    // A stale table might not know what is hidden, so only the present one says who may see a deferral.
    let roll_at_present = || async {
        let table = asker.table(app).await?;
        let posting = roll(&table)?;
        asker.deferral.set(Audience::private_if(posting.new.roll.is_secret || posting.has_hidden_words));
        Ok::<_, Failure>((posting, table.fight))
    };
    if let Some((seen, table)) = asker.cached_table(app)
        && table.running_fight().is_none()
        && let Ok(posting) = roll(&table)
        && posting.changes_nothing()
        && let Some(reply) =
            also_if_slow(post_unless_stale(app, asker, posting, seen), roll_at_present).await?
    {
        return Ok(reply);
    }
    let (posting, fight) = roll_at_present().await?;
    post(app, asker, posting, fight.as_deref()).await
}

/// Awaits `write`, and starts `meanwhile` beside it only if it is slow.
async fn also_if_slow<T, F: Future>(write: impl Future<Output = T>, meanwhile: impl FnOnce() -> F) -> T {
    let meanwhile = async {
        sleep(SLOW_WRITE).await;
        Box::pin(meanwhile()).await;
        pending().await
    };
    tokio::select! {
        biased;
        written = write => written,
        never = meanwhile => never,
    }
}

/// For a roll made from the caches, as they were `seen`. One statement checks them and stores it.
async fn post_unless_stale(
    app: &App,
    asker: &Asker,
    posting: Posting,
    seen: Revisions,
) -> Result<Option<Reply>, Failure> {
    let is_current = async || app.store.revisions(asker.place(), asker.user).await.map(|now| now == seen);
    Ok(match app.store.add_roll_at(seen, &posting.new).await {
        Ok(true) => Some(with_new_house_rules(app, asker, &posting).await),
        Err(Failure::Fault(fault)) if is_current().await? => Some(unsaved(app, asker, posting, &fault)),
        Ok(false) | Err(_) => None,
    })
}

/// `before` is the fight as the roll found it.
pub async fn post(
    app: &App,
    asker: &Asker,
    posting: Posting,
    before: Option<&Tracker>,
) -> Result<Reply, Failure> {
    let stored = if let Some((before, after)) = before.zip(posting.fight.as_ref()) {
        let summary = &posting.summary;
        let step = Step {
            before,
            after,
            author: asker.user,
            summary,
            rolls: std::slice::from_ref(&posting.new),
            dropped: &[],
        };
        // If it cannot be stored, it did not happen.
        Ok(app.store.take_step(asker.place(), step).await?)
    } else if let Some(WayBack { edits, .. }) = &posting.new.roll.record.way_back {
        // Outside a fight, a roll moves no counter.
        let editing =
            Editing { edits, counters: &Counters::default(), rolls: std::slice::from_ref(&posting.new) };
        Ok(app.store.edit_outside(asker.place(), editing).await?)
    } else {
        app.store.add_roll(&posting.new).await
    };
    match stored {
        Ok(true) => Ok(with_new_house_rules(app, asker, &posting).await),
        Ok(false) => already_pressed(),
        Err(Failure::Fault(fault)) if posting.new.pressed.is_none() => {
            Ok(unsaved(app, asker, posting, &fault))
        }
        Err(failure) => Err(failure),
    }
}

/// The dice have fallen under the right rules, so the turn goes on. A secret roll stays private.
fn unsaved(app: &App, asker: &Asker, posting: Posting, fault: &anyhow::Error) -> Reply {
    app.log_fault("a roll was not stored", fault);
    let mut reply = Posting { secret: None, is_cut: true, ..posting }.reply(asker);
    reply.content += "\n-# The database could not save this roll: no buttons, history or GM view";
    reply.rows.clear();
    reply
}

/// The reply, which names each house rule the first time that it changes a result in the channel.
async fn with_new_house_rules(app: &App, asker: &Asker, posting: &Posting) -> Reply {
    let mut new = Vec::new();
    for (rule, words) in &posting.house_rules {
        // Outside a server nothing would ever delete the note. The roll is stored, so a failure only leaves it out.
        if asker.server != NO_SERVER && app.store.tell(asker.place(), rule.clone()).await.unwrap_or(false) {
            new.push(words.as_str());
        }
    }
    let mut reply = posting.reply(asker);
    if !new.is_empty() {
        reply.add_to_small_print(&render::escaped(&format!("House rule: {}", new.join(". "))));
    }
    reply
}

impl Posting {
    pub fn new(asker: &Asker, rolled: &Resolution, origin: Option<Pressed<'_>>) -> Self {
        let replaced =
            origin.filter(|origin| matches!(origin.button, RollButton::Amend(_))).map(|origin| origin.roll);
        let (record, Message { content, is_cut, .. }) = record(rolled, replaced);
        let label = rolled.label.as_ref().map(|label| format!("{}: ", clip(label, 25))).unwrap_or_default();
        let entered = if rolled.inputs.decisions.is_entered { " (entered)" } else { "" };
        let new = NewRoll {
            summary: format!("{label}{}{entered}", record.verdict),
            faces: rolled.faces_for_luck(),
            pressed: origin.map(|origin| (origin.roll.id, origin.button.press(asker.user))),
            roll: RollRow {
                id: RollRow::new_id(),
                server: asker.server,
                channel: asker.channel,
                player: origin
                    .filter(|origin| origin.button != RollButton::MeToo)
                    .map_or(asker.user, |origin| origin.roll.player),
                is_secret: rolled.secret.is_some(),
                record,
            },
        };
        let applied = if let FightChange::Applied(applied) = &rolled.fight { Some(applied) } else { None };
        let fight = applied.map(|applied| applied.recorded_as(new.roll.id, replaced.map(|roll| roll.id)));
        let is_the_turn = applied.is_some_and(|applied| applied.is_the_turn);
        let delay = applied.and_then(|applied| {
            let delayed = delayed(&applied.tracker).find(|seat| Some(seat.id) == applied.actor)?;
            Some(delay_button(&applied.tracker, delayed))
        });
        let is_changed = |seat: &&Seat| applied.is_some_and(|applied| applied.changed.contains(&seat.id));
        let burns = fight.iter().flat_map(|fight| {
            dying(fight).filter(is_changed).take(4).map(|dead| burn_fate_button(fight, dead))
        });
        // With no dice, as when an ability is chosen, a slip of the finger is all that can have gone wrong.
        let undo = fight.as_ref().filter(|_| rolled.dice.is_empty()).map(undo_button);
        let offers = delay.into_iter().chain(burns).chain(undo).collect();
        let summary = match (&rolled.change, &new.roll.record.verdict) {
            _ if new.roll.is_secret => "a secret roll".to_owned(),
            (Some(change), verdict) => format!("{change}. {verdict}"),
            (None, verdict) => verdict.clone(),
        };
        Self {
            summary,
            offers,
            next: fight.as_ref().filter(|_| is_the_turn).map(next_button),
            // Outside a server, the only GM is a fight's.
            secret: rolled.secret.filter(|_| asker.server != NO_SERVER || fight.is_some()),
            fight,
            house_rules: rolled.house_rules(),
            has_hidden_words: rolled.has_hidden_words,
            is_hidden: rolled.is_hidden(),
            is_cut,
            content,
            new,
        }
    }

    fn changes_nothing(&self) -> bool {
        self.fight.is_none() && self.new.roll.record.way_back.is_none()
    }

    /// For a roll that Next itself has finished.
    pub fn without_next(self) -> Self {
        Self { next: None, ..self }
    }

    pub fn reply(&self, asker: &Asker) -> Reply {
        let (roll, is_typed) = (&self.new.roll, self.new.pressed.is_none());
        let next = self.next.clone();
        if self.secret == Some(Secret::Gm) {
            let notice = format!("<@{}> rolled in secret, for the GM.", roll.player);
            let buttons = [roll_button(roll, RollButton::View)].into_iter().chain(next);
            return Reply { hides_options: is_typed, ..Reply::new(Audience::Channel, notice) }
                .with_buttons(buttons.collect());
        }
        let mut reply = Reply::new(Audience::private_if(roll.is_secret), self.content.clone())
            .with_buttons(buttons(roll).chain(self.offers.clone()).chain(next).collect());
        reply.hides_options = is_typed && !roll.is_secret && self.has_hidden_words;
        let steps = roll.record.steps.clone().filter(|_| self.is_cut && !self.is_hidden);
        reply.files.extend(steps.map(|steps| File::new(steps, "steps.txt")));
        if is_typed { reply } else { signed(reply, roll, asker.user) }
    }
}

fn record(rolled: &Resolution, replaced: Option<&RollRow>) -> (StoredRoll, Message) {
    // A roll that waited had no result to compare with.
    let before = replaced.map(|roll| &roll.record).filter(|before| !before.inputs.is_waiting());
    let before = before.map(|before| format!(". Before: {}", before.verdict)).unwrap_or_default();
    let page = |detail, hidden_numbers| {
        let mut page = render::roll(rolled, detail, hidden_numbers);
        page.preface.extend(rolled.change.iter().map(|change| format!("{change}{before}")));
        page
    };
    let full = page(Detail::Full, false);
    let message = render::at_a_glance(rolled, &full, |detail| page(detail, false));
    let steps = if rolled.is_hidden() {
        Some(page(Detail::Full, true).plain())
    } else {
        message.is_shortened.then(|| full.plain())
    };
    let is_done = !rolled.inputs.is_waiting();
    let way_back = Some(&rolled.changes.edits).filter(|edits| !edits.is_empty()).map(|edits| WayBack {
        edits: edits.clone(),
        made: Vec::new(),
        replaced: replaced.map(|roll| roll.id),
    });
    let buttons = ((is_done && !rolled.dice.is_empty()).then_some(RollButton::Again).into_iter())
        .chain(rolled.inputs.follow_up.is_some().then_some(RollButton::FollowUp))
        .chain(rolled.amendments.iter().copied().map(RollButton::Amend))
        .chain((is_done && rolled.rolled.game().has_odds()).then_some(RollButton::Odds))
        .chain(steps.is_some().then_some(RollButton::Steps))
        .chain(rolled.can_be_joined().then_some(RollButton::MeToo))
        .chain(way_back.is_some().then_some(RollButton::Undo));
    let record = StoredRoll {
        inputs: rolled.inputs.clone(),
        verdict: full.verdict,
        content: if rolled.secret.is_some() || !is_done { message.content.clone() } else { String::new() },
        buttons: buttons.map(|button| button.name().to_owned()).collect(),
        steps,
        way_back,
    };
    (record, message)
}

fn roll_button(roll: &RollRow, which: RollButton) -> Button {
    Button::new(ButtonId::Roll(which, roll.id), which.label())
}

/// With Reveal while it is secret.
fn buttons(roll: &RollRow) -> impl Iterator<Item = Button> {
    let stored = roll.record.buttons.iter().filter_map(|name| RollButton::find(name));
    stored.chain(roll.is_secret.then_some(RollButton::Reveal)).map(|which| roll_button(roll, which))
}

/// A stored result, shown again.
pub fn shown(roll: &RollRow, audience: Audience) -> Reply {
    Reply::new(audience, roll.record.content.clone()).with_buttons(buttons(roll).collect())
}

/// Discord names whoever gave a command, but not whoever pressed a button.
pub fn signed(mut reply: Reply, roll: &RollRow, presser: u64) -> Reply {
    let by = if presser == roll.player { String::new() } else { format!(", pressed by <@{presser}>") };
    reply.content = format!("-# For <@{}>{by}\n{}", roll.player, reply.content);
    reply
}

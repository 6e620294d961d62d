//! The `fight` commands and the Next button: each step is stored, and answered with the board.

use super::button_id::ButtonId;
use super::deathwatch::xenos;
use super::edits::already_pressed;
use super::fight_buttons::{next_button, undo_button};
use super::here::Here;
use super::reply::{Audience, File, Reply, Response};
use super::turn_rows::{View, public_rows, turn_rows};
use super::waiting::{self, Finished};
use crate::failure::Failure;
use crate::fight::{Id, Seat};
use crate::refusal::refuse;
use crate::render::{self, Detail, Message, Page};
use crate::store::{RollRow, Step};
use crate::table::{Asked, Controls, FightCommand, Tracker, place_delay_of};

pub async fn answer(here: &mut Here<'_>, command: &FightCommand) -> Result<Reply, Failure> {
    // These can name a sheet's numbers as they hide it, or are answered in private.
    let may_be_secret =
        matches!(command, FightCommand::Add(_) | FightCommand::Set { .. } | FightCommand::Show { .. });
    if !here.table.viewer_sees_hidden() && !may_be_secret {
        here.asker.deferral.set(Audience::Channel);
    }
    match command {
        FightCommand::Start { name } => {
            start(here, name.as_deref()).await?;
            board(here, &[])
        }
        FightCommand::Show { who: None } => board(here, &[]),
        FightCommand::Show { who: Some(who) } => {
            let tracker = here.table.last_fight()?;
            let seat = here.table.combatant(tracker, who)?;
            let hides_numbers = !here.table.viewer.sees(tracker.hiding(seat));
            Ok(Reply::of(Audience::Private, &render::fight::combatant(tracker, seat.id, hides_numbers)))
        }
        FightCommand::Undo => undo(here).await,
        _ => step(here, command).await,
    }
}

pub async fn start(here: &mut Here<'_>, name: Option<&str>) -> Result<(), Failure> {
    let tracker = here.table.start_fight(name, RollRow::new_id())?;
    here.app.store.start_fight(here.asker.place(), here.table.fight.as_deref(), &tracker).await?;
    here.table.fight = Some(tracker.into());
    Ok(())
}

pub async fn undo(here: &mut Here<'_>) -> Result<Reply, Failure> {
    let Here { app, asker, table, .. } = &*here;
    let now = table.last_fight()?;
    let earlier = if now.header.steps == 0 { app.store.earlier_fight(now).await? } else { None };
    // Anyone can start a fight, which must not keep the last one's GM from it.
    table.check_runs(now).or_else(|refusal| table.check_runs(earlier.as_ref().ok_or(refusal)?))?;
    let undone = match earlier {
        Some(earlier) => app.store.undo_start(asker.place(), now, earlier).await?,
        None => app.store.undo_step(asker.place(), now).await?,
    };
    let elsewhere = (undone.elsewhere.iter()).map(|name| {
        format!("{name} has been in another fight since, so this one no longer changes the character")
    });
    let news: Vec<_> = [format!("Undone: {}", undone.summary)].into_iter().chain(elsewhere).collect();
    let attacks = waiting::revived(here, now, &undone.fight).await;
    here.table.fight = Some(undone.fight);
    let mut reply = board(here, &news)?;
    if let Some(author) = undone.author {
        reply.content = format!("-# This takes back a step of <@{author}>\n{}", reply.content);
    }
    Ok(after_attacks(attacks, reply))
}

/// A press of the Next button that was made for one turn of one fight.
pub async fn next(here: &mut Here<'_>, fight: i64, turn: i32) -> Result<Reply, Failure> {
    let tracker = here.table.fight_in_progress()?;
    if (tracker.header.id, tracker.clock().turns) != (fight, turn) {
        refuse!("That turn is over already. Use the newest board, which fight show brings.");
    }
    step(here, &FightCommand::Next { who: None }).await
}

/// A press of a delay's button, or the choice from its menu.
pub async fn place_delay(
    here: &mut Here<'_>,
    fight: i64,
    who: Id,
    at: Option<&str>,
) -> Result<Response, Failure> {
    Ok(match place_delay_of(&here.table, fight, who, at)? {
        Asked::Done((name, change)) => {
            step(here, &FightCommand::Set { who: Some(name), change }).await?.into()
        }
        Asked::First(question) => Response::asking(ButtonId::Delay { fight, who }, question, None),
    })
}

/// With its controls.
pub fn board(here: &Here<'_>, news: &[String]) -> Result<Reply, Failure> {
    let tracker = here.table.last_fight()?;
    let page = |detail| render::fight::board(tracker, news, detail);
    let full = page(Detail::Full);
    let message = Message::fitted(&full, page);
    let files = Vec::from_iter(message.is_cut.then(|| File::new(full.plain(), "board.txt")));
    Ok(with_controls(here, tracker, Reply { files, ..Reply::new(Audience::Channel, message.content) }))
}

/// A hidden creature's go to its GM in a message of their own.
fn with_controls(here: &Here<'_>, tracker: &Tracker, reply: Reply) -> Reply {
    let (reply, viewer) = (Reply { rows: public_rows(here, tracker), ..reply }, here.table.viewer);
    let is_own_secret =
        |seat: &&Seat| seat.is_hidden() && tracker.is_run_by(viewer) && viewer.sees(tracker.hiding(seat));
    match tracker.acting().filter(is_own_secret).and_then(|_| here.table.controls(None)) {
        Some(controls) => reply.followed_by(controls_alone(here, &controls, View::default())),
        None => reply,
    }
}

/// Only for one who may see the actor's numbers.
pub fn controls_alone(here: &Here<'_>, controls: &Controls<'_>, view: View) -> Reply {
    let Controls { tracker, actor, .. } = controls;
    let mut page = Page::new(format!("{} to act", actor.name));
    if actor.is_hidden() {
        page.line(render::fight::line_in_full(tracker, actor.id).verdict);
        for reminder in render::fight::reminders(tracker, actor.id) {
            page.line(reminder);
        }
    }
    Reply {
        rows: turn_rows(here, controls, view),
        ..Reply::of(Audience::private_if(actor.is_hidden()), &page)
    }
}

/// The board stays at the foot of the channel.
fn after_attacks(attacks: Vec<Reply>, board: Reply) -> Reply {
    attacks.into_iter().rfold(board, |later, attack| attack.followed_by(later))
}

/// Leaves the table with the fight as it then stands.
pub async fn step(here: &mut Here<'_>, command: &FightCommand) -> Result<Reply, Failure> {
    here.table.fight_in_progress()?;
    let (app, asker, before) = (here.app, here.asker, here.table.fight.clone().expect("it is in progress"));
    let Finished { postings, dropped, notes: mut news } = match command {
        FightCommand::Next { .. } | FightCommand::End => Finished::all(here).await?,
        _ => Finished::default(),
    };
    let after = &here.table.fight_step(command, &mut app.dice())?;
    here.table.fight = Some(after.as_stored().into());

    news.extend(matches!(command, FightCommand::Rally).then(|| "A rally step".to_owned()));
    news.extend(render::fight::news(after, is_by_hand(command)));
    let summary = match command {
        FightCommand::Next { .. } => format!("Next ({})", render::fight::headline(after)),
        FightCommand::End => "the end of the fight".to_owned(),
        _ => news.first().cloned().unwrap_or_else(|| "a change".to_owned()),
    };
    let attacks = postings.iter().map(|posting| posting.summary.as_str());
    let summary = &attacks
        .fold(summary, |summary, attack| format!("{summary}, and the attack that it finished: {attack}"));
    let rolls: Vec<_> = postings.iter().map(|posting| posting.new.clone()).collect();
    let step = Step { before: &before, after, author: asker.user, summary, rolls: &rolls, dropped: &dropped };
    // The reply is drawn while the database works.
    let reply = async { reply_to_step(here, command, [&before, after], &news) };
    let (is_stored, reply) = tokio::join!(biased; app.store.take_step(asker.place(), step), reply);
    if !is_stored? {
        return already_pressed();
    }
    Ok(after_attacks(postings.iter().map(|posting| posting.reply(asker)).collect(), reply?))
}

fn is_by_hand(command: &FightCommand) -> bool {
    matches!(command, FightCommand::Set { .. } | FightCommand::Reload { .. })
}

fn reply_to_step(
    here: &Here<'_>,
    command: &FightCommand,
    [before, after]: [&Tracker; 2],
    news: &[String],
) -> Result<Reply, Failure> {
    let (table, is_by_hand) = (&here.table, is_by_hand(command));
    let mut reply = if is_by_hand {
        let stored = table.last_fight()?;
        let reply = Reply::of(Audience::Channel, &render::fight::changed(after, news));
        // What the one whose turn it is can do may have changed.
        let is_actor_changed = after.acting().is_some_and(|acting| after.touched().contains(&acting.id));
        if table.is_tapped || is_actor_changed || stored.is_won() {
            with_controls(here, stored, reply)
        } else {
            reply.with_buttons(vec![next_button(stored), undo_button(stored)])
        }
    } else {
        board(here, news)?
    };
    let is_new_turn = before.clock().turns != after.clock().turns
        || before.acting().map(|seat| seat.id) != after.acting().map(|seat| seat.id);
    reply.pings = after.acting().filter(|_| is_new_turn).and_then(|acting| acting.player);
    reply.hides_options =
        (is_by_hand || matches!(command, FightCommand::Add(_))) && !after.touched_hidden().is_empty();
    let in_private = |page: Page| Reply::of(Audience::Private, &page);
    let is_seen = |seat: &Seat| table.viewer.sees(after.hiding(seat));
    reply.more.extend(match command {
        FightCommand::Next { .. } => render::fight::hidden_news(after, is_seen).map(in_private),
        FightCommand::Add(_) => xenos::after_adding(after),
        _ => reply.hides_options.then(|| in_private(render::fight::hidden_numbers(after))),
    });
    Ok(reply)
}

//! The `fight` commands and the Next button: each step is stored, and answered with the board.

use std::sync::Arc;

use super::asker::Asker;
use super::button_id::ButtonId;
use super::context::App;
use super::edits::already_pressed;
use super::fight_buttons::{next_button, undo_button};
use super::reply::{Audience, File, Reply, Response, Row};
use super::turn_rows::{View, public_rows, turn_rows};
use super::waiting::{self, Finished};
use super::xenos;
use crate::failure::Failure;
use crate::fight::{Id, Seat};
use crate::refusal::refuse;
use crate::render::{self, Detail, Message, Page};
use crate::store::{RollRow, Step};
use crate::table::FightCommand;
use crate::table::{Asked, Controls, Sight, Table, Tracker, place_delay_of};

pub async fn answer(app: &App, asker: &Asker, command: &FightCommand) -> Result<Reply, Failure> {
    let _queued = app.store.queue_at(asker.place()).await;
    let table = asker.table(app).await?;
    // These can name a sheet's numbers as they hide it, or are answered in private.
    let may_be_secret =
        matches!(command, FightCommand::Add(_) | FightCommand::Set { .. } | FightCommand::Show { .. });
    if !table.viewer_sees_hidden() && !may_be_secret {
        asker.deferral.set(Audience::Channel);
    }
    match command {
        FightCommand::Start { name } => {
            let tracker = table.start_fight(name.as_deref(), RollRow::new_id())?;
            app.store.start_fight(asker.place(), table.fight.as_deref(), &tracker).await?;
            Ok(board(app, &Table { fight: Some(tracker.into()), ..table }, &[]))
        }
        FightCommand::Show { who } => Ok(match table.look_at_fight(who.as_deref())? {
            (_, Sight::Board) => board(app, &table, &[]),
            (tracker, Sight::Combatant { id, hides_numbers }) => {
                Reply::of(Audience::Private, &render::fight::combatant(tracker, id, hides_numbers))
            }
        }),
        FightCommand::Undo => undo(app, asker, &table).await,
        _ => step(app, asker, table, command).await,
    }
}

pub async fn undo(app: &App, asker: &Asker, table: &Table) -> Result<Reply, Failure> {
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
    let mut reply = board(app, &Table { fight: Some(Arc::clone(&undone.fight)), ..table.clone() }, &news);
    if let Some(author) = undone.author {
        reply.content = format!("-# This takes back a step of <@{author}>\n{}", reply.content);
    }
    Ok(after_attacks(waiting::revived(app, asker, now, &undone.fight).await, reply))
}

/// A press of the Next button that was made for one turn of one fight.
pub async fn next(app: &App, asker: &Asker, fight: i64, turn: i32) -> Result<Reply, Failure> {
    asker.deferral.set(Audience::Channel);
    let _queued = app.store.queue_at(asker.place()).await;
    let table = asker.table(app).await?;
    let tracker = table.fight_in_progress()?;
    if (tracker.header.id, tracker.clock().turns) != (fight, turn) {
        refuse!("That turn is over already. Use the newest board, which fight show brings.");
    }
    step(app, asker, table, &FightCommand::Next { who: None }).await
}

/// A press of a delay's button, or the choice from its menu.
pub async fn place_delay(
    app: &App,
    asker: &Asker,
    fight: i64,
    who: Id,
    place: Option<&str>,
) -> Result<Response, Failure> {
    asker.deferral.set(Audience::private_if(place.is_none()));
    let _queued = app.store.queue_at(asker.place()).await;
    let table = asker.table(app).await?;
    Ok(match place_delay_of(&table, fight, who, place)? {
        Asked::Done((name, change)) => {
            step(app, asker, table, &FightCommand::Set { who: Some(name), change }).await?.into()
        }
        Asked::First(question) => Response::asking(ButtonId::Delay { fight, who }, question),
    })
}

/// Of the fight at `table`, with its controls.
pub fn board(app: &App, table: &Table, news: &[String]) -> Reply {
    let tracker = table.fight.as_deref().expect("there is a fight to draw");
    let page = |detail| render::fight::board(tracker, news, detail);
    let full = page(Detail::Full);
    let message = Message::fitted(&full, page);
    let reply = Reply {
        files: Vec::from_iter(message.is_cut.then(|| File::new(full.plain(), "board.txt"))),
        ..Reply::new(Audience::Channel, message.content)
    };
    with_controls(app, table, tracker, reply)
}

/// A hidden creature's go to its GM in a message of their own.
fn with_controls(app: &App, table: &Table, tracker: &Tracker, reply: Reply) -> Reply {
    let reply = Reply { rows: public_rows(app, table, tracker), ..reply };
    let is_own_secret = |seat: &&Seat| {
        seat.is_hidden() && tracker.is_run_by(table.viewer) && table.viewer.sees(tracker.hiding(seat))
    };
    match tracker.acting().filter(is_own_secret).and_then(|_| table.controls(None)) {
        Some(controls) => {
            let rows = turn_rows(app, table, tracker, &controls, View::default());
            reply.followed_by(controls_alone(tracker, &controls, rows))
        }
        None => reply,
    }
}

/// Only for one who may see the actor's numbers.
pub fn controls_alone(tracker: &Tracker, controls: &Controls<'_>, rows: Vec<Row>) -> Reply {
    let mut page = Page::new(format!("{} to act", controls.actor.name));
    if controls.actor.is_hidden() {
        page.line(render::fight::line_in_full(tracker, controls.actor.id).verdict);
        for reminder in render::fight::reminders(tracker, controls.actor.id) {
            page.line(reminder);
        }
    }
    Reply { rows, ..Reply::of(Audience::private_if(controls.actor.is_hidden()), &page) }
}

/// The board stays at the foot of the channel.
fn after_attacks(attacks: Vec<Reply>, board: Reply) -> Reply {
    attacks.into_iter().rfold(board, |later, attack| attack.followed_by(later))
}

/// Stores a step that is no command, and has no rolls.
pub async fn store(
    app: &App,
    asker: &Asker,
    before: &Tracker,
    after: &Tracker,
    summary: &str,
) -> Result<(), Failure> {
    let step = Step { before, after, author: asker.user, summary, rolls: &[], dropped: &[] };
    app.store.take_step(asker.place(), step).await.map(drop)
}

pub async fn step(
    app: &App,
    asker: &Asker,
    mut table: Table,
    command: &FightCommand,
) -> Result<Reply, Failure> {
    table.fight_in_progress()?;
    let before = table.fight.clone().expect("it is in progress");
    let characters = match command {
        FightCommand::Add(_) => asker.characters_in_reach(app).await?,
        FightCommand::Join { .. } => app.store.characters(asker.server, asker.user).await?,
        _ => Vec::new(),
    };
    let finished = match command {
        FightCommand::Next { .. } | FightCommand::End => Finished::all(app, asker, &mut table).await?,
        _ => Finished::default(),
    };
    let after = table.fight_step(command, &characters, &mut app.dice())?;

    let mut news = finished.notes;
    news.extend(matches!(command, FightCommand::Rally).then(|| "A rally step".to_owned()));
    news.extend(render::fight::news(&after, is_by_hand(command)));
    let summary = match command {
        FightCommand::Next { .. } => {
            format!("Next ({})", render::fight::board(&after, &[], Detail::Totals).verdict)
        }
        FightCommand::End => "the end of the fight".to_owned(),
        _ => news.first().cloned().unwrap_or_else(|| "a change".to_owned()),
    };
    let attacks = finished.postings.iter().map(|posting| posting.summary.as_str());
    let summary = attacks
        .fold(summary, |summary, attack| format!("{summary}, and the attack that it finished: {attack}"));
    let rolls: Vec<_> = finished.postings.iter().map(|posting| posting.new.clone()).collect();
    let step = Step {
        before: &before,
        after: &after,
        author: asker.user,
        summary: &summary,
        rolls: &rolls,
        dropped: &finished.dropped,
    };
    // The reply is drawn while the database works.
    let reply = async { reply_to_step(app, table, command, [&before, &after], &news) };
    let (is_stored, reply) = tokio::join!(biased; app.store.take_step(asker.place(), step), reply);
    if !is_stored? {
        return already_pressed();
    }
    Ok(after_attacks(finished.postings.iter().map(|posting| posting.reply(asker)).collect(), reply))
}

fn is_by_hand(command: &FightCommand) -> bool {
    matches!(command, FightCommand::Set { .. } | FightCommand::Reload { .. })
}

fn reply_to_step(
    app: &App,
    table: Table,
    command: &FightCommand,
    [before, after]: [&Tracker; 2],
    news: &[String],
) -> Reply {
    let is_by_hand = is_by_hand(command);
    let stored = Arc::new(after.as_stored());
    let table = Table { fight: Some(Arc::clone(&stored)), ..table };
    let mut reply = if is_by_hand {
        let reply = Reply::of(Audience::Channel, &render::fight::changed(after, news));
        // What the one whose turn it is can do may have changed.
        let is_actor_changed = after.acting().is_some_and(|acting| after.touched().contains(&acting.id));
        if table.is_tapped || is_actor_changed || stored.is_won() {
            with_controls(app, &table, &stored, reply)
        } else {
            reply.with_buttons(vec![next_button(&stored), undo_button(&stored)])
        }
    } else {
        board(app, &table, news)
    };
    let is_new_turn = before.clock().turns != after.clock().turns
        || before.acting().map(|seat| seat.id) != after.acting().map(|seat| seat.id);
    reply.pings = after.acting().filter(|_| is_new_turn).and_then(|acting| acting.player);
    reply.hides_options =
        (is_by_hand || matches!(command, FightCommand::Add(_))) && !after.touched_hidden().is_empty();
    if is_by_hand && reply.hides_options {
        reply = reply.followed_by(Reply::of(Audience::Private, &render::fight::hidden_numbers(after)));
    }
    if matches!(command, FightCommand::Next { .. }) {
        let unseen = render::fight::hidden_news(after, |seat| table.viewer.sees(after.hiding(seat)));
        reply.more.extend(unseen.map(|page| Reply::of(Audience::Private, &page)));
    }
    reply.more.extend(xenos::after_adding(after).filter(|_| matches!(command, FightCommand::Add(_))));
    reply
}

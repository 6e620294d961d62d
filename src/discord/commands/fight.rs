//! The `fight` commands and the Next button: each step is stored, and answered with the board.

use std::sync::Arc;

use serenity::all::{ButtonStyle, CreateAttachment, CreateButton};

use super::rolls::{Posting, Pressed, already_pressed};
use crate::app::request::FightCommand;
use crate::app::{Amendment, Sight, Table, Tracker};
use crate::discord::asker::Asker;
use crate::discord::bot::Bot;
use crate::discord::message::{Answer, Audience, ButtonId, Reply, RollButton, button};
use crate::failure::Failure;
use crate::fight::{Entry, Id};
use crate::refusal::refuse;
use crate::render::{self, Detail, Message};
use crate::store::{Step, StoredRoll};
use crate::text::{clip, possessive};

pub async fn answer(bot: &Bot, asker: &Asker, command: &FightCommand) -> Result<Reply, Failure> {
    let _turn = bot.store.turn_at(asker.place()).await;
    let table = asker.table(bot).await?;
    if !table.viewer_has_secrets() && !matches!(command, FightCommand::Add(_) | FightCommand::Show { .. }) {
        asker.deferral.set(Audience::Channel);
    }
    match command {
        FightCommand::Start { name } => {
            let tracker = table.start_fight(name.as_deref(), StoredRoll::new_id())?;
            bot.store.start_fight(asker.place(), table.fight.as_deref(), &tracker).await?;
            Ok(board(&tracker, &[]))
        }
        FightCommand::Show { who } => Ok(match table.look_at_fight(who.as_deref())? {
            (tracker, Sight::Board) => board(tracker, &[]),
            (tracker, Sight::Combatant { id, is_veiled }) => {
                Reply::of(Audience::Private, &render::fight::combatant(tracker, id, is_veiled))
            }
        }),
        FightCommand::Undo => {
            let (earlier, summary) = bot.store.undo_step(asker.place(), table.fight_to_undo()?).await?;
            Ok(board(&earlier, &[format!("Undone: {summary}")]))
        }
        _ => step(bot, asker, table, command).await,
    }
}

/// A press of the Next button that was made for one turn of one fight.
pub async fn next(bot: &Bot, asker: &Asker, fight: i64, turn: i32) -> Result<Reply, Failure> {
    asker.deferral.set(Audience::Channel);
    let _turn = bot.store.turn_at(asker.place()).await;
    let table = asker.table(bot).await?;
    let tracker = table.fight_in_progress()?;
    if (tracker.heading.id, tracker.clock().turns) != (fight, turn) {
        refuse!("That turn is over already. Use the newest board, which fight show brings.");
    }
    step(bot, asker, table, &FightCommand::Next { who: None }).await
}

/// A press of a delay's button, or the choice from its menu.
pub async fn place_delay(
    bot: &Bot,
    asker: &Asker,
    fight: i64,
    who: Id,
    place: Option<&str>,
) -> Result<Answer, Failure> {
    asker.deferral.set(Audience::private_if(place.is_none()));
    let _turn = bot.store.turn_at(asker.place()).await;
    let table = asker.table(bot).await?;
    Ok(match table.place_delay(fight, who, place)? {
        Ok(command) => step(bot, asker, table, &command).await?.into(),
        Err(prompt) => Answer::asking(ButtonId::Delay { fight, who }, &prompt),
    })
}

pub fn delay_button(tracker: &Tracker, delayed: &Entry) -> CreateButton {
    let id = ButtonId::Delay { fight: tracker.heading.id, who: delayed.id };
    button(&id, &format!("Place {} delay", possessive(&clip(&delayed.name, 20))))
}

pub fn next_button(tracker: &Tracker) -> CreateButton {
    button(&ButtonId::Next { fight: tracker.heading.id, turn: tracker.clock().turns }, "Next")
        .style(ButtonStyle::Primary)
}

fn board(tracker: &Tracker, news: &[String]) -> Reply {
    let page = |detail| render::fight::board(tracker, news, detail);
    let full = page(Detail::Full);
    let message = Message::fitted(&full, page);
    let has_next = !tracker.clock().is_over && tracker.fight.system().is_some();
    let reply = Reply {
        files: Vec::from_iter(message.is_cut.then(|| CreateAttachment::bytes(full.plain(), "board.txt"))),
        ..Reply::new(Audience::Channel, message.content)
    };
    let delays = tracker.delayed().take(4).map(|delayed| delay_button(tracker, delayed));
    reply.with_buttons([next_button(tracker)].into_iter().chain(delays).filter(|_| has_next).collect())
}

async fn step(bot: &Bot, asker: &Asker, mut table: Table, command: &FightCommand) -> Result<Reply, Failure> {
    table.fight_in_progress()?;
    let before = table.fight.clone().expect("it is in progress");
    let characters = match command {
        FightCommand::Add(_) => asker.characters_in_reach(bot).await?,
        FightCommand::Join { .. } => bot.store.characters(asker.server, asker.user).await?,
        _ => Vec::new(),
    };
    let finished = match command {
        FightCommand::Next { .. } | FightCommand::End => Finished::all(bot, asker, &mut table).await?,
        _ => Finished::default(),
    };
    let after = table.fight_step(command, &characters, &mut bot.dice())?;

    let mut news = finished.notes;
    news.extend(matches!(command, FightCommand::Rally).then(|| "A rally step".to_owned()));
    news.extend(render::fight::news(&after));
    let verdict = render::fight::board(&after, &[], Detail::Totals).verdict;
    let summary = match command {
        FightCommand::Next { .. } => format!("Next ({verdict})"),
        FightCommand::End => "the end of the fight".to_owned(),
        _ => news.first().cloned().unwrap_or_else(|| "a change".to_owned()),
    };
    let rolls: Vec<_> = finished.postings.iter().map(|posting| posting.new.clone()).collect();
    let step =
        Step { before: &before, after: &after, summary: &summary, rolls: &rolls, dropped: &finished.dropped };
    if !bot.store.take_step(asker.place(), step).await? {
        return already_pressed();
    }

    let mut reply = board(&after, &news);
    let is_new_turn = before.clock().turns != after.clock().turns
        || before.acting().map(|entry| entry.id) != after.acting().map(|entry| entry.id);
    reply.pings = after.acting().filter(|_| is_new_turn).and_then(|acting| acting.player);
    reply.hides_options =
        matches!(command, FightCommand::Add(_) | FightCommand::Set { .. } | FightCommand::Reload { .. })
            && after.has_touched_secrets();
    // The board stays at the foot of the channel.
    let attacks = finished.postings.iter().map(|posting| posting.reply(asker));
    Ok(attacks.rfold(reply, |later, attack| attack.followed_by(later)))
}

/// The attacks that still waited for their defenders.
#[derive(Default)]
struct Finished {
    postings: Vec<Posting>,
    /// Those that can no longer be made.
    dropped: Vec<i64>,
    notes: Vec<String>,
}

impl Finished {
    /// Finishes them in the fight at `table`.
    async fn all(bot: &Bot, asker: &Asker, table: &mut Table) -> Result<Self, Failure> {
        let mut finished = Self::default();
        for id in table.fight_in_progress()?.clock().waiting.clone() {
            let roll = bot.store.roll(asker.server, id).await?;
            let made = roll.as_ref().and_then(|roll| {
                let resolution = table.hurry(&roll.record.replay, bot.dice()).ok()?;
                let origin = Pressed { roll, button: RollButton::Amend(Amendment::Dodge) };
                let posting = Posting::new(asker, &resolution, Some(origin)).without_next();
                posting.fight.clone().zip(Some(posting))
            });
            let tracker = if let Some((tracker, posting)) = made {
                finished.postings.push(posting);
                tracker
            } else {
                finished.dropped.push(id);
                finished.notes.push("An attack that waited can no longer be made, and is dropped".to_owned());
                let mut tracker = table.fight_in_progress()?.fork();
                tracker.stop_waiting_for(id);
                tracker
            };
            table.fight = Some(Arc::new(tracker));
        }
        Ok(finished)
    }
}

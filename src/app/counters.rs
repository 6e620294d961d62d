//! `counter`, its buttons, and sharing out the party's fortune.

use super::asker::Asker;
use super::button_id::ButtonId;
use super::context::App;
use super::edits;
use super::fight_buttons::fortune_button;
use super::reply::{Audience, Button, Menu, Reply, Row};
use crate::failure::Failure;
use crate::fight::{Counter, CounterEdit};
use crate::limits;
use crate::render::{self, Page, counter};
use crate::store::{Editing, Step};
use crate::table::{CounterOptions, CounterQuery, Done, MenuItem, Table, counter_tag, fortune_to_share};

pub async fn answer(app: &App, asker: &Asker, options: &CounterOptions) -> Result<Reply, Failure> {
    let _queued = app.store.queue_at(asker.place()).await;
    let table = asker.table(app).await?;
    Ok(match table.counter_query(options)? {
        CounterQuery::List(counters) => list(&counters),
        CounterQuery::Show(counter) => with_buttons(&counter::shown(counter), counter, &table),
        CounterQuery::Edit(edit) => {
            let undo =
                store(app, asker, &table, table.with_counter_edit(edit.clone())?, &summary(&edit)).await?;
            let mut reply = edited(&edit, &table);
            match reply.rows.last_mut() {
                Some(Row::Buttons(buttons)) => buttons.extend(undo),
                _ => reply = reply.with_buttons(Vec::from_iter(undo)),
            }
            reply
        }
    })
}

/// A choice from the list's menu.
pub async fn show(app: &App, asker: &Asker, tag: Option<&str>) -> Result<Reply, Failure> {
    let table = asker.table(app).await?;
    let counter = table.counter_tagged(tag.and_then(|tag| tag.parse().ok()).unwrap_or_default())?;
    Ok(with_buttons(&counter::shown(counter), counter, &table))
}

/// A press of − or +, which redraws its message. Each is the other's undo.
pub async fn count(
    app: &App,
    asker: &Asker,
    tag: u64,
    by: i32,
    is_on_private_message: bool,
) -> Result<Reply, Failure> {
    let _queued = app.store.queue_at(asker.place()).await;
    let table = asker.table(app).await?;
    let edit = table.counter_moved(tag, by)?;
    match table.with_counter_edit(edit.clone())? {
        Done::Outside(changes) => {
            let editing = Editing { edits: &changes.edits, counters: &table.counters, rolls: &[] };
            app.store.edit_outside(asker.place(), editing).await?;
        }
        step @ Done::InFight(_) => drop(store(app, asker, &table, step, &summary(&edit)).await?),
    }
    let reply = edited(&edit, &table).pressed_by(asker.user);
    // A redrawn message may be far up the channel, where nobody would see that a mark is reached.
    let fits =
        is_on_private_message == edit.is_secret() && (edit.is_secret() || edit.marks_reached().is_empty());
    Ok(if fits { Reply { audience: Audience::Replace, ..reply } } else { reply })
}

pub async fn share_fortune(app: &App, asker: &Asker) -> Result<Reply, Failure> {
    const SHARED: &str = "The party's fortune is shared out";
    asker.deferral.set(Audience::Channel);
    let _queued = app.store.queue_at(asker.place()).await;
    let table = asker.table(app).await?;
    let done = table.share_fortune()?;
    let page = match &done {
        Done::Outside(changes) => render::fight::changes(SHARED, changes),
        Done::InFight(after) => {
            let mut page = Page::new(SHARED);
            for news in render::fight::news(after, true) {
                page.line(news);
            }
            page
        }
    };
    let undo = store(app, asker, &table, done, SHARED).await?;
    Ok(Reply::of(Audience::Channel, &page).pressed_by(asker.user).with_buttons(Vec::from_iter(undo)))
}

/// Returns the button that undoes it. In a fight there is none, as `fight undo` does.
async fn store(
    app: &App,
    asker: &Asker,
    table: &Table,
    done: Done,
    summary: &str,
) -> Result<Option<Button>, Failure> {
    match done {
        Done::Outside(changes) => edits::store(app, asker, table, &changes.edits, Vec::new()).await,
        Done::InFight(after) => {
            let before = table.fight_in_progress()?;
            let step = Step { before, after: &after, author: asker.user, summary, rolls: &[], dropped: &[] };
            app.store.take_step(asker.place(), step).await.map(|_| None)
        }
    }
}

fn summary(edit: &CounterEdit) -> String {
    if edit.is_secret() { "a change to a secret counter".to_owned() } else { counter::news(edit) }
}

/// `table` is as the edit found it.
fn edited(edit: &CounterEdit, table: &Table) -> Reply {
    let page = counter::edited(edit);
    let Some(counter) = &edit.after else { return Reply::of(Audience::private_if(edit.is_secret()), &page) };
    let mut counters = table.counters.clone();
    counters.edit(edit);
    let fight = table.fight.as_ref().map(|tracker| tracker.with_counters(counters).into());
    with_buttons(&page, counter, &Table { fight, ..table.clone() })
}

fn with_buttons(page: &Page, counter: &Counter, table: &Table) -> Reply {
    let step = |(label, by)| Button::new(ButtonId::Count { counter: counter_tag(counter), by }, label);
    let fortune = table.fight.as_deref().filter(|tracker| fortune_to_share(tracker) == Some(counter));
    let buttons = [("−", -1), ("+", 1)].map(step).into_iter().chain(fortune.and_then(fortune_button));
    Reply::of(Audience::private_if(counter.is_secret()), page).with_buttons(buttons.collect())
}

fn list(counters: &[&Counter]) -> Reply {
    let item = |counter: &&Counter| MenuItem {
        label: counter.name.clone(),
        description: format!("at {}{}", counter.value, if counter.is_secret() { ", secret" } else { "" }),
        value: counter_tag(counter).to_string(),
    };
    let items: Vec<_> = counters.iter().take(limits::MENU).map(item).collect();
    let mut reply = Reply::of(
        Audience::private_if(counters.iter().any(|each| each.is_secret())),
        &counter::list(counters),
    );
    reply.rows.extend(Menu::new(ButtonId::Counters, "", items).row(0));
    reply
}

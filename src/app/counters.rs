//! `counter`, its buttons, and sharing out the party's fortune.

use super::button_id::ButtonId;
use super::edits;
use super::here::Here;
use super::press::Press;
use super::reply::{Audience, Button, Menu, Reply, Row};
use super::wfrp3::fortune_button;
use crate::failure::Failure;
use crate::fight::{Counter, CounterEdit};
use crate::limits;
use crate::render::{self, Page, counter};
use crate::store::Editing;
use crate::table::{
    CounterOptions, CounterQuery, Done, MenuItem, Table, Tracker, counter_tag, fortune_to_share,
};

pub async fn answer(here: &Here<'_>, options: &CounterOptions) -> Result<Reply, Failure> {
    let table = &here.table;
    Ok(match table.counter_query(options)? {
        CounterQuery::List(counters) => list(&counters),
        CounterQuery::Show(counter) => {
            with_buttons(&counter::shown(counter), counter, table.fight.as_deref())
        }
        CounterQuery::Edit(edit) => {
            let undo = store(here, table.with_counter_edit(edit.clone())?, &summary(&edit)).await?;
            let mut reply = edited(&edit, table);
            match reply.rows.last_mut() {
                Some(Row::Buttons(buttons)) => buttons.extend(undo),
                _ => reply = reply.with_buttons(Vec::from_iter(undo)),
            }
            reply
        }
    })
}

/// A choice from the list's menu.
pub fn show(table: &Table, tag: Option<&str>) -> Result<Reply, Failure> {
    let counter = table.counter_tagged(tag.and_then(|tag| tag.parse().ok()).unwrap_or_default())?;
    Ok(with_buttons(&counter::shown(counter), counter, table.fight.as_deref()))
}

/// A press of − or +, which redraws its message. Each is the other's undo.
pub async fn count(here: &Here<'_>, tag: u64, by: i32, press: &Press) -> Result<Reply, Failure> {
    let Here { app, asker, table, .. } = here;
    let edit = table.counter_moved(tag, by)?;
    match table.with_counter_edit(edit.clone())? {
        Done::Outside(changes) => {
            let editing = Editing { edits: &changes.edits, counters: &table.counters, rolls: &[] };
            app.store.edit_outside(asker.place(), editing).await?;
        }
        Done::InFight(after) => here.store_step(&after, &summary(&edit), &[]).await?,
    }
    let (reply, is_secret) = (edited(&edit, table).pressed_by(asker.user), edit.is_secret());
    // A redrawn message may be far up the channel, where nobody would see that a mark is reached.
    let fits = press.is_on_private_message == is_secret && (is_secret || edit.marks_reached().is_empty());
    Ok(if fits { Reply { audience: Audience::Replace, ..reply } } else { reply })
}

pub async fn share_fortune(here: &Here<'_>) -> Result<Reply, Failure> {
    const SHARED: &str = "The party's fortune is shared out";
    let (done, mut page) = (here.table.share_fortune()?, Page::new(SHARED));
    match &done {
        Done::Outside(changes) => render::fight::add_changes(&mut page, changes),
        Done::InFight(after) => render::fight::news(after, true).into_iter().for_each(|news| page.line(news)),
    }
    let undo = store(here, done, SHARED).await?;
    Ok(Reply::of(Audience::Channel, &page).pressed_by(here.asker.user).with_buttons(Vec::from_iter(undo)))
}

/// Returns the button that undoes it. In a fight there is none, as `fight undo` does.
async fn store(here: &Here<'_>, done: Done, summary: &str) -> Result<Option<Button>, Failure> {
    match done {
        Done::Outside(changes) => edits::store(here, &changes.edits, Vec::new()).await,
        Done::InFight(after) => here.store_step(&after, summary, &[]).await.map(|()| None),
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
    with_buttons(&page, counter, table.fight.as_ref().map(|tracker| tracker.with_counters(counters)).as_ref())
}

fn with_buttons(page: &Page, counter: &Counter, fight: Option<&Tracker>) -> Reply {
    let step = |(label, by)| Button::new(ButtonId::Count { counter: counter_tag(counter), by }, label);
    let fortune = fight.filter(|tracker| fortune_to_share(tracker) == Some(counter));
    let buttons = [("−", -1), ("+", 1)].map(step).into_iter().chain(fortune.and_then(fortune_button));
    Reply::of(Audience::private_if(counter.is_secret()), page).with_buttons(buttons.collect())
}

fn list(counters: &[&Counter]) -> Reply {
    let item = |counter: &&Counter| {
        let secret = if counter.is_secret() { ", secret" } else { "" };
        MenuItem::new(&counter.name, counter_tag(counter)).described(format!("at {}{secret}", counter.value))
    };
    let menu = Menu::new(ButtonId::Counters, "", counters.iter().take(limits::MENU).map(item).collect());
    let audience = Audience::private_if(counters.iter().any(|each| each.is_secret()));
    Reply::of(audience, &counter::list(counters)).with_menu(menu, None)
}

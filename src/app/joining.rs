//! Join, which offers ready-made characters to whoever has none, and Try a fight.

use super::asker::Asker;
use super::button_id::ButtonId;
use super::context::App;
use super::fight_id::FormUse;
use super::here::Here;
use super::press::Press;
use super::reply::{Audience, Button, Menu, Reply};
use super::{commands, fight};
use crate::failure::Failure;
use crate::refusal::refuse;
use crate::render::Page;
use crate::rulebook::{Entry, System};
use crate::table::{Add, Call, Character, Code, FightCommand, MenuItem, Table, Tracker};
use crate::text::is_same_name;

fn fits(character: &Character, tracker: &Tracker) -> bool {
    character.game.is_some_and(|game| tracker.fight.system().is_none_or(|played| played == game))
}

/// A press of Join.
pub async fn join(Here { app, asker, table, .. }: &Here<'_>, fight: i64) -> Result<Reply, Failure> {
    let tracker = table.fight_in_progress()?.check_is(fight)?;
    match table.character.as_ref().filter(|played| fits(played, tracker)) {
        Some(played) => join_as(app, asker, fight, &played.name).await,
        None => Ok(menu(table, tracker, None)),
    }
}

pub async fn join_as(app: &App, asker: &Asker, fight: i64, name: &str) -> Result<Reply, Failure> {
    asker.deferral.set(Audience::Channel);
    let mut here = Here::queued(app, asker).await?;
    here.table.fight_in_progress()?.check_is(fight)?;
    fight::step(&mut here, &FightCommand::Join { character: Some(name.to_owned()), initiative: None }).await
}

/// Each name on offer, with the entry if it is ready-made. The asker's own character of a name comes first.
fn offered<'t>(table: &'t Table, tracker: &Tracker) -> Vec<(&'t str, Option<&'t Entry>)> {
    let saved = table.own_characters().filter(|own| fits(own, tracker) && own.seat_in(tracker).is_none());
    let is_new = |entry: &&Entry| table.own_characters().all(|own| !is_same_name(&own.name, &entry.name));
    let ready_made = table.ready_made(tracker.fight.system()).filter(is_new);
    saved.map(|own| (&*own.name, None)).chain(ready_made.map(|entry| (&*entry.name, Some(entry)))).collect()
}

fn menu(table: &Table, tracker: &Tracker, page: Option<usize>) -> Reply {
    let item = |(name, entry): (&str, Option<&Entry>)| {
        let about = match entry.map(|entry| (entry.system(), entry.about.as_deref().unwrap_or_default())) {
            None => "Your own".to_owned(),
            Some((game, about)) if tracker.fight.system().is_none() => format!("{game}. {about}"),
            Some((_, about)) => about.to_owned(),
        };
        MenuItem::new(name, Code::of(&name).0).described(about)
    };
    let (fight, items) = (tracker.header.id, offered(table, tracker).into_iter().map(item).collect());
    let menu = Menu::new(ButtonId::Hero { fight }, "Choose a character", items);
    let write = Button::new(ButtonId::Form { draft: 0, purpose: FormUse::Join(fight) }, "Write my own");
    let mut text = Page::new("Whom will you play?");
    text.line("A ready-made character is saved as yours. Change it later with /character save.");
    Reply::of(Audience::Private, &text).with_menu(menu, page).with_buttons(vec![write])
}

/// A choice from Join's menu.
pub async fn choose(here: &Here<'_>, fight: i64, press: &Press) -> Result<Reply, Failure> {
    let Here { app, asker, table, .. } = here;
    let tracker = table.fight_in_progress()?.check_is(fight)?;
    if press.page().is_some() {
        return Ok(menu(table, tracker, press.page()).in_place_of(press));
    }
    let is_chosen = |(name, _): &(&str, _)| press.code() == Some(Code::of(name));
    let Some((name, entry)) = offered(table, tracker).into_iter().find(is_chosen) else {
        refuse!("That character is in the fight already, or cannot join it. Press Join again.");
    };
    let call = match entry {
        Some(entry) => Call::new("character save").with("name", name).with("sheet", &entry.profile),
        None => Call::new("character use").with("name", name),
    };
    let sheet = commands::answer(app, asker, &call, None).await?;
    Ok(sheet.in_place_of(press).followed_by(join_as(app, asker, fight, name).await?))
}

/// A hero against a foe, with the asker as GM and player. None of the asker's characters is touched.
pub async fn try_fight(here: &mut Here<'_>, game: System) -> Result<Reply, Failure> {
    let foe = match game {
        System::Deathwatch => "chaos-marine",
        System::Wfrp3 => "orc",
    };
    fight::start(here, Some("A trial fight")).await?;
    let with_hero = here.table.with_guest(here.table.fight_in_progress()?, game, 3, &mut here.app.dice())?;
    here.store_step(&with_hero, "the hero's joining", &[]).await?;
    let add = Add { sheet: foe.to_owned(), initiative: Some(1), ..Add::default() };
    for command in [FightCommand::Add(add), FightCommand::Next { who: None }] {
        here.reload().await?;
        fight::step(here, &command).await?;
    }
    if let Some(controls) = here.table.controls(None) {
        here.app.stars.find(&here.table, &controls).await;
    }
    let news = "You play both sides. Tap an action, and then Next; ★ is the best play. To stop, press Change";
    fight::board(here, &[news.to_owned()])
}

//! Join, which offers ready-made characters to whoever has none, and Try a fight.

use super::asker::Asker;
use super::button_id::ButtonId;
use super::context::App;
use super::fight_id::FormUse;
use super::press::Press;
use super::reply::{Audience, Button, Menu, Reply, Style};
use super::{characters, fight};
use crate::failure::Failure;
use crate::refusal::refuse;
use crate::render::Page;
use crate::rulebook::{Entry, System};
use crate::store::RollRow;
use crate::table::{
    Add, Call, Character, Code, FightCommand, MenuItem, Request, ServerCommand, Table, Tracker,
};
use crate::text::{Choice, is_same_name};

fn fits(character: &Character, tracker: &Tracker) -> bool {
    character.game.is_some_and(|game| tracker.fight.system().is_none_or(|played| played == game))
}

/// A press of Join.
pub async fn join(app: &App, asker: &Asker, fight: i64) -> Result<Reply, Failure> {
    let table = asker.table(app).await?;
    let tracker = table.fight_called(fight)?;
    match table.character.as_ref().filter(|played| fits(played, tracker)) {
        Some(played) => join_as(app, asker, fight, &played.name).await,
        None => menu(app, asker, &table, tracker, 0).await,
    }
}

pub async fn join_as(app: &App, asker: &Asker, fight: i64, name: &str) -> Result<Reply, Failure> {
    asker.deferral.set(Audience::Channel);
    let _queued = app.store.queue_at(asker.place()).await;
    let table = asker.table(app).await?;
    table.fight_called(fight)?;
    fight::step(app, asker, table, &FightCommand::Join { character: Some(name.to_owned()), initiative: None })
        .await
}

/// Each name on offer, with the entry if it is ready-made. The asker's own character of a name comes first.
fn offered<'t>(
    table: &'t Table,
    tracker: &Tracker,
    own: &'t [Character],
) -> Vec<(&'t str, Option<&'t Entry>)> {
    let saved = own.iter().filter(|own| fits(own, tracker) && own.seat_in(tracker).is_none());
    let is_new = |entry: &&Entry| own.iter().all(|own| !is_same_name(&own.name, &entry.name));
    let ready_made = table.ready_made(tracker.fight.system()).filter(is_new);
    saved.map(|own| (&*own.name, None)).chain(ready_made.map(|entry| (&*entry.name, Some(entry)))).collect()
}

async fn menu(
    app: &App,
    asker: &Asker,
    table: &Table,
    tracker: &Tracker,
    page: usize,
) -> Result<Reply, Failure> {
    let (own, fight) = (app.store.characters(asker.server, asker.user).await?, tracker.header.id);
    let item = |(name, entry): (&str, Option<&Entry>)| {
        let about = match entry.map(|entry| (entry.system(), entry.about.as_deref().unwrap_or_default())) {
            None => "Your own".to_owned(),
            Some((game, about)) if tracker.fight.system().is_none() => format!("{game}. {about}"),
            Some((_, about)) => about.to_owned(),
        };
        MenuItem::new(name, Code::of(&name).0.to_string()).described(about)
    };
    let items = offered(table, tracker, &own).into_iter().map(item).collect();
    let menu = Menu::new(ButtonId::Hero { fight }, "Choose a character", items);
    let write = Button::new(ButtonId::Form { draft: 0, purpose: FormUse::Join(fight) }, "Write my own");
    let mut text = Page::new("Whom will you play?");
    text.line("A ready-made character is saved as yours. Change it later with /character save.");
    Ok(Reply { rows: Vec::from_iter(menu.row(page)), ..Reply::of(Audience::Private, &text) }
        .with_buttons(vec![write]))
}

/// A choice from Join's menu.
pub async fn choose(app: &App, asker: &Asker, fight: i64, press: &Press) -> Result<Reply, Failure> {
    let table = asker.table(app).await?;
    let tracker = table.fight_called(fight)?;
    if let Some(page) = Menu::page_in(&press.values) {
        return Ok(menu(app, asker, &table, tracker, page).await?.in_place_of(press));
    }
    let own = app.store.characters(asker.server, asker.user).await?;
    let is_chosen = |(name, _): &(&str, _)| press.input() == Some(&Code::of(name).0.to_string());
    let Some((name, entry)) = offered(&table, tracker, &own).into_iter().find(is_chosen) else {
        refuse!("That character is in the fight already, or cannot join it. Press Join again.");
    };
    let call = match entry {
        Some(entry) => Call::new("character save").with("name", name).with("sheet", &entry.profile),
        None => Call::new("character use").with("name", name),
    };
    let Request::Server(ServerCommand::Character(command)) = call.request()? else {
        unreachable!("that is what the call is")
    };
    let sheet = characters::answer(app, asker, command, &call).await?;
    Ok(sheet.in_place_of(press).followed_by(join_as(app, asker, fight, name).await?))
}

pub fn try_buttons(games: impl IntoIterator<Item = System>) -> Vec<Button> {
    let button = |game: System| Button::new(ButtonId::Try(game), &format!("Try a fight: {}", game.name()));
    games.into_iter().map(|game| button(game).styled(Style::Primary)).collect()
}

/// A hero against a foe, with the asker as GM and player. None of the asker's characters is touched.
pub async fn try_fight(app: &App, asker: &Asker, game: System) -> Result<Reply, Failure> {
    let foe = match game {
        System::Deathwatch => "chaos-marine",
        System::Wfrp3 => "orc",
    };
    let table = asker.table(app).await?;
    let empty = table.start_fight(Some("A trial fight"), RollRow::new_id())?;
    let with_hero = table.with_guest(&empty, game, 3, &mut app.dice())?;
    app.store.start_fight(asker.place(), table.fight.as_deref(), &empty).await?;
    fight::store(app, asker, &empty, &with_hero, "the hero's joining").await?;

    let add = Add { sheet: foe.to_owned(), initiative: Some(1), ..Add::default() };
    fight::step(app, asker, asker.table(app).await?, &FightCommand::Add(add)).await?;
    fight::step(app, asker, asker.table(app).await?, &FightCommand::Next { who: None }).await?;
    let table = asker.table(app).await?;
    if let Some(controls) = table.controls(None) {
        app.stars.find(&table, &controls).await;
    }
    let news =
        ["You play both sides. Tap an action, and then Next; ★ is the best play. To stop, press Change"
            .to_owned()];
    Ok(fight::board(app, &table, &news))
}

//! The `character` commands.

use super::asker::Asker;
use super::button_id::List;
use super::context::App;
use super::reply::{Audience, Reply};
use super::{edits, fight};
use crate::failure::Failure;
use crate::fight::Rest;
use crate::refusal::{Blame, refuse};
use crate::render::{self, Page};
use crate::store::{Channel, Overtaken, Step};
use crate::table::CharacterCommand;
use crate::table::{Call, Character, Remarks};
use crate::text;

pub async fn answer(
    app: &App,
    asker: &Asker,
    command: CharacterCommand,
    call: &Call,
) -> Result<Reply, Failure> {
    let (store, server, player) = (&app.store, asker.server, asker.user);
    let table = asker.table(app).await?;
    let shown = |verdict, character: &Character, remarks: &Remarks| {
        render::character(verdict, character, &table.sheet_of(character), remarks)
    };
    let playing = |chosen: Option<Character>, remarks: &Remarks| {
        chosen.map_or_else(
            || Page::new("You play no character now"),
            |character| shown("You now play", &character, remarks),
        )
    };
    let page = match command {
        CharacterCommand::Save(mut save) => {
            if let Some(played) = table.character.as_ref().filter(|_| !call.has("name")) {
                save.name.clone_from(&played.name);
            }
            let mut remarks = Remarks::default();
            let saved = |own: &[Character]| {
                let character;
                (character, remarks) = table.save(Character::among(own, &save.name).ok(), &save, call)?;
                Ok(Some(character))
            };
            let saved = store.play_as(server, player, saved).await?;
            // In a fight, how it stands is for the board to say, once that has the new sheet.
            let as_shown = |character: Character| {
                if character.fight.is_some() { Character { carried: None, ..character } } else { character }
            };
            let page = playing(saved.clone().map(as_shown), &remarks);
            if let Some(character) = saved.filter(|character| character.fight.is_some()) {
                return Box::pin(reach_fight(app, asker, &character, page)).await;
            }
            page
        }
        CharacterCommand::Use { name } => {
            let chosen = |own: &[Character]| {
                (!text::is_none(&name))
                    .then(|| Character::among(own, &name).cloned().blame("name"))
                    .transpose()
            };
            playing(store.play_as(server, player, chosen).await?, &Remarks::default())
        }
        CharacterCommand::Show { name: Some(name) } => shown(
            "",
            Character::among(&store.characters(server, player).await?, &name).blame("name")?,
            &Remarks::default(),
        ),
        CharacterCommand::Show { name: None } => {
            let Some(character) = &table.character else {
                refuse!("You play no character here. Name one, or make one with character save.")
            };
            shown("You play", character, &Remarks::default())
        }
        CharacterCommand::Set { change, who } => {
            let characters = table.characters_named(who.as_deref())?;
            if let Some(command) = table.set_in_fight(&characters, &change)? {
                return Box::pin(fight::answer(app, asker, &command)).await;
            }
            let changes = table.set(&characters, &change, &mut app.dice())?;
            let undo = edits::store(app, asker, &table, &changes.edits, Vec::new()).await?;
            return Ok(Reply::of(Audience::Channel, &render::fight::set(&changes))
                .with_buttons(Vec::from_iter(undo)));
        }
        CharacterCommand::Rest { kind, who } => {
            let (characters, kind) = (table.characters_named(who.as_deref())?, kind.unwrap_or(Rest::Full));
            let changes = table.rest(&characters, kind, &mut app.dice())?;
            let undo = edits::store(app, asker, &table, &changes.edits, Vec::new()).await?;
            let page = render::fight::rested(&characters, kind, &changes);
            return Ok(Reply::of(Audience::Channel, &page).with_buttons(Vec::from_iter(undo)));
        }
        CharacterCommand::List { page } => render::characters(
            &store.characters(server, player).await?,
            table.character.as_ref(),
            page.unwrap_or(1),
        ),
        CharacterCommand::Delete { name } => {
            let character =
                Character::among(&store.characters(server, player).await?, &name).blame("name")?.clone();
            store.delete_character(server, player, &character.name).await?;
            render::deleted(&character)
        }
    };
    Ok(Reply::paged(Audience::Private, &page, List::Characters))
}

/// Gives the fight that `character` is in the sheet that has just been saved, which `page` shows.
async fn reach_fight(
    app: &App,
    asker: &Asker,
    character: &Character,
    mut page: Page,
) -> Result<Reply, Failure> {
    // The save is stored, so it must not be answered afresh when the fight's step is overtaken.
    let news = loop {
        match refit(app, asker, character).await {
            Err(Failure::Fault(fault)) if fault.is::<Overtaken>() => {}
            Err(Failure::Refused(refusal)) => {
                page.preface.push(format!("Its fight keeps the old sheet. {}", refusal.message()));
                break None;
            }
            done => break done?,
        }
    };
    page.preface.extend(
        news.as_ref().map(|_| "Its fight has this sheet too, with the harm that it has taken".to_owned()),
    );
    let told = news
        .filter(|(place, _)| *place == asker.place())
        .map(|(_, news)| Reply::of(Audience::Channel, &Page::new(news)));
    Ok(told.into_iter().fold(Reply::of(Audience::Private, &page), Reply::followed_by))
}

/// Returns where the fight is, and what has happened there. `None` if nothing has.
async fn refit(
    app: &App,
    asker: &Asker,
    character: &Character,
) -> Result<Option<(Channel, String)>, Failure> {
    let Some(place) = app.store.place_of(character.fight.unwrap_or_default()).await? else { return Ok(None) };
    let _queued = app.store.queue_at(place).await;
    let table = asker.table_at(app, place).await?;
    let Some(after) = table.refit(character, &mut app.dice())? else { return Ok(None) };
    let (before, news) = (table.fight_in_progress()?, render::fight::news(&after, true).concat());
    let step = Step { before, after: &after, author: asker.user, summary: &news, rolls: &[], dropped: &[] };
    app.store.take_step(place, step).await?;
    Ok(Some((place, news)))
}

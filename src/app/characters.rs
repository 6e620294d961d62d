//! The `character` commands.

use super::button_id::List;
use super::here::Here;
use super::reply::{Audience, Reply};
use super::{edits, fight};
use crate::failure::Failure;
use crate::fight::Rest;
use crate::refusal::{Blame, refuse};
use crate::render::{self, Page};
use crate::store::{Channel, Overtaken, Step};
use crate::table::{Call, Changes, Character, CharacterCommand, Remarks};
use crate::text;

pub async fn answer(here: &Here<'_>, command: CharacterCommand, call: &Call) -> Result<Reply, Failure> {
    let Here { app, asker, table, .. } = here;
    let (store, server, player, mut remarks) = (&app.store, asker.server, asker.user, Remarks::default());
    let named = |name: &str| Character::among(table.own_characters(), name).blame("name");
    let shown = |verdict, character: Option<&Character>, remarks: &Remarks| match character {
        Some(character) => render::character(verdict, character, &table.sheet_of(character), remarks),
        None => Page::new("You play no character now"),
    };
    let page = match command {
        CharacterCommand::Save(mut save) => {
            if let Some(played) = table.character.as_ref().filter(|_| !call.has("name")) {
                save.name.clone_from(&played.name);
            }
            let saved = |own: &[Character]| {
                let character;
                (character, remarks) =
                    table.save(Character::among(own.iter(), &save.name).ok(), &save, call)?;
                Ok(Some(character))
            };
            let saved = store.play_as(server, player, saved).await?;
            if let Some(character) = saved.as_ref().filter(|character| character.fight.is_some()) {
                // In a fight, how it stands is for the board to say, once that has the new sheet.
                let page =
                    shown("You now play", Some(&Character { carried: None, ..character.clone() }), &remarks);
                return Box::pin(reach_fight(here, character, page)).await;
            }
            shown("You now play", saved.as_ref(), &remarks)
        }
        CharacterCommand::Use { name } => {
            let chosen = |own: &[Character]| {
                let found = || Character::among(own.iter(), &name).cloned().blame("name");
                (!text::is_none(&name)).then(found).transpose()
            };
            shown("You now play", store.play_as(server, player, chosen).await?.as_ref(), &remarks)
        }
        CharacterCommand::Show { name: Some(name) } => shown("", Some(named(&name)?), &remarks),
        CharacterCommand::Show { name: None } if table.character.is_none() => {
            refuse!("You play no character here. Name one, or make one with character save.")
        }
        CharacterCommand::Show { name: None } => shown("You play", table.character.as_ref(), &remarks),
        CharacterCommand::Set { change, who } => {
            let characters = table.characters_named(who.as_deref())?;
            if let Some(command) = table.set_in_fight(&characters, &change)? {
                return Box::pin(fight::answer(&mut Here::queued(app, asker).await?, &command)).await;
            }
            let changes = table.set(&characters, &change, &mut app.dice())?;
            return with_undo(here, &changes, render::fight::set(&changes)).await;
        }
        CharacterCommand::Rest { kind, who } => {
            let (characters, kind) = (table.characters_named(who.as_deref())?, kind.unwrap_or(Rest::Full));
            let changes = table.rest(&characters, kind, &mut app.dice())?;
            return with_undo(here, &changes, render::fight::rested(&characters, kind, &changes)).await;
        }
        CharacterCommand::List { page } => {
            let own: Vec<_> = table.own_characters().cloned().collect();
            render::characters(&own, table.character.as_ref(), page.unwrap_or(1))
        }
        CharacterCommand::Delete { name } => {
            let character = named(&name)?;
            store.delete_character(server, player, &character.name).await?;
            render::deleted(character)
        }
    };
    Ok(Reply::paged(Audience::Private, &page, List::Characters))
}

async fn with_undo(here: &Here<'_>, changes: &Changes, page: Page) -> Result<Reply, Failure> {
    let undo = edits::store(here, &changes.edits, Vec::new()).await?;
    Ok(Reply::of(Audience::Channel, &page).with_buttons(Vec::from_iter(undo)))
}

/// Gives the fight that `character` is in the sheet that has just been saved, which `page` shows.
async fn reach_fight(here: &Here<'_>, character: &Character, mut page: Page) -> Result<Reply, Failure> {
    // The save is stored, so it must not be answered afresh when the fight's step is overtaken.
    let news = loop {
        match refit(here, character).await {
            Err(Failure::Fault(fault)) if fault.is::<Overtaken>() => {}
            Err(Failure::Refused(refusal)) => {
                page.preface.push(format!("Its fight keeps the old sheet. {}", refusal.message()));
                break None;
            }
            done => break done?,
        }
    };
    let Some((place, news)) = news else { return Ok(Reply::of(Audience::Private, &page)) };
    page.preface.push("Its fight has this sheet too, with the harm that it has taken".to_owned());
    let told = (place == here.asker.place()).then(|| Reply::of(Audience::Channel, &Page::new(news)));
    Ok(told.into_iter().fold(Reply::of(Audience::Private, &page), Reply::followed_by))
}

/// Returns where the fight is, and what has happened there. `None` if nothing has.
async fn refit(here: &Here<'_>, character: &Character) -> Result<Option<(Channel, String)>, Failure> {
    let Here { app, asker, .. } = here;
    let Some(place) = app.store.place_of(character.fight.unwrap_or_default()).await? else { return Ok(None) };
    let _queued = app.store.queue_at(place).await;
    let table = asker.table_at(app, place).await?;
    let Some(after) = table.refit(character, &mut app.dice())? else { return Ok(None) };
    let (before, news) = (table.fight_in_progress()?, render::fight::news(&after, true).concat());
    let step = Step { before, after: &after, author: asker.user, summary: &news, rolls: &[], dropped: &[] };
    app.store.take_step(place, step).await?;
    Ok(Some((place, news)))
}

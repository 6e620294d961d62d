//! The `character` commands.

use super::asker::Asker;
use super::button_id::List;
use super::context::App;
use super::reply::{Audience, Reply};
use crate::failure::Failure;
use crate::refusal::{Blame, refuse};
use crate::render::{self, Page};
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
        CharacterCommand::Save(save) => {
            let mut remarks = Remarks::default();
            let saved = |own: &[Character]| {
                let character;
                (character, remarks) = table.save(Character::among(own, &save.name).ok(), &save, call)?;
                Ok(Some(character))
            };
            playing(store.play_as(server, player, saved).await?, &remarks)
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
        CharacterCommand::Rest => {
            let character = table.resting()?;
            let mut page = Page::new(format!("{} is rested, and whole again", character.name));
            if store.rest(server, player, &character.name).await? {
                page.line("It was in a fight in another channel, which no longer changes it.");
            }
            return Ok(Reply::of(Audience::Channel, &page));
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

//! The `character` commands.

use crate::app::request::CharacterCommand;
use crate::app::{Call, Character};
use crate::discord::asker::Asker;
use crate::discord::bot::Bot;
use crate::discord::message::{Audience, List, Reply};
use crate::failure::Failure;
use crate::refusal::refuse;
use crate::render::{Page, server};
use crate::text;

pub async fn answer(
    bot: &Bot,
    asker: &Asker,
    command: CharacterCommand,
    call: &Call,
) -> Result<Reply, Failure> {
    let (store, server, player) = (&bot.store, asker.server, asker.user);
    let table = asker.table(bot).await?;
    let playing = |chosen: Option<Character>| {
        chosen.map_or_else(
            || Page::new("You play no character now"),
            |character| server::character("You now play", &character),
        )
    };
    let page = match command {
        CharacterCommand::Save(save) => {
            let saved = |own: &[Character]| {
                Character::after(Character::among(own, &save.name).ok().cloned(), &save, call, &table)
                    .map(Some)
            };
            playing(store.play_as(server, player, saved).await?)
        }
        CharacterCommand::Use { name } => {
            let chosen = |own: &[Character]| {
                (!text::is_none(&name)).then(|| Character::among(own, &name).cloned()).transpose()
            };
            playing(store.play_as(server, player, chosen).await?)
        }
        CharacterCommand::Show { name: Some(name) } => {
            server::character("", Character::among(&store.characters(server, player).await?, &name)?)
        }
        CharacterCommand::Show { name: None } => {
            let Some(character) = &table.character else {
                refuse!("You play no character here. Name one, or make one with character save.")
            };
            server::character("You play", character)
        }
        CharacterCommand::List { page } => server::characters(
            &store.characters(server, player).await?,
            table.character.as_ref(),
            page.unwrap_or(1),
        ),
        CharacterCommand::Delete { name } => {
            let character = Character::among(&store.characters(server, player).await?, &name)?.clone();
            store.delete_character(server, player, &character.name).await?;
            // Showing what it held is the way back from a slip.
            Page { footer: Vec::new(), ..server::character("Deleted", &character) }
        }
    };
    Ok(Reply::paged(Audience::Private, &page, List::Characters))
}

//! `config` and `homebrew`: the commands that change a server's rules.

use std::sync::Arc;

use anyhow::Context;

use super::asker::Asker;
use super::button_id::{ButtonId, List};
use super::context::App;
use super::reply::{Audience, Button, File, Reply, Style};
use super::xenos;
use crate::failure::Failure;
use crate::refusal::{Blame, Refusal, refuse};
use crate::render::server;
use crate::rulebook::{Catalogue, Change, RulesFile, ServerRules};
use crate::store::now;
use crate::table::Table;
use crate::table::{ConfigCommand, HomebrewCommand};
use crate::text::{self, counted};

/// How long the button that confirms `config forget` works.
const CONFIRM_SECONDS: i64 = 300;

/// The table should hear of a change to its rules. Files may hold hidden targets.
fn audience(command: &ConfigCommand) -> Audience {
    use ConfigCommand::{Export, Forget, History, Import};
    Audience::private_if(matches!(command, History { .. } | Export | Import { .. } | Forget))
}

pub async fn config(
    app: &App,
    asker: &Asker,
    command: ConfigCommand,
    file: Option<&[u8]>,
) -> Result<Reply, Failure> {
    asker.check_in_server()?;
    let (table, audience) = (asker.table(app).await?, audience(&command));
    if !matches!(command, ConfigCommand::History { .. } | ConfigCommand::Export) {
        table.viewer.check_gm()?;
    }
    // An undo may turn out to be of homebrew, but it has no options to give away.
    if audience == Audience::Channel {
        asker.deferral.set(audience);
    }
    let (store, server, gm) = (&app.store, asker.server, asker.user);
    let in_use = |server_rules: &ServerRules| server_rules.preset_in(asker.channels()).to_owned();
    let page = match command {
        ConfigCommand::Use { name, channel } => {
            let mut page = server::changed(
                "Saved",
                &store.edit(server, gm, |server_rules| server_rules.use_preset(channel, &name)).await?,
            );
            let is_overruled = channel.is_none()
                && asker.channels().any(|here| table.server_rules.in_use.contains_key(&Some(here)));
            page.footer.extend(
                is_overruled
                    .then(|| format!("This channel has its own preset, {}, and keeps it", table.preset)),
            );
            page
        }
        ConfigCommand::Create { name, from, with } => {
            let create = |server_rules: &mut ServerRules| {
                if let Ok(taken) = server_rules.preset(&name) {
                    refuse!("name" => "There is already a preset called {}. Pick another name, or change it with config set.", taken.name);
                }
                text::checked_name(&name)?;
                let rules = server_rules
                    .preset(&from.unwrap_or_else(|| in_use(server_rules)))
                    .blame("from")?
                    .rules
                    .clone();
                server_rules.put_preset(&name, rules.with(&with.unwrap_or_default()).blame("with")?)
            };
            let mut page = server::changed("Saved", &store.edit(server, gm, create).await?);
            page.footer.push("It is not in use until you choose it with config use".to_owned());
            page
        }
        ConfigCommand::Set { with, name } => {
            let set = |server_rules: &mut ServerRules| {
                let preset = server_rules
                    .preset(name.as_deref().unwrap_or(&in_use(server_rules)))
                    .blame("name")?
                    .clone();
                if name.is_none() && preset.is_built_in() {
                    refuse!(
                        "The preset in use, {}, is built in and cannot be changed. Give the name of one of your own, or make one with config create.",
                        preset.name
                    );
                }
                server_rules.put_preset(&preset.name, preset.rules.with(&with).blame("with")?)
            };
            server::changed("Saved", &store.edit(server, gm, set).await?)
        }
        ConfigCommand::Delete { name } => server::changed(
            "Saved",
            &store.edit(server, gm, |server_rules| server_rules.delete_preset(&name)).await?,
        ),
        ConfigCommand::Gm { role } => {
            let set_role = |server_rules: &mut ServerRules| {
                server_rules.gm_role = role;
                Ok(())
            };
            server::changed("Saved", &store.edit(server, gm, set_role).await?)
        }
        ConfigCommand::Undo => {
            let changes = store.undo(server, gm).await?;
            let is_private = changes.iter().any(|change| matches!(change, Change::Homebrew { .. }));
            return Ok(Reply::of(
                Audience::private_if(is_private),
                &server::changed("Undone, as follows", &changes),
            ));
        }
        ConfigCommand::Import { .. } => server::changed("Imported", &import(app, asker, file).await?),
        ConfigCommand::History { page } => {
            return Ok(Reply::paged(
                audience,
                &server::past_changes(&store.past_changes(server, page.unwrap_or(1)).await?),
                List::Changes,
            ));
        }
        ConfigCommand::Export => return Ok(export(&table)),
        ConfigCommand::Forget => {
            let id = ButtonId::Forget {
                ticket: store.ticket_to_forget(server).await?,
                until: now() + CONFIRM_SECONDS,
            };
            let warning = "This deletes the server's presets, homebrew, history, rolls, fights, counters and every player's characters here. \
                           It cannot be undone; `/config export` saves the rules first. To keep everything, dismiss this message.";
            return Ok(Reply::new(audience, warning)
                .with_buttons(vec![Button::new(id, "Delete everything").styled(Style::Danger)]));
        }
    };
    Ok(Reply::of(audience, &page))
}

pub async fn confirm_forget(app: &App, asker: &Asker, ticket: i64, until: i64) -> Result<Reply, Failure> {
    asker.table(app).await?.viewer.check_gm()?;
    if now() > until || !app.store.forget_server(asker.server, ticket).await? {
        refuse!(
            "This button has expired: it works once, for five minutes, and only if no rule has changed since. Use config forget again."
        );
    }
    Ok(Reply::new(Audience::Replace, "All that the bot held on this server is deleted."))
}

fn export(table: &Table) -> Reply {
    let server_rules = table.viewer.share_of(&table.server_rules);
    let note = match (
        server_rules.homebrew.len() < table.server_rules.homebrew.len(),
        server_rules.homebrew.values().any(|entry| entry.hidden),
    ) {
        (true, _) => " Hidden targets are left out; a GM's export has them.",
        (_, true) => " It has your hidden targets' numbers, so keep it from the players.",
        _ => "",
    };
    let content = format!(
        "{} and {} homebrew, for `/config import`.{note}",
        counted(server_rules.presets.len() as i64, "preset"),
        server_rules.homebrew.len()
    );
    Reply {
        files: vec![File::new(RulesFile::of(&server_rules).0, "genericus-rules.toml")],
        ..Reply::new(Audience::Private, content)
    }
}

async fn import(app: &App, asker: &Asker, file: Option<&[u8]>) -> Result<Vec<Change>, Failure> {
    let bytes = file.context("no file came with the command")?;
    RulesFile::check_size(bytes.len()).blame("file")?;
    let unchanged = |refusal: Refusal| refusal.within("file (nothing was imported)");
    let file = RulesFile::from_bytes(bytes.to_vec()).map_err(unchanged)?;
    // Reading hundreds of sheets is slow, so it waits its turn like odds, and holds no lock.
    let before = asker.table(app).await?.server_rules;
    let base = Arc::clone(&before);
    let merged = app
        .odds
        .run(asker.user, move |halt| Ok(file.laid_over((*base).clone(), &halt.into()).map_err(unchanged)?))
        .await?;
    let replace = |rules: &mut ServerRules| {
        if *rules != *before {
            refuse!(
                "The server's rules changed while the file was read, so nothing was imported. Import it again."
            );
        }
        *rules = merged;
        Ok(())
    };
    app.store.edit(asker.server, asker.user, replace).await
}

/// All private: a public reply would let anyone see the profile that was typed.
pub async fn homebrew(app: &App, asker: &Asker, command: HomebrewCommand) -> Result<Reply, Failure> {
    asker.check_in_server()?;
    let table = asker.table(app).await?;
    let mut question = None;
    let page = match command {
        HomebrewCommand::List { kind, page } => {
            return Ok(Reply::paged(
                Audience::Private,
                &server::homebrew(&table.server_rules, kind, table.viewer, page.unwrap_or(1)),
                List::Homebrew(kind),
            ));
        }
        HomebrewCommand::Add { kind, name, profile, hidden } => {
            table.viewer.check_gm()?;
            let (key, mut understood) = (text::key(&name), None);
            let add = |server_rules: &mut ServerRules| {
                server_rules
                    .add_homebrew(kind, &name, &profile, hidden)
                    .map(|profile| understood = Some(profile))
            };
            let mut page = server::changed("Saved", &app.store.edit(asker.server, asker.user, add).await?);
            if let Some(profile) = &understood {
                crate::render::profile(&mut page, profile);
                question = xenos::after_saving(&mut page, &name, profile);
            }
            let replaces = Catalogue::current()
                .entries(kind)
                .any(|entry| entry.names().any(|name| text::has_key(name, &key)));
            page.footer
                .extend(replaces.then(|| {
                    "In this server it takes the place of the built-in one of that name".to_owned()
                }));
            page
        }
        HomebrewCommand::Remove { name, kind } => {
            table.viewer.check_gm()?;
            server::changed(
                "Saved",
                &app.store
                    .edit(asker.server, asker.user, |server_rules| server_rules.remove_homebrew(kind, &name))
                    .await?,
            )
        }
    };
    Ok(Reply::of(Audience::Private, &page).with_buttons(Vec::from_iter(question)))
}

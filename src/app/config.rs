//! `config` and `homebrew`: the commands that change a server's rules.

use std::sync::Arc;

use anyhow::Context;

use super::button_id::{ButtonId, List};
use super::deathwatch::xenos;
use super::here::Here;
use super::reply::{Audience, Button, File, Reply, Style};
use crate::failure::Failure;
use crate::odds::Halt;
use crate::refusal::{Blame, Refusal, refuse};
use crate::render::{self, Page, server};
use crate::rulebook::{Catalogue, Change, Entry, RulesFile, ServerRules};
use crate::store::now;
use crate::table::{ConfigCommand, HomebrewCommand, Table};
use crate::text::{self, counted};

/// How long the button that confirms `config forget` works.
const CONFIRM_SECONDS: i64 = 300;

/// The table should hear of a change to its rules. Files may hold hidden targets.
fn audience(command: &ConfigCommand) -> Audience {
    use ConfigCommand::{Export, Forget, History, Import};
    Audience::private_if(matches!(command, History { .. } | Export | Import { .. } | Forget))
}

async fn save(
    here: &Here<'_>,
    edit: impl FnOnce(&mut ServerRules) -> Result<(), Refusal>,
) -> Result<Page, Failure> {
    Ok(server::changed("Saved", &here.edit_rules(edit).await?))
}

pub async fn config(here: &Here<'_>, command: ConfigCommand, file: Option<&[u8]>) -> Result<Reply, Failure> {
    let (Here { app, asker, table, .. }, audience) = (here, audience(&command));
    asker.check_in_server()?;
    if !matches!(command, ConfigCommand::History { .. } | ConfigCommand::Export) {
        table.viewer.check_gm()?;
    }
    // An undo may turn out to be of homebrew, but it has no options to give away.
    if audience == Audience::Channel {
        asker.deferral.set(audience);
    }
    let in_use = |rules: &ServerRules| rules.preset_in(asker.channels()).to_owned();
    let page = match command {
        ConfigCommand::Use { name, channel } => {
            let mut page = save(here, |rules| rules.use_preset(channel, &name)).await?;
            let has_own = asker.channels().any(|own| table.server_rules.in_use.contains_key(&Some(own)));
            if channel.is_none() && has_own {
                page.footer.push(format!("This channel has its own preset, {}, and keeps it", table.preset));
            }
            page
        }
        ConfigCommand::Create { name, from, with } => {
            let create = |rules: &mut ServerRules| {
                if let Ok(taken) = rules.preset(&name) {
                    refuse!("name" => "There is already a preset called {}. Pick another name, or change it with config set.", taken.name);
                }
                text::checked_name(&name)?;
                let base = rules.preset(&from.unwrap_or_else(|| in_use(rules))).blame("from")?.rules.clone();
                rules.put_preset(&name, base.with(&with.unwrap_or_default()).blame("with")?)
            };
            let mut page = save(here, create).await?;
            page.footer.push("It is not in use until you choose it with config use".to_owned());
            page
        }
        ConfigCommand::Set { with, name } => {
            let set = |rules: &mut ServerRules| {
                let preset = rules.preset(name.as_deref().unwrap_or(&in_use(rules))).blame("name")?.clone();
                if name.is_none() && preset.is_built_in() {
                    refuse!(
                        "The preset in use, {}, is built in and cannot be changed. Give the name of one of your own, or make one with config create.",
                        preset.name
                    );
                }
                rules.put_preset(&preset.name, preset.rules.with(&with).blame("with")?)
            };
            save(here, set).await?
        }
        ConfigCommand::Delete { name } => save(here, |rules| rules.delete_preset(&name)).await?,
        ConfigCommand::Gm { role } => {
            let set_role = |rules: &mut ServerRules| {
                rules.gm_role = role;
                Ok(())
            };
            save(here, set_role).await?
        }
        ConfigCommand::Undo => {
            let changes = app.store.undo(asker.server, asker.user).await?;
            let is_private = changes.iter().any(|change| matches!(change, Change::Homebrew { .. }));
            let page = server::changed("Undone, as follows", &changes);
            return Ok(Reply::of(Audience::private_if(is_private), &page));
        }
        ConfigCommand::Import { .. } => server::changed("Imported", &import(here, file).await?),
        ConfigCommand::History { page } => {
            server::past_changes(&app.store.past_changes(asker.server, page.unwrap_or(1)).await?)
        }
        ConfigCommand::Export => return Ok(export(table)),
        ConfigCommand::Forget => {
            let ticket = app.store.ticket_to_forget(asker.server).await?;
            let id = ButtonId::Forget { ticket, until: now() + CONFIRM_SECONDS };
            let warning = "This deletes the server's presets, homebrew, history, rolls, fights, counters and every player's characters here. \
                           It cannot be undone; `/config export` saves the rules first. To keep everything, dismiss this message.";
            return Ok(Reply::new(audience, warning)
                .with_buttons(vec![Button::new(id, "Delete everything").styled(Style::Danger)]));
        }
    };
    Ok(Reply::paged(audience, &page, List::Changes))
}

pub async fn confirm_forget(here: &Here<'_>, ticket: i64, until: i64) -> Result<Reply, Failure> {
    here.table.viewer.check_gm()?;
    if now() > until || !here.app.store.forget_server(here.asker.server, ticket).await? {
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

async fn import(here: &Here<'_>, file: Option<&[u8]>) -> Result<Vec<Change>, Failure> {
    let bytes = file.context("no file came with the command")?;
    RulesFile::check_size(bytes.len()).blame("file")?;
    let unchanged = |refusal: Refusal| refusal.within("file (nothing was imported)");
    let file = RulesFile::from_bytes(bytes.to_vec()).map_err(unchanged)?;
    // Reading hundreds of sheets is slow, so it waits its turn like odds, and holds no lock.
    let (before, base) = (&here.table.server_rules, Arc::clone(&here.table.server_rules));
    let merge = move |halt: Halt| Ok(file.laid_over((*base).clone(), &halt).map_err(unchanged)?);
    let merged = here.app.odds.run(here.asker.user, merge).await?;
    let replace = |rules: &mut ServerRules| {
        if *rules != **before {
            refuse!(
                "The server's rules changed while the file was read, so nothing was imported. Import it again."
            );
        }
        *rules = merged;
        Ok(())
    };
    here.edit_rules(replace).await
}

/// All private: a public reply would let anyone see the profile that was typed.
pub async fn homebrew(here: &Here<'_>, command: HomebrewCommand) -> Result<Reply, Failure> {
    here.asker.check_in_server()?;
    let Table { viewer, server_rules, .. } = &here.table;
    match command {
        HomebrewCommand::List { kind, page } => {
            let page = server::homebrew(server_rules, kind, *viewer, page.unwrap_or(1));
            Ok(Reply::paged(Audience::Private, &page, List::Homebrew(kind)))
        }
        HomebrewCommand::Add { kind, name, profile, hidden } => {
            viewer.check_gm()?;
            let (key, mut understood) = (text::key(&name), None);
            let add = |rules: &mut ServerRules| {
                rules.add_homebrew(kind, &name, &profile, hidden).map(|profile| understood = Some(profile))
            };
            let mut page = save(here, add).await?;
            let question = understood.and_then(|profile| {
                render::profile(&mut page, &profile);
                xenos::after_saving(&mut page, &name, &profile)
            });
            if Catalogue::current().entries(kind).flat_map(Entry::names).any(|name| text::has_key(name, &key))
            {
                page.footer.push("In this server it takes the place of the built-in one of that name".into());
            }
            Ok(Reply::of(Audience::Private, &page).with_buttons(Vec::from_iter(question)))
        }
        HomebrewCommand::Remove { name, kind } => {
            viewer.check_gm()?;
            Ok(Reply::of(Audience::Private, &save(here, |rules| rules.remove_homebrew(kind, &name)).await?))
        }
    }
}

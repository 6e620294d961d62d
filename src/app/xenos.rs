//! The one question about a new Deathwatch creature, on which Righteous Fury depends: is it xenos?

use super::asker::Asker;
use super::button_id::ButtonId;
use super::context::App;
use super::fight_buttons::fight_button;
use super::fight_id::FightButton;
use super::reply::{Audience, Button, Reply, Style};
use crate::deathwatch::{Profiles, Sheet};
use crate::failure::Failure;
use crate::refusal::refuse;
use crate::render::{self, Page};
use crate::rulebook::{AnyProfile, Kind, ServerRules};
use crate::table::{Code, Tracker};
use crate::text::key;

const LABEL: &str = "It is xenos";

fn ask(page: &mut Page) {
    page.gap();
    page.line(
        "Is it an alien? Against xenos, Righteous Fury needs no roll to confirm. If it is not, do nothing.",
    );
}

/// For the GM who has just added a creature: what its text left out, and the question.
pub fn after_adding(after: &Tracker) -> Option<Reply> {
    let seat = after.newcomer()?;
    let mut page = render::fight::newcomer(after, seat.id);
    let button = after.may_be_xenos(seat).then(|| {
        ask(&mut page);
        fight_button(after, FightButton::Xenos(seat.sheet), LABEL).styled(Style::Primary)
    });
    (!page.body.is_empty()).then(|| Reply::of(Audience::Private, &page).with_buttons(Vec::from_iter(button)))
}

/// Adds the question to the `page` about homebrew that has just been saved.
pub fn after_saving(page: &mut Page, name: &str, profile: &AnyProfile) -> Option<Button> {
    matches!(profile, AnyProfile::DeathwatchSheet(sheet) if sheet.may_be_xenos()).then(|| {
        ask(page);
        Button::new(ButtonId::Xenos(Code::of(&key(name))), LABEL).styled(Style::Primary)
    })
}

/// A press of the button under homebrew.
pub async fn settle(app: &App, asker: &Asker, name: Code) -> Result<Reply, Failure> {
    asker.table(app).await?.viewer.check_gm()?;
    let mut page = Page::default();
    let settle = |rules: &mut ServerRules| {
        let is_it = |((kind, key), _): &(&(Kind, String), _)| *kind == Kind::Sheet && Code::of(key) == name;
        let entry = rules.homebrew.iter().find(is_it).map(|(_, entry)| entry.clone());
        let library = rules.library(Profiles::Core);
        let Some(entry) =
            entry.filter(|entry| library.read::<Sheet>(entry).is_ok_and(|sheet| sheet.may_be_xenos()))
        else {
            refuse!("That has been answered already, or the sheet has been changed or removed since.");
        };
        page.verdict = format!("{} is xenos", entry.name);
        rules.put_homebrew(Kind::Sheet, &entry.name, &Sheet::as_xenos(&entry.profile), entry.hidden).map(drop)
    };
    app.store.edit(asker.server, asker.user, settle).await?;
    Ok(Reply::of(Audience::Private, &page))
}

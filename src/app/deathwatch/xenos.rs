//! The one question about a new Deathwatch creature, on which Righteous Fury depends: is it xenos?

use crate::app::button_id::ButtonId;
use crate::app::fight_id::FightButton;
use crate::app::here::Here;
use crate::app::reply::{Audience, Button, Reply, Style};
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
        Button::of_fight(after, FightButton::Xenos(seat.sheet), LABEL).styled(Style::Primary)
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

/// A press of the button for the creatures in the fight that have this `sheet`.
pub async fn of_creatures(here: &Here<'_>, sheet: i32) -> Result<Reply, Failure> {
    let after = here.table.make_xenos(here.table.fight_in_progress()?, sheet)?;
    let name = after.newcomer().map(|seat| seat.name.clone()).unwrap_or_default();
    here.store_step(&after, &format!("a change to the sheet of {name}"), &[]).await?;
    Ok(Reply::of(Audience::Private, &Page::new(format!("{name} is xenos, as are its copies"))))
}

/// A press of the button under homebrew.
pub async fn of_homebrew(here: &Here<'_>, name: Code) -> Result<Reply, Failure> {
    here.table.viewer.check_gm()?;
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
    here.edit_rules(settle).await?;
    Ok(Reply::of(Audience::Private, &page))
}

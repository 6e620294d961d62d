//! Undo, and the private panel behind Change: a tap on a combatant for wounds, healing, a condition or removal.

use super::button_id::ButtonId;
use super::deathwatch::{fear_button, xenos};
use super::fight_buttons::{foes_button, undo_button};
use super::fight_id::{ChangeMenu, FightButton};
use super::here::Here;
use super::press::Press;
use super::reply::{Audience, Button, Menu, Reply, Style};
use super::wfrp3::{delay_button, fortune_button};
use super::{commands, fight, foes};
use crate::failure::Failure;
use crate::fight::Id;
use crate::refusal::{Refusal, refuse};
use crate::render::{self, Page};
use crate::rulebook::System;
use crate::table::{Call, Code, FightCommand, MenuItem, PossibleChanges, Table, Tracker, burn_fate, delayed};
use crate::text::{capitalised, counted};

pub async fn answer(
    mut here: Here<'_>,
    id: i64,
    button: FightButton,
    press: &Press,
) -> Result<Reply, Failure> {
    let table = &here.table;
    let tracker = match button {
        FightButton::Undo(_) | FightButton::Board | FightButton::BurnFate(_) => table.last_fight()?,
        _ => table.fight_in_progress()?,
    };
    if button != FightButton::Board {
        tracker.check_is(id)?;
    }
    let name_of = |id| table.changes(tracker, id).map(|changes| changes.seat.name.clone());
    match button {
        FightButton::Board => fight::board(&here, &[]),
        FightButton::Undo(steps) => undo(&mut here, steps).await,
        FightButton::Rally(steps) if steps != tracker.header.steps => {
            refuse!("The fight has moved on since that button was drawn. Press Change again.")
        }
        FightButton::Rally(_) => step(FightCommand::Rally, &mut here).await,
        FightButton::End => step(FightCommand::End, &mut here).await,
        FightButton::Remove(id) => step(FightCommand::Remove { who: name_of(id)? }, &mut here).await,
        FightButton::Foes(batch, control) => foes::answer(&mut here, batch, control, press).await,
        FightButton::Xenos(sheet) => xenos::of_creatures(&here, sheet).await,
        FightButton::Fear(source) => as_typed(table.fear_test(source)?, here).await,
        FightButton::BurnFate(id) if tracker.clock().is_over => as_typed(burn_fate(tracker, id)?, here).await,
        FightButton::BurnFate(id) => {
            step(FightCommand::Set { who: Some(name_of(id)?), change: "burn fate".into() }, &mut here).await
        }
        FightButton::Panel => Ok(match table.changeable(tracker)[..] {
            [own] if !tracker.is_run_by(table.viewer) => combatant(table, own.id, None)?,
            _ => combatants(table, tracker, None),
        }),
        FightButton::Combatants => Ok(match press.combatants().next() {
            Some(id) => combatant(table, id, None)?.in_place_of(press),
            None => combatants(table, tracker, press.page()).in_place_of(press),
        }),
        FightButton::Change(id, menu) if let Some(page) = press.page() => {
            Ok(combatant(table, id, Some((menu, page)))?.in_place_of(press))
        }
        FightButton::Change(id, menu) => {
            let changes = table.changes(tracker, id)?;
            let (who, mut offered) = (changes.seat.name.clone(), offered(&changes, menu).into_iter());
            let Some((_, change)) = offered.find(|(_, change)| press.code() == Some(Code::of(change))) else {
                refuse!("That no longer applies to {who}. Press Change again.");
            };
            let mut done = step(FightCommand::Set { who: Some(who), change }, &mut here).await?;
            // The panel has a hidden combatant's numbers already, and no option was typed.
            done.more.retain(|later| !later.rows.is_empty());
            done.hides_options = false;
            Ok(match combatant(&here.table, id, None) {
                // Drawn again, its menus are clear for the next change.
                Ok(panel) => panel.in_place_of(press).followed_by(done),
                Err(_) => done,
            })
        }
    }
}

async fn step(command: FightCommand, here: &mut Here<'_>) -> Result<Reply, Failure> {
    here.asker.deferral.set(Audience::private_if(here.table.viewer_sees_hidden()));
    fight::step(here, &command).await
}

async fn as_typed(call: Call, here: Here<'_>) -> Result<Reply, Failure> {
    let (app, asker) = (here.app, here.asker);
    // The command takes its own place in the queue.
    drop(here);
    Box::pin(commands::answer(app, asker, &call, None)).await
}

/// A button that was drawn before the last step asks first, so two taps take back one step.
async fn undo(here: &mut Here<'_>, steps: i32) -> Result<Reply, Failure> {
    let tracker = here.table.last_fight()?;
    if steps == tracker.header.steps {
        here.asker.deferral.set(Audience::Channel);
        return fight::undo(here).await;
    }
    here.table.check_runs(tracker)?;
    let Some(summary) = here.app.store.last_step(tracker).await? else {
        refuse!("This fight has no earlier step to go back to.");
    };
    let mut page = Page::new("Take back the last step?");
    page.line(summary);
    Ok(Reply::of(Audience::Private, &page).with_buttons(vec![undo_button(tracker).styled(Style::Danger)]))
}

fn combatants(table: &Table, tracker: &Tracker, page: Option<usize>) -> Reply {
    let (fight, seats) = (tracker.header.id, table.changeable(tracker));
    let text =
        if seats.is_empty() { "You have nobody in this fight." } else { "Whom do you want to change?" };
    let items = seats.into_iter().map(MenuItem::of_seat).collect();
    let menu = Menu::new(ButtonId::Fight(fight, FightButton::Combatants), "Choose a combatant", items);
    let mut buttons = vec![Button::new(ButtonId::Join { fight }, "Join")];
    if tracker.is_run_by(table.viewer) {
        let rally = Button::of_fight(tracker, FightButton::Rally(tracker.header.steps), "Rally step");
        buttons.push(foes_button(tracker));
        buttons.extend((tracker.fight.system() == Some(System::Wfrp3)).then_some(rally));
        buttons.extend(fear_button(tracker, |seat| table.viewer.sees(tracker.hiding(seat))));
        buttons.push(Button::of_fight(tracker, FightButton::End, "End fight").styled(Style::Danger));
        buttons.extend(delayed(tracker).take(4).map(|seat| delay_button(tracker, seat)));
    }
    buttons.extend(fortune_button(tracker));
    Reply::new(Audience::Private, text).with_menu(menu, page).with_buttons(buttons)
}

/// Each label, with its change.
fn offered(changes: &PossibleChanges<'_>, menu: ChangeMenu) -> Vec<(String, String)> {
    let wounds = |amounts: &[i32], verb: &str, sign: char| {
        let each = |&amount: &i32| {
            (format!("{verb} {}", counted(amount, "wound")), format!("wounds {sign}{amount}"))
        };
        amounts.iter().map(each).collect()
    };
    let worded =
        |changes: &[String]| changes.iter().map(|change| (capitalised(change), change.clone())).collect();
    match menu {
        ChangeMenu::Wounds => wounds(changes.wounds, "Lose", '-'),
        ChangeMenu::Healing => wounds(changes.healing, "Heal", '+'),
        ChangeMenu::Conditions => worded(&changes.conditions),
        ChangeMenu::Others => worded(&changes.others),
    }
}

fn combatant(table: &Table, id: Id, turned: Option<(ChangeMenu, usize)>) -> Result<Reply, Refusal> {
    let tracker = table.fight_in_progress()?;
    let changes = table.changes(tracker, id)?;
    let mut panel = Reply::of(Audience::Private, &render::fight::line_in_full(tracker, id));
    for (menu, placeholder) in [
        (ChangeMenu::Wounds, "Wounds…"),
        (ChangeMenu::Healing, "Healing…"),
        (ChangeMenu::Conditions, "Conditions…"),
        (ChangeMenu::Others, "Other changes…"),
    ] {
        // A change can be longer than a menu's value may be.
        let item = |(label, change): (String, String)| MenuItem::new(label, Code::of(&change).0);
        let items = offered(&changes, menu).into_iter().map(item).collect();
        let page = turned.filter(|&(which, _)| which == menu).map(|(_, page)| page);
        let id = ButtonId::Fight(tracker.header.id, FightButton::Change(id, menu));
        panel = panel.with_menu(Menu::new(id, placeholder, items), page);
    }
    Ok(panel.with_buttons(vec![
        Button::of_fight(tracker, FightButton::Combatants, "Back"),
        Button::of_fight(tracker, FightButton::Remove(id), "Remove").styled(Style::Danger),
    ]))
}

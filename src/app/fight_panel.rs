//! Undo, and the private panel behind Change: a tap on a combatant for wounds, healing, a condition or removal.

use super::asker::Asker;
use super::button_id::ButtonId;
use super::commands;
use super::context::App;
use super::fight_buttons::{
    delay_button, fear_button, fight_button, foes_button, fortune_button, undo_button,
};
use super::fight_id::{ChangeMenu, FightButton};
use super::press::Press;
use super::reply::{Audience, Button, Menu, Reply, Response, Row, Style};
use super::{fight, foes};
use crate::failure::Failure;
use crate::fight::Id;
use crate::refusal::{Refusal, refuse};
use crate::render::{self, Page};
use crate::rulebook::System;
use crate::table::{Code, FightCommand, MenuItem, PossibleChanges, Table, Tracker, burn_fate, delayed};
use crate::text::{capitalised, counted};

pub async fn answer(
    app: &App,
    asker: &Asker,
    fight: i64,
    button: FightButton,
    press: &Press,
) -> Result<Response, Failure> {
    let queued = app.store.queue_at(asker.place()).await;
    let table = asker.table(app).await?;
    let tracker = if let FightButton::Undo(_) | FightButton::Board | FightButton::BurnFate(_) = button {
        table.last_fight()?
    } else {
        table.fight_in_progress()?
    };
    if tracker.header.id != fight && button != FightButton::Board {
        refuse!("That fight is over. Use the newest board, which fight show brings.");
    }
    let page = Menu::page_in(&press.values);
    let step = async |command| {
        asker.deferral.set(Audience::private_if(table.viewer_sees_hidden()));
        fight::step(app, asker, table.clone(), &command).await
    };
    let reply = match button {
        FightButton::Undo(steps) => undo(app, asker, &table, steps).await?,
        FightButton::Rally(steps) if steps != tracker.header.steps => {
            refuse!("The fight has moved on since that button was drawn. Press Change again.")
        }
        FightButton::Rally(_) => step(FightCommand::Rally).await?,
        FightButton::Board => fight::board(app, &table, &[]),
        FightButton::End => step(FightCommand::End).await?,
        FightButton::Panel => match table.changeable(tracker)[..] {
            [own] if !tracker.is_run_by(table.viewer) => combatant(&table, own.id, None)?,
            _ => combatants(&table, tracker, 0),
        },
        FightButton::Combatants => match press.input().and_then(|value| value.parse().ok()) {
            Some(id) => combatant(&table, Id(id), None)?.in_place_of(press),
            None => combatants(&table, tracker, page.unwrap_or(0)).in_place_of(press),
        },
        FightButton::Foes(batch, control) => {
            foes::answer(app, asker, &table, (batch, control), press).await?
        }
        FightButton::Xenos(sheet) => {
            let after = table.make_xenos(tracker, sheet)?;
            let name = after.newcomer().map(|seat| seat.name.clone()).unwrap_or_default();
            fight::store(app, asker, tracker, &after, &format!("a change to the sheet of {name}")).await?;
            Reply::of(Audience::Private, &Page::new(format!("{name} is xenos, as are its copies")))
        }
        FightButton::Change(id, menu) if let Some(page) = page => {
            combatant(&table, id, Some((menu, page)))?.in_place_of(press)
        }
        FightButton::Change(id, menu) => {
            let changes = table.changes(tracker, id)?;
            let is_chosen = |change: &String| press.input() == Some(&value_of(change));
            let Some(change) = offered(&changes, menu).into_iter().map(|(_, change)| change).find(is_chosen)
            else {
                refuse!("That no longer applies to {}. Press Change again.", changes.seat.name);
            };
            let mut done = step(FightCommand::Set { who: Some(changes.seat.name.clone()), change }).await?;
            // The panel has a hidden combatant's numbers already, and no option was typed.
            done.more.retain(|later| !later.rows.is_empty());
            done.hides_options = false;
            match asker.table_last_seen(app).map(|after| combatant(&after, id, None)) {
                // Drawn again, its menus are clear for the next change.
                Some(Ok(panel)) => panel.in_place_of(press).followed_by(done),
                _ => done,
            }
        }
        FightButton::Fear(source) => {
            let call = table.fear_test(source)?;
            // The roll takes its own place in the queue.
            drop(queued);
            Box::pin(commands::answer(app, asker, &call, None)).await?
        }
        FightButton::BurnFate(id) if tracker.clock().is_over => {
            let call = burn_fate(tracker, id)?;
            drop(queued);
            Box::pin(commands::answer(app, asker, &call, None)).await?
        }
        FightButton::BurnFate(id) => {
            let who = Some(table.changes(tracker, id)?.seat.name.clone());
            step(FightCommand::Set { who, change: "burn fate".to_owned() }).await?
        }
        FightButton::Remove(id) => {
            step(FightCommand::Remove { who: table.changes(tracker, id)?.seat.name.clone() }).await?
        }
    };
    Ok(reply.into())
}

/// A button that was drawn before the last step asks first, so two taps take back one step.
async fn undo(app: &App, asker: &Asker, table: &Table, steps: i32) -> Result<Reply, Failure> {
    let tracker = table.last_fight()?;
    if steps == tracker.header.steps {
        asker.deferral.set(Audience::Channel);
        return fight::undo(app, asker, table).await;
    }
    table.check_runs(tracker)?;
    let Some(summary) = app.store.last_step(tracker).await? else {
        refuse!("This fight has no earlier step to go back to.");
    };
    let mut page = Page::new("Take back the last step?");
    page.line(summary);
    Ok(Reply::of(Audience::Private, &page).with_buttons(vec![undo_button(tracker).styled(Style::Danger)]))
}

fn combatants(table: &Table, tracker: &Tracker, page: usize) -> Reply {
    let seats = table.changeable(tracker);
    let items = seats.iter().map(|seat| MenuItem::new(&seat.name, seat.id.0.to_string())).collect();
    let menu =
        Menu::new(ButtonId::Fight(tracker.header.id, FightButton::Combatants), "Choose a combatant", items);
    let mut buttons = vec![Button::new(ButtonId::Join { fight: tracker.header.id }, "Join")];
    if tracker.is_run_by(table.viewer) {
        let rally = fight_button(tracker, FightButton::Rally(tracker.header.steps), "Rally step");
        buttons.push(foes_button(tracker));
        buttons.extend((tracker.fight.system() == Some(System::Wfrp3)).then_some(rally));
        buttons.extend(fear_button(tracker, |seat| table.viewer.sees(tracker.hiding(seat))));
        buttons.push(fight_button(tracker, FightButton::End, "End fight").styled(Style::Danger));
        buttons.extend(delayed(tracker).take(4).map(|seat| delay_button(tracker, seat)));
    }
    buttons.extend(fortune_button(tracker));
    let text =
        if seats.is_empty() { "You have nobody in this fight." } else { "Whom do you want to change?" };
    Reply { rows: Vec::from_iter(menu.row(page)), ..Reply::new(Audience::Private, text) }
        .with_buttons(buttons)
}

/// A change can be longer than a menu's value may be.
fn value_of(change: &str) -> String {
    Code::of(&change).0.to_string()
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
    let row = |(menu, placeholder): (ChangeMenu, &str)| -> Option<Row> {
        let item = |(label, change): (String, String)| MenuItem::new(label, value_of(&change));
        let items = offered(&changes, menu).into_iter().map(item).collect();
        let page = turned.filter(|&(which, _)| which == menu).map_or(0, |(_, page)| page);
        Menu::new(ButtonId::Fight(tracker.header.id, FightButton::Change(id, menu)), placeholder, items)
            .row(page)
    };
    let menus = [
        (ChangeMenu::Wounds, "Wounds…"),
        (ChangeMenu::Healing, "Healing…"),
        (ChangeMenu::Conditions, "Conditions…"),
        (ChangeMenu::Others, "Other changes…"),
    ];
    let buttons = vec![
        fight_button(tracker, FightButton::Combatants, "Back"),
        fight_button(tracker, FightButton::Remove(id), "Remove").styled(Style::Danger),
    ];
    let panel = Reply::of(Audience::Private, &render::fight::line_in_full(tracker, id));
    Ok(Reply { rows: menus.into_iter().filter_map(row).collect(), ..panel }.with_buttons(buttons))
}

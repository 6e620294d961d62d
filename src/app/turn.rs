//! A tap on a turn's controls. A menu redraws them in place, and an action is answered as its command is.

use std::sync::Arc;

use super::asker::Asker;
use super::button_id::ButtonId;
use super::context::App;
use super::fight_id::{Control, FightButton, TurnId};
use super::press::Press;
use super::reply::{Audience, Button, Menu, Reply};
use super::rolls::{self, Posting};
use super::turn_rows::{SEVERAL, View, turn_rows};
use super::{fight, group, odds};
use crate::failure::Failure;
use crate::fight::Id;
use crate::refusal::refuse;
use crate::table::{Code, FightCommand, MenuItem, Picks, Request, ServerCommand, Table, Ticket};

/// Most refusals are of controls that are out of date, so each has the way to new ones.
pub async fn answer(app: &App, asker: &Asker, id: TurnId, press: &Press) -> Result<Reply, Failure> {
    let board = Button::new(ButtonId::Fight(id.ticket.fight, FightButton::Board), "Show the board");
    match tap(app, asker, id, press).await {
        Err(Failure::Refused(refusal)) => Ok(app.refused(&refusal).with_buttons(vec![board])),
        done => done,
    }
}

async fn tap(app: &App, asker: &Asker, id: TurnId, press: &Press) -> Result<Reply, Failure> {
    let page = Menu::page_in(&press.values);
    let code = press.input().and_then(|value| value.parse().ok()).map(Code);
    match (id.control, code) {
        (Control::Action(code), _) | (Control::More, Some(code)) => return act(app, asker, &id, code).await,
        (Control::TakeSlot, _) => return take_slot(app, asker, id.ticket, press).await,
        (Control::Odds | Control::Open, _) => {}
        _ => asker.deferral.set(Audience::Replace),
    }
    let table = asker.table(app).await?;
    let controls = table.controls_of(id.ticket, (id.control != Control::Open).then_some(&id.picks))?;
    let mut view = View { page: page.map(|page| (id.control, page)), has_several_targets: false };
    let picks = match (id.control, code) {
        (Control::Odds, _) => {
            let Some(call) = controls.advice.clone() else {
                refuse!("Odds need a target. Choose one in the first menu.")
            };
            return odds::in_private(app, asker, table.clone(), call).await;
        }
        (Control::Settings, Some(code)) => controls.toggled(code)?,
        (Control::Target | Control::Targets, _) => {
            view.has_several_targets =
                press.input() == Some(SEVERAL) || page.is_some() && id.control == Control::Targets;
            let targets: Vec<_> =
                press.values.iter().filter_map(|value| value.parse().ok()).map(Id).collect();
            if targets.is_empty() {
                controls.picks.clone()
            } else {
                Picks { targets, ..controls.picks.clone() }
            }
        }
        _ => controls.picks.clone(),
    };
    let controls = table.controls_of(id.ticket, Some(&picks))?;
    app.stars.find(&table, &controls).await;
    let rows = turn_rows(app, &table, table.fight_in_progress()?, &controls, view);
    // It may have been hidden since its controls were drawn in public.
    if id.control == Control::Open || controls.actor.is_hidden() && !press.is_on_private_message {
        return Ok(fight::controls_alone(table.fight_in_progress()?, &controls, rows));
    }
    Ok(Reply::redrawn(rows))
}

async fn act(app: &App, asker: &Asker, id: &TurnId, code: Code) -> Result<Reply, Failure> {
    let _queued = app.store.queue_at(asker.place()).await;
    let table = Table { is_tapped: true, ..asker.table(app).await? };
    let controls = table.controls_of(id.ticket, Some(&id.picks))?;
    if controls.ticket != id.ticket {
        refuse!("{} has acted since these controls were drawn, so nothing was done.", controls.actor.name);
    }
    let (call, picks) = (controls.call(code)?.clone(), controls.picks.clone());
    asker.deferral.set(Audience::private_if(controls.actor.is_hidden() && !call.may_be_for_several()));
    match call.request()? {
        Request::Roll(request) => {
            if let Some(reply) = group::roll_at(app, asker, &table, &call, &request).await? {
                // The rolls are stored by now, so they are shown even if the fight cannot be read again.
                let after = asker.table(app).await.ok().map(|after| Table { is_tapped: true, ..after });
                let rest = after.and_then(|after| rest_of_turn(app, &after, id.ticket, &picks));
                return Ok(rest.into_iter().fold(reply, Reply::followed_by));
            }
            let posting = Posting::new(asker, &table.roll(&call, &request, app.dice())?, None);
            let after = posting.fight.as_ref().map(|after| Arc::new(after.as_stored()));
            let reply = rolls::post(app, asker, posting, table.fight.as_deref()).await?;
            let rest = after.and_then(|after| {
                rest_of_turn(app, &Table { fight: Some(after), ..table }, id.ticket, &picks)
            });
            Ok(rest.into_iter().fold(reply, Reply::followed_by))
        }
        Request::Server(ServerCommand::Fight(command)) => fight::step(app, asker, table, &command).await,
        _ => Err(anyhow::anyhow!("{} is neither a roll nor a step of a fight", call.command).into()),
    }
}

/// New controls, if the roll leaves another to make, as channelling leaves a spell.
fn rest_of_turn(app: &App, table: &Table, ticket: Ticket, last: &Picks) -> Option<Reply> {
    let (tracker, kept) = (table.running_fight()?, table.controls_of(ticket, None).ok()?.picks);
    let controls = table.controls(Some(&Picks { targets: last.targets.clone(), ..kept }))?;
    let can_roll = controls.actions.iter().any(|action| action.wants_button && action.is_roll());
    (can_roll && tracker.clock().waiting.is_empty()).then(|| {
        fight::controls_alone(tracker, &controls, turn_rows(app, table, tracker, &controls, View::default()))
    })
}

/// My turn, or the choice from its menu.
async fn take_slot(app: &App, asker: &Asker, ticket: Ticket, press: &Press) -> Result<Reply, Failure> {
    let _queued = app.store.queue_at(asker.place()).await;
    let table = asker.table(app).await?;
    let tracker = table.fight_in_progress()?;
    let mut takers = tracker.open_to();
    if !Ticket::of(tracker).is_some_and(|now| now.is_same_turn(ticket)) || takers.is_empty() {
        let acting = tracker.acting().map(|acting| format!(" It is the turn of {}.", acting.name));
        refuse!("That slot has been taken.{}", acting.unwrap_or_default());
    }
    let (user, chosen) = (Some(asker.user), press.input().and_then(|value| value.parse::<u32>().ok()));
    // A GM who also plays means their own character.
    let has_own = takers.iter().any(|seat| seat.player == user && seat.id != ticket.who);
    takers.retain(|seat| {
        let is_meant = chosen.map_or(!has_own || seat.player == user, |id| id == seat.id.0);
        is_meant && seat.id != ticket.who && tracker.is_played_by(seat, table.viewer)
    });
    let who = match takers[..] {
        [only] => only.name.clone(),
        [] if tracker.acting().is_some_and(|acting| acting.player == user) => {
            refuse!("The slot is yours already. Choose an action.")
        }
        [] => refuse!("You have nobody on that side who has yet to act this round."),
        _ => {
            let id = ButtonId::Turn(TurnId { ticket, picks: Picks::default(), control: Control::TakeSlot });
            let items = takers.iter().map(|seat| MenuItem::new(&seat.name, seat.id.0.to_string())).collect();
            let page = Menu::page_in(&press.values).unwrap_or(0);
            let rows = Vec::from_iter(Menu::new(id, "Choose a combatant", items).row(page));
            return Ok(Reply { rows, ..Reply::new(Audience::Private, "Who takes this slot?") });
        }
    };
    asker.deferral.set(Audience::Channel);
    fight::step(app, asker, table, &FightCommand::Next { who: Some(who) }).await
}

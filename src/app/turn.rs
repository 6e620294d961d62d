//! A tap on a turn's controls. A menu redraws them in place, and an action is answered as its command is.

use super::asker::Asker;
use super::button_id::ButtonId;
use super::context::App;
use super::fight_id::{Control, FightButton, TurnId};
use super::here::Here;
use super::press::Press;
use super::reply::{Audience, Button, Reply, Response};
use super::rolls::{self, Posting};
use super::turn_rows::{SEVERAL, View, turn_rows};
use super::{fight, group, odds};
use crate::failure::Failure;
use crate::refusal::refuse;
use crate::table::{Asked, Code, DrawnAt, Picks, Request, ServerCommand};

/// Most refusals are of controls that are out of date, so each has the way to new ones.
pub async fn answer(app: &App, asker: &Asker, id: &TurnId, press: &Press) -> Result<Response, Failure> {
    app.stars.note_tap(id.drawn.fight);
    let done = match (id.control, press.code()) {
        (Control::Action(code), _) | (Control::More, Some(code)) => {
            act(&mut Here::queued(app, asker).await?, id, code).await.map(Response::from)
        }
        (Control::TakeSlot, _) => take_slot(&mut Here::queued(app, asker).await?, id, press).await,
        (control, _) => {
            if !matches!(control, Control::Odds | Control::Open) {
                asker.deferral.set(Audience::Replace);
            }
            choose(&Here::load(app, asker).await?, id, press).await.map(Response::from)
        }
    };
    let Err(Failure::Refused(refusal)) = &done else { return done };
    let board = Button::new(ButtonId::Fight(id.drawn.fight, FightButton::Board), "Show the board");
    Ok(app.refused(refusal).with_buttons(vec![board]).into())
}

/// A tap that changes nothing in the fight.
async fn choose(here: &Here<'_>, id: &TurnId, press: &Press) -> Result<Reply, Failure> {
    let (Here { app, asker, table, .. }, page) = (here, press.page());
    let controls = table.controls_of(id.drawn, (id.control != Control::Open).then_some(&id.picks))?;
    let mut view = View { page: page.map(|page| (id.control, page)), has_several_targets: false };
    let mut picks = controls.picks.clone();
    match (id.control, press.code()) {
        (Control::Odds, _) => {
            let Some(call) = controls.advice.clone() else {
                refuse!("Odds need a target. Choose one in the first menu.")
            };
            // In public, they would push the controls up the channel.
            let reply = odds::answer(app, asker, table.clone(), call).await?;
            return Ok(Reply { audience: Audience::Private, ..reply });
        }
        (Control::Settings, Some(code)) => picks = controls.toggled(code)?,
        (Control::Target | Control::Targets, _) => {
            view.has_several_targets =
                press.input() == Some(SEVERAL) || page.is_some() && id.control == Control::Targets;
            if press.combatants().next().is_some() {
                picks.targets = press.combatants().collect();
            }
        }
        _ => {}
    }
    let controls = table.controls_of(id.drawn, Some(&picks))?;
    app.stars.find(table, &controls).await;
    // It may have been hidden since its controls were drawn in public.
    if id.control == Control::Open || controls.actor.is_hidden() && !press.is_on_private_message {
        return Ok(fight::controls_alone(here, &controls, view));
    }
    Ok(Reply::redrawn(turn_rows(here, &controls, view)))
}

async fn act(here: &mut Here<'_>, id: &TurnId, code: Code) -> Result<Reply, Failure> {
    here.table.is_tapped = true;
    let (app, asker, controls) = (here.app, here.asker, here.table.controls_of(id.drawn, Some(&id.picks))?);
    if controls.drawn != id.drawn {
        refuse!("{} has acted since these controls were drawn, so nothing was done.", controls.actor.name);
    }
    let (call, picks) = (controls.call(code)?.clone(), controls.picks.clone());
    asker.deferral.set(Audience::private_if(controls.actor.is_hidden() && !call.may_be_for_several()));
    let request = match call.request()? {
        Request::Roll(request) => request,
        Request::Server(ServerCommand::Fight(command)) => return fight::step(here, &command).await,
        _ => return Err(anyhow::anyhow!("{} is neither a roll nor a step of a fight", call.command).into()),
    };
    let (reply, after) = if let Some(reply) = group::roll(here, &call, &request).await? {
        // The rolls are stored by now, so they are shown even if the fight cannot be read again.
        (reply, asker.table(app).await.ok().and_then(|table| table.fight))
    } else {
        let posting = Posting::new(asker, &here.table.roll(&call, &request, app.dice())?, None);
        let after = posting.fight.as_ref().map(|after| after.as_stored().into());
        (rolls::post(app, asker, posting, here.table.fight.as_deref()).await?, after)
    };
    here.table.fight = after;
    Ok(rest_of_turn(here, id.drawn, picks).into_iter().fold(reply, Reply::followed_by))
}

/// New controls, if the roll leaves another to make, as channelling leaves a spell.
fn rest_of_turn(here: &Here<'_>, drawn: DrawnAt, last: Picks) -> Option<Reply> {
    let kept = here.table.controls_of(drawn, None).ok()?.picks;
    let controls = here.table.controls(Some(&Picks { targets: last.targets, ..kept }))?;
    let can_roll = controls.actions.iter().any(|action| action.wants_button && action.is_roll());
    (can_roll && controls.tracker.clock().waiting.is_empty())
        .then(|| fight::controls_alone(here, &controls, View::default()))
}

/// My turn, or the choice from its menu.
async fn take_slot(here: &mut Here<'_>, id: &TurnId, press: &Press) -> Result<Response, Failure> {
    let asked = here.table.take_slot(id.drawn, press.combatants().next())?;
    match asked {
        Asked::First(question) => Ok(Response::asking(ButtonId::Turn(id.clone()), question, press.page())),
        Asked::Done(command) => {
            here.asker.deferral.set(Audience::Channel);
            Ok(fight::step(here, &command).await?.into())
        }
    }
}

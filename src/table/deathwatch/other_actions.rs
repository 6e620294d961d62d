//! The actions of a turn that are not about dealing Wounds: grappling, First Aid, and getting over a condition.

use crate::deathwatch::{Aid, Body, Characteristic, Deathwatch, Status, Tracked, grapplers};
use crate::fight::Seat;
use crate::table::controls::{self, Action, Targets};

type Turn<'a> = controls::Turn<'a, Deathwatch>;

/// They are on offer even to one who cannot act.
pub(super) fn recoveries(turn: &Turn<'_>) -> Vec<Action> {
    let Tracked { sheet, state, .. } = turn.fighter;
    let set =
        |name: &str, change: &str, help: &str| Action::new(name, turn.set(change)).help(help).any_time();
    let has_fate = state.fate > 0;
    let recoveries = [
        (state.is(Status::Prone)).then(|| set("Stand up", "no prone", "").on_button()),
        (state.is(Status::OnFire) && turn.fighter.effects().hindrance().is_none())
            .then(|| set("Put out the fire", "put out fire", "Agility -20").on_button()),
        (has_fate && state.is(Status::Stunned))
            .then(|| set("Fate: end Stunned", "fate unstun", "For a Fate point").on_button()),
        (has_fate && state.wounds < sheet.wounds)
            .then(|| set("Heal with Fate", "fate heal", "1d10 Wounds, for a Fate point")),
        (has_fate && state.fatigue > 0)
            .then(|| set("Fate: drop 1 Fatigue", "fate fatigue", "For a Fate point")),
        state.is_overloaded.then(|| set("Set the field again", "field on", "It has overloaded")),
    ];
    recoveries.into_iter().flatten().collect()
}

fn melee(turn: &Turn<'_>, name: &str, action: &str, help: &str) -> Action {
    let call = turn.with_chosen(turn.roll("dw melee").with("action", action), &["fate"]);
    Action::new(name, call).help(help).at_target()
}

fn can_wrestle(turn: &Turn<'_>) -> bool {
    turn.fighter.sheet.body == Body::Creature && turn.fighter.sheet.strength().is_some()
}

/// For one who is in a grapple.
pub(super) fn struggles(turn: &Turn<'_>) -> Vec<Action> {
    if !turn.fighter.state.is(Status::Grappled) || !can_wrestle(turn) {
        return Vec::new();
    }
    let foes: Vec<_> = grapplers(turn.fight, turn.seat.id).collect();
    let struggles = [
        melee(turn, "Crush", "grapple", "Opposed Strength, for unarmed damage and 1 Fatigue"),
        melee(turn, "Break free", "escape", "Opposed Strength, to end the grapple"),
    ];
    let aimed = |action: Action| match foes[..] {
        [only] => {
            Action { call: action.call.clone().with("target", &only.name), targets: Targets::None, ..action }
        }
        _ => action,
    };
    if foes.is_empty() {
        return vec![Action::new("End the grapple", turn.set("no grappled")).any_time()];
    }
    struggles.into_iter().map(aimed).map(Action::on_button).collect()
}

pub(super) fn holds(turn: &Turn<'_>) -> Vec<Action> {
    let Tracked { sheet, state, .. } = turn.fighter;
    if state.is(Status::Grappled) || !can_wrestle(turn) || sheet.characteristic(Characteristic::Ws).is_none()
    {
        return Vec::new();
    }
    vec![
        melee(turn, "Knock down", "knock-down", "Opposed Strength, for prone"),
        melee(turn, "Grapple", "grapple", "A WS test, to take hold"),
    ]
}

/// One for each ally whom it could help.
pub(super) fn first_aid(turn: &Turn<'_>) -> Vec<Action> {
    if turn.fighter.sheet.find_skill("Medicae").is_none() {
        return Vec::new();
    }
    let treat = |seat: &Seat| {
        let aid = Aid::new(turn.fighter.effects(), turn.open(seat)?.into());
        aid.objection(&seat.name).ok()?;
        let call = turn.with_chosen(turn.roll("dw aid").with("target", &seat.name), &["fate"]);
        let help = if aid.is_staunching() { "Medicae, to stop Blood Loss" } else { "Medicae, to heal" };
        Some(Action::new(format!("First Aid: {}", seat.name), call).help(help))
    };
    turn.allies().filter_map(treat).collect()
}

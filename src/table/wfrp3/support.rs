//! A turn's controls for helping allies, for what follows a spell or a blessing, and for Fear.

use super::controls::Turn;
use crate::fight::Seat;
use crate::table::call::Call;
use crate::table::controls::Action;
use crate::text::joined;
use crate::wfrp3::{Card, Characteristic, Counter, Event, Out};

/// The allies that one action is offered for, so that a large side cannot fill the menu.
const MOST_ALLIES: usize = 6;

/// Those whom a card could do some good, the most wounded first. A hidden one's wounds are not known.
fn allies<'a>(turn: &Turn<'a>, needs_wounds: bool) -> Vec<&'a Seat> {
    let wounds = |seat: &Seat| {
        let ally = turn
            .open(seat)
            .filter(|ally| ally.out().is_none() || ally.is_character && ally.out() != Some(Out::Dead))?;
        Some(ally.state.ordinary_wounds()).filter(|&wounds| wounds > 0 || !needs_wounds)
    };
    let mut allies: Vec<_> = turn.allies().filter(|seat| wounds(seat).is_some()).collect();
    allies.sort_by_key(|seat| std::cmp::Reverse(wounds(seat)));
    allies.truncate(MOST_ALLIES);
    allies
}

/// `action` plays `card`, and has no target yet.
pub(super) fn on_each_ally(turn: &Turn<'_>, card: &Card, action: &Action) -> Vec<Action> {
    let on = |ally: &Seat| Action {
        cost: action.cost.clone(),
        is_any_time: action.is_any_time,
        ..Action::new(
            format!("{}: {}", action.name, ally.name),
            action.call.clone().with("target", &ally.name),
        )
        .help(&action.help)
    };
    allies(turn, card.heals_wounds()).into_iter().map(on).collect()
}

pub(super) fn first_aid(turn: &Turn<'_>) -> Vec<Action> {
    let can_try = turn.fighter.is_character
        && turn.fighter.sheet.characteristic(Characteristic::Intelligence).is_some();
    let aid = |ally: &Seat| {
        let patient = turn.open(ally).filter(|patient| can_try && !patient.is_treated())?;
        let call = turn.roll("wfrp check").with("skill", "first aid").with("patient", &ally.name);
        let help =
            format!("A wound a success; {} difficulty", patient.healing_difficulty(ally.id == turn.seat.id));
        Some(Action::new(format!("First Aid: {}", ally.name), call).help(help))
    };
    allies(turn, true).into_iter().filter_map(aid).collect()
}

/// Paying for a blessing that waits, and holding power.
pub(super) fn magic(turn: &Turn<'_>) -> Vec<Action> {
    let (fighter, mut actions) = (turn.fighter, Vec::new());
    if let Some(blessing) = &fighter.state.blessing {
        if fighter.held(Counter::Favour) >= blessing.cost {
            let pay = Action::new(
                format!("Pay for {}", blessing.card),
                turn.roll("wfrp roll").with("card", &blessing.card),
            );
            actions.push(
                pay.costing(format!("{} favour", blessing.cost))
                    .help("It takes effect, with no new roll")
                    .on_button(),
            );
        }
        actions.push(Action::new(format!("Give up {}", blessing.card), turn.set("no blessing")));
    }
    if let Some(events) = fighter.holding_power() {
        let harm = |event: &Event| {
            if let Event::Harmed(harm, count) = *event { Some(harm.counted(count)) } else { None }
        };
        let cost = joined(["a manoeuvre".to_owned()].into_iter().chain(events.iter().filter_map(harm)), ", ");
        actions.push(
            Action::new("Hold power", turn.set("hold power"))
                .costing(cost)
                .help("None drifts away this turn"),
        );
    }
    actions.into_iter().map(Action::any_time).collect()
}

pub(super) fn fear(turn: &Turn<'_>) -> Option<Action> {
    let fear =
        turn.fighter.sheet.fear.filter(|_| !turn.fighter.is_character && turn.table.party().is_ok())?;
    let call = Call::new("wfrp check").with("skill", fear.to_string()).with("as", "party");
    Some(Action::new(fear.to_string(), call).help("The whole party checks Discipline").any_time())
}

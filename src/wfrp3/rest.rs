//! A character between fights: what a rest gives back, and what a new sheet changes.

use super::healing::new_scene;
use super::{CombatState, Counter, Event, Fighter, Resource, Rules, Sheet};
use crate::dice::Dice;
use crate::fight::Rest;
use crate::refusal::Refusal;
use crate::text::Choice;

pub(super) fn events(
    kind: Rest,
    fighter: Fighter<'_>,
    rules: &Rules,
    dice: &mut impl Dice,
) -> Result<Vec<Event>, Refusal> {
    let Fighter { sheet, state, .. } = fighter;
    let mut events = match kind {
        Rest::Session => {
            let spent = sheet.points[Resource::Fortune] - state.points[Resource::Fortune];
            vec![Event::Points(Resource::Fortune, spent.max(0))]
        }
        Rest::Night => fighter.night(rules, dice)?,
        Rest::Full | Rest::Resupply => return Ok(Vec::new()),
    };
    events.extend(fighter.is_treated().then(new_scene));
    Ok(events)
}

/// Wounds are counted as those suffered, so they need no change.
pub(super) fn refit(old: &Sheet, new: &Sheet, state: &mut CombatState) {
    for &resource in Resource::ALL {
        state.points[resource] =
            (state.points[resource] + new.points[resource] - old.points[resource]).max(0);
    }
    state.power = state.power.or(new.at_rest(Counter::Power));
    state.favour = state.favour.or(new.at_rest(Counter::Favour));
}

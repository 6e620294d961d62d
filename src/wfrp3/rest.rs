//! A character between fights: what a rest gives back, and what a new sheet changes.

use super::{CombatState, Event, Fighter, Harm, Resource, Sheet};
use crate::fight::Rest;
use crate::text::Choice;

pub(super) fn events(kind: Rest, fighter: Fighter<'_>) -> Vec<Event> {
    let Fighter { sheet, state, .. } = fighter;
    match kind {
        Rest::Session => {
            let spent = sheet.points[Resource::Fortune] - state.points[Resource::Fortune];
            vec![Event::Points(Resource::Fortune, spent.max(0))]
        }
        Rest::Night => {
            [Harm::Fatigue, Harm::Stress].map(|harm| Event::Harmed(harm, -state.harm(harm))).into()
        }
        Rest::Full | Rest::Resupply => Vec::new(),
    }
}

/// Wounds are counted as those suffered, so they need no change.
pub(super) fn refit(old: &Sheet, new: &Sheet, state: &mut CombatState) {
    for &resource in Resource::ALL {
        state.points[resource] =
            (state.points[resource] + new.points[resource] - old.points[resource]).max(0);
    }
    state.power = state.power.or(new.power);
    state.favour = state.favour.or(new.favour);
}

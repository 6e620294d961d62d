//! A character between fights: what a rest gives back, and what a new sheet changes.

use super::{CombatState, Event, Sheet, SquadEvent, Stat, Tracked};
use crate::fight::Rest;

pub(super) fn events(kind: Rest, fighter: Tracked<'_>) -> Vec<Event> {
    let Tracked { sheet, state, .. } = fighter;
    match kind {
        Rest::Session => {
            let fate = (state.fate < sheet.fate).then_some(Event::Set(Stat::Fate, sheet.fate));
            fate.into_iter()
                .chain(state.squad.has_used_demeanour.then(|| SquadEvent::DemeanourBack.into()))
                .collect()
        }
        Rest::Night => Vec::from_iter((state.fatigue > 0).then_some(Event::Tired(-state.fatigue))),
        Rest::Full | Rest::Resupply => Vec::new(),
    }
}

pub(super) fn refit(old: &Sheet, new: &Sheet, state: &mut CombatState) {
    let lost = old.wounds.zip(state.wounds).map_or(0, |(whole, left)| whole - left);
    state.wounds = new.wounds.map(|whole| (whole - lost).max(0));
    state.fate = (state.fate + new.fate - old.fate).max(0);
}

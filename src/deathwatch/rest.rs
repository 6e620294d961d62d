//! A character between fights: what a rest gives back, and what a new sheet changes.

use super::{CombatState, Event, Sheet, SquadEvent, Stat, Tracked};
use crate::fight::Rest;

pub(super) fn events(kind: Rest, fighter: Tracked<'_>) -> Vec<Event> {
    let Tracked { sheet, state, .. } = fighter;
    match kind {
        Rest::Session => {
            let most = state.most_fate(sheet);
            let fate = (state.fate < most).then_some(Event::Set(Stat::Fate, most));
            fate.into_iter()
                .chain(state.squad.has_used_demeanour.then(|| SquadEvent::DemeanourBack.into()))
                .collect()
        }
        Rest::Resupply => {
            let short = sheet.weapons.iter().filter(|arm| state.thrown.contains_key(&*arm.name));
            short.filter_map(|arm| Some(CombatState::stocked(arm, arm.count?))).collect()
        }
        Rest::Night => Vec::from_iter((state.fatigue > 0).then_some(Event::Tired(-state.fatigue))),
        Rest::Full => Vec::new(),
    }
}

pub(super) fn refit(old: &Sheet, new: &Sheet, state: &mut CombatState) {
    let lost = old.wounds.zip(state.wounds).map_or(0, |(whole, left)| whole - left);
    state.wounds = new.wounds.map(|whole| (whole - lost).max(0));
    state.fate = (state.fate + new.fate - old.fate).max(0);
}

//! What a fight calls for outside anyone's turn: a test against Fear, and burning Fate.

use crate::deathwatch::Deathwatch;
use crate::fight::{Fight, Id, Seat};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::table::call::Call;
use crate::table::state::Table;
use crate::table::tracker::{Played, Tracker};
use crate::text::joined;

/// A combatant whose Fear some of its foes have yet to face.
pub struct Feared<'t> {
    pub seat: &'t Seat,
    pub rating: i32,
    facing: Vec<&'t Seat>,
}

fn feared<'t>(fight: &'t Fight<Deathwatch>, seat: &'t Seat) -> Option<Feared<'t>> {
    let rating = fight.fighter(seat.id).effects().fear();
    if rating == 0 || !fight.is_standing(seat.id) {
        return None;
    }
    // Who is tested is public, so it cannot depend on a hidden sheet.
    let has_to_face = |other: &&Seat| {
        other.team != seat.team
            && !other.is_hidden()
            && fight.is_standing(other.id)
            && fight.fighter(other.id).effects().has_to_face(rating)
    };
    let facing: Vec<_> =
        fight.position().seats().filter(has_to_face).take(limits::TARGETS as usize).collect();
    (!facing.is_empty()).then_some(Feared { seat, rating, facing })
}

/// Of those whose sheets can be seen.
pub fn most_feared(tracker: &Tracker, is_seen: impl Fn(&Seat) -> bool) -> Option<Feared<'_>> {
    let fight = Deathwatch::fight_in(&tracker.fight).filter(|_| tracker.clock().round > 0)?;
    let seen = fight.position().seats().filter(|seat| is_seen(seat));
    seen.filter_map(|seat| feared(fight, seat)).min_by_key(|feared| -feared.rating)
}

/// The dead characters who have Fate to burn.
pub fn dying(tracker: &Tracker) -> impl Iterator<Item = &Seat> {
    Deathwatch::fight_in(&tracker.fight).into_iter().flat_map(|fight| {
        fight.position().seats().filter(|seat| {
            let fighter = fight.fighter(seat.id);
            seat.player.is_some() && !seat.is_hidden() && fighter.state.can_burn_fate(fighter.sheet)
        })
    })
}

/// For a character whose fight is over.
pub fn burn_fate(tracker: &Tracker, who: Id) -> Result<Call, Refusal> {
    let Some((_, owner)) = tracker.party().into_iter().find(|(seat, _)| seat.id == who) else {
        refuse!("That character has left the fight. Use character set with change:burn fate.");
    };
    Ok(Call::new("character set").with("who", &owner.name).with("change", "burn fate"))
}

impl Table {
    /// For all who have yet to face the Fear of `source`.
    pub fn fear_test(&self, source: Id) -> Result<Call, Refusal> {
        let tracker = self.fight_in_progress()?;
        self.check_runs(tracker)?;
        let is_source = |seat: &Seat| seat.id == source && self.viewer.sees(tracker.hiding(seat));
        let Some(Feared { rating, facing, .. }) = most_feared(tracker, is_source) else {
            refuse!("Nobody has that Fear left to face. To test one again, use dw test with fear.");
        };
        let names = joined(facing.iter().map(|seat| &seat.name), " | ");
        Ok(Call::new("dw test").with("as", names).with("skill", "willpower").with("fear", rating.to_string()))
    }
}

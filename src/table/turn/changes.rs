//! What can be done to one combatant by taps. Each is a change for `fight set`.

use std::collections::BTreeSet;

use crate::fight::{Fight, Health, Id, Seat};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Entry, Kind, Library, Profile};
use crate::table::state::Table;
use crate::table::tracker::{Played, Tracker, each_game};
use crate::text::{self, Cursor};

/// The amounts that a menu has room for.
const AMOUNTS: [i32; 25] =
    [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 25, 30, 40, 50, 100];

pub struct PossibleChanges<'t> {
    pub seat: &'t Seat,
    pub wounds: &'static [i32],
    /// Empty for one who is unhurt.
    pub healing: &'static [i32],
    /// Effects to end, and then to give.
    pub conditions: Vec<String>,
    pub others: Vec<String>,
}

fn changes<'t, G: Played>(fight: &'t Fight<G>, id: Id, library: Library<'_>) -> PossibleChanges<'t> {
    let (fighter, seat) = (fight.fighter(id), fight.seat(id));
    let on: Vec<_> = G::in_play(fighter.state).iter().map(|active| &*active.effect.name).collect();
    let effects = || library.entries(Kind::Effect).filter(|entry| entry.is_of(G::Sheet::SYSTEM));
    let is_condition = |change: &String| {
        let mut text = Cursor::new(change);
        text.phrase("no");
        text.longest(effects().flat_map(Entry::names).chain(on.iter().copied()).map(|name| (name, ())))
            .is_some()
    };
    let is_wounds = |change: &String| ["wounds ", "magnitude "].iter().any(|word| change.starts_with(word));
    // Talents are effects too, so of the built-in ones only those that the game offers are listed.
    let usual = G::usual_changes(fighter).into_iter().filter(|change| !is_wounds(change));
    let (usual, others): (Vec<_>, Vec<_>) = usual.partition(is_condition);
    let own = library.conditions(G::Sheet::SYSTEM).map(str::to_owned);
    let ended = on.iter().map(|name| format!("no {name}"));
    let mut conditions: Vec<_> = ended.chain(usual).chain(own).collect();
    let mut seen = BTreeSet::new();
    conditions.retain(|change| seen.insert(text::key(change)));
    let healing = if fight.health(id) == Health::Unhurt { &[][..] } else { &AMOUNTS };
    PossibleChanges { seat, wounds: &AMOUNTS, healing, conditions, others }
}

impl Table {
    /// Those whom the viewer may change.
    pub fn changeable<'t>(&self, tracker: &'t Tracker) -> Vec<&'t Seat> {
        let mut seats = tracker.seats();
        seats
            .retain(|seat| tracker.is_played_by(seat, self.viewer) && self.viewer.sees(tracker.hiding(seat)));
        seats
    }

    pub fn changes<'t>(&self, tracker: &'t Tracker, id: Id) -> Result<PossibleChanges<'t>, Refusal> {
        let Some(seat) = tracker.seat(id) else {
            refuse!("That combatant has left the fight. Choose another.")
        };
        if !self.changeable(tracker).contains(&seat) {
            refuse!("{} is not yours to change. Ask the GM.", seat.name);
        }
        let mut changes =
            each_game!(&tracker.fight, fight => changes(fight, id, self.library(self.profiles())));
        if seat.player.is_none() {
            changes.others.push(if seat.is_hidden() { "not hidden" } else { "hidden" }.to_owned());
        }
        Ok(changes)
    }
}

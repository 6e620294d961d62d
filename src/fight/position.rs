//! All of a fight that changes, and the way back from one step.
//!
//! It needs no sheet, and nothing of a state but to copy and compare it, so it also works on
//! states that are still as they were stored.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use super::{Clock, Combatant, Id, Initiative, Seat, Slot, Team, Turns};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Position<C> {
    /// By id.
    combatants: Vec<Combatant<C>>,
    /// The first to act first.
    slots: Vec<Slot>,
    pub(super) clock: Clock,
}

/// What one step changed, as it was before. Its size does not grow with the fight's length.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Undo<C> {
    /// `None` for one that joined.
    combatants: Vec<(Id, Option<Combatant<C>>)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slots: Option<Vec<Slot>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<Clock>,
}

impl<C> Default for Position<C> {
    fn default() -> Self {
        Self { combatants: Vec::new(), slots: Vec::new(), clock: Clock::default() }
    }
}

impl<C> Index<Id> for Position<C> {
    type Output = Combatant<C>;

    fn index(&self, id: Id) -> &Combatant<C> {
        &self.combatants[self.place_of(id)]
    }
}

impl<C> IndexMut<Id> for Position<C> {
    fn index_mut(&mut self, id: Id) -> &mut Combatant<C> {
        let place = self.place_of(id);
        &mut self.combatants[place]
    }
}

impl<C> Position<C> {
    #[inline]
    fn place(&self, id: Id) -> Result<usize, usize> {
        // Until someone leaves, ids count the places from 1.
        let usual = (id.0 as usize).wrapping_sub(1);
        if self.combatants.get(usual).is_some_and(|combatant| combatant.seat.id == id) {
            return Ok(usual);
        }
        self.search(id)
    }

    #[cold]
    fn search(&self, id: Id) -> Result<usize, usize> {
        self.combatants.binary_search_by_key(&id, |combatant| combatant.seat.id)
    }

    #[inline]
    pub(super) fn place_of(&self, id: Id) -> usize {
        self.place(id).expect("an id comes from the fight itself")
    }

    pub(super) fn state_at(&mut self, place: usize) -> &mut C {
        &mut self.combatants[place].state
    }

    /// For an id that was kept, whose combatant may have left since.
    pub fn get(&self, id: Id) -> Option<&Combatant<C>> {
        self.place(id).ok().map(|place| &self.combatants[place])
    }

    /// In the order in which they joined.
    pub fn combatants(&self) -> &[Combatant<C>] {
        &self.combatants
    }

    pub fn seats(&self) -> impl Iterator<Item = &Seat> + Clone {
        self.combatants.iter().map(|combatant| &combatant.seat)
    }

    /// Those whose state is `wanted`.
    pub fn seats_where(&self, wanted: impl Fn(&C) -> bool) -> impl Iterator<Item = &Seat> {
        self.combatants.iter().filter(move |each| wanted(&each.state)).map(|each| &each.seat)
    }

    pub fn slots(&self) -> &[Slot] {
        &self.slots
    }

    pub fn clock(&self) -> &Clock {
        &self.clock
    }

    pub fn sheet_numbers(&self) -> BTreeSet<i32> {
        self.seats().map(|seat| seat.sheet).collect()
    }

    /// The same position with its states in another form.
    pub fn converted<D, E>(&self, mut convert: impl FnMut(&C) -> Result<D, E>) -> Result<Position<D>, E> {
        let combatants = self
            .combatants
            .iter()
            .map(|Combatant { seat, state }| Ok(Combatant { seat: seat.clone(), state: convert(state)? }));
        let (slots, clock) = (self.slots.clone(), self.clock.clone());
        Ok(Position { combatants: combatants.collect::<Result<_, E>>()?, slots, clock })
    }

    /// Its clock alone.
    pub fn emptied<D>(&self) -> Position<D> {
        Position { clock: self.clock.clone(), ..Position::default() }
    }

    pub(super) fn enter(&mut self, combatant: Combatant<C>, initiative: Initiative) {
        let id = combatant.seat.id;
        self.combatants.push(combatant);
        self.give_slot(id, initiative);
    }

    /// To the latest to join.
    pub(super) fn give_slot(&mut self, id: Id, initiative: Initiative) {
        let team = self[id].seat.team;
        self.clock.joined = id.0;
        self.slots.push(Slot { id, owner: id, team, initiative });
        self.sort();
        // One whose place in this round has gone by waits for the next.
        let mut later = self.slots.iter().skip_while(|slot| slot.id != id);
        if self.clock.turn.is_some_and(|turn| later.any(|slot| slot.id == turn.slot)) {
            self.clock.used.push(id);
            self.clock.acted.push((id, id));
        }
    }

    pub(super) fn leave(&mut self, id: Id, turns: Turns) {
        let team = self[id].seat.team;
        self.combatants.retain(|combatant| combatant.seat.id != id);
        let goes = |slot: &Slot| if turns == Turns::Own { slot.owner == id } else { slot.team == team };
        let last = self.slots.iter().rposition(goes);
        // One that leaves after its turn takes that slot with it, and costs nobody else theirs.
        let taken = self.slots.iter().position(|slot| goes(slot) && Some(slot.id) == self.clock.slot_of(id));
        if let Some(place) = last.filter(|&last| self.clock.is_used(&self.slots[last])).or(taken).or(last) {
            let gone = self.slots.remove(place);
            self.slots.iter_mut().filter(|slot| slot.owner == id).for_each(|slot| slot.owner = gone.owner);
            self.clock.used.retain(|&slot| slot != gone.id);
        }
        self.clock.acted.retain(|&(who, _)| who != id);
        self.clock.turn.take_if(|turn| turn.who == id);
    }

    /// Takes out every character of `player`, with no event.
    pub fn forget(&mut self, player: u64) {
        let theirs = self.seats().filter(|seat| seat.player == Some(player)).map(|seat| seat.id);
        for id in theirs.collect::<Vec<_>>() {
            self.leave(id, Turns::Own);
        }
    }

    pub fn initiative(&self, id: Id) -> Initiative {
        self.slots.iter().find(|slot| slot.owner == id).map(|slot| slot.initiative).unwrap_or_default()
    }

    #[inline]
    pub(super) fn move_initiative(&mut self, id: Id, by: i32) {
        if by != 0 {
            let now = self.initiative(id);
            self.reorder(id, Initiative { score: now.score + by, ..now });
        }
    }

    #[cold]
    pub(super) fn reorder(&mut self, id: Id, initiative: Initiative) {
        self.slots.iter_mut().filter(|slot| slot.owner == id).for_each(|slot| slot.initiative = initiative);
        self.sort();
    }

    /// The slot that `id` took this round, or else its own.
    pub(super) fn drop_slot(&mut self, id: Id) {
        let taken = self.slots.iter().position(|slot| Some(slot.id) == self.clock.slot_of(id));
        if let Some(place) = taken.or_else(|| self.slots.iter().position(|slot| slot.owner == id)) {
            self.slots[place].initiative.score -= 1;
        }
        self.sort();
    }

    fn sort(&mut self) {
        self.slots.sort_by_key(|slot| (Reverse(slot.initiative), slot.team != Team::Heroes, slot.id));
    }

    pub fn undo(&mut self, undo: Undo<C>) {
        for (id, before) in undo.combatants {
            self.combatants.retain(|combatant| combatant.seat.id != id);
            self.combatants.extend(before);
        }
        self.combatants.sort_by_key(|combatant| combatant.seat.id);
        self.slots = undo.slots.unwrap_or_else(|| self.slots.clone());
        // Old buttons name combatants by id, so none is ever given out again.
        self.clock = Clock { joined: self.clock.joined, ..undo.clock.unwrap_or_else(|| self.clock.clone()) };
        // The order may be from before a player was forgotten.
        let is_here = |id| self.combatants.iter().any(|combatant| combatant.seat.id == id);
        self.slots.retain(|slot| is_here(slot.owner));
        self.clock.turn.take_if(|turn| !is_here(turn.who));
    }
}

impl<C> Undo<C> {
    /// Leaves out every character of `player`, and what happened to the others stays.
    pub fn forget(&mut self, player: u64) {
        self.combatants.retain(|(_, before)| before.iter().all(|before| before.seat.player != Some(player)));
    }
}

impl<C: Clone + PartialEq> Position<C> {
    /// Everyone stands as in `seated`, which has the same combatants. Only those of `start` have their slots.
    pub(super) fn go_back_to(&mut self, seated: &Self, start: &Self) {
        self.combatants
            .iter_mut()
            .zip(&seated.combatants)
            .for_each(|(now, then)| now.state.clone_from(&then.state));
        self.slots.clone_from(&start.slots);
        self.clock.clone_from(&start.clock);
    }

    /// What takes this position back to `before`.
    pub fn way_back(&self, before: &Self) -> Undo<C> {
        let ids: BTreeSet<_> = self.seats().chain(before.seats()).map(|seat| seat.id).collect();
        let changed = ids.into_iter().filter(|&id| self.get(id) != before.get(id));
        Undo {
            combatants: changed.map(|id| (id, before.get(id).cloned())).collect(),
            slots: (self.slots != before.slots).then(|| before.slots.clone()),
            clock: (self.clock != before.clock).then(|| before.clock.clone()),
        }
    }
}

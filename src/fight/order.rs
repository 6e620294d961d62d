//! The order of turns, and how far through it the fight is. All of it is stored.

use serde::{Deserialize, Serialize};

use super::{Id, Initiative, Team};

/// A place in the order.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    /// That of the combatant who rolled it.
    pub id: Id,
    /// Whose it is, unless another of the team takes it.
    pub owner: Id,
    pub team: Team,
    pub initiative: Initiative,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Turn {
    pub slot: Id,
    pub who: Id,
    /// It was only offered to `who`, so another of the team may still take it.
    pub is_open: bool,
    /// Its action has been rolled.
    pub is_spent: bool,
}

/// An attack that waits for its defender to decide.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pending {
    pub roll: i64,
    pub attacker: Option<Id>,
    pub defender: Id,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Clock {
    /// 0 until the first turn.
    pub round: i32,
    /// How many turns have begun. A Next button names the one that it ends.
    pub turns: i32,
    pub(super) turn: Option<Turn>,
    /// How many things have been done with the turn in progress.
    #[serde(skip_serializing_if = "is_zero")]
    pub actions: i32,
    /// The slots of this round that have been taken or passed.
    pub(super) used: Vec<Id>,
    /// Those who have had this round's turn, each with the slot that it took.
    pub(super) acted: Vec<(Id, Id)>,
    /// Those whose turn began this round, though another then took the slot.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) gave_way: Vec<Id>,
    pub(super) joined: u32,
    pub waiting: Vec<Pending>,
    pub is_over: bool,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde passes a reference")]
fn is_zero(count: &i32) -> bool {
    *count == 0
}

impl Clock {
    pub fn turn(&self) -> Option<Turn> {
        self.turn
    }

    /// The turn in progress counts.
    pub fn has_acted(&self, id: Id) -> bool {
        self.slot_of(id).is_some()
    }

    pub fn is_used(&self, slot: &Slot) -> bool {
        self.used.contains(&slot.id)
    }

    /// The first of `slots` that this round has not used.
    pub(super) fn next_slot(&self, slots: &[Slot]) -> Option<Slot> {
        // Unless the order has changed, they were used in it.
        let passed = slots.iter().zip(&self.used).take_while(|&(slot, &used)| slot.id == used).count();
        let is_free = |slot: &&Slot| self.round > 0 && !self.used[passed..].contains(&slot.id);
        slots[passed..].iter().find(is_free).copied()
    }

    pub(super) fn slot_of(&self, id: Id) -> Option<Id> {
        self.acted.iter().find(|(who, _)| *who == id).map(|&(_, slot)| slot)
    }

    pub(super) fn next_id(&self) -> Id {
        Id(self.joined + 1)
    }

    pub(super) fn begin_round(&mut self) {
        self.round += 1;
        self.turn = None;
        self.used.clear();
        self.acted.clear();
        self.gave_way.clear();
    }

    pub(super) fn begin_turn(&mut self, turn: Turn) {
        (self.turns, self.actions) = (self.turns + 1, 0);
        self.turn = Some(turn);
        self.used.push(turn.slot);
        self.acted.push((turn.who, turn.slot));
    }

    pub(super) fn hand_turn_to(&mut self, who: Id) {
        let Some(turn) = &mut self.turn else { return };
        self.acted.retain(|&(other, _)| other != turn.who);
        self.acted.push((who, turn.slot));
        self.gave_way.extend(Some(turn.who).filter(|&first| first != who));
        *turn = Turn { who, is_open: false, ..*turn };
    }
}

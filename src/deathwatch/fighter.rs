//! A sheet together with how it stands: either side of an attack.

use std::sync::Arc;

use super::{
    Arm, Bar, Bearer, Change, Characteristic, CombatState, Deathwatch, Defend, Fact, Facts, Reaction, Sheet,
    Taken, Working,
};
use crate::fight;

/// From this Magnitude on, a horde's numbers add nothing more but shots.
pub(super) const LARGE_HORDE: i32 = 20;

pub(super) fn horde_shots(magnitude: i32) -> i32 {
    (magnitude / 10).max(1)
}

/// The dice that a horde's numbers add to its damage.
pub(super) fn horde_dice(magnitude: i32) -> i32 {
    magnitude.min(LARGE_HORDE) / 10
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fighter {
    pub sheet: Arc<Sheet>,
    pub state: CombatState,
}

/// The Reactions that someone has left this round. Each array is by [`Reaction`].
#[derive(Clone, Copy, Debug)]
pub struct Reflexes {
    is_barred: [bool; 2],
    /// Those that effects add, less those that have been taken.
    spare: [i32; 2],
    needs: [Option<i32>; 2],
    /// For one of the spare ones.
    extra_needs: [Option<i32>; 2],
    /// Against flame.
    pub agility: Option<i32>,
}

impl Reflexes {
    /// One Reaction is of either kind, and talents add more of one kind, which are used first.
    /// `also_taken` counts those that the action in progress has already drawn.
    pub fn left(&self, reaction: Reaction, also_taken: Taken) -> i32 {
        let spare = |kind: Reaction| self.spare[kind as usize] - also_taken[kind as usize];
        let shared = 1 + spare(Reaction::Dodge).min(0) + spare(Reaction::Parry).min(0);
        if self.is_barred[reaction as usize] { 0 } else { shared.max(0) + spare(reaction).max(0) }
    }

    /// `None` if its sheet gives it no way to take `reaction`.
    pub fn needs(&self, reaction: Reaction) -> Option<i32> {
        self.needs_after(reaction, Taken::default())
    }

    pub fn is_extra(&self, reaction: Reaction, also_taken: Taken) -> bool {
        self.spare[reaction as usize] > also_taken[reaction as usize]
    }

    fn needs_after(&self, reaction: Reaction, also_taken: Taken) -> Option<i32> {
        let needs = if self.is_extra(reaction, also_taken) { self.extra_needs } else { self.needs };
        needs[reaction as usize]
    }

    /// What it needs, if it can still take `reaction`.
    pub fn open(&self, reaction: Reaction, also_taken: Taken) -> Option<i32> {
        self.needs_after(reaction, also_taken).filter(|_| self.left(reaction, also_taken) > 0)
    }
}

impl Bearer<'_> {
    /// `None` if its sheet gives it no way to take `reaction`.
    pub fn reaction(self, reaction: Reaction) -> Option<Working> {
        Some(match reaction {
            Reaction::Dodge => self.working(&self.sheet.dodging()?),
            Reaction::Parry => self.working_from(Some("Parry"), Characteristic::Ws, self.sheet.parry()?.0),
        })
    }

    pub fn reflexes(self) -> Reflexes {
        let (taken, lacks) = (self.state.reactions_taken(), |bar| self.giving(Change::No(bar)).is_some());
        let has_none = self.sheet.is_horde() || self.state.out.is_some() || lacks(Bar::Reactions);
        let added = Reaction::ALL.map(|kind| self.total(kind.count()));
        let needed = |bearer: Self, kind| Some(bearer.reaction(kind)?.test.needed());
        let extra = self.when(Facts::of([Fact::Extra]));
        Reflexes {
            is_barred: [Bar::Dodges, Bar::Parries].map(|bar| has_none || lacks(bar)),
            spare: Reaction::ALL.map(|kind| added[kind as usize] - taken[kind as usize]),
            needs: Reaction::ALL.map(|kind| needed(self, kind)),
            extra_needs: Reaction::ALL
                .map(|kind| (added[kind as usize] > 0).then(|| needed(extra, kind)).flatten()),
            agility: self.test(Characteristic::Ag).map(|working| working.test.needed()),
        }
    }
}

impl From<Sheet> for Fighter {
    fn from(sheet: Sheet) -> Self {
        Self { state: CombatState::fresh(&sheet), sheet: Arc::new(sheet) }
    }
}

impl From<fight::Fighter<'_, Deathwatch>> for Fighter {
    fn from(fighter: fight::Fighter<'_, Deathwatch>) -> Self {
        Self { sheet: Arc::clone(fighter.sheet), state: fighter.state.clone() }
    }
}

impl Fighter {
    pub fn tracked(&self, is_character: bool) -> super::Tracked<'_> {
        fight::Fighter { sheet: &self.sheet, state: &self.state, is_character }
    }

    /// The Reaction that it takes without being asked, if that is settled.
    pub fn defend(&self) -> Option<Defend> {
        self.state.defend.or(self.sheet.defend)
    }

    /// The Wounds, Structural Integrity or Magnitude left; `None` if the sheet gives none.
    pub fn wounds_left(&self) -> Option<i32> {
        self.state.wounds
    }

    /// `None` for anything but a horde.
    pub fn magnitude(&self) -> Option<i32> {
        self.state.magnitude(&self.sheet)
    }

    pub fn critical_damage(&self, wounds: i32) -> i32 {
        self.state.critical_damage(&self.sheet, wounds)
    }

    /// Against no attack in particular.
    pub fn reflexes(&self) -> Reflexes {
        self.effects().reflexes()
    }

    /// `None` if its rounds are not counted.
    pub fn rounds_left(&self, arm: &Arm) -> Option<i32> {
        self.state.rounds_left(&self.sheet, arm)
    }
}

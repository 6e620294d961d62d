//! A sheet together with how it stands: either side of an attack.

use std::sync::Arc;

use super::{Arm, CombatState, Deathwatch, Defend, Reaction, Sheet, Status, Taken, When};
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

/// A roll that a [`Status`] can modify.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Affected {
    OwnMelee,
    OwnShot,
    OwnReaction(Reaction),
    OwnTest,
    MeleeAgainst,
    ShotAgainst,
}

/// The Reactions that someone has left this round. Each array is by [`Reaction`].
#[derive(Clone, Copy, Debug)]
pub struct Reflexes {
    is_barred: bool,
    /// Those that talents add, less those that have been taken.
    spare: [i32; 2],
    needs: [Option<i32>; 2],
}

impl Reflexes {
    /// One Reaction is of either kind, and talents add more of one kind, which are used first.
    /// `also_taken` counts those that the action in progress has already drawn.
    pub fn left(&self, reaction: Reaction, also_taken: Taken) -> i32 {
        let spare = |kind: Reaction| self.spare[kind as usize] - also_taken[kind as usize];
        let shared = 1 + spare(Reaction::Dodge).min(0) + spare(Reaction::Parry).min(0);
        if self.is_barred { 0 } else { shared.max(0) + spare(reaction).max(0) }
    }

    /// `None` if its sheet gives it no way to take `reaction`.
    pub fn needs(&self, reaction: Reaction) -> Option<i32> {
        self.needs[reaction as usize]
    }

    /// What it needs, if it can still take `reaction`.
    pub fn open(&self, reaction: Reaction, also_taken: Taken) -> Option<i32> {
        self.needs(reaction).filter(|_| self.left(reaction, also_taken) > 0)
    }
}

impl Status {
    fn modifier(self, roll: Affected) -> i32 {
        use Affected::{MeleeAgainst, OwnMelee, OwnReaction, OwnShot, OwnTest, ShotAgainst};
        match (self, roll) {
            (Self::Surprised, MeleeAgainst | ShotAgainst) => 30,
            (Self::Stunned, MeleeAgainst | ShotAgainst) => 20,
            (Self::Prone, MeleeAgainst) | (Self::Guarded, OwnReaction(_)) => 10,
            (Self::Prone, OwnMelee | ShotAgainst)
            | (Self::Fatigued, OwnMelee | OwnShot | OwnReaction(_) | OwnTest) => -10,
            (Self::Prone, OwnReaction(Reaction::Dodge)) | (Self::Pinned, OwnShot) => -20,
            _ => 0,
        }
    }

    fn forbids_reactions(self) -> bool {
        matches!(
            self,
            Self::Stunned | Self::Helpless | Self::Surprised | Self::AllOut | Self::Down | Self::Dead
        )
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

    /// What goes past the Wounds that it has left. A horde has no critical damage.
    pub fn critical_damage(&self, wounds: i32) -> i32 {
        self.wounds_left().filter(|_| !self.sheet.is_horde()).map_or(0, |left| (wounds - left).max(0))
    }

    /// What is true of it as an attacker, for its talents.
    pub fn facts(&self) -> &'static [When] {
        match self.magnitude() {
            None => &[When::Alone],
            Some(..LARGE_HORDE) => &[When::Horde],
            Some(LARGE_HORDE..) => &[When::Horde, When::LargeHorde],
        }
    }

    /// Each status that modifies `roll`, and by how much.
    pub fn modifiers(&self, roll: Affected) -> impl Iterator<Item = (Status, i32)> {
        let all = self.state.statuses.keys().map(move |&status| (status, status.modifier(roll)));
        all.filter(|&(_, modifier)| modifier != 0)
    }

    pub fn reflexes(&self) -> Reflexes {
        let taken = self.state.reactions_taken();
        Reflexes {
            is_barred: self.sheet.is_horde()
                || self.state.statuses.keys().any(|status| status.forbids_reactions()),
            spare: Reaction::ALL
                .map(|kind| self.sheet.talents.added(kind.boost(), &[]) - taken[kind as usize]),
            needs: Reaction::ALL.map(|reaction| self.needs_for(reaction)),
        }
    }

    fn needs_for(&self, reaction: Reaction) -> Option<i32> {
        let needed = match reaction {
            Reaction::Dodge => self.sheet.dodge()?,
            Reaction::Parry => self.sheet.parry()?.0,
        };
        Some(needed + self.modifiers(Affected::OwnReaction(reaction)).map(|(_, by)| by).sum::<i32>())
    }

    /// `None` if its rounds are not counted.
    pub fn rounds_left(&self, arm: &Arm) -> Option<i32> {
        self.state.rounds_left(&self.sheet, arm)
    }
}

//! A sheet together with how it stands: either side of an attack.

use std::sync::Arc;

use super::{Arm, Boost, Condition, Deathwatch, Defend, Quality, Reaction, Sheet, Status, When};
use crate::fight;

#[derive(Clone, Debug, PartialEq)]
pub struct Fighter {
    pub sheet: Arc<Sheet>,
    pub condition: Condition,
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
        Self { condition: Condition::fresh(&sheet), sheet: Arc::new(sheet) }
    }
}

impl From<fight::Fighter<'_, Deathwatch>> for Fighter {
    fn from(fighter: fight::Fighter<'_, Deathwatch>) -> Self {
        Self { sheet: Arc::clone(fighter.sheet), condition: fighter.condition.clone() }
    }
}

impl Fighter {
    /// The Reaction that it takes without being asked, if that is settled.
    pub fn defend(&self) -> Option<Defend> {
        self.condition.defend.or(self.sheet.defend)
    }

    /// The Wounds, Structural Integrity or Magnitude left; `None` if the sheet gives none.
    pub fn wounds_left(&self) -> Option<i32> {
        self.condition.wounds
    }

    /// `None` for anything but a horde.
    pub fn magnitude(&self) -> Option<i32> {
        self.wounds_left().filter(|_| self.sheet.is_horde())
    }

    pub fn size_modifier(&self) -> i32 {
        match self.magnitude() {
            None => self.sheet.size,
            Some(..30) => 0,
            Some(30..60) => 30,
            Some(60..90) => 40,
            Some(90..120) => 50,
            Some(120..) => 60,
        }
    }

    /// What goes past the Wounds that it has left. A horde has no critical damage.
    pub fn critical_damage(&self, wounds: i32) -> i32 {
        self.wounds_left().filter(|_| !self.sheet.is_horde()).map_or(0, |left| (wounds - left).max(0))
    }

    /// What is true of it as an attacker, for its talents.
    pub fn facts(&self) -> &'static [When] {
        match self.magnitude() {
            None => &[When::Alone],
            Some(..20) => &[When::Horde],
            Some(20..) => &[When::Horde, When::LargeHorde],
        }
    }

    /// Each status that modifies `roll`, and by how much.
    pub fn modifiers(&self, roll: Affected) -> impl Iterator<Item = (Status, i32)> {
        let all = self.condition.statuses.keys().map(move |&status| (status, status.modifier(roll)));
        all.filter(|&(_, modifier)| modifier != 0)
    }

    /// How many more of this Reaction it could take this round. One Reaction is of either kind, and
    /// talents add more of one kind, which are used first. `also_taken` counts those of each
    /// [`Reaction`] that the action in progress has already drawn.
    pub fn reactions_left(&self, reaction: Reaction, also_taken: [i32; 2]) -> i32 {
        if self.sheet.is_horde() || self.condition.statuses.keys().any(|status| status.forbids_reactions()) {
            return 0;
        }
        let spare = |kind: Reaction| {
            let boost = if kind == Reaction::Dodge { Boost::Dodges } else { Boost::Parries };
            let taken = self.condition.reactions.iter().filter(|&&taken| taken == kind).count() as i32;
            self.sheet.talents.added(boost, &[]) - taken - also_taken[kind as usize]
        };
        let shared = 1 + spare(Reaction::Dodge).min(0) + spare(Reaction::Parry).min(0);
        shared.max(0) + spare(reaction).max(0)
    }

    /// What it needs for this Reaction as it stands; `None` if its sheet gives it no way to take it.
    pub fn needs_for(&self, reaction: Reaction) -> Option<i32> {
        let needed = match reaction {
            Reaction::Dodge => self.sheet.dodge()?,
            Reaction::Parry => self.sheet.parry()?.0,
        };
        Some(needed + self.modifiers(Affected::OwnReaction(reaction)).map(|(_, by)| by).sum::<i32>())
    }

    /// `None` if its rounds are not counted.
    pub fn rounds_left(&self, arm: &Arm) -> Option<i32> {
        let is_counted = !self.sheet.is_horde() && !arm.weapon.has(Quality::LivingAmmunition);
        let clip = arm.weapon.clip.filter(|_| is_counted)?;
        Some((clip - self.condition.gun(&arm.name).spent).max(0))
    }
}

impl std::fmt::Display for Fighter {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.sheet.defences())
    }
}

impl std::ops::Deref for Fighter {
    type Target = Sheet;

    fn deref(&self) -> &Sheet {
        &self.sheet
    }
}

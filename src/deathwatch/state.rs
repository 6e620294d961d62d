//! How a creature stands. It is stored, and changes only by [`Event`]s.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::guns::Guns;
use super::{Arm, Deathwatch, Defend, Event, Quality, Sheet, SquadState, Stat, Status, Sustained, Taken};
use crate::effect::{Active, EffectEvent, InPlay, Until};
use crate::text::{Choice, choice, is_same_name};

/// Of one kind in a round. The table may allow more, which are not counted.
const MOST_REACTIONS: i32 = 20;
const MOST_FATIGUE: i32 = 100;

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
#[expect(clippy::struct_excessive_bools, reason = "independent facts about one combatant")]
pub struct CombatState {
    /// The Wounds, Structural Integrity or Magnitude left; `None` if the sheet gives none.
    pub wounds: Option<i32>,
    pub critical: i32,
    pub cover: i32,
    pub fate: i32,
    #[serde(skip_serializing_if = "Guns::is_empty")]
    pub guns: Guns,
    /// Those taken this round.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reactions: Vec<Reaction>,
    /// What has been said of it. No Wounds, or too much Fatigue, puts it out too.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub out: Option<Out>,
    #[serde(skip_serializing_if = "is_default")]
    pub fatigue: i32,
    #[serde(skip_serializing_if = "is_default")]
    pub is_in_squad: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub squad: SquadState,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub sustains: Vec<Sustained>,
    /// Worked out from its side whenever it is needed.
    #[serde(skip)]
    pub is_under_synapse: bool,
    /// The Fate points that it has given up for good.
    #[serde(skip_serializing_if = "is_default")]
    pub burnt: i32,
    /// By name, for the grenades that its sheet counts.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub thrown: BTreeMap<String, i32>,
    /// It has had First Aid since it was last wounded.
    #[serde(skip_serializing_if = "is_default")]
    pub is_treated: bool,
    /// Its force field is out.
    #[serde(skip_serializing_if = "is_default")]
    pub is_overloaded: bool,
    /// The greatest Fear that it has faced in this fight.
    #[serde(skip_serializing_if = "is_default")]
    pub fear_faced: i32,
    /// Its turn in this round is over. It is kept only for one with an effect that waits for the round's end.
    #[serde(skip_serializing_if = "is_default")]
    pub has_had_turn: bool,
    /// Takes the place of its sheet's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub defend: Option<Defend>,
    /// The Magnitude that a horde has lost in the turn under way.
    pub losses: i32,
    /// A horde that must test Willpower when its turn comes.
    pub is_shaken: bool,
    #[serde(skip_serializing_if = "InPlay::is_empty")]
    pub effects: InPlay<Deathwatch>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

#[derive(Clone, Copy, Debug, Deserialize, Eq, Hash, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reaction {
    Dodge,
    Parry,
}

choice! {
    /// Why someone takes no more turns.
    pub enum Out {
        Broken = "broken",
        Unconscious = "unconscious",
        Down = "down",
        Dead = "dead",
    }
}

impl CombatState {
    /// How a sheet stands before anything has happened to it.
    pub fn fresh(sheet: &Sheet) -> Self {
        Self { wounds: sheet.wounds, critical: sheet.critical, fate: sheet.fate, ..Self::default() }
    }

    pub fn is(&self, status: Status) -> bool {
        self.effects.get(status.name()).is_some()
    }

    /// What goes past the Wounds that it has left. A horde has no critical damage.
    pub fn critical_damage(&self, sheet: &Sheet, wounds: i32) -> i32 {
        self.wounds.filter(|_| !sheet.is_horde()).map_or(0, |left| (wounds - left).max(0))
    }

    /// Heals `most` of the damage that it has taken, the critical first.
    pub fn mended_by(&self, sheet: &Sheet, most: i32) -> Event {
        let critical = most.min(self.critical);
        Event::Mended { critical, wounds: (most - critical).min(self.wounds_lost(sheet)) }
    }

    pub fn wounds_lost(&self, sheet: &Sheet) -> i32 {
        sheet.wounds.zip(self.wounds).map_or(0, |(whole, left)| (whole - left).max(0))
    }

    /// The Fate that it has when rested.
    pub fn most_fate(&self, sheet: &Sheet) -> i32 {
        (sheet.fate - self.burnt).max(0)
    }

    pub fn can_burn_fate(&self, sheet: &Sheet) -> bool {
        self.out == Some(Out::Dead) && self.most_fate(sheet) > 0
    }

    /// `None` for a weapon that its sheet gives no count of.
    pub fn grenades_left(&self, sheet: &Sheet, name: &str) -> Option<i32> {
        let count = sheet.weapons.iter().find(|arm| arm.count.is_some() && *arm.name == *name)?.count?;
        (!sheet.is_horde()).then(|| (count - self.thrown.get(name).unwrap_or(&0)).max(0))
    }

    /// What leaves it with `left` of `arm`.
    pub fn stocked(arm: &Arm, left: i32) -> Event {
        Event::Stocked { weapon: arm.name.clone(), thrown: arm.count.unwrap_or(0) - left, left }
    }

    /// `None` if its rounds are not counted.
    pub fn rounds_left(&self, sheet: &Sheet, arm: &Arm) -> Option<i32> {
        let is_counted = !sheet.is_horde() && !arm.weapon.has(Quality::LivingAmmunition);
        let clip = arm.weapon.clip.filter(|_| is_counted)?;
        Some((clip - self.guns.get(&arm.name).spent).max(0))
    }

    /// `None` for anything but a horde.
    pub fn magnitude(&self, sheet: &Sheet) -> Option<i32> {
        self.wounds.filter(|_| sheet.is_horde())
    }

    pub fn size_modifier(&self, sheet: &Sheet) -> i32 {
        match self.magnitude(sheet) {
            None => sheet.size,
            Some(..30) => 0,
            Some(30..60) => 30,
            Some(60..90) => 40,
            Some(90..120) => 50,
            Some(120..) => 60,
        }
    }

    pub fn reactions_taken(&self) -> Taken {
        Reaction::ALL.map(|kind| self.reactions.iter().filter(|&&taken| taken == kind).count() as i32)
    }

    pub fn stat(&self, stat: Stat) -> Option<i32> {
        match stat {
            Stat::Wounds | Stat::Magnitude => self.wounds,
            Stat::Critical => Some(self.critical),
            Stat::Cover => Some(self.cover),
            Stat::Fate => Some(self.fate),
            Stat::Fatigue => Some(self.fatigue),
            Stat::Burnt => Some(self.burnt),
        }
    }

    pub fn apply(&mut self, sheet: &Sheet, event: &Event) {
        if matches!(event, Event::Harmed { .. } | Event::Set(Stat::Wounds | Stat::Critical, _)) {
            self.is_treated = false;
        }
        match event {
            Event::Effect(event) | Event::Realigned(event) => {
                self.effects.apply(event);
                self.squad.keep_to(&self.effects);
            }
            Event::Squad(event) => self.apply_squad(event),
            Event::Sustains(power) => {
                self.sustains.retain(|other| !is_same_name(&other.name, &power.name));
                self.sustains.push(power.clone());
            }
            Event::Stops(name) => self.sustains.retain(|power| power.name != *name),
            Event::Harmed { wounds, critical } => {
                self.wounds = self.wounds.map(|left| (left - wounds).max(0));
                self.critical += critical;
                self.losses += if sheet.is_horde() { *wounds } else { 0 };
            }
            Event::CoverWorn(by) => self.cover = (self.cover - by).max(0),
            Event::Fired { weapon, rounds, maximal } => {
                let gun = self.guns.get_mut(weapon);
                gun.spent += rounds;
                // This turn and the next.
                gun.cooling = if *maximal { 2 } else { gun.cooling };
            }
            Event::Jammed { weapon } => self.guns.get_mut(weapon).jammed = true,
            Event::Reloading { weapon } => self.guns.get_mut(weapon).loading += 1,
            Event::Reloaded { weapon } => self.guns.reload(weapon),
            Event::Reacted(reaction) if self.reactions_taken()[*reaction as usize] < MOST_REACTIONS => {
                self.reactions.push(*reaction);
            }
            Event::FateSpent => self.fate = (self.fate - 1).max(0),
            Event::Becomes { status, rounds } => {
                let active = Active::new(status.effect().clone(), rounds.map(Until::rounds));
                self.effects.apply(&EffectEvent::Gained(active));
            }
            Event::FateBurnt => {
                self.burnt += 1;
                self.fate = self.fate.min(self.most_fate(sheet));
                (self.wounds, self.out) = (self.wounds.map(|_| 0), Some(Out::Down));
            }
            Event::Set(Stat::Burnt, value) => self.burnt = *value,
            Event::Stocked { weapon, thrown: 0, .. } => drop(self.thrown.remove(&**weapon)),
            Event::Stocked { weapon, thrown, .. } => drop(self.thrown.insert(weapon.to_string(), *thrown)),
            Event::Treated => self.is_treated = true,
            Event::Overloaded(is_out) => self.is_overloaded = *is_out,
            Event::FacedFear(rating) => self.fear_faced = self.fear_faced.max(*rating),
            Event::FearPassed => self.fear_faced = 0,
            Event::Falls(out) => self.out = Some(*out),
            Event::Rises(_) => self.out = None,
            Event::Tired(levels) => self.fatigue = (self.fatigue + levels).clamp(0, MOST_FATIGUE),
            Event::Mended { critical, wounds } => {
                self.critical -= critical;
                self.wounds = self.wounds.map(|left| left + wounds);
            }
            Event::Set(Stat::Fatigue, value) => self.fatigue = *value,
            Event::Set(Stat::Wounds | Stat::Magnitude, value) => self.wounds = Some(*value),
            Event::Set(Stat::Critical, value) => self.critical = *value,
            Event::Set(Stat::Cover, value) => self.cover = *value,
            Event::Set(Stat::Fate, value) => self.fate = *value,
            Event::Loaded { weapon, spent, .. } => {
                self.guns.get_mut(weapon).spent = *spent;
            }
            Event::Unjammed { weapon } => self.guns.get_mut(weapon).jammed = false,
            Event::Defends(defend) => self.defend = *defend,
            Event::ReactionsBack => self.reactions.clear(),
            Event::RoundEnded => self.has_had_turn = false,
            Event::TurnEnded { waits } => {
                self.guns.cool();
                self.has_had_turn = *waits;
            }
            Event::LossesCounted { shakes } => (self.losses, self.is_shaken) = (0, self.is_shaken || *shakes),
            Event::Steadied { .. } => self.is_shaken = false,
            Event::Reacted(_)
            | Event::Tested { .. }
            | Event::MustTest(_)
            | Event::Rolled { .. }
            | Event::Risked { .. }
            | Event::Persists(_)
            | Event::Critical(_) => {}
            Event::Healed { wounds, .. } => self.wounds = self.wounds.map(|left| left + wounds),
        }
    }
}

//! The effects that are on someone for a while. They are stored with their text, whatever then happens to homebrew.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Effect, Terms};
use crate::fight::Id;
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::Cursor;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Until {
    /// Or it is removed before that.
    #[default]
    FightEnds,
    /// It stays on a character after the fight.
    Removed,
    /// The bearer has had `left` more whole turns. The one under way counts if it began with the effect on.
    Rounds { left: i32, is_counting: bool },
    /// This combatant stops it, or falls.
    Sustained(Id),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "", into = "Stored", try_from = "Stored")]
pub struct Active<G: Terms> {
    pub effect: Arc<Effect<G>>,
    pub until: Until,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    name: String,
    text: String,
    until: Until,
}

/// In the order in which they came, and one of each name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(bound = "")]
pub struct InPlay<G: Terms>(Vec<Active<G>>);

#[derive(Clone, Debug, PartialEq)]
pub enum EffectEvent<G: Terms> {
    /// By a rule. Of two spells of one effect, the longer stands.
    Gained(Active<G>),
    /// By hand, in place of any of its name.
    Set(Active<G>),
    Ended(Arc<str>),
    /// The bearer's turn has begun, so it counts.
    TurnBegan,
    /// Each that was counting has one round fewer.
    TurnEnded,
}

impl Until {
    pub const BRIEF: i32 = 3;

    pub fn rounds(left: i32) -> Self {
        Self::Rounds { left, is_counting: false }
    }

    pub fn rounds_left(self) -> Option<i32> {
        if let Self::Rounds { left, .. } = self { Some(left) } else { None }
    }

    fn length(self) -> i32 {
        match self {
            Self::Rounds { left, is_counting } => 2 * left - i32::from(is_counting),
            Self::Sustained(_) | Self::FightEnds => i32::MAX - 1,
            Self::Removed => i32::MAX,
        }
    }
}

impl<G: Terms> Active<G> {
    /// For as long as `until` says, or else the effect itself.
    pub fn new(effect: Arc<Effect<G>>, until: Option<Until>) -> Self {
        Self { until: until.unwrap_or(effect.lasts), effect }
    }
}

impl<G: Terms> From<Active<G>> for Stored {
    fn from(Active { effect, until }: Active<G>) -> Self {
        Self { name: effect.name.to_string(), text: effect.to_string(), until }
    }
}

impl<G: Terms> TryFrom<Stored> for Active<G> {
    type Error = Refusal;

    fn try_from(Stored { name, text, until }: Stored) -> Result<Self, Refusal> {
        Ok(Self { effect: Effect::read(&name, &mut Cursor::new(&text))?.into(), until })
    }
}

impl<G: Terms> Default for InPlay<G> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<G: Terms> InPlay<G> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> std::slice::Iter<'_, Active<G>> {
        self.0.iter()
    }

    pub fn get(&self, name: &str) -> Option<&Active<G>> {
        self.iter().find(|active| active.effect.is_called(name))
    }

    /// Those that stay on a character after the fight.
    pub fn lasting(&self) -> Self {
        Self(self.iter().filter(|active| active.until == Until::Removed).cloned().collect())
    }

    /// Less those that are new since `before` and would end with a fight or its rounds, of which there are none.
    pub fn without_passing(&self, before: &Self) -> Self {
        let stays = |active: &&Active<G>| active.until == Until::Removed || before.0.contains(active);
        let as_before = |active: &Active<G>| before.get(&active.effect.name).cloned();
        Self(
            self.iter()
                .filter_map(|active| Some(active).filter(stays).cloned().or_else(|| as_before(active)))
                .collect(),
        )
    }

    /// For one that is given by hand. A rule's is never refused, as that would take back its dice.
    pub fn check_room(&self, effect: &Effect<G>) -> Result<(), Refusal> {
        if self.0.len() >= limits::EFFECTS && self.get(&effect.name).is_none() {
            refuse!(
                "A combatant holds {} effects at most. End one first, with no and its name.",
                limits::EFFECTS
            );
        }
        Ok(())
    }

    pub fn turn_begins(&self) -> Option<EffectEvent<G>> {
        self.iter().any(|active| active.until.rounds_left().is_some()).then_some(EffectEvent::TurnBegan)
    }

    pub fn turn_ends(&self) -> impl Iterator<Item = EffectEvent<G>> {
        let counting =
            || self.iter().filter(|active| matches!(active.until, Until::Rounds { is_counting: true, .. }));
        let over = counting().filter(|active| active.until.rounds_left() <= Some(1));
        let over = over.map(|active| EffectEvent::Ended(active.effect.name.clone()));
        over.chain(counting().next().map(|_| EffectEvent::TurnEnded))
    }

    pub fn apply(&mut self, event: &EffectEvent<G>) {
        match event {
            EffectEvent::Gained(new) | EffectEvent::Set(new) => {
                let is_full = self.0.len() >= limits::EFFECTS;
                match self.0.iter_mut().find(|old| old.effect.is_called(&new.effect.name)) {
                    Some(old)
                        if matches!(event, EffectEvent::Gained(_))
                            && old.until.length() > new.until.length() => {}
                    Some(old) => old.clone_from(new),
                    None => {
                        // The oldest makes room.
                        self.0.drain(..usize::from(is_full));
                        self.0.push(new.clone());
                    }
                }
            }
            EffectEvent::Ended(name) => self.0.retain(|active| !active.effect.is_called(name)),
            EffectEvent::TurnBegan | EffectEvent::TurnEnded => {
                for active in &mut self.0 {
                    if let Until::Rounds { left, is_counting } = &mut active.until {
                        *left -= i32::from(*is_counting && *event == EffectEvent::TurnEnded);
                        *is_counting = *event == EffectEvent::TurnBegan;
                    }
                }
            }
        }
    }
}

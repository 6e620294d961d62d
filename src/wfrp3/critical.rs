//! Critical wounds. Each is drawn by its severity, and then named from the effects of that severity.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::effect::Trigger;
use super::{CombatState, Effect, Event, Fighter, Severities, Wfrp3};
use crate::dice::{Dice, Purpose};
use crate::effect::{Active, EffectEvent, Effects, Until};
use crate::fight::Game;
use crate::limits;
use crate::refusal::Refusal;

/// One that someone has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Critical {
    pub severity: i32,
    /// Its effect, which is in play until it heals.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct DrawnCritical {
    pub severity: i32,
    pub effect: Option<Arc<Effect>>,
}

/// The effects that are criticals, in order of name so that a stored die names the same one again.
#[derive(Clone, Debug, Default)]
pub struct CriticalDeck(Vec<Arc<Effect>>);

fn severity_of(effect: &Effect) -> Option<i32> {
    effect.triggers.iter().find_map(|trigger| match *trigger {
        Trigger::Critical(severity) => Some(severity),
        Trigger::EachTurn(_) => None,
    })
}

impl CriticalDeck {
    pub fn of(library: &impl Effects<Wfrp3>) -> Self {
        let mut effects = library.starting_with("critical");
        effects.sort_by(|one, other| one.name.cmp(&other.name));
        Self(effects)
    }

    pub(super) fn name(&self, severity: i32, dice: &mut impl Dice) -> Result<DrawnCritical, Refusal> {
        let mut cards = self.0.iter().filter(|effect| severity_of(effect) == Some(severity));
        let place = match cards.clone().count() as i32 {
            ..=1 => 1,
            count => dice.roll(count, Purpose::DRAW)?,
        };
        Ok(DrawnCritical { severity, effect: cards.nth(place as usize - 1).cloned() })
    }

    /// The effects of the criticals that `events` give by hand, and leave with no name.
    pub(super) fn names_for(
        &self,
        before: Fighter<'_>,
        events: &[Event],
        dice: &mut impl Dice,
    ) -> Result<Vec<Event>, Refusal> {
        let mut state = before.state.clone();
        Wfrp3::apply_all(before.sheet, &mut state, events);
        let given = events.iter().filter(|event| matches!(event, Event::Critical(_))).count();
        let mut named = Vec::new();
        for critical in state.criticals.iter().rev().take(given).filter(|critical| critical.name.is_none()) {
            let effect = self.name(critical.severity, dice)?.effect;
            named.extend(
                effect.map(|effect| EffectEvent::Set(Active::new(effect, Some(Until::Removed))).into()),
            );
        }
        Ok(named)
    }

    pub(super) fn draw(
        &self,
        severities: &Severities,
        dice: &mut impl Dice,
    ) -> Result<DrawnCritical, Refusal> {
        self.name(severities.draw(dice)?, dice)
    }
}

impl CombatState {
    /// Turns an ordinary wound critical, if it has one.
    pub(super) fn add_critical(&mut self, DrawnCritical { severity, effect }: &DrawnCritical) {
        if self.criticals.len() >= limits::CRITICALS.min(self.wounds as usize) {
            return;
        }
        let name = effect.as_ref().map(|effect| effect.name.to_string());
        self.criticals.push(Critical { severity: *severity, name });
        if let Some(effect) = effect {
            self.effects.apply(&EffectEvent::Gained(Active::new(effect.clone(), Some(Until::Removed))));
        }
    }

    /// A table that draws from its own deck gives a severity, and then the effect, which thus heals with it.
    pub(super) fn name_critical(&mut self, effect: &Effect) {
        let is_it = |critical: &&mut Critical| {
            critical.name.is_none() && Some(critical.severity) == severity_of(effect)
        };
        if let Some(critical) = self.criticals.iter_mut().rfind(is_it) {
            critical.name = Some(effect.name.to_string());
        }
    }

    pub(super) fn heal_critical(&mut self, place: usize) {
        let name = self.criticals.remove(place).name;
        if let Some(name) =
            name.filter(|name| self.criticals.iter().all(|other| other.name.as_ref() != Some(name)))
        {
            self.effects.apply(&EffectEvent::Ended(name.into()));
        }
    }
}

//! How a character or a creature stands, and the events that change it.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Blessing, Counter, Critical, Defence, DefenceKind, DrawnCritical, Harm, Points, Resource, Sheet, Stance,
    Wfrp3, recharge,
};
use crate::effect::{EffectEvent, InPlay};
use crate::limits::RECHARGING;
use crate::refusal::{Refusal, refuse};
use crate::text::Choice;

/// Stored with fights and characters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CombatState {
    /// Suffered so far. Henchmen share theirs.
    pub wounds: i32,
    pub criticals: Vec<Critical>,
    pub fatigue: i32,
    pub stress: i32,
    pub stance: Stance,
    /// How far the stance has moved this turn.
    pub steps: i32,
    /// The recharge tokens on each card that has any, by its title.
    pub tokens: BTreeMap<String, i32>,
    /// Delays that the GM has yet to place.
    pub delays: i32,
    /// What is left to spend.
    pub points: Points,
    pub power: Option<i32>,
    pub favour: Option<i32>,
    /// In place of the sheet's `defend`.
    pub defend: Option<DefencePlan>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub blessing: Option<Box<Blessing>>,
    #[serde(skip_serializing_if = "ThisTurn::is_fresh")]
    pub turn: ThisTurn,
    #[serde(skip_serializing_if = "InPlay::is_empty")]
    pub effects: InPlay<Wfrp3>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DefencePlan {
    /// Its player is asked each time.
    Ask,
    With(Vec<Defence>),
}

/// What it has done so far this turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ThisTurn {
    /// Less those that a card gave it for nothing.
    pub manoeuvres: i32,
    /// It has channelled, and cast no spell since.
    pub has_channelled: bool,
    /// Its power does not drift.
    pub is_holding: bool,
    /// The card that it may play once more.
    pub again: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Effect(EffectEvent<Wfrp3>),
    /// Less than 0 is recovery.
    Harmed(Harm, i32),
    /// The same, by the effect of this name as its turn begins.
    Triggered(Arc<str>, Harm, i32),
    /// It recovers so many wounds, of those that are not critical.
    Healed(i32),
    /// One of its wounds turns critical.
    Critical(DrawnCritical),
    /// It loses the critical at this place among its own.
    CriticalHealed(usize, Critical),
    /// The table draws one.
    Insanity,
    /// The net result of a night's Resilience check.
    Slept {
        successes: i32,
        boons: i32,
    },
    /// In its turn, which counts the steps.
    StanceMoved(Stance),
    /// By a rally step or by hand.
    StanceSet(Stance),
    /// Put on a card, or taken off it.
    Tokens(String, i32),
    /// Gained, or spent.
    Points(Resource, i32),
    Counted(Counter, i32),
    /// Less than 0 is paid or lost.
    Gained(Counter, i32),
    /// To this, at the end of a turn.
    Drifted(Counter, i32),
    Delayed,
    /// The GM put a delay on this card, or with none, on the slot.
    DelayPlaced(Option<String>),
    Defends(DefencePlan),
    /// It makes one, which uses up so many.
    Manoeuvred(i32),
    ManoeuvreGained,
    HeldPower,
    Channelled,
    /// It may play this card once more.
    MayRepeat(String),
    /// It has cast what it channelled for, or played its card once more.
    FollowedUp,
    BlessingWaits(Box<Blessing>),
    /// It is paid for, or given up.
    BlessingEnded,
    /// A token comes off every card.
    Recharged,
    /// Its next step of stance is free again.
    TurnEnded,
}

impl ThisTurn {
    pub(super) fn after_channelling() -> Self {
        Self { has_channelled: true, ..Self::default() }
    }

    pub(super) fn after_a_hit_with(card: &str) -> Self {
        Self { again: Some(card.to_owned()), ..Self::default() }
    }

    fn is_fresh(&self) -> bool {
        *self == Self::default()
    }
}

impl From<EffectEvent<Wfrp3>> for Event {
    fn from(event: EffectEvent<Wfrp3>) -> Self {
        Self::Effect(event)
    }
}

impl CombatState {
    pub fn rested(sheet: &Sheet) -> Self {
        Self {
            stance: sheet.stance,
            points: sheet.points,
            power: sheet.at_rest(Counter::Power),
            favour: sheet.at_rest(Counter::Favour),
            ..Self::default()
        }
    }

    pub fn harm(&self, harm: Harm) -> i32 {
        match harm {
            Harm::Fatigue => self.fatigue,
            Harm::Stress => self.stress,
            Harm::Wound => self.wounds,
        }
    }

    pub fn ordinary_wounds(&self) -> i32 {
        self.wounds - self.criticals.len() as i32
    }

    pub fn counter(&self, counter: Counter) -> Option<i32> {
        match counter {
            Counter::Power => self.power,
            Counter::Favour => self.favour,
        }
    }

    pub fn tokens_on(&self, card: &str) -> i32 {
        self.tokens.get(card).copied().unwrap_or(0)
    }

    /// Refuses a card that would be one too many to keep tokens for.
    pub fn check_room_for(&self, card: &str) -> Result<(), Refusal> {
        let is_defence = |card: &str| DefenceKind::ALL.iter().any(|kind| kind.card() == card);
        let recharging = self.tokens.keys().filter(|card| !is_defence(card)).count();
        if recharging >= RECHARGING && !is_defence(card) && self.tokens_on(card) == 0 {
            refuse!(
                "The limit is {RECHARGING} cards recharging at once. End the turn, or clear one with fight set."
            );
        }
        Ok(())
    }

    fn set_counter(&mut self, counter: Counter, count: i32) {
        match counter {
            Counter::Power => self.power = Some(count),
            Counter::Favour => self.favour = Some(count),
        }
    }

    fn take_harm(&mut self, harm: Harm, change: i32) {
        let count = match harm {
            Harm::Fatigue => &mut self.fatigue,
            Harm::Stress => &mut self.stress,
            Harm::Wound => &mut self.wounds,
        };
        shift(count, change);
        while self.ordinary_wounds() < 0 {
            self.heal_critical(self.criticals.len() - 1);
        }
    }

    pub fn apply(&mut self, sheet: &Sheet, event: &Event) {
        match event {
            Event::Effect(event) => {
                self.effects.apply(event);
                if let EffectEvent::Set(active) = event {
                    self.name_critical(&active.effect);
                }
            }
            Event::Harmed(harm, change) | Event::Triggered(_, harm, change) => self.take_harm(*harm, *change),
            Event::Healed(wounds) => self.wounds -= self.ordinary_wounds().min(*wounds),
            Event::Critical(drawn) => self.add_critical(drawn),
            Event::CriticalHealed(place, _) => self.heal_critical(*place),
            Event::Insanity | Event::Slept { .. } => {}
            Event::StanceMoved(stance) => {
                self.steps += self.stance.steps_to(*stance);
                self.stance = *stance;
            }
            Event::StanceSet(stance) => self.stance = *stance,
            Event::Tokens(card, change) => shift(self.tokens.entry(card.clone()).or_default(), *change),
            Event::Points(resource, change) => shift(&mut self.points[*resource], *change),
            Event::Counted(counter, count) | Event::Drifted(counter, count) => {
                self.set_counter(*counter, *count);
            }
            Event::Gained(counter, change) => {
                self.set_counter(*counter, (self.held(sheet, *counter) + change).clamp(0, 100));
            }
            Event::Delayed => self.delays += 1,
            Event::DelayPlaced(card) => {
                shift(&mut self.delays, -1);
                if let Some(card) = card {
                    *self.tokens.entry(card.clone()).or_default() += recharge::DELAY_TOKENS;
                }
            }
            Event::Defends(defend) => self.defend = Some(defend.clone()),
            Event::Manoeuvred(count) => self.turn.manoeuvres += count,
            Event::ManoeuvreGained => self.turn.manoeuvres -= 1,
            Event::HeldPower => self.turn.is_holding = true,
            Event::Channelled => self.turn.has_channelled = true,
            Event::MayRepeat(card) => self.turn.again = Some(card.clone()),
            Event::FollowedUp => (self.turn.has_channelled, self.turn.again) = (false, None),
            Event::BlessingWaits(blessing) => self.blessing = Some(blessing.clone()),
            Event::BlessingEnded => self.blessing = None,
            Event::Recharged => {
                self.tokens.values_mut().for_each(|tokens| *tokens = recharge::after_turn(*tokens));
            }
            Event::TurnEnded => (self.steps, self.turn) = Default::default(),
        }
        self.tokens.retain(|_, tokens| *tokens > 0);
    }
}

fn shift(count: &mut i32, change: i32) {
    *count = count.saturating_add(change).max(0);
}

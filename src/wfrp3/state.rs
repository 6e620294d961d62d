//! How a character or a creature stands, and the events that change it.

use std::collections::BTreeMap;
use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::{
    Ability, Characteristic, Defence, DefenceKind, Harm, Points, Pool, Resource, Sheet, Skill, Stance, Wfrp3,
    recharge,
};
use crate::effect::{EffectEvent, InPlay};
use crate::fight;
use crate::limits::{CRITICALS, RECHARGING};
use crate::refusal::{Refusal, refuse};
use crate::text::{Choice, choice};

pub type Fighter<'a> = fight::Fighter<'a, Wfrp3>;

/// Stored with fights and characters.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct CombatState {
    /// Suffered so far. Henchmen share theirs.
    pub wounds: i32,
    /// The severity of each critical wound.
    pub criticals: Vec<i32>,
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
    /// States for the table to apply, such as staggered, each with the turns that it still lasts.
    pub marks: BTreeMap<String, Option<i32>>,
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

/// So much of each [`Harm`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Harms {
    pub fatigue: i32,
    pub stress: i32,
    pub wounds: i32,
}

choice! {
    pub enum Counter {
        Power = "power",
        Favour = "favour" | "favor",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Effect(EffectEvent<Wfrp3>),
    /// Less than 0 is recovery.
    Harmed(Harm, i32),
    /// One of its wounds is critical, with this severity.
    Critical(i32),
    /// It loses its latest critical.
    CriticalHealed,
    /// In its turn, which counts the steps.
    StanceMoved(Stance),
    /// By a rally step or by hand.
    StanceSet(Stance),
    /// Put on a card, or taken off it.
    Tokens(String, i32),
    /// Gained, or spent.
    Points(Resource, i32),
    Counted(Counter, i32),
    /// To this, at the end of a turn.
    Drifted(Counter, i32),
    Delayed,
    /// The GM put a delay on this card, or with none, on the slot.
    DelayPlaced(Option<String>),
    Defends(DefencePlan),
    Marked(String, Option<i32>),
    Unmarked(String),
    /// A token comes off every card.
    Recharged,
    /// Its next step of stance is free again, and its marks run down.
    TurnEnded,
}

impl Counter {
    /// The one that checks of this kind gather or spend.
    pub fn used_by(ability: Ability) -> Option<Self> {
        match ability {
            Ability::Skill(Skill::Channelling | Skill::Spellcraft) => Some(Self::Power),
            Ability::Skill(Skill::Piety | Skill::Invocation) => Some(Self::Favour),
            _ => None,
        }
    }
}

impl Harms {
    pub fn of(harm: Harm, count: i32) -> Self {
        let amount = |kind| if kind == harm { count } else { 0 };
        Self { fatigue: amount(Harm::Fatigue), stress: amount(Harm::Stress), wounds: amount(Harm::Wound) }
    }

    /// Those of which there are any.
    pub fn iter(self) -> impl Iterator<Item = (Harm, i32)> {
        Harm::ALL
            .iter()
            .copied()
            .zip([self.fatigue, self.stress, self.wounds])
            .filter(|&(_, count)| count != 0)
    }

    pub fn strain(self) -> i32 {
        self.fatigue + self.stress
    }

    /// An ordinary creature takes fatigue and stress as wounds.
    pub fn taken(self, tracks_strain: bool) -> Self {
        if tracks_strain { self } else { Self::of(Harm::Wound, self.wounds + self.strain()) }
    }
}

impl Add for Harms {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            fatigue: self.fatigue + other.fatigue,
            stress: self.stress + other.stress,
            wounds: self.wounds + other.wounds,
        }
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
            power: sheet.power,
            favour: sheet.favour,
            ..Self::default()
        }
    }

    pub fn harm(&self, harm: Harm) -> i32 {
        [self.fatigue, self.stress, self.wounds][harm as usize]
    }

    pub fn counter(&self, counter: Counter) -> Option<i32> {
        [self.power, self.favour][counter as usize]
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

    pub fn apply(&mut self, event: &Event) {
        let shift = |count: &mut i32, change: i32| *count = count.saturating_add(change).max(0);
        match event {
            Event::Effect(event) => self.effects.apply(event),
            Event::Harmed(Harm::Fatigue, change) => shift(&mut self.fatigue, *change),
            Event::Harmed(Harm::Stress, change) => shift(&mut self.stress, *change),
            Event::Harmed(Harm::Wound, change) => {
                shift(&mut self.wounds, *change);
                self.criticals.truncate(self.wounds as usize);
            }
            Event::Critical(severity) => {
                self.criticals.push(*severity);
                self.criticals.truncate(CRITICALS.min(self.wounds as usize));
            }
            Event::CriticalHealed => drop(self.criticals.pop()),
            Event::StanceMoved(stance) => {
                self.steps += self.stance.steps_to(*stance);
                self.stance = *stance;
            }
            Event::StanceSet(stance) => self.stance = *stance,
            Event::Tokens(card, change) => shift(self.tokens.entry(card.clone()).or_default(), *change),
            Event::Points(resource, change) => shift(&mut self.points[*resource], *change),
            Event::Counted(counter, count) | Event::Drifted(counter, count) => match counter {
                Counter::Power => self.power = Some(*count),
                Counter::Favour => self.favour = Some(*count),
            },
            Event::Delayed => self.delays += 1,
            Event::DelayPlaced(card) => {
                shift(&mut self.delays, -1);
                if let Some(card) = card {
                    *self.tokens.entry(card.clone()).or_default() += recharge::DELAY_TOKENS;
                }
            }
            Event::Defends(defend) => self.defend = Some(defend.clone()),
            Event::Marked(mark, turns) => drop(self.marks.insert(mark.clone(), *turns)),
            Event::Unmarked(mark) => drop(self.marks.remove(mark)),
            Event::Recharged => {
                self.tokens.values_mut().for_each(|tokens| *tokens = recharge::after_turn(*tokens));
            }
            Event::TurnEnded => {
                self.steps = 0;
                self.marks.values_mut().flatten().for_each(|turns| *turns -= 1);
                self.marks.retain(|_, turns| *turns != Some(0));
            }
        }
        self.tokens.retain(|_, tokens| *tokens > 0);
    }
}

/// Why a combatant takes no more turns.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Out {
    Down,
    Unconscious,
    Dead,
}

impl Fighter<'_> {
    pub fn tracks_strain(self) -> bool {
        self.is_character || self.sheet.is_nemesis
    }

    /// The black dice on checks of a characteristic, for fatigue or stress above it.
    pub fn overstrain(self, characteristic: Characteristic, value: i32) -> i32 {
        (self.state.harm(Harm::strain(characteristic.is_mental())) - value).max(0)
    }

    pub fn out(self) -> Option<Out> {
        let Self { sheet, state, .. } = self;
        let (toughness, willpower) =
            (sheet.or_average(Characteristic::Toughness), sheet.or_average(Characteristic::Willpower));
        if self.target().is_downed_by(0) == Some(true) {
            return Some(if state.criticals.len() as i32 > toughness { Out::Dead } else { Out::Down });
        }
        (state.fatigue > 2 * toughness || state.stress > 2 * willpower).then_some(Out::Unconscious)
    }

    /// The wounds that would knock out a character who stands, which turns one more wound critical.
    pub(super) fn wounds_to_knock_out(self) -> Option<i32> {
        self.target().wounds_to_down().filter(|&needed| self.is_character && needed > 0)
    }

    /// The defences that it uses unasked. `None` leaves the choice open.
    pub fn settled_defences(self) -> Option<Vec<Defence>> {
        match &self.state.defend {
            Some(DefencePlan::Ask) => None,
            Some(DefencePlan::With(defences)) => Some(defences.clone()),
            None => self.sheet.defend.clone(),
        }
    }

    pub fn can_use(self, defence: Defence, is_ranged: bool) -> bool {
        defence.kind.stops(is_ranged)
            && self.state.tokens_on(defence.kind.card()) == 0
            && self.out().is_none()
    }

    /// The defences that it could use now: those among its cards, or if it lists none, the basic ones
    /// that it has the means for.
    pub fn ready_defences(self, is_ranged: bool) -> Vec<Defence> {
        let basic = DefenceKind::ALL.iter().filter(|&&kind| self.sheet.has_means_to(kind));
        let basic = basic.map(|&kind| Defence { kind, is_improved: false });
        let mut defences =
            if self.sheet.defences.is_empty() { basic.collect() } else { self.sheet.defences.clone() };
        defences.retain(|&defence| self.can_use(defence, is_ranged));
        defences
    }

    /// The dice that its active defence adds to an attack.
    pub fn dice_for(self, defence: Defence) -> Pool {
        defence.dice(self.sheet.training(Ability::Skill(defence.kind.skill())) > 0)
    }

    /// Moving the stance in its own turn: one step is free, and each further one is 1 stress.
    pub(super) fn moving_to(self, stance: Stance) -> Vec<Event> {
        let steps = self.state.stance.steps_to(stance);
        if steps == 0 || !self.is_character {
            return Vec::new();
        }
        let stress = steps - i32::from(self.state.steps == 0);
        [Event::StanceMoved(stance)]
            .into_iter()
            .chain((stress > 0).then_some(Event::Harmed(Harm::Stress, stress)))
            .collect()
    }
}

impl Harm {
    /// What exertion and the lines on every check are counted in.
    pub fn strain(is_mental: bool) -> Self {
        if is_mental { Self::Stress } else { Self::Fatigue }
    }
}

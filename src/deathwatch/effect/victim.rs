//! Rolls consequences into the events that befall someone.

use std::sync::Arc;

use super::consequence::{Gate, What};
use super::{Amount, Consequence, Consequences, Fact, Facts, Status};
use crate::deathwatch::{Body, CombatState, Critical, DamageType, Event, Location, Out, Tracked, sum};
use crate::dice::{Dice, Purpose};
use crate::effect::EffectEvent;
use crate::limits;
use crate::refusal::Refusal;
use crate::text::Choice;

/// Why consequences are rolled.
#[derive(Clone, Copy)]
pub struct Cause<'a> {
    pub name: &'a Arc<str>,
    /// What is true of the tests that it calls for.
    pub facts: Facts,
    pub purpose: Purpose,
}

impl Consequences {
    pub fn roll(
        &self,
        who: Tracked<'_>,
        cause: Cause<'_>,
        dice: &mut impl Dice,
    ) -> Result<Vec<Event>, Refusal> {
        let mut victim = Victim { who, state: who.state.clone(), cause, dice, events: Vec::new() };
        for &consequence in &self.0 {
            if victim.state.out != Some(Out::Dead) && victim.is_let_through(consequence)? {
                victim.suffer(consequence.what)?;
            }
        }
        Ok(victim.events)
    }
}

/// Someone whom consequences are befalling.
struct Victim<'a, D> {
    who: Tracked<'a>,
    /// After the events so far.
    state: CombatState,
    cause: Cause<'a>,
    dice: &'a mut D,
    events: Vec<Event>,
}

impl<D: Dice> Victim<'_, D> {
    fn now(&self) -> Tracked<'_> {
        Tracked { state: &self.state, ..self.who }
    }

    fn happen(&mut self, event: Event) {
        self.state.apply(self.who.sheet, &event);
        self.events.push(event);
    }

    fn is_immune(&self, what: What) -> bool {
        let (effects, is_creature) = (self.now().effects(), self.who.sheet.body == Body::Creature);
        match what {
            What::Becomes(Status::Pinned, _) => effects.is_fearless() || self.who.sheet.body == Body::Vehicle,
            What::Becomes(status, _) => !is_creature || effects.replaces(status.name()),
            What::Fatigue(_) => !is_creature,
            What::Heal(_) => self.state.wounds_lost(self.who.sheet) + self.state.critical == 0,
            What::Ends => self.state.effects.get(self.cause.name).is_none(),
            What::Damage { .. } | What::Death => false,
        }
    }

    fn is_let_through(&mut self, consequence: Consequence) -> Result<bool, Refusal> {
        let Cause { name, facts, purpose } = self.cause;
        match consequence.gate {
            _ if self.is_immune(consequence.what) => Ok(false),
            Gate::Always => Ok(true),
            Gate::Percent(percent) => {
                let roll = self.dice.roll(100, purpose)?;
                self.happen(Event::Risked { cause: name.clone(), percent, roll });
                Ok(roll <= percent)
            }
            Gate::Test { each, modifier, on_pass } => {
                let is_pinning = matches!(consequence.what, What::Becomes(Status::Pinned, _))
                    || Status::Pinned.effect().is_called(name);
                let effects = self.now().effects().when(facts.with(Fact::Pinning, is_pinning));
                let Some(test) = effects.test(each).map(|working| working.plus(modifier)) else {
                    self.happen(Event::MustTest(consequence));
                    return Ok(false);
                };
                let roll = self.dice.roll(100, purpose)?;
                self.happen(Event::Tested { characteristic: each, needed: test.needed(), roll });
                if on_pass && !test.passes(roll) && consequence.what == What::Ends {
                    self.happen(Event::Persists(name.clone()));
                }
                Ok(test.passes(roll) == on_pass)
            }
        }
    }

    /// What is left of `amount` once `less` is taken from it.
    fn rolled(&mut self, amount: Amount, less: i32) -> Result<i32, Refusal> {
        let total = amount.roll(self.cause.purpose, self.dice)?;
        if amount.sides > 0 || less > 0 {
            self.happen(Event::Rolled { cause: self.cause.name.clone(), amount, total, less });
        }
        Ok((total - less).max(0))
    }

    fn suffer(&mut self, what: What) -> Result<(), Refusal> {
        let event = match what {
            What::Damage { amount, damage_type, past_armour, past_toughness } => {
                let effects = self.now().effects().when(self.cause.facts);
                let armour = effects.worn(Location::Body) + sum(&effects.added_armour());
                let toughness = effects.toughness(0, self.cause.facts.has(Fact::Psychic));
                let less =
                    if past_armour { 0 } else { armour.max(0) } + if past_toughness { 0 } else { toughness };
                let wounds = self.rolled(amount, less)?;
                return self.harm(wounds, damage_type);
            }
            What::Heal(amount) => {
                let most = self.rolled(amount, 0)?;
                self.state.mended_by(self.who.sheet, most)
            }
            What::Fatigue(amount) => Event::Tired(self.rolled(amount, 0)?),
            What::Becomes(status, rounds) => {
                let rounds = rounds.map(|rounds| self.rolled(rounds, 0)).transpose()?;
                Event::Becomes { status, rounds: rounds.map(|rounds| rounds.clamp(1, limits::ROUNDS)) }
            }
            What::Death => Event::Falls(Out::Dead),
            What::Ends => EffectEvent::Ended(self.cause.name.clone()).into(),
        };
        self.happen(event);
        Ok(())
    }

    fn harm(&mut self, wounds: i32, damage_type: Option<DamageType>) -> Result<(), Refusal> {
        let (sheet, effects) = (self.who.sheet, self.now().effects());
        let wounds = if sheet.is_horde() { wounds.min(1) } else { wounds };
        let excess = self.state.critical_damage(sheet, wounds);
        let critical = (excess > 0)
            .then(|| Critical::new(effects, self.state.critical, excess, 0, Location::Body, damage_type));
        if wounds > 0 {
            self.happen(Event::Harmed { wounds, critical: critical.map_or(0, |critical| critical.amount) });
        }
        match critical {
            Some(critical) if critical.kills => self.happen(Event::Falls(Out::Dead)),
            Some(critical) => {
                let events = critical.roll_row(
                    Tracked { state: &self.state, ..self.who },
                    self.cause.purpose,
                    self.dice,
                )?;
                for event in events {
                    self.happen(event);
                }
            }
            None => {}
        }
        Ok(())
    }
}

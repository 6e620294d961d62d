//! How everyone fights when a whole fight is played out unattended.
//!
//! Each takes its best attack that is open, meets a hit with its best Reaction, and spends Fate to stay in the
//! fight. Setting an attack up costs far more than rolling it, so each is kept for the next trial.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::ranking::{RankedAttack, Ranking, attacker, defender};
use crate::deathwatch::fighter::{LARGE_HORDE, horde_dice, horde_shots};
use crate::deathwatch::{
    Arm, Attack, Deathwatch, Defend, Event, Facts, Outcome, ReactionPlan, Reload, Rules, Status, Tracked,
    change,
};
use crate::dice::Dice;
use crate::effect::EffectBits;
use crate::fight::{Exchange, Game, Health, Player, Who};
use crate::odds::{Budget, Halt};
use crate::refusal::Refusal;

/// Past this many attempts kept, they are all forgotten. Each takes about 1 KB.
const MOST_KEPT: usize = 8_000;

/// A gun that is jammed or empty is put aside for a weapon that does this share of its harm.
const GOOD_ENOUGH: f64 = 0.5;

pub struct Tactics {
    rules: Rules,
    /// For all the ranking.
    budget: Budget,
    /// How many choices have been ranked.
    numbers: u32,
    kept: Cache,
}

#[derive(Default)]
struct Cache {
    /// Each with room for its outcome.
    attacks: FxHashMap<Situation, Box<(Attack, Outcome)>>,
    attempts: usize,
    effects: EffectBits<Deathwatch>,
}

/// All that changes an attack's dice in the course of a fight.
#[derive(PartialEq, Eq, Hash)]
struct Situation {
    choice: u32,
    /// Of the attacker, and of the target.
    effects: (u128, u128),
    facts: (Facts, Facts),
    /// As one array, which is hashed at a stroke.
    numbers: [i32; 8],
}

impl Situation {
    fn numbers(rounds: i32, actor: Tracked<'_>, target: Tracked<'_>) -> [i32; 8] {
        let (own, theirs) = (actor.state, target.state);
        let (magnitude, [dodges, parries]) =
            (own.magnitude(actor.sheet).unwrap_or(0), theirs.reactions_taken());
        let flags = [own.fatigue > 0, own.is_overloaded, theirs.fatigue > 0, theirs.is_overloaded];
        let (flags, size) = (i32::from_le_bytes(flags.map(u8::from)), theirs.size_modifier(target.sheet));
        [rounds, horde_shots(magnitude), horde_dice(magnitude), size, theirs.cover, dodges, parries, flags]
    }
}

impl Cache {
    /// Ready to roll at `target` as it stands.
    #[inline]
    fn attack(
        &mut self,
        (weighed, rounds): (&RankedAttack, i32),
        actor: Tracked<'_>,
        target: Tracked<'_>,
        rules: Rules,
    ) -> Result<(&Attack, &mut Outcome), Refusal> {
        if self.attempts > MOST_KEPT || self.effects.is_full() {
            *self = Self::default();
        }
        let (own, theirs) = (actor.state, target.state);
        let situation = Situation {
            choice: weighed.number,
            effects: (self.effects.of(&own.effects), self.effects.of(&theirs.effects)),
            facts: (actor.effects().own_facts(), target.effects().own_facts()),
            numbers: Situation::numbers(rounds, actor, target),
        };
        let (attack, outcome) = &mut **match self.attacks.entry(situation) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(new) => {
                let defender = defender(target, ReactionPlan::Sheet(Defend::Best));
                let attack = weighed.choice.against(&attacker(actor), defender, rules)?;
                self.attempts += attack.attempts.len();
                new.insert((attack, Outcome::default()).into())
            }
        };
        let standing = &mut attack.defenders[0].fighter.state;
        (standing.wounds, standing.critical) = (theirs.wounds, theirs.critical);
        (standing.fatigue, standing.out) = (theirs.fatigue, theirs.out);
        // The Perils can hurt a psyker.
        let standing = &mut attack.attacker.fighter.state;
        (standing.wounds, standing.critical) = (own.wounds, own.critical);
        (standing.fatigue, standing.out) = (own.fatigue, own.out);
        Ok((attack, outcome))
    }
}

impl Tactics {
    pub fn new(rules: Rules, halt: Halt) -> Self {
        Self { rules, budget: Budget::halted_by(halt), numbers: 0, kept: Cache::default() }
    }
}

impl Player<Deathwatch> for Tactics {
    type Ranking = Ranking;

    fn rank(&mut self, actor: Tracked<'_>, target: Tracked<'_>) -> Result<(Ranking, f64), Refusal> {
        let ranking = Ranking::new(actor, target, self.rules, &mut self.numbers, &mut self.budget)?;
        let harm = ranking.most_wounds();
        Ok((ranking, harm))
    }

    #[inline]
    fn recover(actor: Tracked<'_>, dice: &mut impl Dice) -> Result<Vec<Event>, Refusal> {
        match actor.state {
            state if state.fate == 0 || actor.sheet.is_horde() => Ok(Vec::new()),
            state if state.is(Status::Stunned) => change::unstun(actor.state),
            _ if Deathwatch::health(actor) == Health::BadlyHurt => {
                change::heal(actor.sheet, actor.state, dice)
            }
            _ => Ok(Vec::new()),
        }
    }

    fn play(
        &mut self,
        ranking: &Ranking,
        &Exchange { actor, target, is_in_contact, .. }: &Exchange<'_, Deathwatch>,
        dice: &mut impl Dice,
        events: &mut Vec<(Who, Event)>,
    ) -> Result<(), Refusal> {
        let is_in_melee = is_in_contact && !ranking.in_melee.is_empty();
        let choices = if is_in_melee { &ranking.in_melee } else { &ranking.at_range };
        let Some(best) = choices.first().filter(|_| actor.effects().hindrance().is_none()) else {
            return Ok(());
        };
        let open = choices.iter().find_map(|weighed| Some((weighed, weighed.rounds_now(actor.state)?)));
        // Nobody stops in melee to see to a gun.
        let Some(open) =
            open.filter(|(open, _)| is_in_melee || open.mean_wounds >= GOOD_ENOUGH * best.mean_wounds)
        else {
            let own = best.choice.gun().map(|gun| see_to(actor, gun, dice)).transpose()?;
            events.extend(own.into_iter().flatten().map(|event| (Who::Actor, event)));
            return Ok(());
        };
        let (attack, outcome) = self.kept.attack(open, actor, target, self.rules)?;
        attack.trial(dice, outcome)?;
        attack.add_events(outcome, events);
        Ok(())
    }

    fn wounds_left(fighter: Tracked<'_>) -> i32 {
        fighter.state.wounds.unwrap_or(0)
    }

    fn points(fighter: Tracked<'_>) -> i32 {
        fighter.state.fate
    }

    fn strength(fighter: Tracked<'_>) -> f64 {
        let numbers = |magnitude: i32| f64::from(magnitude.clamp(1, LARGE_HORDE));
        let both = fighter.state.magnitude(fighter.sheet).zip(fighter.sheet.wounds);
        both.map_or(1.0, |(left, whole)| numbers(left) / numbers(whole))
    }
}

/// A turn spent on a gun that is jammed or empty.
fn see_to(actor: Tracked<'_>, gun: &Arm, dice: &mut impl Dice) -> Result<Vec<Event>, Refusal> {
    let (state, weapon) = (actor.state.guns.get(&gun.name), gun.name.clone());
    Ok(match gun.weapon.reload {
        _ if state.jammed => change::clear_jam(&actor.into(), weapon, dice)?,
        Some(Reload::Full(turns)) if state.loading + 1 < turns => vec![Event::Reloading { weapon }],
        _ => vec![Event::Reloaded { weapon }],
    })
}

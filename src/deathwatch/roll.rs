//! The live roller. Simulation runs it too, with recording off, so a trial allocates nothing.

use super::attack::{Volley, undodged};
use super::damage::{Blow, DamageRoll, Face, Harm, Strike};
use super::shot::reliable_jams;
use super::{Attack, Confirm, Defence, Delivery, Fields, Fury, Location, Quality, Target, Trigger};
use crate::dice::{Dice, Purpose};
use crate::limits;
use crate::refusal::Refusal;

const ATTACK: Purpose = Purpose::new("the attack");

/// A weapon's dice, with Melta's, Tearing's and Accurate's two.
const MOST_DICE: usize = limits::DAMAGE_DICE as usize + 4;

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// The d100, or a flame weapon's d5 against a horde.
    pub roll: Option<i32>,
    pub reliable_roll: Option<i32>,
    pub jam: bool,
    /// `None` for a miss.
    pub volley: Option<Volley>,
    /// What each target lost.
    pub wounds: [i32; limits::TARGETS as usize],
    pub deflections: i32,
    /// Recorded only in a live roll, as `hits` is.
    pub saves: Vec<Save>,
    pub hits: Vec<Hit>,
}

#[derive(Clone, Copy, Debug)]
pub struct Save {
    pub kind: SaveKind,
    pub target: i32,
    pub roll: i32,
    pub needed: i32,
    pub cancelled: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SaveKind {
    Dodge,
    Field,
    /// A field's roll against the hit with this index.
    FieldAgainst(i32),
}

/// A hit that landed.
#[derive(Clone, Debug)]
pub struct Hit {
    pub index: i32,
    pub target: i32,
    pub location: Location,
    pub location_roll: Option<i32>,
    pub pen: i32,
    /// `None` when no target was named.
    pub defence: Option<Defence>,
    pub impact: Option<Rolled>,
    /// `None` when the shell was deflected.
    pub main: Option<Rolled>,
    pub blow: Blow,
    pub harm: Harm,
    /// The 1d5 of `fury=critical`.
    pub critical_roll: Option<i32>,
}

/// A damage roll, with its Righteous Fury.
#[derive(Clone, Debug)]
pub struct Rolled {
    pub throw: Throw,
    pub furies: Vec<FuryRoll>,
    pub total: i32,
}

#[derive(Clone, Debug)]
pub struct Throw {
    pub faces: Vec<Face>,
    pub bonus: i32,
    pub total: i32,
    pub furies: i32,
}

#[derive(Clone, Debug)]
pub struct FuryRoll {
    pub confirmation: Option<i32>,
    /// Empty if the Fury was not confirmed.
    pub throws: Vec<Throw>,
}

impl Outcome {
    pub fn total(&self) -> i32 {
        self.wounds.iter().sum()
    }

    pub fn targets_down(&self, target: &Target) -> usize {
        self.wounds.iter().filter(|&&lost| target.is_downed_by(lost)).count()
    }

    /// The last hit to deal critical damage to target `index`, which says where that damage is.
    pub fn critical_hit(&self, target: &Target, index: i32) -> Option<&Hit> {
        let last = self.hits.iter().rfind(|hit| hit.target == index && hit.harm.wounds > 0);
        last.filter(|_| target.critical_damage(self.wounds[index as usize]) > 0)
    }
}

impl Attack {
    pub fn roll(&self, dice: &mut impl Dice) -> Result<Outcome, Refusal> {
        Roller::<_, true> { attack: self, dice, outcome: Outcome::default() }.run()
    }

    pub(super) fn trial(&self, dice: &mut impl Dice) -> Result<Outcome, Refusal> {
        Roller::<_, false> { attack: self, dice, outcome: Outcome::default() }.run()
    }
}

struct Roller<'a, D, const RECORDS: bool> {
    attack: &'a Attack,
    dice: &'a mut D,
    outcome: Outcome,
}

impl<D: Dice, const RECORDS: bool> Roller<'_, D, RECORDS> {
    fn record<T>(list: &mut Vec<T>, step: T) {
        if RECORDS {
            list.push(step);
        }
    }

    fn run(mut self) -> Result<Outcome, Refusal> {
        let attack = self.attack;
        let Some(volley) = self.pull_trigger()? else { return Ok(self.outcome) };
        let cancelled = self.saves(volley.hits)?;
        let mut cover = [attack.cover; limits::TARGETS as usize];
        let later = attack.strike(volley.degrees, false);
        let mut strike = attack.strike(volley.degrees, true);
        for index in (0..volley.hits).filter(|&index| !cancelled[index as usize]) {
            let target = (index % attack.targets) as usize;
            let hit = self.hit(index, volley.location(index), &strike, cover[target])?;
            strike = later;
            cover[target] -= i32::from(hit.harm.wears_cover);
            self.outcome.wounds[target] += hit.harm.wounds;
            self.outcome.deflections += i32::from(hit.blow.deflected);
            Self::record(&mut self.outcome.hits, hit);
        }
        Ok(self.outcome)
    }

    fn pull_trigger(&mut self) -> Result<Option<Volley>, Refusal> {
        let sides = self.attack.attack_die();
        self.outcome.roll = (sides > 1).then(|| self.dice.roll(sides, ATTACK)).transpose()?;
        let roll = self.outcome.roll.unwrap_or(1);
        if matches!(&self.attack.delivery, Delivery::Shot(shot) if shot.trigger(roll) == Trigger::Jam) {
            let is_reliable = self.attack.weapon.has(Quality::Reliable);
            self.outcome.reliable_roll = is_reliable.then(|| self.dice.roll(10, ATTACK)).transpose()?;
            self.outcome.jam = self.outcome.reliable_roll.is_none_or(reliable_jams);
        }
        self.outcome.volley = self.attack.volley(roll);
        Ok(self.outcome.volley)
    }

    /// Rolls Dodges, then fields, and returns which hits they cancelled.
    fn saves(&mut self, hits: i32) -> Result<[bool; limits::HITS as usize], Refusal> {
        let attack = self.attack;
        let mut cancelled = [false; limits::HITS as usize];
        let per_target =
            [(SaveKind::Dodge, attack.dodge), (SaveKind::Field, attack.field(Fields::PerAttack))];
        for (kind, test) in per_target.into_iter().filter_map(|(kind, test)| Some((kind, test?))) {
            for target in 0..attack.targets {
                let before =
                    attack.hits_on(target, hits).filter(|&index| !cancelled[index as usize]).count() as i32;
                if before == 0 {
                    continue;
                }
                let name =
                    if kind == SaveKind::Dodge { "the Dodge of target" } else { "the field of target" };
                let roll = self.dice.roll(100, Purpose::nth(name, target))?;
                let left = match kind {
                    SaveKind::Dodge => undodged(test, roll, before),
                    _ if test.passes(roll) => 0,
                    _ => before,
                };
                attack
                    .hits_on(target, hits)
                    .skip(left as usize)
                    .for_each(|index| cancelled[index as usize] = true);
                Self::record(
                    &mut self.outcome.saves,
                    Save { kind, target, roll, needed: test.needed(), cancelled: before - left },
                );
            }
        }
        if let Some(field) = attack.field(Fields::PerHit) {
            for (index, cancelled) in (0..hits).zip(&mut cancelled).filter(|(_, cancelled)| !**cancelled) {
                let roll = self.dice.roll(100, Purpose::nth("the field against hit", index))?;
                *cancelled = field.passes(roll);
                let (kind, target) = (SaveKind::FieldAgainst(index), index % attack.targets);
                Self::record(
                    &mut self.outcome.saves,
                    Save { kind, target, roll, needed: field.needed(), cancelled: (*cancelled).into() },
                );
            }
        }
        Ok(cancelled)
    }

    fn hit(
        &mut self,
        index: i32,
        location: Option<Location>,
        strike: &Strike,
        cover: i32,
    ) -> Result<Hit, Refusal> {
        let (attack, pen) = (self.attack, strike.pen);
        let (location, location_roll) = if let Some(location) = location {
            (location, None)
        } else {
            let roll = self.dice.roll(100, Purpose::nth("the location of hit", index))?;
            (Location::from_d100(roll), Some(roll))
        };
        let against = attack.target.as_ref().map(|target| (target, attack.defence(target, location, cover)));
        let defence = against.map(|(_, defence)| defence);

        let purpose = Purpose::nth("the damage of hit", index);
        let impact = strike.impact.as_ref().map(|roll| self.damage(roll, purpose)).transpose()?;
        let deflects = |(impact, defence): (&Rolled, Defence)| {
            defence.deflects(attack.rules.mass_reactive, impact.total, pen)
        };
        let deflected = impact.as_ref().zip(defence).is_some_and(deflects);
        let main = (!deflected).then(|| self.damage(&strike.main, purpose)).transpose()?;

        let rolls = || impact.iter().chain(&main);
        let critical = attack.rules.fury == Fury::Critical && rolls().any(|rolled| rolled.throw.furies > 0);
        let blow = Blow { damage: rolls().map(|rolled| rolled.total).sum(), deflected, critical };
        let harm = against.map(|(target, defence)| attack.harm(target, defence, pen, blow));
        let rolls_critical = critical && harm.is_none_or(|harm| harm.got_through);
        let critical_roll = rolls_critical
            .then(|| self.dice.roll(5, Purpose::nth("the critical of hit", index)))
            .transpose()?;
        let (target, harm) = (index % attack.targets, harm.unwrap_or_default());
        Ok(Hit {
            index,
            target,
            location,
            location_roll,
            pen,
            defence,
            impact,
            main,
            blow,
            harm,
            critical_roll,
        })
    }

    fn damage(&mut self, roll: &DamageRoll, purpose: Purpose) -> Result<Rolled, Refusal> {
        let throw = self.throw(roll, purpose)?;
        let mut rolled = Rolled { total: throw.total, furies: Vec::new(), throw };
        for _ in 0..rolled.throw.furies {
            let Some(extra) = roll.fury_roll(self.attack.rules.fury) else { break };
            let confirm = self.attack.confirm;
            let confirmation =
                (confirm != Confirm::Automatic).then(|| self.dice.roll(100, purpose)).transpose()?;
            let mut throws = Vec::new();
            let mut goes_on = confirmation.is_none_or(|roll| confirm.by(roll));
            while goes_on {
                let throw = self.throw(&extra, purpose)?;
                rolled.total += throw.total;
                goes_on = throw.furies > 0;
                Self::record(&mut throws, throw);
            }
            Self::record(&mut rolled.furies, FuryRoll { confirmation, throws });
        }
        Ok(rolled)
    }

    fn throw(&mut self, roll: &DamageRoll, purpose: Purpose) -> Result<Throw, Refusal> {
        let mut naturals = [0; MOST_DICE];
        let naturals = &mut naturals[..roll.count() as usize];
        let mut hand = roll.empty_hand();
        for (index, natural) in (0..).zip(naturals.iter_mut()) {
            *natural = self.dice.roll(10, purpose)?;
            hand = roll.take(hand, index, *natural);
        }
        let faces = if RECORDS { roll.explain(hand, naturals) } else { Vec::new() };
        Ok(Throw { faces, bonus: roll.bonus, total: roll.total(hand), furies: hand.furies })
    }
}

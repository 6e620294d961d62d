//! The gambit that downs a target in the fewest turns.

use super::AttackChoice;
use crate::deathwatch::{Attack, Attacker, Defender, Rules};
use crate::odds::{Budget, Depth, Dist, Opening, Plays, TooCostly};
use crate::refusal::{Refusal, refuse};

/// Someone's gambits against one target, ready to roll.
pub struct Choices {
    /// Those that are open now, each with the rounds that its weapon has left.
    now: Vec<(AttackChoice, Attack)>,
    /// All of them with full clips, for later turns; empty if those are the same.
    later: Vec<Attack>,
    needed: i32,
}

pub struct Ranked<'a> {
    pub choice: &'a AttackChoice,
    pub attack: &'a Attack,
    /// The mean turns to down, with the best play afterwards.
    pub turns: f64,
    /// The chance that it downs the target now.
    pub finishes: f64,
    /// The chance that any of its attacks hits.
    pub hit: f64,
    pub mean_wounds: f64,
}

impl Choices {
    /// There must be a gambit.
    pub fn new(
        choices_of_attack: Vec<AttackChoice>,
        attacker: &Attacker,
        defender: &Defender,
        rules: Rules,
    ) -> Result<Self, Refusal> {
        let Some(needed) = defender.wounds_to_down() else {
            refuse!("target" => "Advice needs to know when the target is down. Give it Wounds, as in: wounds 20");
        };
        if defender.fighter.wounds_left() == Some(0) && !defender.fights_on() {
            refuse!("target" => "That target is down already. Name another.");
        }
        let (reloaded, mut now, mut later, mut hindrance) =
            (attacker.reloaded(), Vec::new(), Vec::new(), None);
        for choice in choices_of_attack {
            if let Err(none_left) = reloaded.can_fire(&choice.arm) {
                hindrance = hindrance.or(Some(none_left));
                continue;
            }
            let loaded = choice.against(&reloaded, defender.clone(), rules)?;
            loaded.objection(None)?;
            later.push(loaded);
            match choice.against(attacker, defender.clone(), rules) {
                Ok(attack) => now.push((choice, attack)),
                Err(refusal) => hindrance = hindrance.or(Some(refusal)),
            }
        }
        let is_short = |(_, attack): &(_, Attack)| {
            attack
                .attempts
                .iter()
                .any(|attempt| attempt.rounds.is_some_and(|rounds| rounds.most_hits.is_some()))
        };
        match hindrance {
            Some(refusal) if now.is_empty() => return Err(refusal),
            None if !now.iter().any(is_short) => later.clear(),
            _ => {}
        }
        Ok(Self { now, later, needed })
    }

    fn attacks(&self) -> impl Iterator<Item = &Attack> {
        self.now.iter().map(|(_, attack)| attack).chain(&self.later)
    }

    /// Each grenade that is counted multiplies the states, so one is counted only once the best play would throw it.
    fn openings(&self, wounds: &[Vec<((), Dist)>], budget: &mut Budget) -> Result<Vec<Opening>, TooCostly> {
        let grenades: Vec<_> = self.attacks().map(Attack::grenade).collect();
        // With nothing else to attack with, the turns would have no end.
        let can_run_out = grenades.iter().any(Option::is_none);
        let mut counted = Vec::<(&str, i32)>::new();
        loop {
            let place = |attack: usize| counted.iter().position(|&each| Some(each) == grenades[attack]);
            let begin = |(is_later, left): &(bool, Vec<i32>), attack: usize| {
                let is_open = *is_later == (attack >= self.now.len())
                    && place(attack).is_none_or(|place| left[place] > 0);
                is_open.then(|| (*is_later, left.clone()))
            };
            let after = |(_, left): &(bool, Vec<i32>), attack: usize, (): &()| {
                let mut left = left.clone();
                place(attack).inspect(|&place| left[place] -= 1);
                (!self.later.is_empty(), left)
            };
            let start = (false, counted.iter().map(|&(_, left)| left).collect());
            let plays = Plays::explore(wounds, &start, begin, after, budget)?;
            let best = plays.best(self.needed, budget)?;
            let unbounded = (0..grenades.len()).filter(|&attack| place(attack).is_none() && can_run_out);
            match unbounded.filter(|&attack| best.ever_plays(attack)).find_map(|attack| grenades[attack]) {
                Some(grenade) => counted.push(grenade),
                None => return Ok(best.openings()),
            }
        }
    }

    /// Best first.
    pub fn ranked(&self, budget: &mut Budget) -> Result<Vec<Ranked<'_>>, TooCostly> {
        let odds = self.attacks().map(|attack| attack.exact_wounds(Depth::Headlines, budget));
        let odds = odds.collect::<Result<Vec<_>, _>>()?;
        let wounds: Vec<_> = odds.iter().map(|odds| vec![((), odds.total.clone())]).collect();
        let openings = self.openings(&wounds, budget)?.into_iter();
        Ok(openings
            .map(|opening| {
                let (choice, attack) = &self.now[opening.attack];
                let odds = &odds[opening.attack];
                let (hit, mean_wounds) = (odds.hits.at_least(1), odds.total.mean());
                Ranked { choice, attack, turns: opening.turns, finishes: opening.finishes, hit, mean_wounds }
            })
            .collect())
    }
}

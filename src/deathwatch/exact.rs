//! The exact odds of a whole attack: each volley, through Dodge, fields and cover.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::attack::undodged;
use super::damage::Strike;
use super::hit_odds::Hits;
use super::shot::reliable_jams;
use super::{Attack, AttackOdds, Defence, Delivery, Depth, Fields, Quality, Target, Test, Trigger};
use crate::odds::{Budget, Dist, Plays, TooCostly};

/// A volley, less all that makes no difference to its Wounds. Equal ones are worked out once.
#[derive(PartialEq, Eq, Hash)]
struct Plan {
    first: Strike,
    later: Strike,
    /// What each hit meets while the cover is whole; `None` if it rolls for its location.
    defences: Vec<Option<Defence>>,
}

struct Solver<'a> {
    attack: &'a Attack,
    hits: Hits<'a>,
    cap: i64,
    /// The chance that a field stops any one hit.
    stopped: f64,
    budget: &'a mut Budget,
}

fn chance_to_pass(test: Option<Test>) -> f64 {
    test.map_or(0.0, |test| test.exact().at_least(0))
}

impl Attack {
    pub fn exact(&self, target: &Target, depth: Depth, budget: &mut Budget) -> Result<AttackOdds, TooCostly> {
        let mut odds = AttackOdds {
            jam: self.jam_chance(),
            each: vec![Dist::default(); self.targets as usize],
            ..AttackOdds::default()
        };
        let mut plans = FxHashMap::<_, f64>::default();
        let mut hitting_rolls = 0;
        for (volley, chance) in self.volleys() {
            let defence = |index| Some(self.defence(target, volley.location(index)?, self.cover));
            let [first, later] = [true, false].map(|is_first| self.strike(volley.degrees, is_first));
            *plans
                .entry(Plan { first, later, defences: (0..volley.hits).map(defence).collect() })
                .or_default() += chance;
            odds.hits.add(volley.hits, chance);
            hitting_rolls += 1;
        }
        let miss = f64::from(self.attack_die() - hitting_rolls) / f64::from(self.attack_die());
        odds.each.iter_mut().chain([&mut odds.hits, &mut odds.total]).for_each(|dist| dist.add(0, miss));

        let cap = match depth {
            Depth::Headlines => target.wounds.unwrap_or(1).into(),
            Depth::Full => i64::MAX,
        };
        let stopped = chance_to_pass(self.field(Fields::PerHit));
        let mut solver = Solver { attack: self, hits: Hits::new(self, target, cap), cap, stopped, budget };
        for (plan, &chance) in &plans {
            solver.add_volley(plan, chance, &mut odds)?;
            if let Delivery::Landed(_) = self.delivery {
                odds.deflected = solver.hits.odds(plan.later, plan.defences[0], solver.budget)?.deflected;
            }
        }

        if let Some(needed) = target.wounds {
            let plays = Plays::among([odds.each[0].clone()]);
            let best = plays.best(needed, budget)?;
            odds.attacks = Some(match depth {
                Depth::Headlines => best.mean_attacks(),
                Depth::Full => best.attacks_to_down(budget)?,
            });
        }
        Ok(odds)
    }

    fn jam_chance(&self) -> f64 {
        let Delivery::Shot(shot) = &self.delivery else { return 0.0 };
        let jams = (1..=100).filter(|&roll| shot.trigger(roll) == Trigger::Jam).count();
        let stays_jammed =
            (1..=10).filter(|&d10| !self.weapon.has(Quality::Reliable) || reliable_jams(d10)).count();
        (jams * stays_jammed) as f64 / 1000.0
    }
}

impl Solver<'_> {
    /// Targets affect each other only through which hit lands first and takes the floor. With that
    /// fixed they are independent, so each possible first hit is its own branch.
    fn add_volley(&mut self, plan: &Plan, chance: f64, odds: &mut AttackOdds) -> Result<(), TooCostly> {
        let hits = plan.defences.len() as i32;
        // A first hit of `hits` is the branch in which none lands.
        let firsts = if plan.first == plan.later { vec![None] } else { (0..=hits).map(Some).collect() };
        for first in firsts {
            let each = (0..self.attack.targets).map(|target| self.wounds_of(target, plan, first));
            let each = each.collect::<Result<Vec<_>, _>>()?;
            let branch: f64 = each.iter().map(Dist::mass).product();
            if branch <= 0.0 {
                continue;
            }
            let mut total = Dist::certain(0);
            for (wounds, all_branches) in each.iter().zip(&mut odds.each) {
                all_branches.mix(wounds, chance * branch / wounds.mass());
                total = total.plus(wounds, self.budget)?.trimmed(1);
            }
            odds.total.mix(&total, chance);
        }
        Ok(())
    }

    /// The chance of each count of `hits` being left after the Dodge and a field rolled once.
    fn left_after_saves(&self, hits: i32) -> Vec<f64> {
        let mut left = vec![0.0; hits as usize + 1];
        left[0] = chance_to_pass(self.attack.field(Fields::PerAttack));
        let unstopped = (1.0 - left[0]).max(0.0);
        match self.attack.dodge {
            Some(dodge) => {
                (1..=100).for_each(|roll| left[undodged(dodge, roll, hits) as usize] += unstopped / 100.0);
            }
            None => left[hits as usize] += unstopped,
        }
        left
    }

    /// One target's Wounds, in the branch where hit `first` is the first to land.
    fn wounds_of(&mut self, target: i32, plan: &Plan, first: Option<i32>) -> Result<Dist, TooCostly> {
        let own: Vec<_> = self.attack.hits_on(target, plan.defences.len() as i32).collect();
        let mut left = self.left_after_saves(own.len() as i32);
        if let Some(place) = own.iter().position(|&index| Some(index) == first) {
            left[..=place].fill(0.0);
        }

        let mut wounds = Dist::certain(0).scaled(left[0]);
        let mut by_cover = BTreeMap::from([(self.attack.cover, Dist::certain(0))]);
        for (&index, &is_last) in own.iter().zip(&left[1..]) {
            let stopped = if first == Some(index) { 0.0 } else { self.stopped };
            let lands = if first.is_some_and(|first| index < first) { 0.0 } else { 1.0 - self.stopped };
            let strike = if first == Some(index) { plan.first } else { plan.later };

            let mut next = BTreeMap::<_, Dist>::new();
            for (&cover, so_far) in by_cover.iter().filter(|(_, so_far)| !so_far.is_empty()) {
                next.entry(cover).or_default().mix(so_far, stopped);
                if lands <= 0.0 {
                    continue;
                }
                let defence = plan.defences[index as usize]
                    .map(|whole| Defence { cover: whole.cover.min(cover), ..whole });
                for (worn, added) in (0..).zip(&self.hits.odds(strike, defence, self.budget)?.wounds) {
                    let sum = so_far.plus(added, self.budget)?.trimmed(1).capped(self.cap);
                    next.entry(cover - worn).or_default().mix(&sum, lands);
                }
            }
            by_cover = next;
            for so_far in by_cover.values() {
                wounds.mix(so_far, is_last);
            }
        }
        Ok(wounds)
    }
}

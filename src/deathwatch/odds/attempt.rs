//! The exact odds of one attempt: each volley, through Reactions, fields and cover.

use std::collections::BTreeMap;

use super::burst::Burst;
use super::hit::Hits;
use crate::deathwatch::attack::{Matchup, Response, Volley};
use crate::deathwatch::hit::{HitRolls, Protection};
use crate::deathwatch::{Attempt, Delivery, Fields, Test};
use crate::odds::{Budget, Dist, TooCostly};

pub struct Solver<'a> {
    pub hits: Hits,
    /// Wounds from here up are merged.
    pub cap: i64,
    pub budget: &'a mut Budget,
}

/// How a defender stands when the attempt is rolled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Start {
    /// The armour that its cover has lost.
    pub worn: i32,
    pub response: Option<Response>,
}

/// A defender's Wounds, by the armour that its cover has lost in the end.
type ByWear = BTreeMap<i32, Dist>;

/// The branch in which an attempt hits.
#[derive(Default)]
pub struct Landing {
    /// For each matchup.
    pub each: Vec<ByWear>,
    pub total: Dist,
    pub deflected: f64,
}

/// A volley, less all that makes no difference to its Wounds. Equal ones are worked out once.
#[derive(Clone, Default, PartialEq)]
struct Pattern {
    /// The most degrees of success that give the same strikes.
    degrees: i32,
    /// Each hit's matchup, and what it meets while the cover is whole; `None` if it rolls for its location.
    hits: Vec<(usize, Option<Protection>)>,
}

/// One defender's part in a volley.
pub struct Share<'a> {
    pub matchup: &'a Matchup,
    pub start: Start,
    /// For the first hit to land, and for the rest.
    pub strikes: [HitRolls; 2],
    /// Each of its hits' place in the volley, and what that meets.
    pub hits: Vec<(usize, Option<Protection>)>,
}

fn chance_to_pass(test: Option<Test>) -> f64 {
    test.map_or(0.0, Test::chance)
}

/// What an attempt's attack roll can do.
pub struct AttackRoll<'a> {
    pub attempt: &'a Attempt,
    pub miss: f64,
    pub hits: Dist,
    patterns: Vec<(Pattern, f64)>,
}

impl<'a> AttackRoll<'a> {
    pub fn of(attempt: &'a Attempt) -> Self {
        let (volleys, sides) = (attempt.volleys(), attempt.attack_die());
        let chance = |faces: i32| f64::from(faces) / f64::from(sides);
        let miss = chance(sides - volleys.iter().map(|(_, faces)| faces).sum::<i32>());
        let volleys = volleys.iter().map(|(volley, faces)| (volley, chance(*faces)));
        let hits = volleys.clone().map(|(volley, chance)| (volley.hits, chance));
        Self {
            attempt,
            miss,
            hits: [(0, miss)].into_iter().chain(hits).collect(),
            patterns: patterns(attempt, volleys),
        }
    }
}

fn patterns<'v>(attempt: &Attempt, volleys: impl Iterator<Item = (&'v Volley, f64)>) -> Vec<(Pattern, f64)> {
    let strike_alike = |one, other| {
        let is_alike =
            |matchup: &Matchup, is_first| matchup.strike(one, is_first) == matchup.strike(other, is_first);
        one == other
            || attempt.matchups.iter().all(|matchup| is_alike(matchup, true) && is_alike(matchup, false))
    };
    let (mut patterns, mut pattern) = (Vec::<(Pattern, f64)>::new(), Pattern::default());
    for (volley, chance) in volleys {
        if patterns.is_empty() || !strike_alike(pattern.degrees, volley.degrees) {
            pattern.degrees = volley.degrees;
        }
        let hit = |(index, (place, _)): (i32, (usize, i32))| {
            (place, volley.location(index).map(|location| attempt.matchups[place].defence(location, 0)))
        };
        pattern.hits.clear();
        pattern.hits.extend((0..).zip(volley.dealt(attempt.matchups.len())).map(hit));
        match patterns.iter_mut().rfind(|(other, _)| *other == pattern) {
            Some((_, sum)) => *sum += chance,
            None => patterns.push((pattern.clone(), chance)),
        }
    }
    patterns
}

impl Share<'_> {
    /// The chance of each count of hits being left after the Reaction and a field rolled once.
    pub fn left_after_saves(&self) -> Vec<f64> {
        let hits = self.hits.len();
        let mut left = vec![0.0; hits + 1];
        left[0] = chance_to_pass(self.matchup.field(Fields::PerAttack));
        let unstopped = 1.0 - left[0];
        match self.start.response {
            Some(response) => {
                let each: [_; 100] =
                    std::array::from_fn(|below| response.leaves(below as i32 + 1, hits as i32));
                for rolls in each.chunk_by(i32::eq) {
                    left[rolls[0] as usize] += unstopped * rolls.len() as f64 / 100.0;
                }
            }
            None => left[hits] += unstopped,
        }
        left
    }
}

impl Solver<'_> {
    /// With one of `starts` for each of the attempt's matchups.
    pub fn landing<'m>(&mut self, roll: &AttackRoll<'m>, starts: &[Start]) -> Result<Landing, TooCostly> {
        let attempt = roll.attempt;
        let mut landing = Landing { each: vec![ByWear::new(); starts.len()], ..Landing::default() };
        if attempt.seizes() {
            landing.total = Dist::certain(0).scaled(1.0 - roll.miss);
            landing.each[0].insert(starts[0].worn, landing.total.clone());
            return Ok(landing);
        }
        let mut burst = matches!(&attempt.matchups[..], [only] if Burst::fits(only)).then(Burst::default);
        for &(ref pattern, chance) in &roll.patterns {
            let share = |(place, (matchup, &start)): (usize, (&'m Matchup, &Start))| Share {
                matchup,
                start,
                strikes: [true, false].map(|is_first| matchup.strike(pattern.degrees, is_first)),
                hits: pattern
                    .hits
                    .iter()
                    .enumerate()
                    .filter(|(_, hit)| hit.0 == place)
                    .map(|(index, hit)| (index, hit.1))
                    .collect(),
            };
            let shares: Vec<_> = attempt.matchups.iter().zip(starts).enumerate().map(share).collect();
            match &mut burst {
                Some(burst) => burst.add(&shares[0], chance, self)?,
                None => self.add_volley(&shares, pattern.hits.len(), chance, &mut landing)?,
            }
            if let Delivery::Landed { .. } = attempt.delivery {
                let Share { matchup, strikes, hits, .. } = &shares[0];
                landing.deflected = self.hits.odds(strikes[1], matchup, hits[0].1, 0, self.budget)?.deflected;
            }
        }
        if let Some(burst) = burst {
            landing.total = burst.wounds(self)?;
            self.add_magnitude_die(&attempt.matchups[0], &mut landing.total);
            landing.each[0].insert(starts[0].worn, landing.total.clone());
        }
        Ok(landing)
    }

    /// Defenders affect each other only through which hit lands first and takes the floor. With that
    /// fixed they are independent, so each possible first hit is its own branch.
    fn add_volley(
        &mut self,
        shares: &[Share<'_>],
        hits: usize,
        chance: f64,
        landing: &mut Landing,
    ) -> Result<(), TooCostly> {
        let [first, later] = shares[0].strikes;
        // A first hit of `hits` is the branch in which none lands.
        let firsts = if first == later { vec![None] } else { (0..=hits).map(Some).collect() };
        for first in firsts {
            let each =
                shares.iter().map(|share| self.wounds_of(share, first)).collect::<Result<Vec<_>, _>>()?;
            let masses: Vec<f64> =
                each.iter().map(|by_wear| by_wear.values().map(Dist::mass).sum()).collect();
            let branch: f64 = masses.iter().product();
            if branch <= 0.0 {
                continue;
            }
            let mut total = Dist::certain(0);
            for ((by_wear, mass), all_branches) in each.iter().zip(masses).zip(&mut landing.each) {
                let mut wounds = Dist::default();
                for (&worn, part) in by_wear {
                    all_branches.entry(worn).or_default().mix(part, chance * branch / mass);
                    wounds.mix(part, 1.0);
                }
                total = total.plus_trimmed(&wounds, 1, self.budget)?;
            }
            landing.total.mix(&total, chance);
        }
        Ok(())
    }

    /// One defender's Wounds, in the branch where hit `first` is the first to land.
    pub fn wounds_of(&mut self, share: &Share<'_>, first: Option<usize>) -> Result<ByWear, TooCostly> {
        let mut left = share.left_after_saves();
        if let Some(place) = share.hits.iter().position(|&(index, _)| Some(index) == first) {
            left[..=place].fill(0.0);
        }
        let field = chance_to_pass(share.matchup.field(Fields::PerHit));
        let mut wounds = ByWear::from([(share.start.worn, Dist::certain(0).scaled(left[0]))]);
        let mut running = ByWear::from([(share.start.worn, Dist::certain(0))]);
        for (&(index, defence), &is_last) in share.hits.iter().zip(&left[1..]) {
            let stopped = if first == Some(index) { 0.0 } else { field };
            let lands = if first.is_some_and(|first| index < first) { 0.0 } else { 1.0 - field };
            let strike = share.strikes[usize::from(first != Some(index))];

            let mut next = ByWear::new();
            for (&worn, so_far) in running.iter().filter(|(_, so_far)| !so_far.is_empty()) {
                next.entry(worn).or_default().mix(so_far, stopped);
                if lands <= 0.0 {
                    continue;
                }
                let hit = self.hits.odds(strike, share.matchup, defence, worn, self.budget)?;
                for (more, added) in (0..).zip(&hit.wounds).filter(|(_, added)| !added.is_empty()) {
                    let sum = so_far.plus_trimmed(added, 1, self.budget)?.capped(self.cap);
                    next.entry(worn + more).or_default().mix(&sum, lands);
                }
            }
            running = next;
            for (&worn, so_far) in running.iter().filter(|_| is_last > 0.0) {
                wounds.entry(worn).or_default().mix(so_far, is_last);
            }
        }
        for wounds in wounds.values_mut() {
            self.add_magnitude_die(share.matchup, wounds);
        }
        Ok(wounds)
    }

    fn add_magnitude_die(&self, matchup: &Matchup, wounds: &mut Dist) {
        if matchup.bonuses.magnitude_die.is_some() {
            let each = wounds.iter().flat_map(|(lost, chance)| {
                (1..=5).map(move |d5| (if lost > 0 { lost + d5 } else { 0 }, chance / 5.0))
            });
            *wounds = each.collect::<Dist>().capped(self.cap);
        }
    }
}

//! The exact odds of one attempt: each volley, through Reactions, fields and cover.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::burst::Burst;
use super::hit::Hits;
use crate::deathwatch::attack::{Matchup, Response};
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
#[derive(Clone, Default, PartialEq, Eq, Hash)]
struct Pattern {
    /// The fewest degrees of success that give the same strikes.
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

fn patterns(attempt: &Attempt) -> FxHashMap<Pattern, f64> {
    let strikes = |degrees| {
        attempt
            .matchups
            .iter()
            .map(move |matchup| [true, false].map(|is_first| matchup.strike(degrees, is_first)))
    };
    let (mut patterns, mut fewest) = (FxHashMap::default(), BTreeMap::new());
    let mut pattern = Pattern::default();
    for (volley, chance) in attempt.volleys() {
        let alike = || (0..volley.degrees).find(|&fewer| strikes(fewer).eq(strikes(volley.degrees)));
        pattern.degrees = *fewest.entry(volley.degrees).or_insert_with(|| alike().unwrap_or(volley.degrees));
        let hit = |(index, (place, _)): (i32, (usize, i32))| {
            (place, volley.location(index).map(|location| attempt.matchups[place].defence(location, 0)))
        };
        pattern.hits.clear();
        pattern.hits.extend((0..).zip(volley.dealt(attempt.matchups.len())).map(hit));
        match patterns.get_mut(&pattern) {
            Some(sum) => *sum += chance,
            None => _ = patterns.insert(pattern.clone(), chance),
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
            Some(response) => (1..=100)
                .for_each(|roll| left[response.leaves(roll, hits as i32) as usize] += unstopped / 100.0),
            None => left[hits] += unstopped,
        }
        left
    }
}

impl Solver<'_> {
    /// With one of `starts` for each of the attempt's matchups.
    pub fn landing<'m>(&mut self, attempt: &'m Attempt, starts: &[Start]) -> Result<Landing, TooCostly> {
        let mut landing = Landing { each: vec![ByWear::new(); starts.len()], ..Landing::default() };
        if attempt.seizes() {
            landing.total = Dist::certain(0).scaled(attempt.volleys().map(|(_, chance)| chance).sum());
            landing.each[0].insert(starts[0].worn, landing.total.clone());
            return Ok(landing);
        }
        let mut burst = matches!(&attempt.matchups[..], [only] if Burst::fits(only)).then(Burst::default);
        for (pattern, chance) in patterns(attempt) {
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
                total = total.plus(&wounds, self.budget)?.trimmed(1);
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
                    let sum = so_far.plus(added, self.budget)?.trimmed(1).capped(self.cap);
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

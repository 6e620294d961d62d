//! The exact odds of a psychic attack. Once the Focus Power test is known, its targets are independent.

use super::AttackOdds;
use super::attempt::{Share, Solver, Start};
use crate::deathwatch::hit::HitRolls;
use crate::deathwatch::{Attack, Casting, Taken};
use crate::odds::{Dist, TooCostly};

impl Attack {
    /// One of each set of Focus rolls that go off and come to the same, with the chance of them all.
    fn unlike_rolls(&self, casting: &Casting) -> Vec<(i32, f64)> {
        let matchups = &self.first().matchups;
        let is_opposed = casting.resisters.iter().any(|target| target.will.is_some());
        let minds_degrees =
            matchups.iter().any(|matchup| matchup.strike(0, false) != matchup.strike(10, false));
        let is_like = |one: usize, other: usize| {
            matchups.iter().all(|matchup| matchup.defences[one] == matchup.defences[other])
        };
        let first_like: [_; 6] =
            std::array::from_fn(|place| (0..place).find(|&other| is_like(place, other)).unwrap_or(place));
        let mut sets = Vec::<(_, i32, f64)>::new();
        for roll in (1..=100).filter(|&roll| casting.goes_off(roll)) {
            let degrees = minds_degrees.then(|| casting.focus.test().degrees(roll));
            let key = (first_like[casting.location(roll) as usize], degrees, is_opposed.then_some(roll));
            match sets.iter_mut().find(|(other, ..)| *other == key) {
                Some((.., count)) => *count += 1.0,
                None => sets.push((key, roll, 1.0)),
            }
        }
        sets.into_iter().map(|(_, roll, count)| (roll, count / 100.0)).collect()
    }

    /// The hits on the defender at `place`, and its Wounds.
    fn suffered(
        &self,
        casting: &Casting,
        place: usize,
        roll: i32,
        solver: &mut Solver<'_>,
    ) -> Result<[Dist; 2], TooCostly> {
        let (attempt, [mut hits, mut wounds]) = (self.first(), <[Dist; 2]>::default());
        let matchup = &attempt.matchups[place];
        let (strike, defence) = (
            matchup.strike(casting.focus.test().degrees(roll), false),
            matchup.defence(casting.location(roll), 0),
        );
        let start = Start { worn: 0, response: self.defenders[place].response(attempt, Taken::default()) };
        for ((count, is_halved), chance) in casting.hits_on(place, roll) {
            let strikes = [HitRolls { is_halved, ..strike }; 2];
            let share = Share { matchup, start, strikes, hits: vec![(0, Some(defence)); count as usize] };
            solver.wounds_of(&share, None)?.values().for_each(|part| wounds.mix(part, chance));
            hits.add(count, chance);
        }
        Ok([hits, wounds])
    }

    pub(super) fn exact_power(
        &self,
        casting: &Casting,
        solver: &mut Solver<'_>,
    ) -> Result<AttackOdds, TooCostly> {
        let rolls = self.unlike_rolls(casting);
        let idle = (1..=100).filter(|&roll| !casting.goes_off(roll)).count() as f64 / 100.0;
        let nothing = Dist::certain(0).scaled(idle);
        let mut odds = AttackOdds {
            hit: f64::from(casting.focus.highest()) / 100.0,
            mishaps: casting.focus.mishap_odds(),
            each: vec![nothing.clone(); self.defenders.len()],
            hits: nothing.clone(),
            total: nothing,
            ..AttackOdds::default()
        };
        for (roll, chance) in rolls {
            let [mut all_hits, mut total] = self.suffered(casting, 0, roll, solver)?;
            odds.each[0].mix(&total, chance);
            for place in 1..self.defenders.len() {
                let [hits, wounds] = self.suffered(casting, place, roll, solver)?;
                odds.each[place].mix(&wounds, chance);
                (all_hits, total) =
                    (all_hits.plus(&hits, solver.budget)?, total.plus_trimmed(&wounds, 1, solver.budget)?);
            }
            odds.hits.mix(&all_hits, chance);
            odds.total.mix(&total, chance);
        }
        Ok(odds)
    }
}

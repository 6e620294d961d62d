//! The exact odds of a whole attack: its attempts in turn, each meeting the cover and the Reactions that are left.

use std::collections::BTreeMap;
use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::AttackOdds;
use super::attempt::{AttackRoll, Solver, Start};
use super::hit::Hits;
use crate::deathwatch::attack::{Taken, reliable_jams};
use crate::deathwatch::{Attack, Attempt, Defender, Quality};
use crate::odds::{AttacksToDown, Budget, Depth, Dist, TooCostly};

/// A defender's Wounds so far, by the cover that it has lost and the Reactions that it has taken.
type Standing = BTreeMap<(i32, Taken), Dist>;

fn merged<'a>(branches: impl IntoIterator<Item = &'a Dist>) -> Dist {
    let mut all = Dist::default();
    branches.into_iter().for_each(|branch| all.mix(branch, 1.0));
    all
}

impl Attempt {
    fn jam_chance(&self) -> f64 {
        let jams = (1..=100).rev().take_while(|&roll| self.jams_on(roll)).count();
        let stays_jammed =
            (1..=10).filter(|&d10| !self.weapon().has(Quality::Reliable) || reliable_jams(d10)).count();
        (jams * stays_jammed) as f64 / 1000.0
    }
}

impl Attack {
    pub fn exact(&self, depth: Depth, budget: &mut Budget) -> Result<AttackOdds, TooCostly> {
        let mut odds = self.exact_wounds(depth, budget)?;
        if let Some(needed) = self.defenders[0].wounds_to_down() {
            odds.attacks = Some(AttacksToDown::repeating(&odds.each[0], needed, depth, budget)?);
        }
        Ok(odds)
    }

    /// All but the attacks to down.
    pub fn exact_wounds(&self, depth: Depth, budget: &mut Budget) -> Result<AttackOdds, TooCostly> {
        let cap = match depth {
            Depth::Headlines => {
                self.defenders.iter().filter_map(Defender::wounds_to_down).max().unwrap_or(1).into()
            }
            Depth::Full => i64::MAX,
        };
        if let Some(casting) = self.casting() {
            return self.exact_power(casting, &mut Solver { hits: Hits::new(self, cap), cap, budget });
        }
        let mut odds = AttackOdds { hits: Dist::certain(0), ..AttackOdds::default() };
        // Attempts that are just alike share their answers.
        let (mut rolls, mut order) = (Vec::<AttackRoll<'_>>::new(), Vec::new());
        for attempt in &self.attempts {
            let like = rolls.iter().position(|roll| roll.attempt == attempt).unwrap_or(rolls.len());
            rolls.extend((like == rolls.len()).then(|| AttackRoll::of(attempt)));
            odds.hits = odds.hits.plus(&rolls[like].hits, budget)?;
            odds.jam += (1.0 - odds.jam) * attempt.jam_chance();
            order.push(like);
        }
        odds.hit = 1.0 - rolls[0].miss;

        let mut solver = Solver { hits: Hits::new(self, cap), cap, budget };
        if let [attempt] = &self.attempts[..] {
            let start = |place: usize| Start {
                worn: 0,
                response: self.defenders[place].response(attempt, Taken::default()),
            };
            let landing =
                solver.landing(&rolls[0], &(0..self.defenders.len()).map(start).collect::<Vec<_>>())?;
            let missed = Dist::certain(0).scaled(rolls[0].miss);
            odds.each =
                landing.each.iter().map(|by_wear| merged(by_wear.values().chain([&missed]))).collect();
            odds.total = merged([&landing.total, &missed]);
            odds.deflected = landing.deflected;
        } else {
            odds.each = self.in_turn(&mut solver, &rolls, &order)?;
            odds.total = odds.each[1..]
                .iter()
                .try_fold(odds.each[0].clone(), |sum, each| sum.plus(each, solver.budget))?;
        }
        Ok(odds)
    }

    /// Each defender's Wounds from several attempts. Each attempt is at one of them, so they are independent.
    /// `order` has each attempt's place in `rolls`.
    fn in_turn(
        &self,
        solver: &mut Solver<'_>,
        rolls: &[AttackRoll<'_>],
        order: &[usize],
    ) -> Result<Vec<Dist>, TooCostly> {
        let fresh = Standing::from([((0, Taken::default()), Dist::certain(0))]);
        let mut standings = vec![fresh; self.defenders.len()];
        let mut known = FxHashMap::default();
        for &like in order {
            let roll @ &AttackRoll { attempt, miss, .. } = &rolls[like];
            let place = attempt.matchups[0].defender;
            let mut next = Standing::new();
            for (&(worn, taken), so_far) in standings[place].iter().filter(|(_, so_far)| !so_far.is_empty()) {
                next.entry((worn, taken)).or_default().mix(so_far, miss);
                let start = Start { worn, response: self.defenders[place].response(attempt, taken) };
                let landing = match known.entry((like, start)) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(solver.landing(roll, &[start])?),
                };
                let taken = start.response.map_or(taken, |response| response.added_to(taken));
                for (&worn, added) in &landing.each[0] {
                    let sum = so_far.plus_trimmed(added, 1, solver.budget)?.capped(solver.cap);
                    next.entry((worn, taken)).or_default().mix(&sum, 1.0);
                }
            }
            standings[place] = next;
        }
        Ok(standings.iter().map(|standing| merged(standing.values())).collect())
    }
}

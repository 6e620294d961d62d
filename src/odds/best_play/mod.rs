//! The play that downs a target in the fewest turns on average, found exactly.
//!
//! Wounds never heal, so the turns still to come are solved from the last wound back to the first.
//! Only a turn that deals none can lead round in a circle, and those circles are settled by iteration.
//! A state is solved only for as many wounds as can have been dealt on the way to it.

mod branches;
mod circles;

use self::branches::{Misses, Sequel, Wounding};
use super::down::is_listed_far_enough;
use super::{AttacksToDown, Budget, Depth, Dist, Estimate, Plays, TooCostly, tidy_chance};

/// An iteration has settled when no mean moves by more than this share of itself.
const SETTLED: f64 = 1e-14;

/// Past this many sweeps, a wound is so rare that `SETTLED` no longer bounds the error.
const MOST_SWEEPS: usize = 100_000;

pub struct BestPlay<'a> {
    plays: &'a Plays,
    needed: usize,
    /// The mean turns still to come, by state and then by the wounds dealt.
    turns: Vec<f64>,
    /// The play that achieves them.
    policy: Vec<u32>,
}

/// One attack that is open now.
#[derive(Clone, Copy, Debug)]
pub struct Opening {
    /// Its place among the attacks.
    pub attack: usize,
    /// The mean turns to down, this one included, with the best play afterwards.
    pub turns: f64,
    /// The chance that it downs the target now.
    pub finishes: f64,
}

/// The sum of each chance times its turns, as far as both go. Nearly all the time of a large hand is spent here.
#[inline]
fn mean_of(chances: &[f64], turns: &[f64]) -> f64 {
    // The turns may be infinite, and count for nothing where the chance is 0.
    let pairs = chances.iter().zip(turns);
    pairs.map(|(&chance, turns)| if chance > 0.0 { chance * turns } else { 0.0 }).sum()
}

/// The first of the plays with the fewest `turns`, and those.
#[inline]
fn quickest(plays: &[usize], mut turns: impl FnMut(usize) -> f64) -> (usize, f64) {
    let each = plays.iter().map(|&play| (play, turns(play)));
    each.fold((plays[0], f64::INFINITY), |best, other| if other.1 < best.1 { other } else { best })
}

impl Plays {
    /// Against a target that `needed` more wounds will down.
    pub fn best(&self, needed: i32, budget: &mut Budget) -> Result<BestPlay<'_>, TooCostly> {
        let needed = needed.max(1) as usize;
        let cells = self.open.len() * needed;
        budget.foresee(self.all.len() * needed * Budget::SLOW_STEP)?;
        budget.reserve(cells)?;
        let policy = self.open.iter().flat_map(|open| std::iter::repeat_n(open[0] as u32, needed)).collect();
        let mut best = BestPlay { plays: self, needed, turns: vec![f64::INFINITY; cells], policy };
        let misses = self.misses();
        if misses.iter().any(|misses| misses.wounding > 0.0) {
            best.solve(&misses, budget)?;
        }
        Ok(best)
    }
}

impl BestPlay<'_> {
    fn solve(&mut self, misses: &[Misses], budget: &mut Budget) -> Result<(), TooCostly> {
        let Plays { all: plays, open, .. } = self.plays;
        let branches = (0..plays.len()).flat_map(|play| self.plays.branches(play));
        let widths: usize = branches.map(|(wounds, _)| wounds.width().min(self.needed) + 4).sum();
        budget.spend(2 * widths * self.needed)?;
        let fewest = self.plays.fewest_dealt(budget)?;
        let (mut woundings, needed) = (self.plays.woundings(&fewest), self.needed);
        let after_misses =
            |state: usize| open[state].iter().flat_map(|&play| &misses[play].to).map(|&(next, _)| next);
        let is_closed =
            |circle: &[usize]| circle.len() > 1 || after_misses(circle[0]).any(|next| next == circle[0]);
        let circles = circles::last_first(open.len(), after_misses).into_iter();
        let mut circles: Vec<_> =
            circles.map(|circle| (fewest[circle[0]], is_closed(&circle), circle)).collect();

        // One wound's answer is the first guess at the next.
        let mut turns = vec![0.0; open.len()];
        let mut wounding = vec![0.0; plays.len()];
        // States share plays, and one that leads into no open circle is worth the same in each.
        let mut worths = vec![None; plays.len()];
        for dealt in (0..needed).rev() {
            wounding.fill(1.0);
            worths.fill(None);
            circles.retain(|&(fewest, ..)| fewest <= dealt);
            for Wounding { least, chances, plays } in
                woundings.iter_mut().filter(|each| dealt + each.least < needed)
            {
                plays.retain(|sequel| sequel.earliest <= dealt);
                for &Sequel { play, next, .. } in &*plays {
                    wounding[play] += mean_of(chances, &self.turns[next * needed..][dealt + *least..needed]);
                }
            }
            let mut choices = 0;
            for &(_, is_closed, ref circle) in &circles {
                for sweep in 0.. {
                    let mut is_settled = true;
                    for &state in circle {
                        let worth = |play: usize| misses[play].turns(state, wounding[play], &turns);
                        let (play, mean) = if is_closed {
                            quickest(&open[state], worth)
                        } else {
                            quickest(&open[state], |play| *worths[play].get_or_insert_with(|| worth(play)))
                        };
                        is_settled &= mean.is_infinite() || (mean - turns[state]).abs() <= SETTLED * mean;
                        (turns[state], self.turns[state * needed + dealt]) = (mean, mean);
                        self.policy[state * needed + dealt] = play as u32;
                        choices += open[state].len();
                    }
                    if is_settled || circle.len() == 1 {
                        break;
                    }
                    let work = 10 * std::mem::take(&mut choices);
                    budget.spend(if sweep < MOST_SWEEPS { work } else { return Err(TooCostly) })?;
                }
            }
            budget.spend(10 * choices)?;
        }
        Ok(())
    }

    /// The turns that follow a play that is made now.
    fn turns_after(&self, play: usize) -> f64 {
        let after = |(wounds, next): (&Dist, usize)| {
            let (least, chances) = wounds.starting_at(0);
            let turns = &self.turns[next * self.needed..][..self.needed];
            mean_of(chances, turns.get(least as usize..).unwrap_or_default())
        };
        self.plays.branches(play).map(after).sum()
    }

    /// The mean turns to down. Infinite if nothing can wound.
    pub fn turns(&self) -> f64 {
        self.turns[0]
    }

    /// Whether `attack` is the best in any state, at any wounds.
    pub fn ever_plays(&self, attack: usize) -> bool {
        self.policy.iter().any(|&play| self.plays.all[play as usize].attack == attack)
    }

    /// The attacks that are open now, the best first. Of those that tie, the first listed leads.
    pub fn openings(&self) -> Vec<Opening> {
        let opening = |&play: &usize| Opening {
            attack: self.plays.all[play].attack,
            turns: 1.0 + self.turns_after(play),
            finishes: self.plays.branches(play).map(|(wounds, _)| wounds.at_least(self.needed as i64)).sum(),
        };
        let mut openings: Vec<_> = self.plays.open[0].iter().map(opening).collect();
        openings.sort_by(|a, b| (a.turns * 1e10).round().total_cmp(&(b.turns * 1e10).round()));
        openings
    }

    pub fn attacks(&self, depth: Depth, budget: &mut Budget) -> Result<AttacksToDown, TooCostly> {
        match depth {
            Depth::Headlines => Ok(self.mean_attacks()),
            Depth::Full => self.attacks_to_down(budget),
        }
    }

    /// The mean alone, with no `down_by`.
    fn mean_attacks(&self) -> AttacksToDown {
        AttacksToDown { mean: Estimate::exact(self.turns()), down_by: Vec::new() }
    }

    /// Plays the policy forward, for the chance that each number of turns is enough.
    pub fn attacks_to_down(&self, budget: &mut Budget) -> Result<AttacksToDown, TooCostly> {
        let needed = self.needed;
        let curves =
            self.plays.wounds.iter().map(|attack| attack.iter().map(|wounds| wounds.tails(0, needed)));
        let at_least: Vec<Vec<_>> = curves.map(Iterator::collect).collect();
        let mut standing = vec![0.0; self.turns.len()];
        let mut next = standing.clone();
        standing[0] = 1.0;
        let (mut down_by, mut down) = (vec![0.0], 0.0);
        while !is_listed_far_enough(&down_by) {
            let mut work = standing.len();
            for (place, &chance) in standing.iter().enumerate().filter(|&(_, &chance)| chance > 1e-30) {
                budget.go_on()?;
                let (play, dealt) = (self.policy[place] as usize, place % needed);
                let at_least = &at_least[self.plays.all[play].attack];
                for ((wounds, state), at_least) in self.plays.branches(play).zip(at_least) {
                    wounds.add_to(&mut next[state * needed..][dealt..needed], chance);
                    down += chance * at_least[needed - dealt];
                    work += wounds.width().min(needed - dealt) + 10;
                }
            }
            budget.spend(work)?;
            down_by.push(tidy_chance(down));
            std::mem::swap(&mut standing, &mut next);
            next.fill(0.0);
        }
        Ok(AttacksToDown { down_by, ..self.mean_attacks() })
    }
}

#[cfg(test)]
mod tests;

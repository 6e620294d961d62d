//! The play that downs a target in the fewest turns on average, found exactly.
//!
//! Wounds never heal, so the turns still to come are solved from the last wound back to the first.
//! Only a turn that deals none can lead round in a circle, and those circles are settled by iteration.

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
    policy: Vec<usize>,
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

/// The part of a play that deals no wounds.
struct Misses {
    /// The state after each such branch, with its chance.
    to: Vec<(usize, f64)>,
    /// The chance of the rest, kept apart since `1 - misses` would lose a small one's digits.
    wounding: f64,
}

impl Plays {
    /// Against a target that `needed` more wounds will down.
    pub fn best(&self, needed: i32, budget: &mut Budget) -> Result<BestPlay<'_>, TooCostly> {
        let needed = needed.max(1) as usize;
        let cells = self.open.len() * needed;
        budget.foresee(self.all.len() * needed * Budget::SLOW_STEP)?;
        budget.reserve(cells)?;
        let policy = self.open.iter().flat_map(|open| std::iter::repeat_n(open[0], needed)).collect();
        let mut best = BestPlay { plays: self, needed, turns: vec![f64::INFINITY; cells], policy };
        let misses = self.misses();
        if misses.iter().any(|misses| misses.wounding > 0.0) {
            best.solve(&misses, budget)?;
        }
        Ok(best)
    }

    fn misses(&self) -> Vec<Misses> {
        let split = |wounds: &Dist| [wounds.at_most(0), wounds.at_least(1)];
        let chances: Vec<Vec<_>> =
            self.wounds.iter().map(|attack| attack.iter().map(split).collect()).collect();
        let misses = self.all.iter().map(|play| {
            let chances = &chances[play.attack];
            let to = play.next.iter().zip(chances).map(|(&next, &[miss, _])| (next, miss));
            Misses {
                to: to.filter(|&(_, miss)| miss > 0.0).collect(),
                wounding: chances.iter().map(|[_, wounding]| wounding).sum(),
            }
        });
        misses.collect()
    }
}

impl Misses {
    /// A play's mean turns from `state`, where `wounding` is this turn and all that follows a wound.
    /// A miss that leaves the state as it was is solved for, which settles most circles at once.
    fn turns(&self, state: usize, wounding: f64, turns: &[f64]) -> f64 {
        let away = self.to.iter().filter(|&&(next, _)| next != state);
        let (sum, moves_on) = away.fold((wounding, self.wounding), |(sum, moves_on), &(next, chance)| {
            (sum + chance * turns[next], moves_on + chance)
        });
        sum / moves_on
    }
}

impl BestPlay<'_> {
    fn solve(&mut self, misses: &[Misses], budget: &mut Budget) -> Result<(), TooCostly> {
        let Plays { all: plays, open, .. } = self.plays;
        let branches = (0..plays.len()).flat_map(|play| self.plays.branches(play));
        let widths: usize = branches.map(|(wounds, _)| wounds.width().min(self.needed) + 4).sum();
        budget.spend(2 * widths * self.needed)?;
        let sweep_cost = 10 * open.iter().map(Vec::len).sum::<usize>();
        let order = self.sweep_order(misses);

        // One wound's answer is the first guess at the next.
        let mut turns = vec![0.0; open.len()];
        let mut wounding = vec![0.0; plays.len()];
        for dealt in (0..self.needed).rev() {
            for (play, wounding) in wounding.iter_mut().enumerate() {
                *wounding = 1.0 + self.turns_after(play, dealt, 1);
            }
            for sweep in 0.. {
                budget.spend(if sweep < MOST_SWEEPS { sweep_cost } else { return Err(TooCostly) })?;
                let mut is_settled = true;
                for &state in &order {
                    let each = |&play: &usize| (play, misses[play].turns(state, wounding[play], &turns));
                    let best = open[state].iter().map(each).reduce(|a, b| if b.1 < a.1 { b } else { a });
                    let (play, mean) = best.expect("some attack is open in each state");
                    is_settled &= mean.is_infinite() || (mean - turns[state]).abs() <= SETTLED * mean;
                    turns[state] = mean;
                    self.policy[state * self.needed + dealt] = play;
                }
                if is_settled || order.len() == 1 {
                    break;
                }
            }
            for (state, &mean) in turns.iter().enumerate() {
                self.turns[state * self.needed + dealt] = mean;
            }
        }
        Ok(())
    }

    /// Each state after those that its likeliest misses lead to, so that one sweep does most of the work.
    fn sweep_order(&self, misses: &[Misses]) -> Vec<usize> {
        let open = &self.plays.open;
        let likeliest = |&play: &usize| misses[play].to.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        let (mut order, mut is_met) = (Vec::new(), vec![false; open.len()]);
        let mut waiting: Vec<_> = (0..open.len()).rev().map(|state| (state, false)).collect();
        while let Some((state, is_followed)) = waiting.pop() {
            if is_followed {
                order.push(state);
            } else if !std::mem::replace(&mut is_met[state], true) {
                waiting.push((state, true));
                waiting.extend(open[state].iter().filter_map(likeliest).map(|&(next, _)| (next, false)));
            }
        }
        order
    }

    /// The turns that follow a play, over its results of `least` wounds or more.
    fn turns_after(&self, play: usize, dealt: usize, least: usize) -> f64 {
        let after = |(wounds, next): (&Dist, usize)| {
            let turns = &self.turns[next * self.needed..][dealt + least..self.needed];
            wounds.weighted_sum(least as i64, turns)
        };
        self.plays.branches(play).map(after).sum()
    }

    /// The mean turns to down. Infinite if nothing can wound.
    pub fn turns(&self) -> f64 {
        self.turns[0]
    }

    /// The attacks that are open now, the best first. Of those that tie, the first listed leads.
    pub fn openings(&self) -> Vec<Opening> {
        let opening = |&play: &usize| Opening {
            attack: self.plays.all[play].attack,
            turns: 1.0 + self.turns_after(play, 0, 0),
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
        let curves = self.plays.wounds.iter().map(|attack| attack.iter().map(|wounds| wounds.tails(needed)));
        let at_least: Vec<Vec<_>> = curves.map(Iterator::collect).collect();
        let mut standing = vec![0.0; self.turns.len()];
        let mut next = standing.clone();
        standing[0] = 1.0;
        let (mut down_by, mut down) = (vec![0.0], 0.0);
        while !is_listed_far_enough(&down_by) {
            let mut work = standing.len();
            for (place, &chance) in standing.iter().enumerate().filter(|&(_, &chance)| chance > 1e-30) {
                budget.go_on()?;
                let (play, dealt) = (self.policy[place], place % needed);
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

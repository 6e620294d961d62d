//! The plays' branches, parted into those that wound and those that miss, as the solver goes through them.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use smallvec::SmallVec;

use crate::odds::plays::Transition;
use crate::odds::{Budget, Dist, Plays, TooCostly};

/// The part of a play that deals no wounds.
pub struct Misses {
    /// The state after each such branch, with its chance.
    pub to: SmallVec<[(usize, f64); 2]>,
    /// The chance of the rest, kept apart since `1 - misses` would lose a small one's digits.
    pub wounding: f64,
}

/// The part of one of an attack's branches that deals wounds.
pub struct Wounding<'a> {
    pub least: usize,
    /// From `least` up.
    pub chances: &'a [f64],
    /// For each play of that attack.
    pub plays: Vec<Sequel>,
}

/// Where one branch of a play leads.
#[derive(Clone, Copy)]
pub struct Sequel {
    pub play: usize,
    /// The fewest wounds that can have been dealt before it is played.
    pub earliest: usize,
    pub next: usize,
}

impl Plays {
    pub(super) fn misses(&self) -> Vec<Misses> {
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

    /// By state, the fewest wounds with which it can be reached.
    pub(super) fn fewest_dealt(&self, budget: &mut Budget) -> Result<Vec<usize>, TooCostly> {
        let least_of =
            |branches: &Vec<Dist>| branches.iter().map(|wounds| wounds.starting_at(0).0 as usize).collect();
        let least: Vec<Vec<_>> = self.wounds.iter().map(least_of).collect();
        let (mut fewest, mut is_followed) = (vec![usize::MAX; self.open.len()], vec![false; self.all.len()]);
        let mut waiting = BinaryHeap::from([Reverse((0, 0))]);
        fewest[0] = 0;
        while let Some(Reverse((dealt, state))) = waiting.pop() {
            budget.go_on()?;
            for &play in
                self.open[state].iter().filter(|&&play| !std::mem::replace(&mut is_followed[play], true))
            {
                let Transition { attack, next } = &self.all[play];
                for (&next, least) in next.iter().zip(&least[*attack]) {
                    if dealt + least < fewest[next] {
                        fewest[next] = dealt + least;
                        waiting.push(Reverse((dealt + least, next)));
                    }
                }
            }
        }
        Ok(fewest)
    }

    pub(super) fn woundings(&self, fewest_dealt: &[usize]) -> Vec<Wounding<'_>> {
        let mut earliest = vec![usize::MAX; self.all.len()];
        for (open, &dealt) in self.open.iter().zip(fewest_dealt) {
            for &play in open {
                earliest[play] = earliest[play].min(dealt);
            }
        }
        let mut plays = vec![Vec::new(); self.wounds.len()];
        (0..self.all.len()).for_each(|play| plays[self.all[play].attack].push(play));
        let branches = self.wounds.iter().zip(&plays).flat_map(|(branches, plays)| {
            branches.iter().enumerate().map(|(branch, wounds)| {
                let (least, chances) = wounds.starting_at(1);
                let plays = plays
                    .iter()
                    .map(|&play| Sequel { play, earliest: earliest[play], next: self.all[play].next[branch] })
                    .collect();
                Wounding { least: least as usize, chances, plays }
            })
        });
        branches.filter(|wounding| !wounding.chances.is_empty()).collect()
    }
}

impl Misses {
    /// A play's mean turns from `state`, where `wounding` is this turn and all that follows a wound.
    /// A miss that leaves the state as it was is solved for, which settles most circles at once.
    pub fn turns(&self, state: usize, wounding: f64, turns: &[f64]) -> f64 {
        let away = self.to.iter().filter(|&&(next, _)| next != state);
        let (sum, moves_on) = away.fold((wounding, self.wounding), |(sum, moves_on), &(next, chance)| {
            (sum + chance * turns[next], moves_on + chance)
        });
        sum / moves_on
    }
}

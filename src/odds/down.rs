//! How many attacks it takes to down a target.

use super::arrays::{add_products, add_scaled, sum};
use super::{Basis, Budget, Dist, Estimate, TooCostly, tidy_chance};

/// `down_by` always reaches the first count, and never passes the second.
const LISTED_ATTACKS: [usize; 2] = [20, 100];

/// A target that is still standing with no more chance than this is followed no further.
const UNLIKELY: f64 = 1e-15;

/// How much of an exact answer is wanted.
#[derive(Clone, Copy)]
pub enum Depth {
    /// The means and the chances to wound and to down, which need no curve past the target's Wounds.
    Headlines,
    Full,
}

#[derive(Clone, Debug)]
pub struct AttacksToDown {
    pub mean: Estimate,
    /// `down_by[n]` is the chance that `n` attacks are enough.
    pub down_by: Vec<f64>,
}

pub(super) fn is_listed_far_enough(down_by: &[f64]) -> bool {
    let attacks = down_by.len() - 1;
    attacks >= LISTED_ATTACKS[1] || (attacks >= LISTED_ATTACKS[0] && down_by[attacks] > 1.0 - 1e-12)
}

impl AttacksToDown {
    /// By one attack, made again and again, against a target that `needed` more wounds will down.
    pub fn repeating(
        wounds: &Dist,
        needed: i32,
        depth: Depth,
        budget: &mut Budget,
    ) -> Result<Self, TooCostly> {
        let (needed, (least, chances)) = (needed.max(1) as usize, wounds.starting_at(1));
        let (least, miss, wounding) = (least as usize, wounds.at_most(0), wounds.at_least(1));
        let one_pass = needed * (chances.len().min(needed) + 10);
        budget.reserve(needed)?;
        budget.spend(one_pass)?;
        // What it deals when it wounds.
        let chances: Vec<_> = chances.iter().take(needed).map(|chance| chance / wounding).collect();

        // By the wounds dealt, the chance that it ever stands so. It then stays so until an attack wounds.
        let mut ever = vec![0.0; needed];
        ever[0] = 1.0;
        for dealt in 0..needed.saturating_sub(least) {
            budget.go_on()?;
            let chance = ever[dealt];
            add_scaled(&mut ever[dealt + least..], &chances, chance);
        }
        let mean = Estimate::exact(sum(&ever) / wounding);
        if let Depth::Headlines = depth {
            return Ok(Self { mean, down_by: Vec::new() });
        }

        // Misses change nothing, so a target is followed only through the attacks that wound it. After each count of
        // those, this has the chance that the next attack downs it.
        let (tails, mut finishes) = (wounds.tails(0, needed), Vec::with_capacity(LISTED_ATTACKS[0]));
        // From the fewest wounds that it can have been dealt, which leave it `left`.
        let (mut standing, mut next, mut left) = (vec![1.0], ever, needed);
        while finishes.len() < LISTED_ATTACKS[1] && sum(&standing) > UNLIKELY {
            budget.spend(one_pass)?;
            finishes.push(
                standing.iter().zip(tails[..=left].iter().rev()).map(|(chance, tail)| chance * tail).sum(),
            );
            left = left.saturating_sub(least);
            next.clear();
            next.resize(left, 0.0);
            add_products(&mut next, &standing, &chances, budget)?;
            std::mem::swap(&mut standing, &mut next);
        }
        // The chance that the attacks so far hold each count of those that wound.
        let (mut counts, mut down_by, mut down) = (vec![0.0; finishes.len()], Vec::with_capacity(64), 0.0);
        counts[0] = 1.0;
        down_by.push(down);
        while !is_listed_far_enough(&down_by) {
            let (mut fewer, mut now) = (0.0, 0.0);
            for (count, finish) in counts.iter_mut().zip(&finishes) {
                now += *count * finish;
                (fewer, *count) = (*count, *count * miss + fewer * wounding);
            }
            down += now;
            down_by.push(tidy_chance(down));
        }
        Ok(Self { mean, down_by })
    }
}

/// Strings simulated attacks together against one fresh target after another.
pub struct DownTally {
    needed: i32,
    dealt: i32,
    attacks: i32,
    lengths: Dist,
}

impl DownTally {
    /// With fewer, the last target, left standing, and the normal interval would both mislead.
    const FEWEST_DOWNED: f64 = 30.0;

    pub fn new(needed: i32) -> Self {
        Self { needed, dealt: 0, attacks: 0, lengths: Dist::default() }
    }

    /// Returns whether this attack downed the target.
    pub fn attack(&mut self, wounds: i32) -> bool {
        self.dealt += wounds;
        self.attacks += 1;
        let down = self.dealt >= self.needed;
        if down {
            self.lengths.add(self.attacks, 1.0);
            (self.dealt, self.attacks) = (0, 0);
        }
        down
    }

    /// `None` when too few targets fell to tell.
    pub fn attacks_to_down(&self) -> Option<AttacksToDown> {
        let downed = Some(self.lengths.mass()).filter(|&downed| downed >= Self::FEWEST_DOWNED)?;
        let lengths = self.lengths.scaled(1.0 / downed);
        let mut down_by = vec![0.0];
        while !is_listed_far_enough(&down_by) {
            down_by.push(tidy_chance(lengths.at_most(down_by.len() as i64)));
        }
        Some(AttacksToDown { mean: Basis::Trials(downed as i32).mean(&lengths), down_by })
    }
}

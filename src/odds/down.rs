//! How many attacks it takes to down a target.

use super::{Basis, Budget, Dist, Estimate, TooCostly, add_scaled, tidy_chance};

/// `down_by` always reaches the first count, and never passes the second.
const LISTED_ATTACKS: [usize; 2] = [20, 100];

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
        let wound = |into: &mut [f64], dealt: usize, chance: f64| {
            add_scaled(into.get_mut(dealt + least..).unwrap_or_default(), chances, chance / wounding);
        };
        let mut untouched = vec![0.0; needed];
        untouched[0] = 1.0;

        // By the wounds dealt, the chance that it ever stands so. It then stays so until an attack wounds.
        let mut ever = untouched.clone();
        for dealt in 0..needed {
            budget.go_on()?;
            let chance = ever[dealt];
            wound(&mut ever, dealt, chance);
        }
        let mean = Estimate::exact(ever.iter().sum::<f64>() / wounding);
        if let Depth::Headlines = depth {
            return Ok(Self { mean, down_by: Vec::new() });
        }

        // Misses change nothing, so a target is followed only through the attacks that wound it. For each count of
        // those: the chance that the attacks so far hold that many, and that the next attack then downs it.
        let (mut counts, mut finishes) = (vec![1.0], Vec::new());
        let (tails, mut standing, mut next) = (wounds.tails(0, needed), untouched, ever);
        let (mut down_by, mut down, mut may_stand) = (vec![0.0], 0.0, true);
        while !is_listed_far_enough(&down_by) {
            if std::mem::take(&mut may_stand) {
                budget.spend(one_pass)?;
                next.fill(0.0);
                let mut finish = 0.0;
                for (dealt, &chance) in standing.iter().enumerate().filter(|&(_, &chance)| chance > 1e-30) {
                    budget.go_on()?;
                    wound(&mut next, dealt, chance);
                    finish += chance * tails[needed - dealt];
                    may_stand = true;
                }
                finishes.push(finish);
                counts.push(0.0);
                std::mem::swap(&mut standing, &mut next);
            }
            let mut fewer = 0.0;
            for (count, finish) in counts.iter_mut().zip(finishes.iter().chain([&0.0])) {
                down += *count * finish;
                (fewer, *count) = (*count, *count * miss + fewer * wounding);
            }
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

//! How many attacks it takes to down a target.

use super::{Basis, Dist, Estimate, tidy_chance};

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

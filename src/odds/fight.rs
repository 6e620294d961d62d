//! How many attacks it takes to down a target.

use super::{Basis, Budget, Dist, Estimate, TooCostly};

/// `down_by` always reaches the first count, and never passes the second.
const LISTED_ATTACKS: [usize; 2] = [20, 100];

#[derive(Clone, Debug)]
pub struct AttacksToDown {
    pub mean: Estimate,
    /// `down_by[n]` is the chance that `n` attacks are enough.
    pub down_by: Vec<f64>,
}

/// One attacker who repeats an attack, and may have to rest it after it succeeds.
#[derive(Default)]
pub struct Fight {
    /// The wounds that down the target.
    pub needed: i64,
    /// The branch of the attack after which it is ready again.
    pub stays_ready: Dist,
    /// The branch that starts a rest. It always wounds.
    pub starts_rest: Dist,
    pub turns_off: usize,
    /// The attack made on a turn off.
    pub fallback: Dist,
}

impl Fight {
    /// The mean, in time proportional to `needed` times the width of an attack.
    pub fn mean_attacks(&self, budget: &mut Budget) -> Result<f64, TooCostly> {
        let progress = self.stays_ready.at_least(1) + self.starts_rest.mass();
        if progress <= 0.0 {
            return Ok(f64::INFINITY);
        }
        let width = self.stays_ready.max().max(self.starts_rest.max()).clamp(1, self.needed);
        budget.spend(4 * (self.needed * width) as usize * (self.turns_off + 1))?;

        // means[off][left]: the attacks still to come, with `off` turns off and `left` wounds to deal.
        let mut means = vec![vec![0.0; self.needed as usize + 1]; self.turns_off + 1];
        let after = |attack: &Dist, means: &[f64], left: usize| -> f64 {
            let standing = attack.iter().take_while(|&(wounds, _)| (wounds as usize) < left);
            standing.map(|(wounds, chance)| chance * means[left - wounds as usize]).sum()
        };
        for left in 1..=self.needed as usize {
            // `means[0][left]` is still 0 here, so a miss drops out; the division puts it back.
            let later = after(&self.stays_ready, &means[0], left)
                + after(&self.starts_rest, &means[self.turns_off], left);
            means[0][left] = (1.0 + later) / progress;
            for off in 1..=self.turns_off {
                means[off][left] = 1.0 + after(&self.fallback, &means[off - 1], left);
            }
        }
        Ok(means[0][self.needed as usize])
    }

    pub fn attacks_to_down(&self, budget: &mut Budget) -> Result<AttacksToDown, TooCostly> {
        let [stays_ready, starts_rest, fallback] = [&self.stays_ready, &self.starts_rest, &self.fallback]
            .map(|attack| attack.clone().capped(self.needed));
        // The wounds dealt to a target that still stands, by the turns off that remain.
        let mut standing = vec![Dist::default(); self.turns_off + 1];
        standing[0] = Dist::certain(0);
        let mut down_by = vec![0.0];
        let mut down = 0.0;
        while !is_listed_far_enough(&down_by) {
            let mut next = vec![Dist::default(); standing.len()];
            next[0] = standing[0].plus(&stays_ready, budget)?;
            next[self.turns_off].mix(&standing[0].plus(&starts_rest, budget)?, 1.0);
            for off in 1..standing.len() {
                next[off - 1].mix(&standing[off].plus(&fallback, budget)?, 1.0);
            }
            down += next.iter().map(|dealt| dealt.at_least(self.needed)).sum::<f64>();
            down_by.push(down.min(1.0));
            standing = next.into_iter().map(|dealt| dealt.below(self.needed)).collect();
        }
        Ok(AttacksToDown { mean: Estimate::exact(self.mean_attacks(budget)?), down_by })
    }
}

fn is_listed_far_enough(down_by: &[f64]) -> bool {
    let attacks = down_by.len() - 1;
    attacks >= LISTED_ATTACKS[1] || (attacks >= LISTED_ATTACKS[0] && down_by[attacks] > 1.0 - 1e-12)
}

/// Strings simulated attacks together into fights, each against a fresh target.
pub struct FightTally {
    needed: i32,
    dealt: i32,
    attacks: i32,
    lengths: Dist,
}

impl FightTally {
    /// With fewer, the unfinished last fight and the normal interval would both mislead.
    const FEWEST_FIGHTS: f64 = 30.0;

    pub fn new(needed: i32) -> Self {
        Self { needed, dealt: 0, attacks: 0, lengths: Dist::default() }
    }

    /// Returns whether this attack ended a fight.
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

    /// `None` when too few fights ended to tell.
    pub fn attacks_to_down(&self) -> Option<AttacksToDown> {
        let fights = Some(self.lengths.mass()).filter(|&fights| fights >= Self::FEWEST_FIGHTS)?;
        let lengths = self.lengths.scaled(1.0 / fights);
        let mut down_by = vec![0.0];
        while !is_listed_far_enough(&down_by) {
            down_by.push(lengths.at_most(down_by.len() as i64).min(1.0));
        }
        Some(AttacksToDown { mean: Basis::Trials(fights as i32).mean(&lengths), down_by })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_close;

    fn mean(attack: &[(i64, f64)], soak: i64, needed: i64) -> f64 {
        let stays_ready = attack.iter().map(|&(damage, chance)| (damage - soak, chance)).collect();
        Fight { needed, stays_ready, ..Fight::default() }.mean_attacks(&mut Budget::default()).unwrap()
    }

    /// The stance article's example: the attack with the better mean is not always the better attack.
    #[test]
    fn the_better_attack_changes_with_the_target() {
        let (steady, swingy) = ([(14, 1.0)], [(12, 0.8), (17, 0.2)]);
        for (soak, needed, by_steady, by_swingy) in [(2, 12, 1.0, 1.8), (3, 14, 2.0, 1.8), (5, 18, 2.0, 2.64)]
        {
            assert_close(mean(&steady, soak, needed), by_steady);
            assert_close(mean(&swingy, soak, needed), by_swingy);
        }
    }

    #[test]
    fn an_attack_that_cannot_wound_never_ends_the_fight() {
        assert!(mean(&[(3, 1.0)], 3, 10).is_infinite());
    }

    #[test]
    fn a_rest_puts_the_fallback_between_attacks() {
        let fight = Fight {
            needed: 12,
            starts_rest: Dist::certain(5),
            turns_off: 2,
            fallback: Dist::certain(1),
            ..Fight::default()
        };
        let attacks = fight.attacks_to_down(&mut Budget::default()).unwrap();
        assert_close(attacks.mean.value, 4.0);
        assert_eq!(attacks.down_by[3..5], [0.0, 1.0]);
    }
}

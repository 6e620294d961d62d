//! The exact odds of dice of which only the best are kept.

use std::collections::BTreeMap;

use super::expression::Group;
use crate::odds::{Budget, Dist, TooCostly};

impl Group {
    /// Each early explosion adds a die, so the keep is worked out for each number of them in turn.
    pub(super) fn kept_dice(&self, budget: &mut Budget) -> Result<Dist, TooCostly> {
        let mut faces: Vec<_> = self.settled_faces().collect();
        if !self.keeps_lowest() {
            faces.reverse();
        }
        let explodes: f64 =
            faces.iter().filter(|&&(face, _)| self.explodes_early(face)).map(|(_, chance)| chance).sum();
        let mut totals = Dist::default();
        let mut chance = (1.0 - explodes).powi(self.count);
        for explosions in 0.. {
            totals.mix(&self.best_dice(&faces, [self.count, explosions], budget)?, chance);
            // The negative binomial's next term.
            let ratio = explodes * f64::from(self.count + explosions) / f64::from(explosions + 1);
            chance *= ratio;
            if ratio < 1.0 && chance < 1e-17 {
                break;
            }
        }
        Ok(totals)
    }

    /// Deals out `faces`, best first, asking of each only how many dice show it. `dice` counts those
    /// that stopped and those that exploded, which draw on separate faces.
    fn best_dice(
        &self,
        faces: &[(i32, f64)],
        dice: [i32; 2],
        budget: &mut Budget,
    ) -> Result<Dist, TooCostly> {
        let rolled = dice[0] + dice[1];
        let dropped = rolled - self.kept(rolled);
        let kind_of = |face| usize::from(self.explodes_early(face));
        let mut finished = Dist::default();
        // The sum so far, by how many dice of each kind have no face yet.
        let mut open = BTreeMap::from([(dice, Dist::certain(0))]);
        for (index, &(face, chance)) in faces.iter().enumerate() {
            let kind = kind_of(face);
            budget.spend(4 * (faces.len() - index))?;
            let rivals = faces[index..].iter().filter(|&&(other, _)| kind_of(other) == kind);
            let share = chance / rivals.map(|(_, chance)| chance).sum::<f64>();
            Budget::hold(open.values().map(Dist::width).sum::<usize>() + finished.width())?;
            let mut next = BTreeMap::<_, Dist>::new();
            for (left, sums) in &open {
                let wanted = left[0] + left[1] - dropped;
                budget
                    .spend((sums.width() + Budget::SLOW_STEP) * wanted as usize + 10 * left[kind] as usize)?;
                let mut enough = 0.0;
                for (showing, weight) in binomial(left[kind], share).filter(|&(_, weight)| weight > 0.0) {
                    if showing >= wanted {
                        enough += weight;
                    } else {
                        let mut left = *left;
                        left[kind] -= showing;
                        self.keep_onto(next.entry(left).or_default(), sums, [face, showing], weight, budget)?;
                    }
                }
                self.keep_onto(&mut finished, sums, [face, wanted], enough, budget)?;
            }
            open = next;
        }
        Ok(finished)
    }

    /// Adds the branch in which `count` dice that show `face` are kept, after `sums`.
    fn keep_onto(
        &self,
        into: &mut Dist,
        sums: &Dist,
        [face, count]: [i32; 2],
        weight: f64,
        budget: &mut Budget,
    ) -> Result<(), TooCostly> {
        let score = self.score(face) * i64::from(count);
        if self.explodes_late && self.explodes(face) {
            into.mix_shifted(&sums.plus(&self.all_dice(count, budget)?, budget)?, score, weight);
        } else {
            into.mix_shifted(sums, score, weight);
        }
        Ok(())
    }
}

/// The chance of each count of `dice` showing a face. In logarithms, since 1,000 dice would underflow.
fn binomial(dice: i32, chance: f64) -> impl Iterator<Item = (i32, f64)> {
    let log_odds = (chance / (1.0 - chance)).ln();
    let mut log = f64::from(dice) * (-chance).ln_1p();
    (0..=dice).map(move |count| {
        let weight = if chance >= 1.0 { f64::from(count == dice) } else { log.exp() };
        log += log_odds + (f64::from(dice - count) / f64::from(count + 1)).ln();
        (count, weight)
    })
}

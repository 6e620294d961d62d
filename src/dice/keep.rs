//! The exact odds of dice of which only the best are kept.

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
        let usual = (f64::from(self.count) * explodes / (1.0 - explodes)) as i32;
        for explosions in 0.. {
            let to_come = (usual - explosions).max(0) as usize;
            let best = budget
                .first_of(to_come, |budget| self.best_dice(&faces, [self.count, explosions], budget))?;
            totals.mix(&best, chance);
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
        let kept = self.kept(rolled);
        let kind_of = |face| usize::from(self.explodes_early(face));
        // The sum so far, by how many dice of each kind have a face. Together those are fewer than are kept.
        let [rows, columns] = dice.map(|dice| dice.min(kept.max(1) - 1) as usize + 1);
        budget.reserve(10 * rows * columns)?;
        let (mut open, mut finished) = (vec![Dist::default(); rows * columns], Dist::default());
        open[0] = Dist::certain(0);
        for (index, &(face, chance)) in faces.iter().enumerate() {
            let kind = kind_of(face);
            budget.spend(4 * (faces.len() - index + 4 * open.len()))?;
            let rivals = faces[index..].iter().filter(|&&(other, _)| kind_of(other) == kind);
            let share = chance / rivals.map(|(_, chance)| chance).sum::<f64>();
            Budget::hold(open.iter().map(Dist::width).sum::<usize>() + finished.width())?;
            // Sums only widen, so most later faces cost at least as much.
            budget.first_of((faces.len() - index) / 4, |budget| {
                let binomial = Binomial::new(share);
                // Each sum feeds only later places, so going backwards needs no second table.
                for place in (0..open.len()).rev() {
                    let Some((sums, later)) =
                        open[place..].split_first_mut().filter(|(sums, _)| !sums.is_empty())
                    else {
                        continue;
                    };
                    let dealt = [place / columns, place % columns].map(|count| count as i32);
                    let (wanted, left) = (kept - dealt[0] - dealt[1], dice[kind] - dealt[kind]);
                    budget
                        .spend((sums.width() + Budget::SLOW_STEP) * wanted as usize + 10 * left as usize)?;
                    let mut weights = binomial.of(left);
                    let mut none = 0.0;
                    for (showing, weight) in (0..wanted).zip(&mut weights) {
                        if showing == 0 {
                            none = weight;
                        } else if weight > 0.0 {
                            let into = &mut later[showing as usize * [columns, 1][kind] - 1];
                            self.keep_onto(into, sums, [face, showing], weight, budget)?;
                        }
                    }
                    self.keep_onto(&mut finished, sums, [face, wanted], weights.sum(), budget)?;
                    sums.scale(none);
                }
                Ok(())
            })?;
        }
        Ok(self.mirrored(finished))
    }

    /// Sums are kept so that each later face makes them higher, as an array grows far faster at its end.
    fn mirrored(&self, sums: Dist) -> Dist {
        if self.keeps_lowest() { sums } else { sums.negated() }
    }

    /// Adds the branch in which `count` dice that show `face` are kept, after `sums`.
    #[inline]
    fn keep_onto(
        &self,
        into: &mut Dist,
        sums: &Dist,
        [face, count]: [i32; 2],
        weight: f64,
        budget: &mut Budget,
    ) -> Result<(), TooCostly> {
        let score = self.score(face) * i64::from(if self.keeps_lowest() { count } else { -count });
        if self.explodes_late && self.explodes(face) {
            into.mix_shifted(
                &sums.plus(&self.mirrored(self.all_dice(count, budget)?), budget)?,
                score,
                weight,
            );
        } else {
            into.mix_shifted(sums, score, weight);
        }
        Ok(())
    }
}

/// How many dice show a face that each has one chance of showing.
#[derive(Clone, Copy)]
pub(super) struct Binomial {
    odds: f64,
    log_of_miss: f64,
}

impl Binomial {
    /// With 1,000 dice the first chances would underflow, so below this they are kept as logarithms.
    const LEAST_LOG: f64 = -600.0;

    pub fn new(chance: f64) -> Self {
        Self { odds: chance / (1.0 - chance).max(0.0), log_of_miss: (-chance).ln_1p() }
    }

    /// The chance of each count from 0 to `dice`, each from the last.
    pub fn of(self, dice: i32) -> impl Iterator<Item = f64> {
        let mut log = f64::from(dice) * self.log_of_miss;
        let mut next = log.exp();
        (0..=dice).map(move |count| {
            if self.odds.is_infinite() {
                return f64::from(count == dice);
            }
            let (weight, ratio) = (next, self.odds * f64::from(dice - count) / f64::from(count + 1));
            if log < Self::LEAST_LOG {
                log += ratio.ln();
                next = log.exp();
            } else {
                next *= ratio;
            }
            weight
        })
    }
}

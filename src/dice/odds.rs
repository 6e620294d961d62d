//! The odds of a plain dice expression, for one of its repeats.

use std::collections::BTreeMap;

use super::Trials;
use super::expression::{Expression, Group, Operator, Term};
use super::roll::Roller;
use crate::odds::{Basis, Budget, Curve, Dist, Estimate, Moments, TooCostly};
use crate::refusal::Refusal;

/// A simulated curve wider than this counts in steps of more than 1.
const CURVE_POINTS: i64 = 200_000;

pub struct TotalOdds {
    pub mean: Estimate,
    pub success: Option<Estimate>,
    pub curve: Curve,
}

impl Expression {
    pub fn exact(&self, budget: &mut Budget) -> Result<TotalOdds, TooCostly> {
        let totals = totals(&self.term, budget)?;
        let passing = totals.iter().filter(|&(total, _)| self.passes(total) == Some(true));
        let success = passing.fold(0.0, |sum, (_, chance)| sum + chance);
        // Measured from the middle, so that rounding in the chances is not multiplied by a large total.
        let middle = totals.mean().round();
        let mean =
            middle + totals.iter().map(|(total, chance)| (total as f64 - middle) * chance).sum::<f64>();
        Ok(TotalOdds {
            mean: Estimate::exact(mean),
            success: self.is_test().then(|| Basis::Exact.chance(success)),
            curve: totals.curve(totals.min()),
        })
    }

    pub fn simulate(&self, trials: &mut Trials<'_>) -> Result<TotalOdds, Refusal> {
        let mut step = 1;
        let (mut roller, mut moments, mut steps, mut passes) =
            (Roller::default(), Moments::default(), Dist::default(), 0.0);
        trials.run(|dice| {
            let total = roller.total(&self.term, dice)?;
            moments.record(total as f64);
            while !steps.is_empty()
                && steps.max().max(total.div_euclid(step)) - steps.min().min(total.div_euclid(step))
                    > CURVE_POINTS
            {
                step *= 2;
                steps = steps.iter().map(|(index, count)| (index.div_euclid(2), count)).collect();
            }
            steps.add(total.div_euclid(step), 1.0);
            passes += f64::from(self.passes(total) == Some(true));
            Ok(())
        })?;
        let lowest = self.term.bounds()[0].div_euclid(step);
        let first = if steps.min() - lowest > CURVE_POINTS { steps.min() } else { lowest };
        Ok(TotalOdds {
            mean: moments.mean(),
            success: self.is_test().then(|| trials.basis().chance(passes * trials.share())),
            curve: Curve { min: first * step, step, ..steps.scaled(trials.share()).curve(first) },
        })
    }
}

fn totals(term: &Term, budget: &mut Budget) -> Result<Dist, TooCostly> {
    match term {
        Term::Number(number) => Ok(Dist::certain(*number)),
        Term::Dice(group) if group.keep.is_some() => kept_dice(group, budget),
        Term::Dice(group) => all_dice(group, budget),
        Term::Negative(term) => {
            combined(&Dist::certain(0), Operator::Subtract, &totals(term, budget)?, budget)
        }
        Term::Bracket(term) => totals(term, budget),
        Term::Pair(left, operator, right) => {
            combined(&totals(left, budget)?, *operator, &totals(right, budget)?, budget)
        }
    }
}

fn combined(left: &Dist, operator: Operator, right: &Dist, budget: &mut Budget) -> Result<Dist, TooCostly> {
    let [low, high] = operator.bounds([left.min(), left.max()], [right.min(), right.max()]);
    budget.reserve((high - low) as usize)?;
    match operator {
        Operator::Add => left.plus(right, budget),
        Operator::Subtract => {
            let negated = right.iter().map(|(value, chance)| (-value, chance));
            left.plus(&[(-right.max(), 0.0)].into_iter().chain(negated).collect(), budget)
        }
        Operator::Multiply | Operator::Divide => {
            budget.spend(left.iter().count() * right.iter().count() * Budget::SLOW_STEP)?;
            let pairs =
                left.iter().flat_map(|(a, p)| right.iter().map(move |(b, q)| (operator.apply(a, b), p * q)));
            // The lowest value comes first, so that the array only ever grows at its end.
            Ok([(low, 0.0)].into_iter().chain(pairs).collect())
        }
    }
}

fn all_dice(group: &Group, budget: &mut Budget) -> Result<Dist, TooCostly> {
    let [stop, again] = [false, true].map(|explodes| -> Dist {
        let faces = group.settled_faces().filter(|&(face, _)| group.explodes(face) == explodes);
        faces.map(|(face, chance)| (group.score(face), chance)).collect()
    });
    let sum = Dist::chain(&stop, &again, 0, budget)?.times(group.count, budget)?;
    Ok(if again.is_empty() { sum } else { sum.trimmed(0) })
}

/// Each explosion adds a die, so the keep is worked out for each number of explosions in turn.
fn kept_dice(group: &Group, budget: &mut Budget) -> Result<Dist, TooCostly> {
    let mut faces: Vec<_> = group.settled_faces().collect();
    if !group.keeps_lowest() {
        faces.reverse();
    }
    let explodes: f64 =
        faces.iter().filter(|&&(face, _)| group.explodes(face)).map(|(_, chance)| chance).sum();
    let mut totals = Dist::default();
    let mut chance = (1.0 - explodes).powi(group.count);
    for explosions in 0.. {
        totals.mix(&best_dice(group, &faces, [group.count, explosions], budget)?, chance);
        // The negative binomial's next term.
        let ratio = explodes * f64::from(group.count + explosions) / f64::from(explosions + 1);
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
    group: &Group,
    faces: &[(i32, f64)],
    dice: [i32; 2],
    budget: &mut Budget,
) -> Result<Dist, TooCostly> {
    let rolled = dice[0] + dice[1];
    let dropped = rolled - group.kept(rolled);
    let mut finished = Dist::default();
    // The sum so far, by how many dice of each kind have no face yet.
    let mut open = BTreeMap::from([(dice, Dist::certain(0))]);
    for (index, &(face, chance)) in faces.iter().enumerate() {
        let kind = usize::from(group.explodes(face));
        budget.spend(faces.len() - index)?;
        let rivals =
            faces[index..].iter().filter(|&&(other, _)| group.explodes(other) == group.explodes(face));
        let share = chance / rivals.map(|(_, chance)| chance).sum::<f64>();
        let mut next = BTreeMap::<_, Dist>::new();
        for (left, sums) in &open {
            let wanted = left[0] + left[1] - dropped;
            let width = (sums.max() - sums.min()) as usize + 1;
            budget.reserve(width * open.len())?;
            budget.spend(width * wanted as usize + left[kind] as usize * Budget::SLOW_STEP)?;
            let mut enough = 0.0;
            for (showing, weight) in binomial(left[kind], share).filter(|&(_, weight)| weight > 0.0) {
                if showing >= wanted {
                    enough += weight;
                } else {
                    let mut left = *left;
                    left[kind] -= showing;
                    next.entry(left).or_default().mix_shifted(
                        sums,
                        group.score(face) * i64::from(showing),
                        weight,
                    );
                }
            }
            finished.mix_shifted(sums, group.score(face) * i64::from(wanted), enough);
        }
        open = next;
    }
    Ok(finished)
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

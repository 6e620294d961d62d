//! The odds of a plain dice expression, for one of its repeats.

use super::Trials;
use super::expression::{Expression, Group, Term};
use super::roll::Roller;
use super::totals::{CURVE_POINTS, Totals};
use crate::odds::{Basis, Budget, Curve, Dist, Estimate, Moments, TooCostly};
use crate::refusal::Refusal;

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
        Ok(TotalOdds {
            mean: Estimate::exact(totals.mean()),
            success: self.is_test().then(|| Basis::Exact.chance(success)),
            curve: totals.curve(budget)?,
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

fn totals(term: &Term, budget: &mut Budget) -> Result<Totals, TooCostly> {
    match term {
        Term::Number(number) => Ok(Dist::certain(*number).into()),
        Term::Dice(group) if group.keep.is_none() => group.all_dice(group.count, budget).map(Totals::from),
        Term::Dice(group) if group.only_keeps() => group.plainly_kept_dice(budget).map(Totals::from),
        Term::Dice(group) => group.kept_dice(budget).map(Totals::from),
        Term::Negative(term) => totals(term, budget)?.negated(budget),
        Term::Bracket(term) => totals(term, budget),
        Term::Pair(left, operator, right) => {
            totals(left, budget)?.combined(*operator, totals(right, budget)?, budget)
        }
    }
}

impl Group {
    /// The sum of `count` dice and all that they add.
    pub(super) fn all_dice(&self, count: i32, budget: &mut Budget) -> Result<Dist, TooCostly> {
        let [stop, again] = [false, true].map(|explodes| -> Dist {
            let faces = self.settled_faces().filter(|&(face, _)| self.explodes(face) == explodes);
            faces.map(|(face, chance)| (self.score(face), chance)).collect()
        });
        let sum = Dist::chain(&stop, &again, 0, budget)?.times(count, budget)?;
        Ok(if again.is_empty() { sum } else { sum.trimmed(0) })
    }
}

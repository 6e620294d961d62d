//! The chance of each total, for totals that are evenly spaced: `1d2*2000000` takes two cells.

use super::expression::Operator;
use crate::odds::{Budget, Curve, Dist, TooCostly};

/// A curve wider than this counts in steps of more than 1, where it can.
pub const CURVE_POINTS: i64 = 200_000;

/// The total `origin + place * step`, for each place.
pub struct Totals {
    places: Dist,
    origin: i64,
    /// 0 when there is only one total.
    step: i64,
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl From<Dist> for Totals {
    fn from(totals: Dist) -> Self {
        if totals.width() == 1 {
            return Self { places: Dist::certain(0), origin: totals.min(), step: 0 };
        }
        Self { places: totals, origin: 0, step: 1 }
    }
}

impl Totals {
    /// In rising order.
    pub fn iter(&self) -> impl Iterator<Item = (i64, f64)> + Clone {
        self.places.iter().map(|(place, chance)| (self.total(place), chance))
    }

    fn total(&self, place: i64) -> i64 {
        self.origin + place * self.step
    }

    fn ends(&self) -> [i64; 2] {
        [self.places.min(), self.places.max()].map(|place| self.total(place))
    }

    /// `totals` lie within `ends`, a whole number of `step`s apart.
    fn gathered(
        totals: impl Iterator<Item = (i64, f64)>,
        [low, high]: [i64; 2],
        step: i64,
        budget: &mut Budget,
    ) -> Result<Self, TooCostly> {
        let place = |total| (total - low) / step.max(1);
        budget.reserve(place(high) as usize)?;
        // The ends come first, so that the array is made once.
        let all = [(low, 0.0), (high, 0.0)].into_iter().chain(totals);
        Ok(Self { places: all.map(|(total, chance)| (place(total), chance)).collect(), origin: low, step })
    }

    fn in_steps_of(self, step: i64, budget: &mut Budget) -> Result<Self, TooCostly> {
        if step == self.step { Ok(self) } else { Self::gathered(self.iter(), self.ends(), step, budget) }
    }

    pub fn negated(&self, budget: &mut Budget) -> Result<Self, TooCostly> {
        let [low, high] = self.ends();
        Self::gathered(self.iter().map(|(total, chance)| (-total, chance)), [-high, -low], self.step, budget)
    }

    pub fn combined(self, operator: Operator, right: Self, budget: &mut Budget) -> Result<Self, TooCostly> {
        match operator {
            Operator::Add => {
                let step = gcd(self.step, right.step);
                let (left, right) = (self.in_steps_of(step, budget)?, right.in_steps_of(step, budget)?);
                Ok(Self {
                    places: left.places.plus(&right.places, budget)?,
                    origin: left.origin + right.origin,
                    step,
                })
            }
            Operator::Subtract => self.combined(Operator::Add, right.negated(budget)?, budget),
            Operator::Multiply | Operator::Divide => {
                let rights: Vec<_> = right.iter().collect();
                budget.spend(self.iter().count() * rights.len() * Budget::SLOW_STEP)?;
                let with =
                    |(a, p)| rights.iter().map(move |&(b, q): &(_, f64)| (operator.apply(a, b), p * q));
                let halt = budget.halt.clone();
                let pairs = self.iter().take_while(|_| !halt.is_set()).flat_map(with);
                let [low, high] = operator.bounds(self.ends(), right.ends());
                let step = pairs.clone().fold(high - low, |step, (total, _)| gcd(total - low, step));
                let totals = Self::gathered(pairs, [low, high], step, budget)?;
                budget.go_on().map(|()| totals)
            }
        }
    }

    /// Measured from the middle, so that rounding in the chances is not multiplied by a large total.
    pub fn mean(&self) -> f64 {
        let middle = self.places.mean().round() as i64;
        let beyond: f64 = self.places.iter().map(|(place, chance)| (place - middle) as f64 * chance).sum();
        self.total(middle) as f64 + beyond * self.step as f64
    }

    pub fn curve(self, budget: &mut Budget) -> Result<Curve, TooCostly> {
        let [min, max] = self.ends();
        let totals = if max - min <= CURVE_POINTS { self.in_steps_of(1, budget)? } else { self };
        let curve = Curve { min, step: totals.step, ..totals.places.curve(totals.places.min()) };
        budget.keep(curve.at_least.len())?;
        Ok(curve)
    }
}

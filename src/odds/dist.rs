//! A distribution over whole numbers, as a dense array.

use super::arrays::{add_products, add_scaled, sum};
use super::{Budget, TooCostly, tidy_chance};

/// The share of an endless tail that may be cut: far below the 1e-10 that answers promise.
const TAIL: f64 = 1e-15;

/// The ends of a long sum are too unlikely to be worth multiplying.
const NEGLIGIBLE: f64 = 1e-60;

/// The chance of each value. The chances may sum to less than 1: one branch of a roll is a `Dist` too.
#[derive(Clone, Debug, Default)]
pub struct Dist {
    min: i64,
    chances: Vec<f64>,
    /// What [`Dist::capped`] took off the mean.
    excess: f64,
}

/// The chance of each result or more: `at_least[n]` is for `min + n * step`.
#[derive(Clone, Debug)]
pub struct Curve {
    pub min: i64,
    pub step: i64,
    pub at_least: Vec<f64>,
}

impl Dist {
    pub fn certain(value: i64) -> Self {
        Self { min: value, chances: vec![1.0], excess: 0.0 }
    }

    /// An empty one, with room for `width` values.
    pub fn with_room(width: usize) -> Self {
        Self { chances: Vec::with_capacity(width), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.chances.is_empty()
    }

    pub fn min(&self) -> i64 {
        self.min
    }

    pub fn max(&self) -> i64 {
        self.min + self.chances.len() as i64 - 1
    }

    /// The possible values in rising order, each with its chance.
    pub fn iter(&self) -> impl Iterator<Item = (i64, f64)> + Clone {
        (self.min..).zip(self.chances.iter().copied()).filter(|&(_, chance)| chance > 0.0)
    }

    pub fn mass(&self) -> f64 {
        self.at_least(self.min)
    }

    pub fn mean(&self) -> f64 {
        let weighted = (self.min..).zip(&self.chances).map(|(value, chance)| value as f64 * chance);
        weighted.fold(self.excess, |sum, part| sum + part)
    }

    pub fn at_least(&self, value: i64) -> f64 {
        let skipped = (value - self.min).max(0) as usize;
        sum(self.chances.get(skipped..).unwrap_or_default())
    }

    pub fn at_most(&self, value: i64) -> f64 {
        sum(&self.chances[..(value - self.min + 1).clamp(0, self.width() as i64) as usize])
    }

    /// From `min` up to the first chance below 1e-12.
    pub fn curve(&self, min: i64) -> Curve {
        let mut at_least = self.tails(min, (self.max() - min).max(0) as usize + 1);
        for chance in &mut at_least {
            *chance = tidy_chance(*chance);
        }
        at_least.truncate(at_least.partition_point(|&chance| chance >= 1e-12) + 1);
        at_least.shrink_to_fit();
        Curve { min, step: 1, at_least }
    }

    #[inline]
    fn cover(&mut self, low: i64, high: i64) {
        if self.is_empty() {
            self.min = low;
            // Most that start from one value soon have a die's worth.
            self.chances.reserve(((high - low + 1) as usize).max(32));
        } else if low < self.min {
            self.chances.splice(..0, std::iter::repeat_n(0.0, (self.min - low) as usize));
            self.min = low;
        }
        if high > self.max() {
            self.chances.resize((high - self.min + 1) as usize, 0.0);
        }
    }

    #[inline]
    pub fn add(&mut self, value: impl Into<i64>, chance: f64) {
        let value = value.into();
        let (place, end) = (value.wrapping_sub(self.min) as usize, self.chances.len());
        if place < end {
            self.chances[place] += chance;
        } else if place == end && end > 0 {
            self.chances.push(chance);
        } else {
            self.add_outside(value, chance);
        }
    }

    #[cold]
    fn add_outside(&mut self, value: i64, chance: f64) {
        self.cover(value, value);
        self.chances[(value - self.min) as usize] += chance;
    }

    /// Adds `other` as a branch that is taken with chance `weight`.
    pub fn mix(&mut self, other: &Self, weight: f64) {
        self.mix_shifted(other, 0, weight);
    }

    /// As [`mix`](Self::mix), with `shift` added to each of `other`'s values.
    #[inline]
    pub fn mix_shifted(&mut self, other: &Self, shift: i64, weight: f64) {
        if other.is_empty() || weight <= 0.0 {
            return;
        }
        if self.is_empty() {
            (self.min, self.chances) =
                (other.min + shift, other.chances.iter().map(|chance| chance * weight).collect());
        } else {
            self.cover(other.min + shift, other.max() + shift);
            add_scaled(&mut self.chances[(other.min + shift - self.min) as usize..], &other.chances, weight);
        }
        self.excess += other.excess * weight;
    }

    pub fn scaled(&self, weight: f64) -> Self {
        let mut scaled = Self::default();
        scaled.mix(self, weight);
        scaled
    }

    /// As [`scaled`](Self::scaled), in place.
    pub fn scale(&mut self, weight: f64) {
        if weight <= 0.0 {
            self.chances.clear();
        }
        self.chances.iter_mut().chain([&mut self.excess]).for_each(|chance| *chance *= weight);
    }

    /// With the sign of each value changed. It must not have been capped.
    pub fn negated(mut self) -> Self {
        self.min = -self.max();
        self.chances.reverse();
        self
    }

    /// The stretch worth multiplying, and where it starts.
    fn bulk(&self) -> (usize, &[f64]) {
        let start = self.chances.iter().position(|&chance| chance > NEGLIGIBLE).unwrap_or(0);
        let end = self.chances.iter().rposition(|&chance| chance > NEGLIGIBLE).map_or(0, |last| last + 1);
        (start, &self.chances[start..end])
    }

    /// The sum of two independent rolls.
    pub fn plus(&self, other: &Self, budget: &mut Budget) -> Result<Self, TooCostly> {
        self.plus_within(other, usize::MAX, budget)
    }

    /// As [`plus`](Self::plus) and then [`trimmed`](Self::trimmed), but most of what would be cut is never worked out.
    pub fn plus_trimmed(&self, other: &Self, reach: i64, budget: &mut Budget) -> Result<Self, TooCostly> {
        const STRIDE: usize = 16;
        let (short, long) = if self.width() <= other.width() { (self, other) } else { (other, self) };
        let mut width = usize::MAX;
        if short.width() > 4 * STRIDE {
            budget.spend(short.width().pow(2) / STRIDE)?;
            let allowance = TAIL * short.mass() * long.at_least(reach - short.min);
            let tails = long.tails(long.min, long.width());
            // The chance of a sum that is so many past the width of `long`.
            let beyond = |past: usize| -> f64 {
                short.chances[past..].iter().zip(tails.iter().rev()).map(|(chance, tail)| chance * tail).sum()
            };
            let past = (STRIDE..short.width()).step_by(STRIDE).find(|&past| beyond(past) < allowance);
            width = past.map_or(width, |past| long.width() + past);
        }
        Ok(self.plus_within(other, width, budget)?.trimmed(reach))
    }

    /// Only the lowest `width` values of the sum.
    fn plus_within(&self, other: &Self, width: usize, budget: &mut Budget) -> Result<Self, TooCostly> {
        if self.is_empty() || other.is_empty() {
            return Ok(Self::default());
        }
        let [(own_start, own), (other_start, others)] = [self.bulk(), other.bulk()];
        let cells = (self.width() + other.width() - 1).min(width);
        budget.reserve(cells)?;
        budget.spend(own.len() * others.len())?;

        let mut chances = vec![0.0; cells];
        add_products(chances.get_mut(own_start + other_start..).unwrap_or_default(), own, others, budget)?;
        let carried = |from: &Self, by: &Self| if from.excess > 0.0 { from.excess * by.mass() } else { 0.0 };
        Ok(Self { min: self.min + other.min, chances, excess: carried(self, other) + carried(other, self) })
    }

    /// Adds one more die to a sum of fair dice, in a time that does not grow with its sides.
    pub fn add_fair_die(&mut self, sides: i32) {
        let (share, sides) = (1.0 / f64::from(sides), sides as usize);
        self.min += 1;
        self.chances.resize(self.chances.len() + sides - 1, 0.0);
        // The falling half is the mirror of the rising one: taking away would lose its digits.
        let half = self.chances.len().div_ceil(2);
        let (rising, falling) = self.chances.split_at_mut(half);
        (sides..half).rev().for_each(|place| rising[place] -= rising[place - sides]);
        let mut window = 0.0;
        for chance in &mut *rising {
            window += *chance;
            *chance = window * share;
        }
        falling.iter_mut().rev().zip(rising).for_each(|(high, low)| *high = *low);
    }

    /// The sum of `count` independent rolls, by repeated doubling.
    pub fn times(&self, count: i32, budget: &mut Budget) -> Result<Self, TooCostly> {
        if count == 0 {
            return Ok(Self::certain(0));
        }
        let half = self.times(count / 2, budget)?;
        let even = half.plus(&half, budget)?;
        if count % 2 == 0 { Ok(even) } else { even.plus(self, budget) }
    }

    /// The sum of a roll that is made again for as long as it lands in `again`, which holds no
    /// negative value. The tail is followed far enough to be right for totals of `reach` or more.
    pub fn chain(stop: &Self, again: &Self, reach: i64, budget: &mut Budget) -> Result<Self, TooCostly> {
        if again.is_empty() {
            return Ok(stop.clone());
        }
        let repeats = (TAIL.ln() / again.mass().ln()).min(1e9) as i64 + 2;
        let end = stop.max().max(reach) + repeats * again.max();
        let cells = (end - stop.min + 1) as usize;
        budget.reserve(cells)?;
        budget.spend(cells * again.chances.len())?;

        // total = stop + again ∗ total, solved from the lowest value up.
        let mut total = stop.clone();
        total.cover(stop.min, end);
        let standing_still = again.at_most(0);
        let first_step = again.min.max(1);
        let steps = &again.chances[(first_step - again.min) as usize..];
        // Values that are less than a step apart add nothing to each other.
        let mut rest = &mut total.chances[..];
        while let Some(known) =
            rest.split_off_mut(..rest.len().min(first_step as usize)).filter(|known| !known.is_empty())
        {
            for chance in &mut *known {
                *chance /= 1.0 - standing_still;
            }
            add_products(rest, known, steps, budget)?;
        }
        Ok(total.trimmed(reach))
    }

    /// Cuts the part of the tail that is nothing beside the chance of `reach` or more.
    pub fn trimmed(mut self, reach: i64) -> Self {
        let mut allowance = TAIL * self.at_least(reach);
        while let Some(last) = self.chances.pop_if(|last| *last < allowance) {
            allowance -= last;
        }
        self
    }

    /// Merges all values from `cap` up, which a question about `cap` cannot tell apart. Keeps the mean.
    pub fn capped(mut self, cap: i64) -> Self {
        if self.max() > cap && !self.is_empty() {
            self.cover(cap, cap);
            let beyond = self.chances.split_off((cap - self.min + 1) as usize);
            self.excess += beyond.iter().zip(1..).map(|(chance, over)| chance * f64::from(over)).sum::<f64>();
            self.add(cap, beyond.iter().sum());
        }
        self
    }

    /// How many values lie from the lowest to the highest.
    pub fn width(&self) -> usize {
        self.chances.len()
    }

    /// The lowest value that is `least` or more, and the chances from there up.
    pub(super) fn starting_at(&self, least: i64) -> (i64, &[f64]) {
        let first = least.max(self.min);
        let chances = self.chances.get((first - self.min) as usize..).unwrap_or_default();
        let impossible = chances.iter().take_while(|&&chance| chance <= 0.0).count();
        (first + impossible as i64, &chances[impossible..])
    }

    /// Adds each value's chance, times `weight`, at that place of `into`. No value is negative.
    pub(super) fn add_to(&self, into: &mut [f64], weight: f64) {
        add_scaled(into.get_mut(self.min as usize..).unwrap_or_default(), &self.chances, weight);
    }

    /// The chance of each value or more, from `least` to `steps` above it.
    pub(super) fn tails(&self, least: i64, steps: usize) -> Vec<f64> {
        let (mut tails, (first, chances)) = (vec![0.0; steps + 1], self.starting_at(least));
        add_scaled(tails.get_mut((first - least) as usize..).unwrap_or_default(), chances, 1.0);
        let mut above = self.at_least(least + steps as i64 + 1);
        for tail in tails.iter_mut().rev() {
            above += *tail;
            *tail = above;
        }
        tails
    }
}

impl<V: Into<i64>> FromIterator<(V, f64)> for Dist {
    fn from_iter<I: IntoIterator<Item = (V, f64)>>(outcomes: I) -> Self {
        let mut dist = Self::default();
        for (value, chance) in outcomes {
            dist.add(value, chance);
        }
        dist
    }
}

impl Curve {
    /// The chance of `value` or more, for a `value` of `min` or more.
    pub fn at(&self, value: i64) -> f64 {
        let index = ((value - self.min).max(0) as usize).div_ceil(self.step as usize);
        self.at_least.get(index).copied().unwrap_or(0.0)
    }

    /// The highest result that is reached with at least this chance.
    pub fn reached_with(&self, chance: f64) -> i64 {
        let reached = self.at_least.partition_point(|&other| other >= chance - 1e-12);
        self.min + (reached.max(1) - 1) as i64 * self.step
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_close;

    fn faces(range: std::ops::RangeInclusive<i64>) -> Dist {
        range.map(|face| (face, 1.0 / 6.0)).collect()
    }

    #[test]
    fn three_dice_make_ten_in_27_ways() {
        let sum = faces(1..=6).times(3, &mut Budget::default()).unwrap();
        assert_close(sum.at_least(10) - sum.at_least(11), 27.0 / 216.0);
    }

    #[test]
    fn a_chain_is_followed_as_far_as_the_question_reaches() {
        let exploding = Dist::chain(&faces(1..=5), &faces(6..=6), 240, &mut Budget::default()).unwrap();
        assert_close(exploding.mean(), 4.2);
        assert_close(exploding.at_least(240) * 6_f64.powi(40), 1.0);
    }

    #[test]
    fn a_trimmed_sum_loses_nothing_that_counts() {
        let budget = &mut Budget::default();
        let exploding = Dist::chain(&faces(1..=5), &faces(6..=6), 0, budget).unwrap();
        let whole = exploding.plus(&exploding, budget).unwrap();
        let trimmed = exploding.plus_trimmed(&exploding, 1, budget).unwrap();
        assert!(trimmed.width() < whole.width() * 2 / 3 && whole.at_least(trimmed.max() + 1) < 2.0 * TAIL);
        trimmed.iter().zip(whole.iter()).for_each(|(found, wanted)| assert_eq!(found, wanted));
    }

    #[test]
    fn a_cap_keeps_the_mean_through_sums() {
        let capped = faces(1..=6).capped(3);
        let sum = capped.plus(&capped, &mut Budget::default()).unwrap().capped(3);
        assert_eq!(sum.max(), 3);
        assert_close(sum.mean(), 7.0);
    }

    #[test]
    fn a_curve_ends_below_its_threshold() {
        let curve = faces(1..=6).curve(0);
        assert_eq!(curve.at_least.len(), 8);
        assert_close(curve.at(7), 0.0);
        assert_eq!(curve.reached_with(0.5), 4);
    }
}

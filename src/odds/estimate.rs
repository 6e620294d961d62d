//! A figure, with its 95% interval when it was simulated.

use super::Dist;

const Z_95: f64 = 1.959_963_984_540_054;

/// How far from the rest a result that was never seen is taken to lie, at least: one damage die.
const UNSEEN_RESULT: f64 = 10.0;

/// A chance without the rounding that leaves a certainty just above or below 1.
pub fn tidy_chance(chance: f64) -> f64 {
    match chance {
        ..=0.0 => 0.0,
        ..0.999_999_999_999_99 => chance,
        _ => 1.0,
    }
}

/// Wilson and Hilferty's approximation, `z` standard deviations out.
fn gamma_quantile(mean: f64, variance: f64, z: f64) -> f64 {
    if mean <= 0.0 {
        return 0.0;
    }
    let ninth = variance / (9.0 * mean * mean);
    mean * (1.0 - ninth + z * ninth.sqrt()).max(0.0).powi(3)
}

#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// Infinite for a target that never falls.
    pub value: f64,
    pub interval: Option<[f64; 2]>,
}

/// Where a set of chances came from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Basis {
    Exact,
    Trials(i32),
}

impl Estimate {
    pub fn exact(value: f64) -> Self {
        Self { value, interval: None }
    }

    /// A mean of samples that lie within `seen`.
    ///
    /// A mean that rests on a few rare results is far from normal, so this is Fay and Feuer's gamma
    /// interval, measured from the nearer end of the samples. Its far side allows for one more rare
    /// result than was seen. With many results it becomes the usual normal interval.
    fn sampled(mean: f64, variance: f64, samples: f64, seen @ [least, most]: [f64; 2]) -> Self {
        let spread = variance.max(0.0) / (samples - 1.0).max(1.0);
        let unseen = (most - least).max(UNSEEN_RESULT) / samples;
        let [near, far] = [(0.0, -Z_95), (unseen, Z_95)].map(|(more, z)| {
            let distance = seen.map(|end| (mean - end).abs());
            gamma_quantile(distance[0].min(distance[1]) + more, spread + more * more, z)
        });
        let [low, high] =
            if mean - least <= most - mean { [least + near, least + far] } else { [most - far, most - near] };
        let floor = if least >= 0.0 { 0.0 } else { f64::NEG_INFINITY };
        Self { value: mean, interval: Some([low.max(floor).min(mean), high.max(mean)]) }
    }

    /// By more than rounding, and more than the luck of a simulation.
    pub fn is_apart_from(self, other: Self) -> bool {
        let [one, other] = [self, other].map(|estimate| estimate.interval.unwrap_or([estimate.value; 2]));
        one[0] > other[1] + 1e-9 || other[0] > one[1] + 1e-9
    }

    /// The same figure, known to be a chance.
    pub fn as_chance(self) -> Self {
        Self { value: tidy_chance(self.value), interval: self.interval.map(|ends| ends.map(tidy_chance)) }
    }

    /// The same figure, counted in a larger unit.
    pub fn over(self, divisor: f64) -> Self {
        Self {
            value: self.value / divisor,
            interval: self.interval.map(|ends| ends.map(|end| end / divisor)),
        }
    }
}

impl Basis {
    /// Wilson's interval, which stays honest when an event was never or always seen.
    pub fn chance(self, chance: f64) -> Estimate {
        let value = tidy_chance(chance);
        let Self::Trials(trials) = self else { return Estimate::exact(value) };
        let pull = Z_95 * Z_95 / f64::from(trials);
        let centre = (value + pull / 2.0) / (1.0 + pull);
        let margin = (pull * value * (1.0 - value) + pull * pull / 4.0).sqrt() / (1.0 + pull);
        Estimate {
            value,
            interval: Some([(centre - margin).clamp(0.0, value), (centre + margin).clamp(value, 1.0)]),
        }
    }

    pub fn mean(self, dist: &Dist) -> Estimate {
        let mean = dist.mean();
        let Self::Trials(trials) = self else { return Estimate::exact(mean) };
        let variance = dist.iter().map(|(value, chance)| chance * (value as f64 - mean).powi(2)).sum();
        Estimate::sampled(mean, variance, f64::from(trials), [dist.min() as f64, dist.max() as f64])
    }
}

/// A running mean and spread (Welford's method), for samples too scattered to keep.
#[derive(Default)]
pub struct Moments {
    count: f64,
    mean: f64,
    squares: f64,
    seen: Option<[f64; 2]>,
}

impl Moments {
    pub fn record(&mut self, sample: f64) {
        let before = sample - self.mean;
        let [least, most] = self.seen.unwrap_or([sample; 2]);
        self.seen = Some([least.min(sample), most.max(sample)]);
        self.count += 1.0;
        self.mean += before / self.count;
        self.squares += before * (sample - self.mean);
    }

    pub fn mean(&self) -> Estimate {
        Estimate::sampled(self.mean, self.squares / self.count, self.count, self.seen.unwrap_or_default())
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::StdRng;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn an_event_never_seen_still_has_an_interval() {
        let [low, high] = Basis::Trials(100).chance(0.0).interval.unwrap();
        assert!(low.abs() < 1e-12 && (high - 0.037).abs() < 1e-3, "{low} to {high}");
    }

    /// The intervals of 300 runs of 1,000 trials, each of which deals 1d10 Wounds with this chance.
    fn intervals(chance: f64) -> impl Iterator<Item = [f64; 2]> {
        let mut generator = StdRng::seed_from_u64(1);
        (0..300).map(move |_| {
            let trial =
                |_| (if generator.random_bool(chance) { generator.random_range(1..=10) } else { 0 }, 0.001);
            Basis::Trials(1_000).mean(&(0..1_000).map(trial).collect()).interval.unwrap()
        })
    }

    #[test]
    fn the_interval_of_a_mean_holds_it_however_rare_its_results() {
        for chance in [0.0005, 0.002, 0.01, 0.5] {
            let holds = |&[low, high]: &[f64; 2]| low >= 0.0 && (low..=high).contains(&(5.5 * chance));
            let held = intervals(chance).filter(holds).count();
            assert!(held >= 280, "{held} of 300 at {chance}");
        }
    }

    #[test]
    fn the_interval_of_a_common_mean_is_the_normal_one() {
        let die: Dist = (1..=6).map(|face| (face, 1.0 / 6.0)).collect();
        let [low, high] = Basis::Trials(100_000).mean(&die).interval.unwrap();
        let margin = Z_95 * (35.0_f64 / 12.0 / 100_000.0).sqrt();
        assert!(((high - low) / 2.0 / margin - 1.0).abs() < 0.01, "{low} to {high}");
    }

    #[test]
    fn a_certainty_is_exactly_one() {
        let sums =
            [1.0 + f64::EPSILON, 1.0 - f64::EPSILON].map(|sum| Basis::Exact.chance(sum).value.to_string());
        assert_eq!(sums, ["1", "1"]);
    }
}

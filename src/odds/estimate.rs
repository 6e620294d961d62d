//! A figure, with its 95% interval when it was simulated.

use super::Dist;

const Z_95: f64 = 1.959_963_984_540_054;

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

    fn sampled(mean: f64, variance: f64, samples: f64) -> Self {
        let margin = Z_95 * (variance.max(0.0) / (samples - 1.0).max(1.0)).sqrt();
        Self { value: mean, interval: Some([mean - margin, mean + margin]) }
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
        let value = chance.clamp(0.0, 1.0);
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
        Estimate::sampled(mean, variance, f64::from(trials))
    }
}

/// A running mean and spread (Welford's method), for samples too scattered to keep.
#[derive(Default)]
pub struct Moments {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Moments {
    pub fn record(&mut self, sample: f64) {
        let before = sample - self.mean;
        self.count += 1.0;
        self.mean += before / self.count;
        self.squares += before * (sample - self.mean);
    }

    pub fn mean(&self) -> Estimate {
        Estimate::sampled(self.mean, self.squares / self.count, self.count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_event_never_seen_still_has_an_interval() {
        let [low, high] = Basis::Trials(100).chance(0.0).interval.unwrap();
        assert!(low.abs() < 1e-12 && (high - 0.037).abs() < 1e-3, "{low} to {high}");
    }
}

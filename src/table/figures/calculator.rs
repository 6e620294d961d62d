//! The odds of one roll: exact if asked and affordable, and otherwise simulated.

use super::measure::{Figures, Measure, Measured};
use super::options::{Method, OddsOptions};
use crate::dice::{Fair, Trials};
use crate::odds::{Basis, Budget, Curve, Depth, Dist, Halt, TooCostly};
use crate::refusal::{Refusal, refuse};
use crate::text::choice;

const USUAL_TRIALS: i32 = 100_000;

/// A simulation that stands in for an exact answer is cut to about this many dice a request, so that it is quick.
const STAND_IN_DICE: f64 = 12_000_000.0;
const FEWEST_TRIALS: i32 = 100;
/// The trials that tell how many dice one takes.
const PILOT_TRIALS: i32 = 16;

/// Told how many trials of how many are done, and `(0, 0)` before an exact answer. Stops the work by refusing.
type Watch<'a> = &'a mut dyn FnMut(i32, i32) -> Result<(), Refusal>;

/// What one request may spend, and what it needs from outside.
pub struct Calculator<'a> {
    dice: Fair,
    budget: Budget,
    watch: Watch<'a>,
    /// How many answers the request holds.
    answers: usize,
}

pub struct OddsOf<P = ()> {
    pub prepared: P,
    pub basis: Basis,
    /// An exact answer was wanted, and was too costly.
    pub fell_back: bool,
    pub figures: Figures,
    pub scale: Scale,
    pub curve: Curve,
    pub down_by: Option<Vec<f64>>,
    /// Each of several targets' figures.
    pub each: Vec<Figures>,
    /// A WFRP3 pool's net successes and net boons.
    pub symbols: Option<[Dist; 2]>,
}

choice! {
    /// What a curve counts.
    pub enum Scale {
        Wounds = "wounds",
        Magnitude = "magnitude",
        Damage = "damage",
        Successes = "successes",
        Degrees = "degrees",
        Total = "total",
    }
}

pub struct Solved<T> {
    pub odds: T,
    pub basis: Basis,
    pub fell_back: bool,
}

impl OddsOf {
    pub fn new<T>(&Solved { basis, fell_back, .. }: &Solved<T>, scale: Scale, curve: Curve) -> Self {
        let (figures, down_by, each, symbols) = Default::default();
        Self { prepared: (), basis, fell_back, figures, scale, curve, down_by, each, symbols }
    }

    /// As those of `prepared`, with no more than `depth` asks for.
    pub fn of<P>(mut self, prepared: P, depth: Depth) -> OddsOf<P> {
        if let Depth::Headlines = depth {
            (self.curve.at_least, self.down_by, self.symbols) = (Vec::new(), None, None);
        }
        let Self { basis, fell_back, figures, scale, curve, down_by, each, symbols, .. } = self;
        OddsOf { prepared, basis, fell_back, figures, scale, curve, down_by, each, symbols }
    }
}

impl<P> Measured for OddsOf<P> {
    fn figures(&self) -> &Figures {
        &self.figures
    }

    fn method(&self) -> (Basis, bool) {
        (self.basis, self.fell_back)
    }

    fn headline(&self) -> Measure {
        use Measure::{Down, Mean, MeanAdjusted, MeanWounds, Success, Win};
        let is_given = |&measure: &Measure| self.figures.get(measure).is_some();
        [MeanWounds, MeanAdjusted, Win, Success, Down].into_iter().find(is_given).unwrap_or(Mean)
    }
}

impl<'a> Calculator<'a> {
    pub fn new(dice: Fair, budget: Budget, watch: Watch<'a>) -> Self {
        Self { dice, budget, watch, answers: 1 }
    }

    /// The request holds this many answers.
    pub fn expect(&mut self, answers: usize) {
        self.answers = answers;
    }

    /// Gives whoever watches a chance to stop the work.
    pub fn check_in(&mut self) -> Result<(), Refusal> {
        (self.watch)(0, 0)
    }

    pub fn halt(&self) -> Halt {
        self.budget.halt.clone()
    }

    /// Works out one answer that has this many parts, each an answer to the budget.
    pub fn in_parts<T>(&mut self, parts: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let answers = self.answers;
        self.answers *= parts;
        let done = work(self);
        self.answers = answers;
        done
    }

    pub fn trials(&mut self, count: i32) -> Trials<'_> {
        Trials::new(count, &mut self.dice, self.watch)
    }

    /// One answer's part of the trials that a whole request has time for, as a round number up to `usual`.
    pub fn affordable(&self, for_all: f64, usual: i32) -> i32 {
        let count = ((for_all / self.answers as f64) as i32).clamp(FEWEST_TRIALS, usual);
        count - count % 10_i32.pow(count.ilog10())
    }

    /// For work that is exact or nothing.
    pub fn exactly<T>(&mut self, work: impl FnOnce(&mut Budget) -> Result<T, Refusal>) -> Result<T, Refusal> {
        self.budget.allot(false, work)
    }

    pub fn solve<T>(
        &mut self,
        options: &OddsOptions,
        exact: impl FnOnce(&mut Budget) -> Result<T, TooCostly>,
        simulate: impl Fn(&mut Trials<'_>) -> Result<T, Refusal>,
    ) -> Result<Solved<T>, Refusal> {
        let wants_exact = match (options.method, options.trials) {
            (Some(Method::Exact), Some(_)) => {
                refuse!("trials" => "An exact answer has no trials. Use method simulate, or leave trials out.")
            }
            (method, trials) => method != Some(Method::Simulate) && trials.is_none(),
        };
        self.check_in()?;
        let mut trials = if wants_exact {
            if let Ok(odds) = self.budget.allot(options.method == Some(Method::Exact), exact) {
                return Ok(Solved { odds, basis: Basis::Exact, fell_back: false });
            }
            // The exact answer would have known no limit on dice, so what stands in for it has none.
            let mut pilot = self.trials(PILOT_TRIALS).of_any_length();
            simulate(&mut pilot)?;
            let dice_a_trial = pilot.dice_rolled() as f64 * pilot.share();
            let count = self.affordable(STAND_IN_DICE / dice_a_trial, USUAL_TRIALS);
            self.trials(count).of_any_length()
        } else {
            self.trials(options.trials.unwrap_or(USUAL_TRIALS))
        };
        Ok(Solved { odds: simulate(&mut trials)?, basis: trials.basis(), fell_back: wants_exact })
    }
}

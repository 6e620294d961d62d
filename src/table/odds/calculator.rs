//! The odds of one roll: exact if asked and affordable, and otherwise simulated.

use super::options::{Method, OddsOptions};
use super::{Figures, Measure, Measured};
use crate::deathwatch::Tabletop;
use crate::dice::{Fair, Trials};
use crate::odds::{Basis, Budget, Curve, Depth, Dist, Halt, TooCostly};
use crate::refusal::{Refusal, refuse};
use crate::table::advice::Advisable;
use crate::table::deathwatch::odds::{attack_odds, opposed_odds};
use crate::table::wfrp3::odds::check_odds;
use crate::table::{Advice, Prepared, Scene};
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

pub struct Odds {
    pub prepared: Prepared,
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

impl Odds {
    pub(in crate::table) fn new<T>(
        prepared: &Prepared,
        solved: &Solved<T>,
        scale: Scale,
        curve: Curve,
    ) -> Self {
        let (basis, fell_back, prepared) = (solved.basis, solved.fell_back, prepared.clone());
        Self {
            prepared,
            basis,
            fell_back,
            figures: Figures::default(),
            scale,
            curve,
            down_by: None,
            each: Vec::new(),
            symbols: None,
        }
    }
}

impl Measured for Odds {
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
    pub(in crate::table) fn expect(&mut self, answers: usize) {
        self.answers = answers;
    }

    /// Gives whoever watches a chance to stop the work.
    pub(in crate::table) fn check_in(&mut self) -> Result<(), Refusal> {
        (self.watch)(0, 0)
    }

    pub(super) fn halt(&self) -> Halt {
        self.budget.halt.clone()
    }

    /// Works out one answer that has this many parts, each an answer to the budget.
    pub(in crate::table) fn in_parts<T>(&mut self, parts: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let answers = self.answers;
        self.answers *= parts;
        let done = work(self);
        self.answers = answers;
        done
    }

    pub(in crate::table) fn trials(&mut self, count: i32) -> Trials<'_> {
        Trials::new(count, &mut self.dice, self.watch)
    }

    /// One answer's part of the trials that a whole request has time for, as a round number up to `usual`.
    pub(super) fn affordable(&self, for_all: f64, usual: i32) -> i32 {
        let count = ((for_all / self.answers as f64) as i32).clamp(FEWEST_TRIALS, usual);
        count - count % 10_i32.pow(count.ilog10())
    }

    pub(in crate::table) fn advice(
        &mut self,
        what: &dyn Advisable,
        scene: &Scene,
    ) -> Result<Advice, Refusal> {
        self.budget.allot(false, |budget| what.advise(scene, budget))
    }

    fn solve<T>(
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

    pub(in crate::table) fn odds(
        &mut self,
        prepared: &Prepared,
        options: &OddsOptions,
        depth: Depth,
    ) -> Result<Odds, Refusal> {
        let mut odds = match prepared {
            Prepared::Attack(setup) => {
                let attack = &setup.attack;
                if !attack.defenders[0].is_known {
                    refuse!("target" => "Odds need a target, as in target:space-marine.");
                }
                let solved = self.solve(
                    options,
                    |budget| attack.exact(depth, budget),
                    |trials| attack.simulate(trials),
                )?;
                attack_odds(prepared, setup, solved)
            }
            Prepared::Check(setup) => {
                let solved = self.solve(
                    options,
                    |budget| setup.check.exact(depth, budget),
                    |trials| setup.check.simulate(trials),
                )?;
                check_odds(prepared, setup, solved)
            }
            Prepared::Opposed(setup) => {
                let opposed = setup.opposed();
                opposed_odds(
                    prepared,
                    &self.solve(options, |_| Ok(opposed.exact()), |trials| opposed.simulate(trials))?,
                )
            }
            Prepared::Test(setup) => {
                let test = setup.test();
                let solved = self.solve(options, |_| Ok(test.exact()), |trials| test.simulate(trials))?;
                let mut odds = Odds::new(prepared, &solved, Scale::Degrees, solved.odds.curve(0));
                odds.figures.add(Measure::Success, solved.basis.chance(solved.odds.at_least(0)));
                odds
            }
            Prepared::Dice(expression) => {
                let solved = self.solve(
                    options,
                    |budget| {
                        let odds = expression.exact(budget)?;
                        if let Depth::Headlines = depth {
                            budget.release(odds.curve.at_least.len());
                        }
                        Ok(odds)
                    },
                    |trials| expression.simulate(trials),
                )?;
                let mut odds = Odds::new(prepared, &solved, Scale::Total, solved.odds.curve.clone());
                odds.figures.add(Measure::Success, solved.odds.success);
                odds.figures.add(Measure::Mean, solved.odds.mean);
                odds
            }
            &Prepared::Tabletop(tabletop @ Tabletop { hits, .. }) => {
                let solved =
                    self.solve(options, |budget| tabletop.exact(budget), |trials| tabletop.simulate(trials))?;
                let mut odds = Odds::new(prepared, &solved, Scale::Wounds, solved.odds.curve(0));
                odds.figures.add(Measure::PerHit, solved.basis.mean(&solved.odds).over(hits.into()));
                odds.figures.add(Measure::Down, solved.basis.chance(solved.odds.at_least(1)));
                odds
            }
        };
        if let Depth::Headlines = depth {
            (odds.curve.at_least, odds.down_by, odds.symbols) = (Vec::new(), None, None);
        }
        Ok(odds)
    }
}

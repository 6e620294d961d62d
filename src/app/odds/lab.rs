//! The odds of one roll: exact if asked and affordable, and otherwise simulated.

use super::options::{Method, OddsOptions};
use super::{Figures, Measure};
use crate::app::Subject;
use crate::app::deathwatch::odds::{attack_odds, opposed_odds};
use crate::app::wfrp3::odds::check_odds;
use crate::deathwatch::{Depth, Tabletop};
use crate::dice::{Fair, Trials};
use crate::odds::{Basis, Budget, Curve, Dist, TooCostly};
use crate::refusal::{Refusal, refuse};
use crate::text::choice;

const USUAL_TRIALS: i32 = 100_000;

/// What working out odds needs from outside.
pub struct Lab<'a> {
    pub dice: Fair,
    /// Told how many trials of how many are done, and `(0, 0)` before an exact answer. Stops the work by refusing.
    pub watch: &'a mut dyn FnMut(i32, i32) -> Result<(), Refusal>,
}

pub struct Odds {
    pub subject: Subject,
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
    pub(in crate::app) fn new<T>(subject: &Subject, solved: &Solved<T>, scale: Scale, curve: Curve) -> Self {
        let (basis, fell_back, subject) = (solved.basis, solved.fell_back, subject.clone());
        Self {
            subject,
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

    /// The figure that answers the question, and by which choices are ranked.
    pub fn headline(&self) -> Measure {
        use Measure::{Down, Mean, MeanAdjusted, MeanWounds, Success, Win};
        let is_given = |&measure: &Measure| self.figures.get(measure).is_some();
        [MeanWounds, MeanAdjusted, Success, Win, Down].into_iter().find(is_given).unwrap_or(Mean)
    }
}

impl Lab<'_> {
    fn solve<T>(
        &mut self,
        options: &OddsOptions,
        exact: impl FnOnce(&mut Budget) -> Result<T, TooCostly>,
        simulate: impl FnOnce(&mut Trials<'_>) -> Result<T, Refusal>,
    ) -> Result<Solved<T>, Refusal> {
        let wants_exact = match (options.method, options.trials) {
            (Some(Method::Exact), Some(_)) => {
                refuse!("trials" => "An exact answer has no trials. Use method simulate, or leave trials out.")
            }
            (method, trials) => method != Some(Method::Simulate) && trials.is_none(),
        };
        (self.watch)(0, 0)?;
        if wants_exact && let Ok(odds) = exact(&mut Budget::default()) {
            return Ok(Solved { odds, basis: Basis::Exact, fell_back: false });
        }
        let mut trials =
            Trials { count: options.trials.unwrap_or(USUAL_TRIALS), dice: &mut self.dice, watch: self.watch };
        Ok(Solved { odds: simulate(&mut trials)?, basis: trials.basis(), fell_back: wants_exact })
    }

    pub(in crate::app) fn odds(
        &mut self,
        subject: &Subject,
        options: &OddsOptions,
        depth: Depth,
    ) -> Result<Odds, Refusal> {
        Ok(match subject {
            Subject::Attack(setup) => {
                let attack = &setup.attack;
                if !attack.defenders[0].is_known {
                    refuse!("target" => "Odds need a target, as in target:space-marine.");
                }
                let solved = self.solve(
                    options,
                    |budget| attack.exact(depth, budget),
                    |trials| attack.simulate(trials),
                )?;
                attack_odds(subject, setup, solved)
            }
            Subject::Check(setup) => {
                let solved = self.solve(
                    options,
                    |budget| setup.check.exact(budget),
                    |trials| setup.check.simulate(trials),
                )?;
                check_odds(subject, setup, solved)
            }
            Subject::Opposed(setup) => {
                let opposed = setup.opposed();
                opposed_odds(
                    subject,
                    &self.solve(options, |_| Ok(opposed.exact()), |trials| opposed.simulate(trials))?,
                )
            }
            Subject::Test(setup) => {
                let test = setup.test();
                let solved = self.solve(options, |_| Ok(test.exact()), |trials| test.simulate(trials))?;
                let mut odds = Odds::new(subject, &solved, Scale::Degrees, solved.odds.curve(0));
                odds.figures.add(Measure::Success, solved.basis.chance(solved.odds.at_least(0)));
                odds
            }
            Subject::Dice(expression) => {
                let solved = self.solve(
                    options,
                    |budget| expression.exact(budget),
                    |trials| expression.simulate(trials),
                )?;
                let mut odds = Odds::new(subject, &solved, Scale::Total, solved.odds.curve.clone());
                odds.figures.add(Measure::Success, solved.odds.success);
                odds.figures.add(Measure::Mean, solved.odds.mean);
                odds
            }
            &Subject::Tabletop(tabletop @ Tabletop { hits, .. }) => {
                let solved =
                    self.solve(options, |budget| tabletop.exact(budget), |trials| tabletop.simulate(trials))?;
                let mut odds = Odds::new(subject, &solved, Scale::Wounds, solved.odds.curve(0));
                odds.figures.add(Measure::PerHit, solved.basis.mean(&solved.odds).over(hits.into()));
                odds.figures.add(Measure::Down, solved.basis.chance(solved.odds.at_least(1)));
                odds
            }
        })
    }
}

//! One question at every point of one or two ranges, and the point that comes closest to a goal.

use super::compare::{Comparison, Inquiry};
use super::range::Axis;
use super::versus::Changes;
use crate::refusal::{Blame, Refusal, refuse};
use crate::table::figures::{Calculator, Measure, Measured, OddsOptions, best_of};
use crate::table::request::OddsQuestion;
use crate::table::scene::{Parties, Scene};
use crate::text::{self, Choice, listed, quoted};

pub struct Sweep<T> {
    pub axes: Vec<Axis>,
    /// Ascending, with the first axis outermost.
    pub points: Comparison<T>,
    /// Each point's stop on the first axis and on the second, which is 0 if there is none.
    pub places: Vec<[usize; 2]>,
    /// The figure that is shown.
    pub measure: Measure,
    pub goal: Option<f64>,
    /// The values of a `*` that do not fit the question.
    pub left_out: Vec<(usize, usize)>,
}

/// `down=40%`, or just `down` to show that figure.
fn goal(typed: &str, first: &impl Measured) -> Result<(Measure, Option<f64>), Refusal> {
    let typed = text::plain(typed);
    let (name, value) =
        typed.split_once(['=', ':']).map_or((&*typed, None), |(name, value)| (name, Some(value.trim())));
    let Some(measure) = Measure::find(name).filter(|&measure| first.figures().get(measure).is_some()) else {
        let all = listed(first.figures().0.iter().map(|(measure, _)| measure), "or");
        refuse!("{} is not a figure of this answer. Use {all}, as in {}=….", quoted(name), first.headline());
    };
    let Some(value) = value else { return Ok((measure, None)) };
    let share = value.strip_suffix('%').filter(|_| measure.is_chance());
    let number = share.unwrap_or(value).trim().parse::<f64>().ok().filter(|number| number.is_finite());
    match number.map(|number| if share.is_some() { number / 100.0 } else { number }) {
        Some(number) if !measure.is_chance() || (0.0..=1.0).contains(&number) => Ok((measure, Some(number))),
        _ if measure.is_chance() => {
            refuse!("{measure} is a chance. Give it from 0% to 100%, as in {measure}=40%.")
        }
        _ => refuse!("{measure} is a number, as in {measure}=5."),
    }
}

impl<T: Measured> Sweep<T> {
    pub fn value(&self, point: usize) -> Option<f64> {
        self.points.variants[point].answer.figures().get(self.measure)
    }

    /// `None` with no goal, or if no point has a figure to hold against it.
    pub fn closest(&self) -> Option<usize> {
        let goal = self.goal?;
        let nearness = |point| self.value(point).map_or(f64::NEG_INFINITY, |value| -(value - goal).abs());
        Some(best_of((0..self.places.len()).map(nearness))).filter(|&point| nearness(point).is_finite())
    }
}

impl Inquiry<'_> {
    pub fn sweep<T: Measured>(
        &self,
        axes: Vec<Axis>,
        calculator: &mut Calculator<'_>,
        answer: impl Fn(&Scene, &OddsQuestion, &OddsOptions, &mut Calculator<'_>) -> Result<(T, Parties), Refusal>,
    ) -> Result<Sweep<T>, Refusal> {
        let [outer, inner] = [0, 1].map(|axis| axes.get(axis).map_or(1, |axis| axis.stops.len()));
        calculator.expect(outer * inner);
        let (mut points, mut places) = (Comparison { variants: Vec::new() }, Vec::new());
        let (mut aim, mut unfit) = (None, None);
        for place in (0..outer).flat_map(|first| (0..inner).map(move |second| [first, second])) {
            let mut changes: Changes = self.choices[0].clone();
            for (variable, value) in &mut changes.0 {
                if let Some(axis) = axes.iter().position(|axis| axis.variable == *variable) {
                    value.clone_from(&axes[axis].stops[place[axis]].value);
                }
            }
            let variant = match self.ask(&changes, calculator, &answer) {
                Ok(asked) => asked,
                Err(refusal) if axes.iter().any(|axis| axis.is_every) => {
                    calculator.check_in()?;
                    unfit.get_or_insert(refusal);
                    continue;
                }
                Err(refusal) => return Err(refusal),
            };
            if aim.is_none() {
                let typed = self.options.goal.as_deref().map(|typed| goal(typed, &variant.answer));
                aim = Some(typed.transpose().blame("goal")?.unwrap_or((variant.answer.headline(), None)));
            }
            points.variants.push(variant);
            places.push(place);
        }
        let unmet = |axis: usize| {
            let places = &places;
            (0..axes[axis].stops.len())
                .filter(move |&stop| places.iter().all(|place| place[axis] != stop))
                .map(move |stop| (axis, stop))
        };
        let left_out: Vec<_> = (0..axes.len()).flat_map(unmet).collect();
        // A number that was asked for by name is never dropped without a word.
        match (aim, unfit) {
            (Some((measure, goal)), _) if left_out.iter().all(|&(axis, _)| axes[axis].is_every) => {
                Ok(Sweep { axes, points, places, measure, goal, left_out })
            }
            (_, refusal) => Err(refusal.expect("a point is missing only if it was refused")),
        }
    }
}

//! The answers that are drawn as lines: a roll's curve, and a sweep.

use super::canvas::Canvas;
use super::lines::{Lines, Series};
use crate::odds::Curve;
use crate::render::deathwatch;
use crate::render::odds::words::{phrase, variant_name};
use crate::render::odds::{scale_name, subject_name};
use crate::render::roll::rules_credit;
use crate::render::wfrp3::{self, card_name};
use crate::table::{Comparison, Measured, Odds, Prepared, Scale, Sweep};
use crate::text::capitalised;

pub fn series_name<T>(comparison: &Comparison<T>, index: usize) -> String {
    match comparison.variants.len() {
        1 => rules_credit(&comparison.variants[0].rules),
        _ => variant_name(comparison, index),
    }
}

/// Over the stretch where some curve is neither certain nor negligible.
fn chance_or_more(
    comparison: &Comparison<Odds>,
    curves: &[Curve],
    counted: &str,
    mark: Option<i32>,
) -> Lines {
    let low = curves.iter().map(|curve| curve.reached_with(0.9999)).min().unwrap_or(0);
    let high = curves
        .iter()
        .map(|curve| curve.reached_with(curve.at(low + 1).min(0.5) / 100.0 + 1e-11) + 1)
        .max()
        .unwrap_or(1);
    let series = |(index, curve): (usize, &Curve)| {
        let results = (low..=high).step_by((high - low) as usize / 400 + 1);
        Series {
            name: series_name(comparison, index),
            points: results.map(|result| [result as f64, curve.at(result)]).collect(),
            best: None,
        }
    };
    Lines {
        x_name: capitalised(counted),
        y_name: "Chance of this or more".to_owned(),
        x_labels: None,
        is_percent: true,
        series: curves.iter().enumerate().map(series).collect(),
        mark: mark.map(|needed| (needed.into(), format!("down at {needed}"))),
        goal: None,
    }
}

fn needed_to_down(odds: &Odds) -> Option<i32> {
    match &odds.prepared {
        Prepared::Deathwatch(setup) => deathwatch::needed_to_down(setup),
        Prepared::Wfrp3(setup) => wfrp3::needed_to_down(setup),
        Prepared::Dice(_) => None,
    }
}

pub fn title(comparison: &Comparison<Odds>) -> String {
    let (first, names) =
        (comparison.first(), || comparison.answers().map(|odds| subject_name(&odds.prepared)));
    let name = subject_name(&first.prepared);
    match &first.prepared {
        _ if names().all(|other| other == name) => name,
        Prepared::Wfrp3(setup)
            if setup.check.play.is_some() && names().all(|other| other.starts_with(&card_name(setup))) =>
        {
            format!("{}, compared", card_name(setup))
        }
        _ => format!("{} compared", capitalised(scale_name(first.scale))),
    }
}

pub fn roll(comparison: &Comparison<Odds>) -> Canvas {
    let (first, mut canvas) = (comparison.first(), Canvas::titled(&title(comparison)));
    if first.scale == Scale::Successes {
        for (which, counted) in ["net successes", "net boons (banes are below 0)"].into_iter().enumerate() {
            let symbols = comparison.answers().filter_map(|odds| odds.symbols.as_ref());
            let curves: Vec<_> = symbols.map(|nets| nets[which].curve(nets[which].min())).collect();
            chance_or_more(comparison, &curves, counted, None).draw(&mut canvas);
        }
    } else {
        let mark = needed_to_down(first)
            .filter(|&needed| comparison.answers().all(|odds| needed_to_down(odds) == Some(needed)));
        let curves: Vec<_> = comparison.answers().map(|odds| odds.curve.clone()).collect();
        chance_or_more(comparison, &curves, scale_name(first.scale), mark).draw(&mut canvas);
    }
    canvas
}

/// A line for each stop of the second axis.
pub fn sweep<T: Measured>(sweep: &Sweep<T>, title: &str) -> Canvas {
    let is_named = sweep.axes[0].stops[0].number.is_none();
    if sweep.axes.len() == 1 && is_named && sweep.places.len() <= 20 {
        return super::rankings::named_points(sweep, title);
    }
    let (across, closest) = (&sweep.axes[0], sweep.closest());
    let stops: Vec<_> =
        (0..across.stops.len()).filter(|&stop| !sweep.left_out.contains(&(0, stop))).collect();
    let line = |second: usize| {
        let at = |&stop: &usize| sweep.places.iter().position(|&place| place == [stop, second]);
        let point = |(place, stop): (usize, &usize)| {
            let x = across.stops[*stop].number.map_or(place as f64, f64::from);
            [x, at(stop).and_then(|point| sweep.value(point)).unwrap_or(f64::NAN)]
        };
        Series {
            name: sweep
                .axes
                .get(1)
                .map(|axis| format!("{} {}", axis.variable.name(), axis.stops[second].name()))
                .unwrap_or_default(),
            points: stops.iter().enumerate().map(point).collect(),
            best: closest.and_then(|closest| stops.iter().position(|stop| at(stop) == Some(closest))),
        }
    };
    let seconds = (0..sweep.axes.get(1).map_or(1, |axis| axis.stops.len()))
        .filter(|&stop| !sweep.left_out.contains(&(1, stop)));
    let ring = if closest.is_some() { "; the closest to the goal is ringed" } else { "" };
    let lines = Lines {
        x_name: across.variable.name().to_owned(),
        y_name: format!("{}{ring}", capitalised(phrase(sweep.measure))),
        x_labels: is_named.then(|| stops.iter().map(|&stop| across.stops[stop].name()).collect()),
        is_percent: sweep.measure.is_chance(),
        series: seconds.map(line).collect(),
        mark: None,
        goal: sweep.goal,
    };
    let mut canvas = Canvas::titled(title);
    lines.draw(&mut canvas);
    canvas
}

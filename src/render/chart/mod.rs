//! Which chart each odds answer gets.

mod canvas;
mod heat;
mod lines;

use canvas::Canvas;
use heat::{Heat, Square};
use lines::{Lines, Series};

use super::odds::{letter, matrix_title, phrase, scale_name, stance_name, subject_name};
use super::wfrp3::card_name;
use crate::app::{Comparison, Matrix, Measure, Odds, OddsAnswer, Scale, Stances, Subject};
use crate::odds::Curve;
use crate::text::{Choice, capitalised};
use crate::wfrp3::Difficulty;

const WIDTH: f64 = 900.0;
const TITLE: f64 = 32.0;

pub fn png(answer: &OddsAnswer) -> anyhow::Result<Vec<u8>> {
    match answer {
        OddsAnswer::Roll(comparison) => curves(comparison),
        OddsAnswer::Matrix(comparison) => matrix(comparison),
        OddsAnswer::Stances(comparison) => stances(comparison),
    }
    .png()
}

fn series_name<T>(comparison: &Comparison<T>, index: usize) -> String {
    let variant = &comparison.variants[index];
    match comparison.variants.len() {
        1 => format!("rules: {}", super::roll::rules_name(&variant.rules)),
        _ => format!("{}: {}", letter(index), variant.label),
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
    }
}

fn needed_to_down(odds: &Odds) -> Option<i32> {
    match &odds.subject {
        Subject::Attack(setup) => {
            setup.attack.defenders[0].wounds_to_down().filter(|_| setup.attack.defenders.len() == 1)
        }
        Subject::Check(setup) => setup.check.target()?.wounds_to_down(),
        _ => None,
    }
}

fn curves(comparison: &Comparison<Odds>) -> Canvas {
    let first = comparison.first();
    let name = subject_name(&first.subject);
    let title = match &first.subject {
        _ if comparison.answers().all(|odds| subject_name(&odds.subject) == name) => name,
        Subject::Check(setup)
            if setup.check.play.is_some()
                && comparison
                    .answers()
                    .all(|odds| subject_name(&odds.subject).starts_with(&card_name(setup))) =>
        {
            format!("{}, compared", card_name(setup))
        }
        _ => format!("{} compared", capitalised(scale_name(first.scale))),
    };
    let mut canvas = Canvas::new(WIDTH);
    canvas.caption(&title, TITLE);
    if first.scale == Scale::Successes {
        for (which, counted) in ["net successes", "net boons (banes are below 0)"].into_iter().enumerate() {
            let nets =
                comparison.answers().filter_map(|odds| odds.symbols.as_ref()).map(|symbols| &symbols[which]);
            chance_or_more(
                comparison,
                &nets.map(|net| net.curve(net.min())).collect::<Vec<_>>(),
                counted,
                None,
            )
            .draw(&mut canvas);
        }
    } else {
        let mark = needed_to_down(first)
            .filter(|&needed| comparison.answers().all(|odds| needed_to_down(odds) == Some(needed)));
        let curves: Vec<_> = comparison.answers().map(|odds| odds.curve.clone()).collect();
        chance_or_more(comparison, &curves, scale_name(first.scale), mark).draw(&mut canvas);
    }
    canvas
}

fn stances(comparison: &Comparison<Stances>) -> Canvas {
    let first = comparison.first();
    let line = |stances: &Stances, difficulty: Difficulty, name: String| {
        let row = &stances.rows[difficulty as usize];
        // Tracks of different lengths share their middle.
        let start = (first.rows[0].len() as f64 - row.len() as f64) / 2.0;
        let points = row.iter().enumerate().map(|(place, odds)| [start + place as f64, stances.value(odds)]);
        Series {
            name,
            points: points.collect(),
            best: row.iter().position(|odds| std::ptr::eq(odds, stances.best(difficulty))),
        }
    };
    let (at, series) = if comparison.variants.len() == 1 {
        (
            String::new(),
            Difficulty::ALL
                .iter()
                .map(|&difficulty| line(first, difficulty, difficulty.to_string()))
                .collect(),
        )
    } else {
        let each = comparison
            .answers()
            .enumerate()
            .map(|(index, stances)| line(stances, stances.focus, series_name(comparison, index)));
        (format!(" at {}", first.focus), each.collect())
    };
    let mut canvas = Canvas::new(WIDTH);
    canvas.caption(&format!("{} by stance{at}", card_name(&first.setup)), TITLE);
    let lines = Lines {
        x_name: "Stance: c green dice, r red dice".to_owned(),
        y_name: format!("{}; the best is ringed", capitalised(phrase(first.measure))),
        x_labels: Some(first.rows[0].iter().map(stance_name).collect()),
        is_percent: first.measure.is_chance(),
        series,
        mark: None,
    };
    lines.draw(&mut canvas);
    canvas
}

/// At most four characters, so that it stays legible in a square.
fn compact(measure: Measure, value: f64) -> String {
    match if measure.is_chance() { value * 100.0 } else { value } {
        ..=1e-9 if value == 0.0 => "0".to_owned(),
        ..0.05 => "<.1".to_owned(),
        small @ ..9.95 => format!("{small:.1}"),
        usual @ ..999.5 => format!("{usual:.0}"),
        ..f64::INFINITY => ">1k".to_owned(),
        _ => "∞".to_owned(),
    }
}

fn unit(measure: Measure) -> String {
    format!("{}{}", phrase(measure), if measure.is_chance() { " in %" } else { "" })
}

fn values(matrix: &Matrix) -> Heat<'_> {
    let measure = matrix.measure;
    let top = matrix.cells.iter().flatten().filter_map(|cell| cell.value()).fold(1e-9, f64::max);
    // A square root spreads the many small values apart. Fewer attacks is hotter.
    let (heat, key): (&dyn Fn(f64) -> f64, _) = match measure {
        Measure::AttacksToDown => (&|attacks| attacks.recip().sqrt(), [100.0, 10.0, 4.0, 2.0, 1.0]),
        _ => (&|value| (value / top).sqrt(), [0.0, 0.1, 0.25, 0.5, 1.0].map(|share| share * top)),
    };
    let square = |value: Option<f64>, is_framed| Square {
        label: value.map_or("–".to_owned(), |value| compact(measure, value)),
        heat: value.map_or(0.0, heat),
        is_framed,
    };
    let row = |(target, cells): (usize, &Vec<_>)| {
        let best = matrix.best_weapon(target);
        cells
            .iter()
            .copied()
            .map(crate::app::Cell::value)
            .enumerate()
            .map(|(weapon, value)| square(value, best == Some(weapon)))
            .collect()
    };
    Heat {
        rows: &matrix.targets,
        columns: &matrix.weapons,
        squares: matrix.cells.iter().enumerate().map(row).collect(),
        key: key.map(|value| square(Some(value), false)).to_vec(),
        key_name: format!("{}; a frame marks the best weapon", capitalised(&unit(measure))),
    }
}

fn changes<'a>(base: &'a Matrix, other: &Matrix) -> Heat<'a> {
    let measure = base.measure;
    let largest =
        base.largest_shifts(other).first().and_then(crate::app::Shift::change).map_or(1.0, f64::abs);
    let square = |change: Option<f64>, is_framed| {
        let Some(change) = change.filter(|change| change.abs() > 1e-9) else {
            return Square { label: "·".to_owned(), heat: 0.0, is_framed };
        };
        let size = compact(measure, change.abs()).replace("<.1", "0");
        let heat = (change.abs() / largest).sqrt().copysign(measure.merit(change));
        Square { label: format!("{}{size}", if change < 0.0 { '−' } else { '+' }), heat, is_framed }
    };
    let row = |target| {
        let shifts = (0..base.weapons.len()).map(|weapon| base.shift(other, target, weapon));
        shifts.map(|shift| square(shift.change(), shift.before.can_wound != shift.after.can_wound)).collect()
    };
    Heat {
        rows: &base.targets,
        columns: &base.weapons,
        squares: (0..base.targets.len()).map(row).collect(),
        key: [-1.0, -0.25, 0.0, 0.25, 1.0].map(|share| square(Some(share * largest), false)).to_vec(),
        key_name: "Blue is deadlier; a frame marks “can wound under only one”".to_owned(),
    }
}

fn matrix(comparison: &Comparison<Matrix>) -> Canvas {
    let base = comparison.first();
    let mut canvas = Canvas::new(Heat::width(base.weapons.len()));
    if comparison.variants.len() == 1 {
        canvas.caption(&matrix_title(base), 28.0);
        canvas.caption(&series_name(comparison, 0), 26.0);
        values(base).draw(&mut canvas);
    }
    for (index, other) in comparison.answers().enumerate().skip(1) {
        canvas.caption(&format!("Change in {} at BS {}", unit(base.measure), base.bs), TITLE);
        canvas.caption(
            &format!("from {} to {}", series_name(comparison, 0), series_name(comparison, index)),
            26.0,
        );
        changes(base, other).draw(&mut canvas);
    }
    canvas
}

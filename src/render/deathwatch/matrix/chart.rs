//! The matrix as heat maps: its squares, what a change does to them, and how often shells are deflected.

use super::page::{directions, title as matrix_title};
use crate::render::chart::canvas::{Canvas, TYPE};
use crate::render::chart::curves::series_name;
use crate::render::chart::heat::{Heat, Square};
use crate::render::chart::{TITLE, WIDTH};
use crate::render::odds::words::{phrase, with_variant};
use crate::table::{Comparison, Matrix, Measure, Shift, Wounding};
use crate::text::capitalised;

/// At most four characters, so that it stays legible in a square.
fn compact(measure: Measure, value: f64) -> String {
    match if measure.is_chance() { value * 100.0 } else { value } {
        ..=1e-9 if value == 0.0 => "0".to_owned(),
        ..0.05 => "<.1".to_owned(),
        99.5..100.0 if measure.is_chance() => ">99".to_owned(),
        small @ ..9.95 => format!("{small:.1}"),
        usual @ ..999.5 => format!("{usual:.0}"),
        ..f64::INFINITY => ">1k".to_owned(),
        _ => "∞".to_owned(),
    }
}

fn unit(measure: Measure) -> String {
    format!("{}{}", phrase(measure), if measure.is_chance() { " in %" } else { "" })
}

/// Of these weapons alone.
fn heat(
    matrix: &Matrix,
    weapons: &[usize],
    square: impl Fn(usize, usize) -> Square,
    key: Vec<Square>,
    key_name: String,
) -> Heat {
    let row = |target| weapons.iter().map(|&weapon| square(target, weapon)).collect();
    Heat {
        rows: matrix.targets.clone(),
        columns: weapons.iter().map(|&weapon| matrix.weapons[weapon].clone()).collect(),
        squares: (0..matrix.targets.len()).map(row).collect(),
        key,
        key_name,
    }
}

fn values(matrix: &Matrix) -> Heat {
    let measure = matrix.measure;
    let top = matrix.cells.iter().flatten().filter_map(|cell| cell.value()).fold(1e-9, f64::max);
    // A square root spreads the many small values apart. Fewer attacks is hotter.
    let (warmth, key): (&dyn Fn(f64) -> f64, _) = match measure {
        Measure::AttacksToDown => (&|attacks| attacks.recip().sqrt(), [100.0, 10.0, 4.0, 2.0, 1.0]),
        _ => (&|value| (value / top).sqrt(), [0.0, 0.1, 0.25, 0.5, 1.0].map(|share| share * top)),
    };
    let of = |value: f64| Square { label: compact(measure, value), heat: warmth(value), is_framed: false };
    let square = |target: usize, weapon: usize| {
        let cell = matrix.cells[target][weapon];
        let blank = |label: &str| Square { label: label.to_owned(), heat: 0.0, is_framed: false };
        let is_unseen = cell.wounding == Wounding::NeverSeen;
        let square = if is_unseen { blank("?") } else { cell.value().map_or(blank("–"), of) };
        Square { is_framed: matrix.quickest(target) == Some(weapon), ..square }
    };
    let is_unseen = matrix.cells.iter().flatten().any(|cell| cell.wounding == Wounding::NeverSeen);
    let unseen = if is_unseen { "; ? is no wound seen in these trials" } else { "" };
    let key_name = format!(
        "{}; a frame marks the fewest attacks to down, or else the most damage{unseen}",
        capitalised(&unit(measure))
    );
    heat(matrix, &(0..matrix.weapons.len()).collect::<Vec<_>>(), square, key.map(of).into(), key_name)
}

/// `None` if no weapon changes.
fn changes(base: &Matrix, other: &Matrix) -> Option<Heat> {
    let measure = base.measure;
    let weapons: Vec<_> = (0..base.weapons.len()).filter(|&weapon| base.changes(other, weapon)).collect();
    let largest = base.largest_shifts(other).first().and_then(Shift::change).map_or(1.0, f64::abs);
    let of = |change: Option<f64>, is_framed| {
        let Some(change) = change else { return Square { label: "·".to_owned(), heat: 0.0, is_framed } };
        let size = compact(measure, change.abs());
        let sign = if change < 0.0 { '−' } else { '+' };
        let label = if size == "<.1" { "≈0".to_owned() } else { format!("{sign}{size}") };
        let heat = (change.abs() / largest).sqrt().copysign(measure.merit(change));
        Square { label, heat, is_framed }
    };
    let square = |target, weapon| {
        let shift = base.shift(other, target, weapon);
        of(shift.change().filter(|_| shift.is_real()), shift.crosses())
    };
    let key = [-1.0, -0.25, 0.25, 1.0].map(|share| of(Some(share * largest), false)).into();
    let rest = if weapons.len() < base.weapons.len() { " The other weapons do not change." } else { "" };
    let key_name =
        format!("Blue is deadlier, and orange weaker. A frame: it gains or loses the means to wound.{rest}");
    (!weapons.is_empty()).then(|| heat(base, &weapons, square, key, key_name))
}

/// `None` if no weapon's shells can be deflected.
fn deflections(matrix: &Matrix) -> Option<Heat> {
    let weapons: Vec<_> =
        (0..matrix.weapons.len()).filter(|&weapon| matrix.deflected(weapon).is_some()).collect();
    let of =
        |chance: f64| Square { label: compact(Measure::Deflected, chance), heat: -chance, is_framed: false };
    let square = |target: usize, weapon: usize| of(matrix.cells[target][weapon].deflected.unwrap_or(0.0));
    let key = [0.0, 0.25, 0.5, 1.0].map(of).into();
    (!weapons.is_empty())
        .then(|| heat(matrix, &weapons, square, key, "In % of the shells that land".to_owned()))
}

pub fn matrix(comparison: &Comparison<Matrix>) -> Canvas {
    let (base, mut panels) = (comparison.first(), Vec::new());
    if comparison.variants.len() == 1 {
        panels.push((matrix_title(base), series_name(comparison, 0), Some(values(base))));
    }
    for direction in directions(comparison) {
        let [from, to] = direction.map(|side| series_name(comparison, side));
        let span = comparison.rule_switch().map_or_else(
            || format!("from {from} to {to}"),
            |switch| format!("when you turn on {}", switch.name),
        );
        let [before, after] = direction.map(|side| &comparison.variants[side].answer);
        let title = format!("Change in {} at BS {}", unit(base.measure), base.bs);
        panels.push((title, span, changes(before, after)));
    }
    // Where one side of a pair deflects shells, that is the cause of the change.
    let mut deflecting =
        comparison.answers().enumerate().filter_map(|(index, matrix)| Some((index, deflections(matrix)?)));
    if let (2, Some((index, heat)), None) = (comparison.variants.len(), deflecting.next(), deflecting.next())
    {
        panels.push(("Shells deflected".to_owned(), with_variant(comparison, index), Some(heat)));
    }
    let mut canvas = Canvas::new(
        panels.iter().filter_map(|(.., heat)| heat.as_ref()).map(Heat::width).fold(WIDTH, f64::max),
    );
    for (title, subtitle, heat) in panels {
        canvas.caption(&title, TITLE);
        canvas.caption(&subtitle, TYPE);
        match heat {
            Some(heat) => heat.draw(&mut canvas),
            None => canvas.caption("No weapon changes.", TYPE),
        }
    }
    canvas
}

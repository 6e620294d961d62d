//! One figure along one range or two.

use super::versus::risk;
use super::words::{NAME_ROOM, cell, column_head, folded, label_words, phrase};
use crate::render::number::figure;
use crate::render::page::{Page, row_of};
use crate::render::parts::after;
use crate::table::{Measure, Measured, Sweep, best_of};
use crate::text::{Choice, capitalised};

/// What a phone has room for: stops of the first axis down the side, and of the second along the top.
const SHOWN: [usize; 2] = [10, 3];

fn verdict(sweep: &Sweep<impl Measured>) -> String {
    let (measure, points) = (sweep.measure, 0..sweep.places.len());
    let name = |point: usize| label_words(&sweep.points.variants[point].label);
    let shown = |point| sweep.value(point).map_or("unknown".to_owned(), |value| figure(measure, value));
    if let Some((goal, closest)) = sweep.goal.zip(sweep.closest()) {
        let values = || points.clone().filter_map(|point| sweep.value(point));
        let is_passed =
            values().any(|value| value <= goal + 1e-9) && values().any(|value| value >= goal - 1e-9);
        let beyond = if is_passed { "" } else { ", and the goal lies beyond this range" };
        let (goal, phrase) = (figure(measure, goal), phrase(measure));
        return format!(
            "Closest to the goal of {goal} is {}: {} {phrase}{beyond}",
            name(closest),
            shown(closest)
        );
    }
    let [low, high] = [-1.0, 1.0].map(|sign| {
        best_of(
            points.clone().map(|point| sweep.value(point).map_or(f64::NEG_INFINITY, |value| sign * value)),
        )
    });
    let phrase = capitalised(phrase(measure));
    if low == high {
        format!("{phrase}: {} at every point", shown(low))
    } else {
        let price = risk(&sweep.points).filter(|&risk| risk != measure).and_then(|risk| {
            let chance = sweep.points.variants[high].answer.figures().get(risk)?;
            Some(format!("{} {}", figure(risk, chance), risk.help()))
        });
        let [from, to] = [low, high].map(|point| format!("{} with {}", shown(point), name(point)));
        format!("{phrase}: from {from}, to {to}{}", after(", at ", price))
    }
}

/// At most `most` of `stops`, evenly spread, with the one that must be `kept`.
fn spread(stops: Vec<usize>, most: usize, kept: Option<usize>) -> Vec<usize> {
    if stops.len() <= most {
        return stops;
    }
    let mut shown: Vec<_> = (0..most).map(|place| stops[place * (stops.len() - 1) / (most - 1)]).collect();
    if let Some(kept) = kept
        && let Some(nearest) = shown.iter_mut().min_by_key(|stop| stop.abs_diff(kept))
    {
        *nearest = kept;
    }
    shown
}

pub fn page<T: Measured>(sweep: &Sweep<T>, is_full: bool) -> Page {
    let mut page = Page::new(verdict(sweep));
    let closest = sweep.closest().map(|point| sweep.places[point]);
    let [(rows, all_rows), (columns, all_columns)] = [0, 1].map(|axis| {
        let mut stops: Vec<_> = sweep.places.iter().map(|place| place[axis]).collect();
        stops.sort_unstable();
        stops.dedup();
        let count = stops.len();
        (
            spread(stops, if is_full { usize::MAX } else { SHOWN[axis] }, closest.map(|place| place[axis])),
            count,
        )
    });
    let at = |place: [usize; 2], measure| {
        let point = sweep.places.iter().position(|&other| other == place);
        point.map_or("-".to_owned(), |point| cell(&sweep.points.variants[point].answer, measure))
    };
    let marked =
        |place| format!("{}{}", if closest == Some(place) { "▶ " } else { "" }, at(place, sweep.measure));
    let (first, room) = (&sweep.axes[0], if sweep.axes.len() == 1 { NAME_ROOM } else { 10 });
    let name = |stop: usize| folded(&first.stops[stop].name(), room);
    let corner = folded(first.variable.name(), room);
    if let Some(second) = sweep.axes.get(1) {
        page.line(format!(
            "{}, by {} and {}",
            capitalised(phrase(sweep.measure)),
            first.variable.name(),
            second.variable.name()
        ));
        for columns in columns.chunks(SHOWN[1]) {
            let heads = columns.iter().map(|&stop| folded(&second.stops[stop].name(), 8));
            let row = |&stop| row_of(name(stop), columns.iter().map(|&column| marked([stop, column])));
            page.table_under(row_of(&corner, heads), rows.iter().map(row));
        }
    } else {
        let others = super::versus::telling(sweep.points.first()).into_iter();
        let is_other = |measure: &Measure| *measure != sweep.measure;
        let beside: Vec<_> =
            others.filter(is_other).take(1).chain(risk(&sweep.points).filter(is_other)).collect();
        let heads = row_of(corner, [sweep.measure].iter().chain(&beside).copied().map(column_head));
        let row = |&stop| {
            let others = beside.iter().map(|&measure| at([stop, 0], measure));
            row_of(name(stop), [marked([stop, 0])].into_iter().chain(others))
        };
        page.table_under(heads, rows.iter().map(row));
    }
    if (rows.len(), columns.len()) != (all_rows, all_columns) {
        page.line(format!("The chart has all {} points.", sweep.places.len()));
    }
    let left_out = sweep.left_out.iter().map(|&(axis, stop)| sweep.axes[axis].stops[stop].name());
    page.list("Left out, as they do not fit this question: ", left_out);
    page
}

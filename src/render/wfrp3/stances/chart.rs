//! A line of stances for each difficulty.

use super::page::stance_name;
use crate::render::chart::canvas::Canvas;
use crate::render::chart::curves::series_name;
use crate::render::chart::lines::{Lines, Series};
use crate::render::odds::words::phrase;
use crate::render::wfrp3::card_name;
use crate::table::{Comparison, StanceOdds, Stances};
use crate::text::{Choice, capitalised};
use crate::wfrp3::Difficulty;

pub fn stances(comparison: &Comparison<Stances>) -> Canvas {
    let first = comparison.first();
    // The variants may have different tracks.
    let spot = |odds: &StanceOdds| (odds.stance, odds.side);
    let mut spots: Vec<_> = comparison.answers().flat_map(|stances| &stances.rows[0]).collect();
    spots.sort_by_key(|odds| spot(odds));
    spots.dedup_by_key(|odds| spot(odds));
    let line = |stances: &Stances, difficulty: Difficulty, name: String| {
        let row = &stances.rows[difficulty as usize];
        let place = |odds| spots.partition_point(|other| spot(other) < spot(odds));
        let points = row.iter().map(|odds| [place(odds) as f64, stances.value(odds)]);
        Series {
            name,
            points: points.collect(),
            best: row.iter().position(|odds| std::ptr::eq(odds, stances.best(difficulty))),
        }
    };
    let (at, series) = if comparison.variants.len() == 1 {
        let each = Difficulty::ALL.iter().map(|&difficulty| line(first, difficulty, difficulty.to_string()));
        (String::new(), each.collect())
    } else {
        let variants = comparison.answers().enumerate();
        let each = variants.map(|(index, other)| line(other, other.focus, series_name(comparison, index)));
        (format!(" at {}", first.focus), each.collect())
    };
    let mut canvas = Canvas::titled(&format!("{} by stance{at}", card_name(&first.setup)));
    let lines = Lines {
        x_name: "Stance: c green dice, r red dice".to_owned(),
        y_name: format!("{}; the best is ringed", capitalised(phrase(first.measure))),
        x_labels: Some(spots.iter().copied().map(stance_name).collect()),
        is_percent: first.measure.is_chance(),
        series,
        ..Lines::default()
    };
    lines.draw(&mut canvas);
    canvas
}

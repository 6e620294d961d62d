//! A heat map with its numbers in it. Colour only repeats what the numbers say.

use super::canvas::{Canvas, INK, rectangle, text};
use crate::text::clip;

const TYPE: f64 = 26.0;
const LABELS: f64 = 240.0;
const ROW: f64 = 52.0;

pub struct Heat<'a> {
    pub rows: &'a [String],
    pub columns: &'a [String],
    /// By row, then by column.
    pub squares: Vec<Vec<Square>>,
    /// The legend, from its cold end to its hot.
    pub key: Vec<Square>,
    pub key_name: String,
}

#[derive(Clone)]
pub struct Square {
    pub label: String,
    /// From -1 (orange) through 0 (pale) to 1 (blue). Dark numbers read well on all of it.
    pub heat: f64,
    pub is_framed: bool,
}

impl Square {
    fn draw(&self, canvas: &mut Canvas, [x, y]: [f64; 2], width: f64) {
        let deep: [f64; 3] = if self.heat < 0.0 { [240.0, 140.0, 50.0] } else { [86.0, 160.0, 230.0] };
        let [red, green, blue] = deep.map(|deep| (244.0 + (deep - 244.0) * self.heat.abs().min(1.0)) as u8);
        let square = rectangle(
            [x + 1.5, y + 1.5],
            [width - 3.0, ROW - 3.0],
            &format!("#{red:02x}{green:02x}{blue:02x}"),
        );
        canvas.add(if self.is_framed { square.set("stroke", INK).set("stroke-width", 4) } else { square });
        let size = TYPE.min((width - 10.0) / (0.6 * self.label.chars().count() as f64));

        canvas.add(text(&self.label, [x + width / 2.0, y + ROW / 2.0 + size * 0.36], size, "middle"));
    }
}

impl Heat<'_> {
    pub fn width(columns: usize) -> f64 {
        (LABELS + 20.0 + 62.0 * columns as f64).max(900.0)
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let column = ((canvas.width - LABELS - 20.0) / self.columns.len() as f64).min(150.0);
        let longest = self.columns.iter().map(|name| name.chars().count().min(16)).max().unwrap_or(0);
        let top = canvas.bottom + 30.0 + longest as f64 * TYPE * 0.54;
        canvas.add(text("Weapon →", [LABELS - 10.0, top - 50.0], TYPE, "end").set("fill", "#555555"));
        canvas.add(text("Target ↓", [LABELS - 10.0, top - 14.0], TYPE, "end").set("fill", "#555555"));
        for (index, name) in self.columns.iter().enumerate() {
            let [x, y] = [LABELS + (index as f64 + 0.5) * column + 9.0, top - 10.0];
            canvas.add(
                text(&clip(name, 16), [x, y], TYPE, "start").set("transform", format!("rotate(-90 {x} {y})")),
            );
        }
        canvas.bottom = top;
        for (name, squares) in self.rows.iter().zip(&self.squares) {
            let y = canvas.bottom;
            canvas.add(text(&clip(name, 16), [LABELS - 10.0, y + ROW / 2.0 + 9.0], TYPE, "end"));
            for (index, square) in squares.iter().enumerate() {
                square.draw(canvas, [LABELS + index as f64 * column, y], column);
            }
            canvas.bottom += ROW;
        }
        let y = canvas.bottom + 20.0;
        canvas.add(text("Key", [LABELS - 10.0, y + ROW / 2.0 + 9.0], TYPE, "end"));
        for (index, square) in self.key.iter().enumerate() {
            square.draw(canvas, [LABELS + index as f64 * 100.0, y], 100.0);
        }
        canvas.bottom = y + ROW;
        canvas.caption(&self.key_name, TYPE);
        canvas.bottom += 16.0;
    }
}

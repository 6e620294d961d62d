//! A heat map with its numbers in it. Colour only repeats what the numbers say.

use super::canvas::{Anchor, Canvas, INK, MARGIN, TYPE, blend, rectangle};
use super::lettering::{can_draw, text_width, wrapped};

/// The room for a row's or a column's name.
const NAMES: f64 = 250.0;
const ROW: f64 = 56.0;
/// For a name that takes two lines.
const SMALL_TYPE: f64 = 22.0;

/// Targets down the side, and weapons along the top.
pub struct Heat {
    pub rows: Vec<String>,
    pub columns: Vec<String>,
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
        let deep = if self.heat < 0.0 { [240, 140, 50] } else { [86, 160, 230] };
        let fill = blend([244; 3], deep, self.heat.abs().min(1.0));
        let square = rectangle([x + 1.5, y + 1.5], [width - 3.0, ROW - 3.0], &fill);
        canvas.add(if self.is_framed { square.set("stroke", INK).set("stroke-width", 4) } else { square });
        let size = TYPE.min((width - 10.0) / text_width(&self.label, 1.0));
        canvas.write(&[&self.label], [x + width / 2.0, y + ROW / 2.0], size, Anchor::Middle);
    }
}

/// A name's lines and their size. One that the font cannot draw goes by its place in the list.
fn lettered(name: &str, kind: &str, place: usize) -> (Vec<String>, f64) {
    let name = if can_draw(name) { name.to_owned() } else { format!("{kind} {}", place + 1) };
    let size = if text_width(&name, TYPE) <= NAMES { TYPE } else { SMALL_TYPE };
    (wrapped(&name, size, NAMES, 2), size)
}

impl Heat {
    pub fn width(&self) -> f64 {
        NAMES + 2.0 * MARGIN + 62.0 * self.columns.len() as f64
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        let (left, names_end) = (NAMES + MARGIN, NAMES + MARGIN - 10.0);
        let column = ((canvas.width - left - MARGIN) / self.columns.len() as f64).min(150.0);
        let heads: Vec<_> =
            self.columns.iter().enumerate().map(|(place, name)| lettered(name, "Weapon", place)).collect();
        let lengths = heads.iter().flat_map(|(lines, size)| lines.iter().map(|line| text_width(line, *size)));
        canvas.bottom += 20.0 + lengths.fold(70.0, f64::max);
        canvas.write(&["Weapon →", "Target ↓"], [names_end, canvas.bottom - 40.0], TYPE, Anchor::Right);
        for (index, (lines, size)) in heads.iter().enumerate() {
            canvas.write(
                lines,
                [left + (index as f64 + 0.5) * column, canvas.bottom - 10.0],
                *size,
                Anchor::Foot,
            );
        }
        for (place, (name, squares)) in self.rows.iter().zip(&self.squares).enumerate() {
            let (y, (lines, size)) = (canvas.bottom, lettered(name, "Target", place));
            canvas.write(&lines, [names_end, y + ROW / 2.0], size, Anchor::Right);
            for (index, square) in squares.iter().enumerate() {
                square.draw(canvas, [left + index as f64 * column, y], column);
            }
            canvas.bottom += ROW;
        }
        let y = canvas.bottom + 20.0;
        canvas.write(&["Key"], [names_end, y + ROW / 2.0], TYPE, Anchor::Right);
        for (index, square) in self.key.iter().enumerate() {
            square.draw(canvas, [left + index as f64 * 100.0, y], 100.0);
        }
        canvas.bottom = y + ROW + 6.0;
        canvas.caption(&self.key_name, TYPE);
        canvas.bottom += 12.0;
    }
}

//! Bars that lie on their side, each under its name, with its figure at its end.

use super::canvas::{Anchor, Canvas, INK, MARGIN, TYPE, rectangle};
use super::lettering::text_width;

const THICKNESS: f64 = 34.0;

pub struct Bar {
    pub name: String,
    pub value: f64,
    pub interval: Option<[f64; 2]>,
    pub figure: String,
    /// Drawn in the stronger colour.
    pub stands_out: bool,
}

impl Bar {
    pub fn new(name: impl Into<String>, value: f64, figure: String, stands_out: bool) -> Self {
        Self { name: name.into(), value, interval: None, figure, stands_out }
    }
}

/// The longest fills the width, if it is worth `least` or more.
pub fn chart(title: &str, subtitle: Option<&str>, bars: &[Bar], least: f64) -> Canvas {
    let mut canvas = Canvas::titled(title);
    if let Some(subtitle) = subtitle {
        canvas.caption(subtitle, TYPE);
    }
    let full = bars.iter().map(|bar| bar.value).filter(|value| value.is_finite()).fold(least, f64::max);
    let figures = bars.iter().map(|bar| text_width(&bar.figure, TYPE)).fold(0.0, f64::max);
    let room = canvas.width - 2.0 * MARGIN - figures - 14.0;
    let length = |value: f64| (value / full).clamp(0.0, 1.0) * room;
    for bar in bars {
        canvas.bottom += 10.0;
        canvas.caption(&bar.name, TYPE);
        let (top, middle) = (canvas.bottom, canvas.bottom + THICKNESS / 2.0);
        let fill = if bar.stands_out { "#0072b2" } else { "#9cc3de" };
        canvas.add(rectangle([MARGIN, top], [room, THICKNESS], "#eeeeee"));
        canvas.add(rectangle([MARGIN, top], [length(bar.value), THICKNESS], fill));
        if let Some([low, high]) = bar.interval.map(|ends| ends.map(length)) {
            canvas.add(rectangle([MARGIN + low, middle - 2.0], [high - low, 4.0], INK));
        }
        canvas.write(&[&bar.figure], [MARGIN + room + 14.0, middle], TYPE, Anchor::Left);
        canvas.bottom += THICKNESS;
    }
    canvas.bottom += 12.0;
    canvas
}

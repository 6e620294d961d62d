//! A line chart. Each line has its own dashes as well as its own colour.

use svg::node::element::{Circle, Polyline};

use super::canvas::{Canvas, INK, rectangle, text, text_width};
use crate::text::{clip, joined};

/// From Okabe and Ito's palette for colour-blind readers.
const PENS: [(&str, &str); 6] = [
    ("#0072b2", "none"),
    ("#d55e00", "16 8"),
    ("#009e73", "4 7"),
    ("#222222", "22 7 4 7"),
    ("#cc79a7", "9 6"),
    ("#e69f00", "30 7"),
];

/// At the 900 pixels of a chart, this is about 11 on a phone.
const TYPE: f64 = 27.0;
const PLOT_HEIGHT: f64 = 370.0;
/// Keeps the first point clear of the axis labels.
const INSET: f64 = 12.0;

pub struct Lines {
    pub x_name: String,
    pub y_name: String,
    /// Labels for the axes, or `None` for round numbers.
    pub x_labels: Option<Vec<String>>,
    pub is_percent: bool,
    pub series: Vec<Series>,
    /// An upright line, with its label.
    pub mark: Option<(f64, String)>,
}

pub struct Series {
    pub name: String,
    pub points: Vec<[f64; 2]>,
    /// The point to ring.
    pub best: Option<usize>,
}

/// About `wanted` round numbers that cover `low` to `high`, at least `finest` apart.
fn ticks(low: f64, high: f64, wanted: f64, finest: f64) -> Vec<f64> {
    let rough = ((high - low) / wanted).max(finest);
    let power = 10_f64.powf(rough.log10().floor());
    let step = [1.0, 2.0, 5.0, 10.0]
        .into_iter()
        .map(|multiple| multiple * power)
        .find(|&step| step >= rough * 0.999)
        .unwrap_or(rough);
    ((low / step).floor() as i64..=((high / step - 1e-9).ceil() as i64).max((low / step).floor() as i64 + 1))
        .map(|index| index as f64 * step)
        .collect()
}

fn tick_label(value: f64) -> String {
    if value.abs() >= 1e7 { format!("{value:.2e}") } else { ((value * 1e4).round() / 1e4).to_string() }
}

fn stroke(
    points: impl IntoIterator<Item = [f64; 2]>,
    (colour, dashes): (&str, &str),
    width: f64,
) -> Polyline {
    let points = joined(points.into_iter().map(|[x, y]| format!("{x:.1},{y:.1}")), " ");
    let line = Polyline::new().set("points", points).set("fill", "none").set("stroke", colour);
    line.set("stroke-width", width).set("stroke-dasharray", dashes).set("stroke-linejoin", "round")
}

impl Lines {
    fn extent(&self, axis: usize) -> [f64; 2] {
        let values = self.series.iter().flat_map(|series| &series.points).map(|point| point[axis]);
        values.fold([f64::MAX, f64::MIN], |[low, high], value| [low.min(value), high.max(value)])
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.caption(&self.y_name, TYPE);
        let (left, right, top) =
            (110.0, canvas.width - 45.0, canvas.bottom + if self.mark.is_some() { 48.0 } else { 32.0 });
        let base = top + PLOT_HEIGHT;
        let [x_low, x_high] = self.extent(0);
        let x_high = x_high.max(x_low + 1.0);
        let y_ticks = ticks(0.0, self.extent(1)[1], 5.0, 0.001);
        let y_high = y_ticks[y_ticks.len() - 1];
        let at = |[x, y]: [f64; 2]| {
            [
                left + INSET + (x - x_low) / (x_high - x_low) * (right - left - INSET),
                base - y / y_high * PLOT_HEIGHT,
            ]
        };

        for &tick in &y_ticks {
            let y = at([x_low, tick])[1];
            canvas.add(rectangle(
                [left, y - 1.0],
                [right - left, 2.0],
                if tick == 0.0 { INK } else { "#dcdcdc" },
            ));
            let label = if self.is_percent { tick_label(tick * 100.0) + "%" } else { tick_label(tick) };
            canvas.add(text(&label, [left - 14.0, y + 9.0], TYPE, "end"));
        }
        let x_ticks: Vec<_> = if let Some(labels) = &self.x_labels {
            (0..).map(f64::from).zip(labels.iter().cloned()).collect()
        } else {
            let room = (right - left) / (text_width(&tick_label(x_high.max(-x_low).round()), TYPE) + 45.0);
            let ticks = ticks(x_low, x_high, room.min(10.0), 1.0)
                .into_iter()
                .filter(|tick| (x_low..=x_high).contains(tick));
            ticks.map(|tick| (tick, tick_label(tick))).collect()
        };
        for (tick, label) in x_ticks {
            let x = at([tick, 0.0])[0];
            canvas.add(rectangle([x - 1.0, top], [2.0, PLOT_HEIGHT], "#dcdcdc").set("fill-opacity", 0.5));
            canvas.add(text(&label, [x, base + 36.0], TYPE, "middle"));
        }
        canvas.add(text(&self.x_name, [f64::midpoint(left, right), base + 74.0], TYPE, "middle"));
        if let Some((x, label)) = self.mark.as_ref().filter(|(x, _)| (x_low..=x_high).contains(x)) {
            let x = at([*x, 0.0])[0];
            canvas.add(stroke([[x, top], [x, base]], ("#666666", "3 5"), 3.0));
            canvas.add(text(label, [x.clamp(left + 60.0, right - 60.0), top - 7.0], TYPE * 0.85, "middle"));
        }

        for (series, pen) in self.series.iter().zip(PENS) {
            canvas.add(stroke(series.points.iter().copied().map(at), pen, 5.0));
            for (index, [x, y]) in
                series.points.iter().copied().map(at).enumerate().filter(|_| series.points.len() <= 30)
            {
                let dot = Circle::new().set("cx", x).set("cy", y);
                canvas.add(dot.clone().set("r", 6).set("fill", pen.0));
                if series.best == Some(index) {
                    canvas
                        .add(dot.set("r", 14).set("fill", "none").set("stroke", INK).set("stroke-width", 3));
                }
            }
        }
        canvas.bottom = base + 80.0;
        self.legend(canvas);
    }

    fn legend(&self, canvas: &mut Canvas) {
        let mut x = canvas.width;
        for (series, pen) in self.series.iter().zip(PENS) {
            let name = clip(&series.name, 48);
            let width = 100.0 + text_width(&name, TYPE);
            if x + width > canvas.width {
                (x, canvas.bottom) = (20.0, canvas.bottom + 40.0);
            }
            let y = canvas.bottom;
            canvas.add(stroke([[x, y - 9.0], [x + 64.0, y - 9.0]], pen, 5.0));
            canvas.add(text(&name, [x + 74.0, y], TYPE, "start"));
            x += width;
        }
        canvas.bottom += 8.0;
    }
}

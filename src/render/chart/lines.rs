//! A line chart. Each line has its own dashes as well as its own colour.

use svg::node::element::{Circle, Polyline};

use super::canvas::{Anchor, Canvas, INK, LEADING, MARGIN, TYPE, blend, rectangle};
use super::lettering::{text_width, wrapped};
use crate::text::joined;

/// From Okabe and Ito's palette for colour-blind readers.
const PENS: [(&str, &str); 6] = [
    ("#0072b2", "none"),
    ("#d55e00", "16 8"),
    ("#009e73", "4 7"),
    ("#222222", "22 7 4 7"),
    ("#cc79a7", "9 6"),
    ("#e69f00", "30 7"),
];
const GRID: &str = "#e4e4e4";

/// Of more lines than this, the legend names some, evenly spaced.
const NAMED: usize = 12;
const PLOT_HEIGHT: f64 = 370.0;
/// Keeps the first point clear of the axis labels.
const INSET: f64 = 16.0;

#[derive(Default)]
pub struct Lines {
    pub x_name: String,
    pub y_name: String,
    /// Names for 0, 1, 2…, or `None` for round numbers.
    pub x_labels: Option<Vec<String>>,
    pub is_percent: bool,
    pub series: Vec<Series>,
    /// An upright line, with its label.
    pub mark: Option<(f64, String)>,
    /// A level line.
    pub goal: Option<f64>,
}

pub struct Series {
    /// A lone line needs none.
    pub name: String,
    /// The line breaks at a point that is not finite.
    pub points: Vec<[f64; 2]>,
    /// The point to ring.
    pub best: Option<usize>,
}

/// Where values land on the sheet.
struct Plot {
    x_values: [f64; 2],
    y_values: [f64; 2],
    left: f64,
    right: f64,
    top: f64,
}

impl Plot {
    fn base(&self) -> f64 {
        self.top + PLOT_HEIGHT
    }

    fn at(&self, [x, y]: [f64; 2]) -> [f64; 2] {
        let share = |value: f64, [low, high]: [f64; 2]| (value - low) / (high - low);
        let start = self.left + INSET;
        [
            start + share(x, self.x_values) * (self.right - start),
            self.base() - share(y, self.y_values) * PLOT_HEIGHT,
        ]
    }
}

/// About `wanted` round numbers that cover `low` to `high`, at least `finest` apart.
fn ticks([low, high]: [f64; 2], wanted: f64, finest: f64) -> Vec<f64> {
    let rough = ((high - low) / wanted).max(finest);
    let power = 10_f64.powf(rough.log10().floor());
    let mut steps = [1.0, 2.0, 5.0, 10.0].into_iter().map(|multiple| multiple * power);
    let step = steps.find(|&step| step >= rough * 0.999).unwrap_or(rough);
    let first = (low / step).floor() as i64;
    (first..=((high / step - 1e-9).ceil() as i64).max(first + 1)).map(|index| index as f64 * step).collect()
}

fn tick_label(value: f64) -> String {
    if value.abs() >= 1e12 { format!("{value:.3e}") } else { ((value * 1e4).round() / 1e4).to_string() }
}

fn stroke(points: impl IntoIterator<Item = [f64; 2]>, colour: &str, dashes: &str, width: f64) -> Polyline {
    let points = joined(points.into_iter().map(|[x, y]| format!("{x:.1},{y:.1}")), " ");
    let line = Polyline::new().set("points", points).set("fill", "none").set("stroke", colour);
    line.set("stroke-width", width).set("stroke-dasharray", dashes).set("stroke-linejoin", "round")
}

fn widest<'a>(labels: impl IntoIterator<Item = &'a String>) -> f64 {
    labels.into_iter().map(|label| text_width(label, TYPE)).fold(0.0, f64::max)
}

impl Lines {
    fn values(&self, axis: usize) -> impl Iterator<Item = f64> {
        let points = self.series.iter().flat_map(|series| &series.points);
        points.map(move |point| point[axis]).filter(|value| value.is_finite())
    }

    /// Too many lines for the pens shade from blue to orange, in their order.
    fn pen(&self, line: usize) -> (String, &'static str) {
        match self.series.len() {
            few if few <= PENS.len() => (PENS[line].0.to_owned(), PENS[line].1),
            many => (blend([0, 80, 160], [240, 150, 0], line as f64 / (many - 1) as f64), PENS[line % 3].1),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas) {
        canvas.caption(&self.y_name, TYPE);
        let widen = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
        let [x_low, x_high] = self.values(0).fold([f64::MAX, f64::MIN], widen);
        let y_ticks = ticks(self.values(1).chain(self.goal).fold([0.0; 2], widen), 5.0, 0.001);
        let y_label =
            |&tick: &f64| if self.is_percent { tick_label(tick * 100.0) + "%" } else { tick_label(tick) };
        let y_labels: Vec<_> = y_ticks.iter().map(y_label).collect();
        let plot = Plot {
            x_values: [x_low, x_high.max(x_low + 1.0)],
            y_values: [y_ticks[0], y_ticks[y_ticks.len() - 1]],
            left: MARGIN + widest(&y_labels) + 14.0,
            right: canvas.width - 60.0,
            top: canvas.bottom + if self.mark.is_some() { 46.0 } else { 24.0 },
        };
        for (&tick, label) in y_ticks.iter().zip(&y_labels) {
            let y = plot.at([x_low, tick])[1];
            let colour = if tick == 0.0 { INK } else { GRID };
            canvas.add(rectangle([plot.left, y - 1.0], [plot.right - plot.left, 2.0], colour));
            canvas.write(&[label], [plot.left - 14.0, y], TYPE, Anchor::Right);
        }
        self.x_axis(&plot, canvas);
        if let Some((x, label)) = self.mark.as_ref().filter(|(x, _)| (x_low..=x_high).contains(x)) {
            let x = plot.at([*x, 0.0])[0];
            canvas.add(stroke([[x, plot.top], [x, plot.base()]], "#666666", "3 5", 3.0));
            canvas.write(&[label], [x, plot.top - 27.0], TYPE * 0.85, Anchor::Middle);
        }
        if let Some(goal) = self.goal {
            canvas.add(stroke(plot.x_values.map(|x| plot.at([x, goal])), "#666666", "3 5", 3.0));
        }
        (0..self.series.len()).for_each(|line| self.line(line, &plot, canvas));
        self.legend(canvas);
    }

    /// Names lie level if each has the room, and otherwise stand upright.
    fn x_axis(&self, plot: &Plot, canvas: &mut Canvas) {
        let ([low, high], length) = (plot.x_values, plot.right - plot.left - INSET);
        let labelled: Vec<_> = if let Some(labels) = &self.x_labels {
            let every = (labels.len() as f64 * TYPE * LEADING / length).ceil().max(1.0) as usize;
            let fitted = labels.iter().map(|label| wrapped(label, TYPE, 300.0, 1).concat());
            (0..).map(f64::from).zip(fitted).step_by(every).collect()
        } else {
            let room = length / (widest(&[low, high].map(|end| tick_label(end.round()))) + 45.0);
            let ticks = ticks([low, high], room.min(10.0), 1.0).into_iter();
            ticks.filter(|tick| (low..=high).contains(tick)).map(|tick| (tick, tick_label(tick))).collect()
        };
        let longest = widest(labelled.iter().map(|(_, label)| label));
        let is_level = self.x_labels.is_none()
            || longest + 10.0 + (longest / 2.0 - 56.0).max(0.0) <= length / (high - low);
        for (tick, label) in &labelled {
            let x = plot.at([*tick, 0.0])[0];
            canvas.add(rectangle([x - 1.0, plot.top], [2.0, PLOT_HEIGHT - 1.0], GRID));
            let (below, anchor) = if is_level { (30.0, Anchor::Middle) } else { (18.0, Anchor::Head) };
            canvas.write(&[label], [x, plot.base() + below], TYPE, anchor);
        }
        canvas.bottom = plot.base() + 20.0 + if is_level { TYPE } else { longest };
        let name = wrapped(&self.x_name, TYPE, length, 2);
        canvas.paragraph(&name, f64::midpoint(plot.left, plot.right), TYPE, Anchor::Middle);
    }

    fn line(&self, line: usize, plot: &Plot, canvas: &mut Canvas) {
        let (series, (colour, dashes)) = (&self.series[line], self.pen(line));
        for stretch in series.points.split(|[_, y]| !y.is_finite()) {
            canvas.add(stroke(stretch.iter().map(|&point| plot.at(point)), &colour, dashes, 5.0));
        }
        for (index, &point) in series.points.iter().enumerate().filter(|(_, [_, y])| y.is_finite()) {
            let [x, y] = plot.at(point);
            let dot = || Circle::new().set("cx", x).set("cy", y);
            if series.points.len() <= 30 {
                canvas.add(dot().set("r", 6).set("fill", colour.as_str()));
            }
            if series.best == Some(index) {
                canvas.add(dot().set("r", 14).set("fill", "none").set("stroke", INK).set("stroke-width", 3));
            }
        }
    }

    fn legend(&self, canvas: &mut Canvas) {
        let (mut x, mut y) = (canvas.width, 0.0);
        let named = self.series.iter().enumerate().step_by(self.series.len().div_ceil(NAMED));
        for (line, series) in named.filter(|(_, series)| !series.name.is_empty()) {
            let name = wrapped(&series.name, TYPE, canvas.width - 2.0 * MARGIN - 74.0, 3);
            let width = if name.len() == 1 { 74.0 + widest(&name) } else { canvas.width };
            if x + width > canvas.width - MARGIN {
                let height = name.len() as f64 * TYPE * LEADING + 8.0;
                (x, y, canvas.bottom) = (MARGIN, canvas.bottom + height / 2.0, canvas.bottom + height);
            }
            let (colour, dashes) = self.pen(line);
            canvas.add(stroke([[x, y], [x + 64.0, y]], &colour, dashes, 5.0));
            canvas.write(&name, [x + 74.0, y], TYPE, Anchor::Left);
            x += width + 26.0;
        }
        canvas.bottom += 8.0;
    }
}

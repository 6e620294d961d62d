//! A sheet to draw on, as SVG, and its PNG. The font is built in, so a bare container draws the same.

use std::sync::{Arc, LazyLock};

use anyhow::Context;
use resvg::usvg::fontdb::{Database, Source};
use resvg::{tiny_skia, usvg};
use svg::Node;
use svg::node::element::{Rectangle, Text};

use super::lettering::{FONT_FILE, text_width, wrapped};
use super::{TITLE, WIDTH};

/// Charts are opaque, so they read the same on Discord's dark and light themes.
const PAPER: &str = "#fdfdfb";
pub const INK: &str = "#1b1b1f";

/// At the 900 pixels of a chart, this is about 11 on a phone.
pub const TYPE: f64 = 27.0;
pub const MARGIN: f64 = 20.0;
/// From one line of a label to the next, as a share of its size.
pub const LEADING: f64 = 1.15;

static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_source(Source::Binary(Arc::new(FONT_FILE)));
    Arc::new(fonts)
});

pub struct Canvas {
    shapes: Vec<Box<dyn Node>>,
    pub labels: Vec<Caption>,
    pub width: f64,
    /// How far down the sheet is used.
    pub bottom: f64,
}

/// One line of text.
pub struct Caption {
    pub text: String,
    /// Where its middle starts.
    pub start: [f64; 2],
    pub size: f64,
    /// It reads from the bottom up.
    pub is_upright: bool,
}

/// Which part of a label stands at the point that it is given.
#[derive(Clone, Copy)]
pub enum Anchor {
    Left,
    Middle,
    Right,
    /// Of an upright label.
    Foot,
    Head,
}

pub fn rectangle([x, y]: [f64; 2], [width, height]: [f64; 2], fill: &str) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height).set("fill", fill)
}

impl Caption {
    /// The SVG library escapes the text.
    fn node(&self) -> Text {
        let [x, y] = self.start;
        let turn = if self.is_upright { " rotate(-90)" } else { "" };
        Text::new(&self.text)
            .set("transform", format!("translate({x:.1} {y:.1}){turn}"))
            .set("y", self.size * 0.35)
            .set("font-size", self.size)
    }
}

impl Canvas {
    pub fn new(width: f64) -> Self {
        Self { shapes: Vec::new(), labels: Vec::new(), width, bottom: 14.0 }
    }

    /// One of the usual width, under its title.
    pub fn titled(title: &str) -> Self {
        let mut canvas = Self::new(WIDTH);
        canvas.caption(title, TITLE);
        canvas
    }

    pub fn add(&mut self, shape: impl Node) {
        self.shapes.push(Box::new(shape));
    }

    /// Writes lines that are known to fit, centred across the point.
    pub fn write(&mut self, lines: &[impl AsRef<str>], [x, y]: [f64; 2], size: f64, anchor: Anchor) {
        for (index, line) in lines.iter().enumerate() {
            let across = (index as f64 - (lines.len() - 1) as f64 / 2.0) * size * LEADING;
            let length = text_width(line.as_ref(), size);
            let start = match anchor {
                Anchor::Left => [x, y + across],
                Anchor::Middle => [(x - length / 2.0).min(self.width - length - 4.0).max(4.0), y + across],
                Anchor::Right => [x - length, y + across],
                Anchor::Foot => [x + across, y],
                Anchor::Head => [x + across, y + length],
            };
            let is_upright = matches!(anchor, Anchor::Foot | Anchor::Head);
            self.labels.push(Caption { text: line.as_ref().to_owned(), start, size, is_upright });
        }
    }

    /// Writes lines below all that is drawn.
    pub fn paragraph(&mut self, lines: &[String], x: f64, size: f64, anchor: Anchor) {
        let height = lines.len() as f64 * size * LEADING + 6.0;
        self.write(lines, [x, self.bottom + height / 2.0], size, anchor);
        self.bottom += height;
    }

    pub fn caption(&mut self, text: &str, size: f64) {
        self.paragraph(&wrapped(text, size, self.width - 2.0 * MARGIN, 4), MARGIN, size, Anchor::Left);
    }

    pub fn height(&self) -> f64 {
        (self.bottom + 14.0).ceil()
    }

    pub fn pixels(self) -> anyhow::Result<tiny_skia::Pixmap> {
        let size @ [width, height] = [self.width, self.height()];
        let sheet = svg::Document::new().set("width", width).set("height", height);
        let sheet =
            sheet.set("font-family", "DejaVu Sans").set("fill", INK).add(rectangle([0.0; 2], size, PAPER));
        let sheet = self.shapes.into_iter().fold(sheet, svg::Document::add);
        let sheet = self.labels.iter().map(Caption::node).fold(sheet, svg::Document::add);

        let font = usvg::FontdbResolver::new(|| Arc::clone(&FONTS));
        let resolvers = usvg::Resolvers { font: &font, ..usvg::Resolvers::default() };
        let tree =
            usvg::Tree::from_data(sheet.to_string().as_bytes(), &usvg::Options::default(), &resolvers)?;
        let mut pixels =
            tiny_skia::Pixmap::new(width as u32, height as u32).context("the chart has no size")?;
        resvg::render(&tree, tiny_skia::Transform::default(), &mut pixels.as_mut());
        Ok(pixels)
    }
}

/// The colour that lies `share` of the way from one to another.
pub fn blend(from: [u8; 3], to: [u8; 3], share: f64) -> String {
    let channel =
        |index: usize| (f64::from(from[index]) * (1.0 - share) + f64::from(to[index]) * share).round() as u8;
    format!("#{:02x}{:02x}{:02x}", channel(0), channel(1), channel(2))
}

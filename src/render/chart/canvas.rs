//! A sheet to draw on, as SVG, and its PNG. The font is built in, so a bare container draws the same.

use std::sync::{Arc, LazyLock};

use anyhow::Context;
use resvg::usvg::fontdb::{Database, Source};
use resvg::{tiny_skia, usvg};
use svg::Node;
use svg::node::element::{Rectangle, Text};

use crate::text::clip;

/// Charts are opaque, so they read the same on Discord's dark and light themes.
const PAPER: &str = "#fdfdfb";
pub const INK: &str = "#1b1b1f";

/// The mean width of a character, as a share of the font size, a little on the safe side.
const GLYPH: f64 = 0.58;

static FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_source(Source::Binary(Arc::new(include_bytes!("../../../assets/DejaVuSans.ttf"))));
    Arc::new(fonts)
});

pub struct Canvas {
    nodes: Vec<Box<dyn Node>>,
    pub width: f64,
    /// How far down the sheet is used.
    pub bottom: f64,
}

pub fn text_width(text: &str, size: f64) -> f64 {
    text.chars().count() as f64 * size * GLYPH
}

/// The SVG library escapes the text.
pub fn text(content: &str, [x, y]: [f64; 2], size: f64, anchor: &str) -> Text {
    let content = content.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    Text::new(content)
        .set("x", x)
        .set("y", y)
        .set("font-size", size)
        .set("text-anchor", anchor)
        .set("fill", INK)
}

pub fn rectangle([x, y]: [f64; 2], [width, height]: [f64; 2], fill: &str) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height).set("fill", fill)
}

impl Canvas {
    pub fn new(width: f64) -> Self {
        Self { nodes: Vec::new(), width, bottom: 12.0 }
    }

    pub fn add(&mut self, node: impl Node) {
        self.nodes.push(Box::new(node));
    }

    /// Adds a line of text below all that is drawn, cut to fit.
    pub fn caption(&mut self, content: &str, size: f64) {
        self.bottom += size * 1.35;
        let room = ((self.width - 40.0) / (size * GLYPH * 0.93)) as usize;
        self.add(text(&clip(content, room), [20.0, self.bottom], size, "start"));
    }

    pub fn png(self) -> anyhow::Result<Vec<u8>> {
        let height = (self.bottom + 16.0).ceil();
        let sheet = svg::Document::new()
            .set("width", self.width)
            .set("height", height)
            .set("font-family", "DejaVu Sans");
        let sheet = self
            .nodes
            .into_iter()
            .fold(sheet.add(rectangle([0.0, 0.0], [self.width, height], PAPER)), svg::Document::add);

        let font = usvg::FontdbResolver::new(|| Arc::clone(&FONTS));
        let resolvers = usvg::Resolvers { font: &font, ..usvg::Resolvers::default() };
        let tree =
            usvg::Tree::from_data(sheet.to_string().as_bytes(), &usvg::Options::default(), &resolvers)?;
        let mut pixels =
            tiny_skia::Pixmap::new(self.width as u32, height as u32).context("the chart has no size")?;
        resvg::render(&tree, tiny_skia::Transform::default(), &mut pixels.as_mut());
        Ok(pixels.encode_png()?)
    }
}

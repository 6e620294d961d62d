//! The built-in font, and text measured in it, so that no label is cut off or runs into another.

use std::sync::LazyLock;

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use crate::text::one_line;

pub static FONT_FILE: &[u8] = include_bytes!("../../../assets/DejaVuSans.ttf");

static FONT: LazyLock<FontRef<'static>> =
    LazyLock::new(|| FontRef::new(FONT_FILE).expect("the built-in font is sound"));

pub fn text_width(text: &str, size: f64) -> f64 {
    let (glyphs, metrics) =
        (FONT.charmap(), FONT.glyph_metrics(Size::new(size as f32), LocationRef::default()));
    text.chars().filter_map(|c| metrics.advance_width(glyphs.map(c)?)).map(f64::from).sum()
}

/// Whether the font has all of its letters.
pub fn can_draw(text: &str) -> bool {
    let glyphs = FONT.charmap();
    text.chars().all(|c| glyphs.map(c).is_some())
}

/// A word that the font lacks is marked as left out, rather than drawn as a row of boxes.
fn drawable(text: &str) -> String {
    let text = one_line(text);
    let mut words: Vec<_> = text.split(' ').map(|word| if can_draw(word) { word } else { "[…]" }).collect();
    words.dedup_by(|a, b| a == b && *a == "[…]");
    words.join(" ")
}

/// How many of `chars` fit in `room`.
fn fitting(chars: impl Iterator<Item = char>, size: f64, mut room: f64) -> usize {
    let fits = |c: &char| {
        room -= text_width(c.encode_utf8(&mut [0; 4]), size);
        room >= 0.0
    };
    chars.take_while(fits).count()
}

/// The text on at most `most` lines of width `room`. If it is longer, the last line keeps its end,
/// since that is where like names differ.
pub fn wrapped(text: &str, size: f64, room: f64, most: usize) -> Vec<String> {
    let mut rest: Vec<_> = drawable(text).chars().collect();
    let mut lines = Vec::new();
    loop {
        let fit = fitting(rest.iter().copied(), size, room).max(1);
        if fit >= rest.len() {
            lines.push(rest.iter().collect());
            return lines;
        }
        if lines.len() + 1 == most {
            let half = (room - text_width("…", size)) / 2.0;
            let [start, end] =
                [fitting(rest.iter().copied(), size, half), fitting(rest.iter().rev().copied(), size, half)];
            lines.push(rest[..start].iter().chain(&['…']).chain(&rest[rest.len() - end..]).collect());
            return lines;
        }
        let end = (1..=fit).rev().find(|&end| rest[end] == ' ' || rest[end - 1] == '-').unwrap_or(fit);
        lines.push(rest.drain(..end).collect());
        rest.drain(..rest.iter().take_while(|&&c| c == ' ').count());
    }
}

//! Which chart each odds answer gets. `bars`, `heat` and `lines` draw on a `canvas`, and know no game.

mod bars;
pub(super) mod canvas;
pub(super) mod curves;
pub(super) mod heat;
mod lettering;
pub(super) mod lines;
mod rankings;
#[cfg(test)]
mod tests;

use canvas::Canvas;

use crate::render::deathwatch::matrix;
use crate::render::odds::fight_title;
use crate::render::wfrp3::stances;
use crate::table::OddsAnswer;

pub(super) const WIDTH: f64 = 900.0;
pub(super) const TITLE: f64 = 32.0;

fn drawn(answer: &OddsAnswer) -> Canvas {
    match answer {
        OddsAnswer::Roll(comparison) => curves::roll(comparison),
        OddsAnswer::RollSweep(sweep) => curves::sweep(sweep, &curves::title(&sweep.points)),
        OddsAnswer::Fight(comparison) => rankings::fight(comparison),
        OddsAnswer::FightSweep(sweep) => curves::sweep(sweep, &fight_title(&sweep.points)),
        OddsAnswer::Matrix(comparison) => matrix::chart::matrix(comparison),
        OddsAnswer::Stances(comparison) => stances::chart::stances(comparison),
        OddsAnswer::Advice(comparison) => rankings::advice(comparison),
    }
}

pub fn png(answer: &OddsAnswer) -> anyhow::Result<Vec<u8>> {
    let (pixels, mut file) = (drawn(answer).pixels()?, Vec::new());
    let mut encoder = png::Encoder::new(&mut file, pixels.width(), pixels.height());
    // Flat colours pack well with little searching. A chart is opaque, so they need no demultiplying.
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(pixels.data())?;
    Ok(file)
}

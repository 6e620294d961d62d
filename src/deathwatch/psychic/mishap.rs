//! Psychic Phenomena and Perils of the Warp, whose tables are in `config/deathwatch/mishaps.toml`.

use std::sync::{Arc, LazyLock};

use serde::Deserialize;

use super::Focus;
use crate::deathwatch::Consequences;
use crate::dice::{Dice, Purpose};
use crate::refusal::Refusal;
use crate::text::Cursor;

#[derive(Debug)]
pub struct Row {
    to: i32,
    pub name: Arc<str>,
    /// What it does to the psyker. All else is left to the table.
    pub befalls: Consequences,
}

/// A roll on one of the tables.
#[derive(Clone, Copy, Debug)]
pub struct Mishap {
    /// Before anything is added.
    pub roll: i32,
    pub row: &'static Row,
}

/// The chance that one Focus Power test brings each.
#[derive(Clone, Copy, Debug, Default)]
pub struct MishapOdds {
    pub phenomena: f64,
    pub perils: f64,
}

#[derive(Deserialize)]
struct Tables<R> {
    phenomena: Vec<R>,
    perils: Vec<R>,
}

static TABLES: LazyLock<Tables<Row>> = LazyLock::new(|| {
    #[derive(Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Line {
        to: i32,
        name: String,
        befalls: Option<String>,
    }
    let file: Tables<Line> = toml::from_str(include_str!("../../../config/deathwatch/mishaps.toml"))
        .expect("a test reads the tables");
    let row = |Line { to, name, befalls }| {
        let read =
            |text: String| Consequences::read(&mut Cursor::new(&text)).expect("a test reads the tables");
        Row { to, name: name.into(), befalls: befalls.map(read).unwrap_or_default() }
    };
    let [phenomena, perils] = [file.phenomena, file.perils].map(|lines| lines.into_iter().map(row).collect());
    Tables { phenomena, perils }
});

/// A total past the end is read on the last row.
fn place(rows: &[Row], total: i32) -> usize {
    rows.partition_point(|row| row.to < total).min(rows.len() - 1)
}

impl Focus {
    /// The last row of the Phenomena leads to the Perils.
    fn is_perilous(&self, phenomena: i32) -> bool {
        place(&TABLES.phenomena, phenomena + self.phenomena_bonus()) == TABLES.phenomena.len() - 1
    }

    /// The Phenomena and the Perils that a Focus Power test of `roll` brings.
    pub(super) fn mishaps(&self, roll: i32, dice: &mut impl Dice) -> Result<[Option<Mishap>; 2], Refusal> {
        let mut on = |rows: &'static [Row], name, bonus| {
            dice.roll(100, Purpose::new(name))
                .map(|roll| Mishap { roll, row: &rows[place(rows, roll + bonus)] })
        };
        let phenomena = self
            .stirs(roll)
            .then(|| on(&TABLES.phenomena, "the Phenomena", self.phenomena_bonus()))
            .transpose()?;
        let perils = phenomena
            .filter(|mishap| self.is_perilous(mishap.roll))
            .map(|_| on(&TABLES.perils, "the Perils", 0));
        Ok([phenomena, perils.transpose()?])
    }

    pub fn mishap_odds(&self) -> MishapOdds {
        let phenomena = (1..=100).filter(|&roll| self.stirs(roll)).count() as f64 / 100.0;
        let perilous = (1..=100).rev().take_while(|&roll| self.is_perilous(roll)).count() as f64 / 100.0;
        MishapOdds { phenomena, perils: phenomena * perilous }
    }
}

impl MishapOdds {
    pub fn count(&mut self, [phenomena, perils]: [Option<Mishap>; 2], share: f64) {
        self.phenomena += phenomena.map_or(0.0, |_| share);
        self.perils += perils.map_or(0.0, |_| share);
    }
}

//! Each stance at each difficulty, as JSON.

use serde::Serialize;

use crate::render::json::odds::{Figures, Method};
use crate::table::{self, Measure};
use crate::text::Choice;
use crate::wfrp3::Difficulty;

#[derive(Serialize)]
pub struct Stances {
    metric: Measure,
    difficulties: Vec<AtDifficulty>,
    #[serde(flatten)]
    method: Method,
}

#[derive(Serialize)]
struct AtDifficulty {
    difficulty: Difficulty,
    best: String,
    stances: Vec<InStance>,
}

#[derive(Serialize)]
struct InStance {
    stance: String,
    pool: String,
    #[serde(flatten)]
    figures: Figures,
}

/// A neutral stance is `c0` or `r0`, by the card side that it uses.
fn stance_name(odds: &table::StanceOdds) -> String {
    format!("{}{}", &odds.side.name()[..1], odds.stance.depth())
}

impl Stances {
    pub fn new(stances: &table::Stances) -> Self {
        let stance = |odds: &table::StanceOdds| InStance {
            stance: stance_name(odds),
            pool: odds.pool.to_string(),
            figures: (&odds.figures).into(),
        };
        let difficulties = Difficulty::ALL.iter().zip(&stances.rows).map(|(&difficulty, row)| AtDifficulty {
            difficulty,
            best: stance_name(stances.best(difficulty)),
            stances: row.iter().map(stance).collect(),
        });
        Self {
            metric: stances.measure,
            difficulties: difficulties.collect(),
            method: Method::new(stances.basis, stances.fell_back),
        }
    }
}

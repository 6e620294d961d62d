//! One card in every stance, at every difficulty.

use super::measure::best_of;
use super::request::{self, OddsOptions, PoolOptions};
use super::{CheckSetup, Figures, Lab, Measure, Subject, Table};
use crate::deathwatch::Depth;
use crate::odds::Basis;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::HouseRules;
use crate::text::{self, Choice};
use crate::wfrp3::{Difficulty, Pool, Side, Stance};

const DEEPEST: i32 = 3;

pub struct Stances {
    /// In a neutral stance, at the difficulty in focus.
    pub setup: CheckSetup,
    /// What "best" is judged by.
    pub measure: Measure,
    /// The difficulty that is shown in full.
    pub focus: Difficulty,
    pub basis: Basis,
    pub fell_back: bool,
    /// By difficulty, then from the greenest stance to the reddest.
    pub rows: Vec<Vec<StanceOdds>>,
}

pub struct StanceOdds {
    pub stance: Stance,
    pub side: Side,
    pub pool: Pool,
    pub figures: Figures,
}

impl Stances {
    pub fn value(&self, odds: &StanceOdds) -> f64 {
        odds.figures.get(self.measure).unwrap_or(0.0)
    }

    pub fn best(&self, difficulty: Difficulty) -> &StanceOdds {
        let row = &self.rows[difficulty as usize];
        &row[best_of(row.iter().map(|odds| self.value(odds)))]
    }
}

impl Table {
    pub(super) fn stances(
        &self,
        request: &request::Stances,
        options: &OddsOptions,
        rules: &HouseRules,
        lab: &mut Lab<'_>,
    ) -> Result<(Stances, bool), Refusal> {
        let Some(characteristic) = request.dice.characteristic else {
            refuse!("characteristic" => "This is needed, as in characteristic:4.")
        };
        if request.action.card.as_deref().is_none_or(text::is_none) {
            refuse!("card" => "This is needed, as in card:troll-feller-strike.");
        }
        let set_up = |difficulty, stance, side| {
            let dice = PoolOptions { difficulty: Some(difficulty), ..request.dice.clone() };
            self.check(
                &request::Wfrp {
                    pool: None,
                    stance: Some(stance),
                    dice,
                    action: request.action.clone(),
                    side: Some(side),
                },
                rules,
            )
        };
        let focus = request.dice.difficulty.unwrap_or(Difficulty::Easy);
        let setup = set_up(focus, Stance::Neutral, Side::Conservative)?;
        let is_hidden = self.may_see(setup.target.hidden)?;

        let deepest = DEEPEST.min(characteristic);
        let greens = (0..=deepest).rev().map(|steps| (Side::Conservative, steps));
        let track = greens.chain((0..=deepest).map(|steps| (Side::Reckless, steps)));
        let mut stances = Stances {
            setup,
            measure: Measure::Success,
            focus,
            basis: Basis::Exact,
            fell_back: false,
            rows: Vec::new(),
        };
        for &difficulty in Difficulty::ALL {
            let mut row = Vec::new();
            for (side, steps) in track.clone() {
                let stance = if steps == 0 { Stance::Neutral } else { Stance::Deep(side, steps) };
                let setup = set_up(difficulty, stance, side)?;
                let pool = setup.check.pool;
                let odds = lab.odds(&Subject::Check(Box::new(setup)), options, Depth::Headlines)?;
                stances.measure = odds.headline();
                if odds.basis != Basis::Exact {
                    (stances.basis, stances.fell_back) = (odds.basis, odds.fell_back);
                }
                row.push(StanceOdds { stance, side, pool, figures: odds.figures });
            }
            stances.rows.push(row);
        }
        Ok((stances, is_hidden))
    }
}

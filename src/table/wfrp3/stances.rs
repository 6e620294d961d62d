//! One card in every stance, at every difficulty.

use super::check::CheckSetup;
use super::options::{PoolOptions, StancesOptions, Wfrp};
use super::performer::Performer;
use crate::limits;
use crate::odds::{Basis, Depth};
use crate::refusal::{Refusal, refuse};
use crate::table::figures::{Calculator, Figures, Measure, Measured, OddsOptions, best_of};
use crate::table::scene::{Parties, Rollable, Scene};
use crate::text::Choice;
use crate::wfrp3::{Difficulty, Pool, Side, Stance, Track};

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

/// The stances of one with no track, each with its side of the card. Neutral has both.
fn either_way(deepest: i32) -> Vec<(Stance, Side)> {
    let greens = (0..=deepest).rev().map(|steps| (Side::Conservative, steps));
    let reds = (0..=deepest).map(|steps| (Side::Reckless, steps));
    greens.chain(reds).map(|(side, steps)| (Stance::new(side, steps), side)).collect()
}

/// Those of a track, as far as there are `dice` to turn.
fn along(track: Track, dice: i32, in_neutral: Side) -> Vec<(Stance, Side)> {
    let mut stances: Vec<_> = track.stances().collect();
    stances.sort_by_key(|stance| stance.depth());
    stances.truncate(stances.partition_point(|stance| stance.depth() <= dice).clamp(1, limits::TRACK));
    stances.sort();
    stances.into_iter().map(|stance| (stance, stance.side().unwrap_or(in_neutral))).collect()
}

impl StancesOptions {
    pub fn answer(
        &self,
        scene: &Scene,
        options: &OddsOptions,
        calculator: &mut Calculator<'_>,
    ) -> Result<(Stances, Parties), Refusal> {
        let set_up = |difficulty, stance, side| {
            let dice = PoolOptions { difficulty: Some(difficulty), ..self.dice.clone() };
            Wfrp { pool: None, stance: Some(stance), dice, action: self.action.clone(), side }.set_up(scene)
        };
        let focus = self.dice.difficulty.unwrap_or(Difficulty::Easy);
        let (setup, parties) = set_up(focus, Stance::NEUTRAL, None)?;
        let Some(play) = &setup.check.play else {
            refuse!("card" => "This is needed, as in card:troll-feller-strike.");
        };

        let dice = setup.check.shares.first().map_or(0, |(_, dice)| dice.characteristic());
        let (actor, _) = Performer::new(scene, self.action.acting_as.as_deref())?;
        let track = match actor.fighter().and_then(|actor| actor.sheet.track) {
            Some(track) => along(track, dice, play.side),
            None => either_way(DEEPEST.min(dice)),
        };
        let gathers = play.price.is_none() && !play.can_wound();
        let cells = Difficulty::ALL.len() * track.len();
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
            for &(stance, side) in &track {
                let (setup, _) = set_up(difficulty, stance, Some(side))?;
                let pool = setup.check.pool;
                let odds = calculator
                    .in_parts(cells, |calculator| setup.odds(calculator, options, Depth::Headlines))?;
                // A card that gathers is judged by what it gathers.
                let is_gained = |&measure: &Measure| odds.figures.get(measure).is_some() && gathers;
                let gained = [Measure::MeanPower, Measure::MeanFavour].into_iter().find(is_gained);
                stances.measure = gained.unwrap_or(odds.headline());
                if odds.basis != Basis::Exact {
                    (stances.basis, stances.fell_back) = (odds.basis, odds.fell_back);
                }
                row.push(StanceOdds { stance, side, pool, figures: odds.figures });
            }
            stances.rows.push(row);
        }
        Ok((stances, parties))
    }
}

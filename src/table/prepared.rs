//! Any game's roll, before and after its dice.

use crate::dice::{Expression, Tray};
use crate::odds::Depth;
use crate::refusal::Refusal;
use crate::table::deathwatch::{DeathwatchRoll, DeathwatchSetup};
use crate::table::dice::{DiceRoll, dice_odds};
use crate::table::figures::{AdviceOf, Advisable, Calculator, OddsOf, OddsOptions};
use crate::table::question::Decisions;
use crate::table::scene::{GameRoll, Parties, Rollable, Scene};
use crate::table::wfrp3::{CheckRoll, CheckSetup};

#[derive(Clone)]
pub enum Prepared {
    Deathwatch(DeathwatchSetup),
    Wfrp3(Box<CheckSetup>),
    Dice(Expression),
}

pub enum Rolled {
    Deathwatch(DeathwatchRoll),
    Wfrp3(CheckRoll),
    Dice(DiceRoll),
}

pub type Odds = OddsOf<Prepared>;
pub type Advice = AdviceOf<Prepared>;

/// The options of any game's roll.
pub trait Prepare: Send + Sync {
    fn prepare(&self, scene: &Scene) -> Result<(Prepared, Parties), Refusal>;
}

impl<T: Rollable<Setup: Into<Prepared>>> Prepare for T {
    fn prepare(&self, scene: &Scene) -> Result<(Prepared, Parties), Refusal> {
        self.set_up(scene).map(|(setup, parties)| (setup.into(), parties))
    }
}

impl From<DeathwatchSetup> for Prepared {
    fn from(setup: DeathwatchSetup) -> Self {
        Self::Deathwatch(setup)
    }
}

impl From<CheckSetup> for Prepared {
    fn from(setup: CheckSetup) -> Self {
        Self::Wfrp3(setup.into())
    }
}

impl From<Expression> for Prepared {
    fn from(expression: Expression) -> Self {
        Self::Dice(expression)
    }
}

impl Prepared {
    pub fn roll(self, tray: &mut Tray, decisions: &Decisions) -> Result<Rolled, Refusal> {
        Ok(match self {
            Self::Deathwatch(setup) => Rolled::Deathwatch(setup.roll(tray)?),
            Self::Wfrp3(setup) => Rolled::Wfrp3(setup.roll(tray, decisions)?),
            Self::Dice(expression) => Rolled::Dice(DiceRoll { throws: expression.roll(tray)?, expression }),
        })
    }

    pub fn odds(
        self,
        calculator: &mut Calculator<'_>,
        options: &OddsOptions,
        depth: Depth,
    ) -> Result<Odds, Refusal> {
        let odds = match &self {
            Self::Deathwatch(setup) => setup.odds(calculator, options, depth),
            Self::Wfrp3(setup) => setup.odds(calculator, options, depth),
            Self::Dice(expression) => dice_odds(expression, calculator, options, depth),
        };
        Ok(odds?.of(self, depth))
    }
}

impl Rolled {
    pub fn game(&self) -> &dyn GameRoll {
        match self {
            Self::Deathwatch(roll) => roll,
            Self::Wfrp3(roll) => roll,
            Self::Dice(roll) => roll,
        }
    }
}

/// The options of any game's `advise`.
pub trait Advise: Send {
    fn advice(&self, scene: &Scene, calculator: &mut Calculator<'_>) -> Result<(Advice, Parties), Refusal>;
}

impl<T: Advisable<Setup: Into<Prepared>>> Advise for T {
    fn advice(&self, scene: &Scene, calculator: &mut Calculator<'_>) -> Result<(Advice, Parties), Refusal> {
        let (AdviceOf { target, chosen, plays, offers, setups }, parties) =
            calculator.exactly(|budget| self.advise(scene, budget))?;
        Ok((
            AdviceOf { target, chosen, plays, offers, setups: setups.into_iter().map(Into::into).collect() },
            parties,
        ))
    }
}

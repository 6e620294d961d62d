//! What can be rolled, and what rolling it gives. Each game's own folder does the work.

use super::amend::{Amended, Amendment, Decisions};
use super::{AttackSetup, CheckSetup, Events, OpposedSetup, Scene, TestSetup, wfrp3};
use crate::deathwatch::{OpposedRoll, Outcome, Tabletop, Test};
use crate::dice::{Expression, Throw, Tray};
use crate::refusal::{Refusal, refuse};

/// A command's options. Its roll and its odds both start here.
pub trait Rollable: Send + Sync {
    fn set_up(&self, scene: &Scene) -> Result<Prepared, Refusal>;
}

#[derive(Clone)]
pub enum Prepared {
    Attack(Box<AttackSetup>),
    Test(Box<TestSetup>),
    Opposed(Box<OpposedSetup>),
    Check(Box<CheckSetup>),
    Dice(Expression),
    Tabletop(Tabletop),
}

pub enum Rolled {
    Attack(Box<AttackSetup>, Box<Outcome>),
    Test(Box<TestSetup>, i32),
    Opposed(Box<OpposedSetup>, OpposedRoll),
    /// It has no roll while it waits for its defender.
    Check(Box<CheckSetup>, Option<Box<crate::wfrp3::Roll>>),
    Dice(Expression, Vec<Throw>),
}

impl Prepared {
    pub(super) fn roll(self, tray: &mut Tray, decisions: &Decisions) -> Result<Rolled, Refusal> {
        Ok(match self {
            Self::Attack(setup) => {
                let outcome = setup.attack.roll(tray)?;
                Rolled::Attack(setup, Box::new(outcome))
            }
            Self::Test(setup) => Rolled::Test(setup, Test::roll(tray)?),
            Self::Opposed(setup) => {
                let rolled = setup.opposed().roll(tray)?;
                Rolled::Opposed(setup, rolled)
            }
            Self::Check(setup) => {
                let roll = setup.roll(tray, decisions)?;
                Rolled::Check(setup, roll.map(Box::new))
            }
            Self::Dice(expression) => {
                let throws = expression.roll(tray)?;
                Rolled::Dice(expression, throws)
            }
            Self::Tabletop(_) => refuse!("The tabletop wargame has odds, but no roll."),
        })
    }
}

impl Rolled {
    pub(super) fn amendments(&self) -> Vec<Amendment> {
        match self {
            Self::Attack(setup, outcome) => setup.amendments(outcome),
            Self::Test(setup, roll) => setup.amendments(*roll),
            Self::Opposed(setup, rolled) => setup.roller.amendments(rolled.rolls[0]),
            Self::Check(setup, roll) => wfrp3::amend::of_check(setup, roll.as_deref()),
            Self::Dice(..) => Vec::new(),
        }
    }

    /// `input` answers the prompt that the same amendment gave without one.
    pub(super) fn amend(
        self,
        amendment: Amendment,
        input: Option<&str>,
        decisions: Decisions,
    ) -> Result<Amended, Refusal> {
        match self {
            Self::Attack(setup, outcome) => setup.amend(&outcome, amendment, input, decisions),
            Self::Test(setup, roll) => setup.amend(roll, amendment, decisions),
            Self::Opposed(setup, rolled) => setup.roller.amend(rolled.rolls[0], amendment, decisions),
            Self::Check(setup, roll) => {
                wfrp3::amend::amend(setup, roll.as_deref(), amendment, input, decisions)
            }
            Self::Dice(..) => Err(amendment.unfit()),
        }
    }

    /// All that the roll does to those in it. An amendment's events take the place of these.
    pub(super) fn events(&self) -> Events {
        match self {
            Self::Attack(setup, outcome) => Events::Deathwatch(setup.events(outcome)),
            Self::Test(setup, _) => Events::Deathwatch(setup.events()),
            Self::Opposed(setup, _) => Events::Deathwatch(setup.roller.events()),
            Self::Check(setup, Some(roll)) => Events::Wfrp3(setup.check.events(roll)),
            Self::Check(_, None) | Self::Dice(..) => Events::None,
        }
    }

    /// The place of the target whose answer the roll has stopped for.
    pub(super) fn waits_for(&self) -> Option<usize> {
        match self {
            Self::Attack(_, outcome) => outcome.waiting.as_ref().map(|waiting| waiting.defender),
            Self::Check(_, None) => Some(0),
            _ => None,
        }
    }

    /// Whether it is what one does with a turn, rather than a test that can come at any time.
    pub(super) fn is_action(&self) -> bool {
        match self {
            Self::Attack(..) => true,
            Self::Check(setup, _) => setup.check.play.is_some(),
            Self::Test(..) | Self::Opposed(..) | Self::Dice(..) => false,
        }
    }

    pub fn has_odds(&self) -> bool {
        !matches!(self, Self::Attack(setup, _) if !setup.attack.defenders[0].is_known)
    }
}

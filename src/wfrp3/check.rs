//! A check that is ready to roll.

use super::card::CardSide;
use super::menu::Menu;
use super::{Pool, Rules, Side, Target};

#[derive(Clone, Debug)]
pub struct Check {
    pub pool: Pool,
    pub rules: Rules,
    /// Fatigue reads as stress.
    pub mental: bool,
    /// `None` for a plain check.
    pub action: Option<Action>,
}

#[derive(Clone, Debug)]
pub struct Action {
    pub side: Side,
    pub card: CardSide,
    /// The basic attack made while the card recharges.
    pub fallback: CardSide,
    /// `None` when the card is no attack.
    pub weapon: Option<Weapon>,
    pub target: Option<Target>,
}

#[derive(Clone, Copy, Debug)]
pub struct Weapon {
    /// The characteristic and the weapon's rating together.
    pub damage: i32,
    pub critical_rating: Option<i32>,
    pub pierce: i32,
}

impl Check {
    pub fn weapon(&self) -> Option<Weapon> {
        self.action.as_ref()?.weapon
    }

    pub fn target(&self) -> Option<Target> {
        self.action.as_ref()?.target
    }

    pub(super) fn turns_off(&self) -> i32 {
        self.action.as_ref().map_or(0, |action| action.card.turns_off())
    }

    pub(super) fn menu(&self) -> Menu<'_> {
        Menu::new(self, self.action.as_ref().map_or(&[], |action| &action.card.lines))
    }

    pub(super) fn fallback_menu(&self) -> Menu<'_> {
        Menu::new(self, self.action.as_ref().map_or(&[], |action| &action.fallback.lines))
    }
}

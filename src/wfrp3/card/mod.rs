//! An action card: for each side, lines that symbols buy.

mod text;

use super::{Colour, Pool};
use crate::text::choice;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    sides: [CardSide; 2],
    pub ranged: bool,
}

choice! {
    pub enum Side {
        Conservative = "conservative" | "green",
        Reckless = "reckless" | "red",
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct CardSide {
    pub lines: Vec<Line>,
    /// The dice that the card adds to a built pool.
    pub dice: Pool,
    /// `None` when the card does not say.
    pub recharge: Option<i32>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    pub cost: i32,
    pub currency: Currency,
    pub effects: Vec<Effect>,
}

choice! {
    /// The symbol that pays for a line.
    pub enum Currency {
        Success = "S" | "success" | "successes",
        Boon = "B" | "boon" | "boons",
        Bane = "N" | "bane" | "banes",
        Comet = "C" | "comet" | "comets",
        Star = "X" | "star" | "chaos-star",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    Damage(i32),
    Strength,
    WeaponRating,
    Criticals(i32),
    IgnoreArmour,
    Pierce(i32),
    Severity,
    Fatigue(i32),
    Stress(i32),
    Recover(i32),
    SufferWounds(i32),
    /// For the table to apply.
    Text(String),
}

impl Side {
    pub fn colour(self) -> Colour {
        match self {
            Self::Conservative => Colour::Green,
            Self::Reckless => Colour::Red,
        }
    }
}

impl Card {
    pub fn side(&self, side: Side) -> &CardSide {
        &self.sides[side as usize]
    }

    /// Whether any line needs a damage figure to mean something.
    pub fn is_attack(&self) -> bool {
        let mut effects = self.sides.iter().flat_map(|side| &side.lines).flat_map(|line| &line.effects);
        effects.any(Effect::needs_a_hit)
    }
}

impl CardSide {
    /// The turns without the card after it succeeds. The turn of its use already takes off a token.
    pub fn turns_off(&self) -> i32 {
        (self.recharge.unwrap_or(0) - 1).max(0)
    }
}

impl Effect {
    pub fn needs_a_hit(&self) -> bool {
        use Effect::{Criticals, Damage, IgnoreArmour, Pierce, Severity, Strength, WeaponRating};
        matches!(
            self,
            Damage(_) | Strength | WeaponRating | Criticals(_) | IgnoreArmour | Pierce(_) | Severity
        )
    }
}

//! An action card: for each side, lines that symbols buy.

mod clause;
mod effects;
mod prose;
#[cfg(test)]
mod tests;
mod text;
mod words;

use super::notes::speaks_of_rules;
use super::{Ability, Characteristic, Colour, Pool, Quality, Skill, Weapon};
use crate::text::choice;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Card {
    sides: [CardSide; 2],
    pub ranged: bool,
    /// What it tests, if not the weapon's skill.
    pub check: Option<Ability>,
    /// What opposes it, in place of the target's defence.
    pub against: Option<Ability>,
    /// Its own damage, in place of a weapon's.
    pub base: Option<BaseDamage>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BaseDamage {
    pub rating: i32,
    pub plus: Option<Characteristic>,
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
    /// A success line's whole damage, in place of the weapon's.
    Whole(BaseDamage),
    /// So much more damage.
    Characteristic(Characteristic),
    WeaponRating,
    Criticals(i32),
    IgnoreArmour,
    Pierce(i32),
    Severity,
    /// To whoever plays the card.
    Suffer(Harm, i32),
    Recover(Harm, i32),
    /// To the target, on a success and whatever its soak.
    Inflict(Harm, i32),
    /// On this card, hit or miss.
    Tokens(i32),
    /// For the table to apply.
    Text(String),
}

choice! {
    pub enum Harm {
        Fatigue = "fatigue",
        Stress = "stress",
        Wound = "wound" | "wounds",
    }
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
        self.base.is_some() || self.effects().any(Effect::needs_damage)
    }

    pub fn can_wound(&self) -> bool {
        self.base.is_some() || self.effects().any(Effect::needs_a_hit)
    }

    fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.sides.iter().flat_map(CardSide::effects)
    }

    /// The first line's whole damage, if no line has a use for a weapon's.
    pub fn printed_damage(&self) -> Option<BaseDamage> {
        let lines = self.sides.iter().flat_map(|side| &side.lines);
        let mut wholes = lines.filter(|line| line.currency == Currency::Success).map(Line::whole_damage);
        let first = wholes.next()??;
        let needs_weapon = wholes.any(|whole| whole.is_none())
            || self.effects().any(|effect| *effect == Effect::WeaponRating);
        (!needs_weapon).then_some(first)
    }

    /// Those that its lines count as damage.
    pub fn characteristics(&self) -> impl Iterator<Item = Characteristic> {
        self.effects().filter_map(|effect| match *effect {
            Effect::Whole(whole) => whole.plus,
            Effect::Characteristic(which) => Some(which),
            _ => None,
        })
    }

    /// The text on either side that speaks of rules, each once.
    pub fn rules_in_text(&self) -> Vec<&str> {
        Line::rules_in_text(self.sides.iter().flat_map(|side| &side.lines))
    }

    /// Whether it is of the weapon's kind, and has no damage of its own.
    pub fn uses(&self, weapon: &Weapon) -> bool {
        self.base.is_none() && weapon.has(Quality::Ranged) == self.ranged
    }

    pub fn ability(&self) -> Ability {
        self.check.unwrap_or(Ability::Skill(if self.ranged { Skill::Ballistic } else { Skill::Weapon }))
    }
}

impl CardSide {
    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.lines.iter().flat_map(|line| &line.effects)
    }

    /// What the lines say that no figure counts.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.effects().filter_map(|effect| if let Effect::Text(text) = effect { Some(&**text) } else { None })
    }
}

impl Line {
    pub fn whole_damage(&self) -> Option<BaseDamage> {
        self.effects
            .iter()
            .find_map(|effect| if let Effect::Whole(whole) = *effect { Some(whole) } else { None })
    }

    /// The text on `lines` that could have changed a roll, each once.
    pub fn rules_in_text<'a>(lines: impl IntoIterator<Item = &'a Self>) -> Vec<&'a str> {
        let mut texts = Vec::new();
        for effect in lines.into_iter().flat_map(|line| &line.effects) {
            if let Effect::Text(text) = effect
                && speaks_of_rules(text)
                && !texts.contains(&text.as_str())
            {
                texts.push(text.as_str());
            }
        }
        texts
    }

    pub fn has_text(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Text(_)))
    }
}

impl Effect {
    fn needs_damage(&self) -> bool {
        use Effect::{Criticals, Damage, IgnoreArmour, Pierce, Severity, WeaponRating, Whole};
        matches!(
            self,
            Damage(_)
                | Whole(_)
                | Self::Characteristic(_)
                | WeaponRating
                | Criticals(_)
                | IgnoreArmour
                | Pierce(_)
                | Severity
        )
    }

    pub fn needs_a_hit(&self) -> bool {
        self.needs_damage() || matches!(self, Self::Inflict(..))
    }
}

//! An action card: for each side, lines that symbols buy.

mod clause;
mod effects;
mod gift;
mod prose;
#[cfg(test)]
mod tests;
mod text;
mod words;

use std::sync::Arc;

use super::notes::speaks_of_rules;
use super::{Ability, Characteristic, Colour, Counter, Effect, Pool, Price, Quality, Skill, Weapon};
use crate::effect::Until;
use crate::limits;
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
    /// It is a spell, or a blessing.
    pub price: Option<Price>,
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
    pub effects: Vec<LineEffect>,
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
pub enum LineEffect {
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
    /// Hit or miss. Less than 0 is lost.
    Gain(Counter, i32),
    Give(Gift),
    /// The target recovers, on a success.
    Heal(Harm, i32),
    /// So many wounds of whoever plays the card turn critical.
    OwnCriticals(i32),
    FreeManoeuvre,
    /// After a success, the card may be played once more this turn.
    Again,
    /// For the table to apply.
    Text(String),
}

/// An effect that a line gives.
#[derive(Clone, Debug, PartialEq)]
pub struct Gift {
    pub is_for_target: bool,
    pub effect: Arc<Effect>,
    /// The name alone finds it in the library.
    pub is_listed: bool,
    /// In place of the effect's own duration.
    pub until: Option<Until>,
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

impl Currency {
    /// Whether the player chooses the lines that it buys.
    pub fn is_good(self) -> bool {
        !matches!(self, Self::Bane | Self::Star)
    }
}

impl Card {
    /// A check that heals its target a wound a success, up to `most`.
    pub(super) fn healing(ability: Ability, most: i32) -> Self {
        let line = |cost| Line {
            cost,
            currency: Currency::Success,
            effects: vec![LineEffect::Heal(Harm::Wound, cost)],
        };
        let lines = (1..=most.min(limits::CARD_LINES as i32)).map(line).collect();
        let side = CardSide { lines, recharge: Some(0), ..CardSide::default() };
        Self { sides: [side.clone(), side], check: Some(ability), ..Self::default() }
    }

    pub fn heals_wounds(&self) -> bool {
        self.effects().any(|effect| matches!(effect, LineEffect::Heal(Harm::Wound, _)))
    }

    /// Whether it is played at a foe.
    pub fn is_hostile(&self) -> bool {
        self.can_wound()
            || self.against.is_some()
            || !self.helps() && self.effects().any(LineEffect::is_for_target)
    }

    /// Whether it is played on an ally: it heals, or is a blessing with something to give.
    pub fn helps(&self) -> bool {
        let is_blessing = self.price.is_some_and(|price| price.counter == Counter::Favour);
        !self.can_wound()
            && self.against.is_none()
            && (self.effects().any(|effect| matches!(effect, LineEffect::Heal(..)))
                || is_blessing && self.effects().any(LineEffect::is_for_target))
    }

    /// What it is played to gain, as Channel Power is.
    pub fn gathers(&self) -> Option<Counter> {
        let gained = |effect: &LineEffect| {
            if let LineEffect::Gain(counter, 1..) = *effect { Some(counter) } else { None }
        };
        self.effects().find_map(gained).filter(|_| self.price.is_none() && !self.can_wound())
    }

    pub fn side(&self, side: Side) -> &CardSide {
        &self.sides[side as usize]
    }

    /// Whether any line needs a damage figure to mean something.
    pub fn is_attack(&self) -> bool {
        self.base.is_some() || self.effects().any(LineEffect::needs_damage)
    }

    pub fn can_wound(&self) -> bool {
        self.base.is_some() || self.effects().any(LineEffect::needs_a_hit)
    }

    fn effects(&self) -> impl Iterator<Item = &LineEffect> {
        self.sides.iter().flat_map(CardSide::effects)
    }

    /// The first line's whole damage, if no line has a use for a weapon's.
    pub fn printed_damage(&self) -> Option<BaseDamage> {
        let lines = self.sides.iter().flat_map(|side| &side.lines);
        let mut wholes = lines.filter(|line| line.currency == Currency::Success).map(Line::whole_damage);
        let first = wholes.next()??;
        let needs_weapon = wholes.any(|whole| whole.is_none())
            || self.effects().any(|effect| *effect == LineEffect::WeaponRating);
        (!needs_weapon).then_some(first)
    }

    /// Those that its lines count as damage.
    pub fn characteristics(&self) -> impl Iterator<Item = Characteristic> {
        self.effects().filter_map(|effect| match *effect {
            LineEffect::Whole(whole) => whole.plus,
            LineEffect::Characteristic(which) => Some(which),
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

    /// Whether it says what it tests, in words or by what it costs.
    pub fn names_check(&self) -> bool {
        self.check.is_some() || self.price.is_some()
    }

    pub fn ability(&self) -> Ability {
        let of_weapon = if self.ranged { Skill::Ballistic } else { Skill::Weapon };
        self.check.unwrap_or(Ability::Skill(self.price.map_or(of_weapon, |price| price.counter.skill())))
    }
}

impl CardSide {
    pub fn effects(&self) -> impl Iterator<Item = &LineEffect> {
        self.lines.iter().flat_map(|line| &line.effects)
    }

    /// What the lines say that no figure counts.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.effects()
            .filter_map(|effect| if let LineEffect::Text(text) = effect { Some(&**text) } else { None })
    }
}

impl Line {
    pub fn whole_damage(&self) -> Option<BaseDamage> {
        self.effects
            .iter()
            .find_map(|effect| if let LineEffect::Whole(whole) = *effect { Some(whole) } else { None })
    }

    /// The text on `lines` that could have changed a roll, each once.
    pub fn rules_in_text<'a>(lines: impl IntoIterator<Item = &'a Self>) -> Vec<&'a str> {
        let mut texts = Vec::new();
        for effect in lines.into_iter().flat_map(|line| &line.effects) {
            if let LineEffect::Text(text) = effect
                && speaks_of_rules(text)
                && !texts.contains(&text.as_str())
            {
                texts.push(text.as_str());
            }
        }
        texts
    }

    /// Its effects that happen. What the player chose for the target needs a success; what went wrong does not.
    pub fn effects_on(&self, success: bool) -> impl Iterator<Item = &LineEffect> {
        self.effects.iter().filter(move |effect| match effect {
            LineEffect::Give(_) | LineEffect::Heal(..) if !self.currency.is_good() => true,
            _ => success || !effect.needs_a_success(),
        })
    }

    pub fn has_text(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, LineEffect::Text(_)))
    }
}

impl LineEffect {
    fn needs_damage(&self) -> bool {
        use LineEffect::{Criticals, Damage, IgnoreArmour, Pierce, Severity, WeaponRating, Whole};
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

    fn is_for_target(&self) -> bool {
        self.needs_a_hit() || matches!(self, Self::Heal(..) | Self::Give(Gift { is_for_target: true, .. }))
    }

    pub fn needs_a_success(&self) -> bool {
        self.is_for_target() || *self == Self::Again
    }

    pub fn needs_a_hit(&self) -> bool {
        self.needs_damage() || matches!(self, Self::Inflict(..))
    }
}

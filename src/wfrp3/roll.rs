//! The live roller. Simulation calls the same two steps, and records nothing.

use super::card::Line;
use super::dice::Net;
use super::{Check, Colour, Effects, Source, Spend, Symbols};
use crate::dice::{Dice, Purpose};
use crate::refusal::{Refusal, refuse};

#[derive(Clone, Debug)]
pub struct Roll {
    pub faces: Vec<(Colour, i32)>,
    pub symbols: Symbols,
    /// After spare chaos stars are settled, and before comets are spent.
    pub net: Net,
    pub spend: Spend,
    pub bought: Vec<(Source, Line)>,
    pub severities: Vec<i32>,
    /// From lines and exertion together.
    pub fatigue: i32,
    pub wounds: Option<i32>,
    /// The player chose the spend.
    pub is_chosen: bool,
    pub has_other_spends: bool,
}

impl Check {
    #[inline]
    pub(super) fn throw(
        &self,
        dice: &mut impl Dice,
        mut seen: impl FnMut(Colour, i32),
    ) -> Result<Symbols, Refusal> {
        let mut symbols = Symbols::default();
        for (colour, count) in self.pool.colours() {
            let mut owed = count;
            while owed > 0 {
                let number = dice.roll(colour.sides(), Purpose::new(colour.purpose()))?;
                let face = colour.face(number);
                seen(colour, number);
                symbols = symbols + face;
                owed += face.righteous - 1;
            }
        }
        Ok(symbols)
    }

    /// The wounds of a spend, with its severities drawn. With no target, the GM draws them.
    pub(super) fn wounds(
        &self,
        effects: &Effects,
        dice: &mut impl Dice,
        mut seen: impl FnMut(i32),
    ) -> Result<i32, Refusal> {
        let deck = &self.rules.severities;
        let mut wounds = effects.wounds;
        for _ in 0..self.target().map_or(0, |_| effects.severities) {
            let severity = deck.of(dice.roll(deck.cards(), Purpose::DRAW)?);
            seen(severity);
            wounds += severity;
        }
        Ok(wounds)
    }

    /// Makes the best spend, or the one whose [`Spend::key`] is `chosen`.
    pub fn roll(&self, dice: &mut impl Dice, chosen: Option<&str>) -> Result<Roll, Refusal> {
        let menu = self.menu();
        let mut faces = Vec::new();
        let symbols = self.throw(dice, |colour, face| faces.push((colour, face)))?;
        let net = menu.settle(symbols.net());

        let spend = match chosen.map(|key| menu.ranked_spends(net, 1, |spend| spend.key() == key).pop()) {
            None => menu.best_spend(net).0,
            Some(Some(spend)) => spend,
            Some(None) => refuse!("These dice cannot buy that. Press Change spend again."),
        };
        let mut severities = Vec::new();
        let wounds = self.wounds(&spend.effects, dice, |severity| severities.push(severity))?;
        Ok(Roll {
            faces,
            symbols,
            net,
            spend,
            bought: menu.bought(spend.lines).cloned().collect(),
            severities,
            fatigue: spend.effects.fatigue + self.rules.exertion.fatigue(symbols.exertions),
            wounds: self.target().map(|_| wounds),
            is_chosen: chosen.is_some(),
            has_other_spends: !menu.ranked_spends(net, 1, |other| *other != spend).is_empty(),
        })
    }

    /// The other legal spends of the same dice, best first, each with the lines that it buys.
    pub fn other_spends(&self, roll: &Roll, most: usize) -> Vec<(Spend, Vec<Line>)> {
        let menu = self.menu();
        let others = menu.ranked_spends(roll.net, most, |spend| *spend != roll.spend).into_iter();
        others
            .map(|spend| (spend, menu.bought(spend.lines).map(|(_, line)| line.clone()).collect()))
            .collect()
    }
}

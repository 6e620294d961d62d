//! A card as one line: `1S +1; 3S +3; 1B +1, ignore armour; 1 black; recharge 2; reckless: C severity`.

use std::fmt;

use super::{BaseDamage, Card, CardSide, Currency, Gift, Harm, Line, LineEffect, Side, effects};
use crate::effect::Until;
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor, counted, joined};
use crate::wfrp3::{Ability, Characteristic, Colour, Finder, Pool, Price, Skill};

const EXAMPLE: &str = "1S +0; 3S +2; 2B +1 critical; 1N 1 fatigue; recharge 2; reckless: C ignore armour";
const HEADINGS: [&str; 8] =
    ["recharge", "ranged", "conservative", "reckless", "check", "base", "costs", "again"];

/// What ends one line's effects and starts something else.
pub(super) enum Heading {
    Line(i32, Currency),
    Side(Side),
    Dice(i32, Colour),
    Recharge,
    Ranged,
    /// `None` if no skill follows.
    Check(Option<Ability>),
    PrintedCheck(Ability),
    Base(i32),
    Price(Price),
    /// For every success line.
    Again,
}

pub(super) fn heading(text: &mut Cursor<'_>) -> Option<Heading> {
    let mut ahead = text.clone();
    let count = ahead.digits();
    let heading = match count {
        Some(_) if ahead.at_break() => return None,
        // `2 reckless:` is damage and then a side, so dice go by their colour alone.
        Some(count)
            if let Some(colour) =
                ahead.longest(Colour::ALL.iter().map(|&colour| (colour.name(), colour))) =>
        {
            ahead.longest([("dice", ()), ("die", ())]);
            Heading::Dice(count, colour)
        }
        _ if let Some(currency) = ahead.keyword() => Heading::Line(count.unwrap_or(1), currency),
        None if let Some(side) = ahead.keyword() => Heading::Side(side),
        None if ahead.phrase("check") => match ability(&mut ahead) {
            // Without its colon, `check your circumstances` is text.
            None if !text.rest().to_lowercase().starts_with("check:") => return None,
            ability => Heading::Check(ability),
        },
        None if ahead.longest([("costs", ()), ("cost", ())]).is_some() => Heading::Price(price(&mut ahead)?),
        // After a comma, it is one line's own.
        None if text.untrimmed().trim_start().starts_with(';') && ahead.phrase("again") => {
            ahead.at_break().then_some(Heading::Again)?
        }
        None if ahead.phrase("base") => {
            ahead.phrase("damage");
            Heading::Base(ahead.digits()?)
        }
        None => ahead.longest([("recharge", Heading::Recharge), ("ranged", Heading::Ranged)])?,
        Some(_) => return None,
    };
    *text = ahead;
    Some(heading)
}

/// Takes `3 power`.
fn price(text: &mut Cursor<'_>) -> Option<Price> {
    Some(Price { amount: text.digits()?, counter: text.keyword()? })
}

/// Where no line is being read, `again` needs no semicolon, and a price and a check are printed bare.
fn bare_heading(text: &mut Cursor<'_>) -> Option<Heading> {
    if text.phrase("again") {
        return Some(Heading::Again);
    }
    ability(text).map(Heading::PrintedCheck).or_else(|| price(text).map(Heading::Price))
}

/// Takes `stealth`, or `Stealth (Ag)`.
fn ability(text: &mut Cursor<'_>) -> Option<Ability> {
    let ability = Ability::take(text)?;
    let mut ahead = text.clone();
    if text.opens_bracket() && ahead.keyword() == Some(ability.characteristic()) {
        *text = ahead;
        text.close_bracket();
    }
    Some(ability)
}

/// What follows `check: stealth`.
fn opposition(text: &mut Cursor<'_>) -> Result<Option<Ability>, Refusal> {
    if text.longest([("against", ()), ("vs.", ()), ("vs", ()), ("versus", ())]).is_none() {
        return Ok(None);
    }
    text.longest([("target's", ()), ("target", ())]);
    if text.phrase("defence") || text.phrase("defense") {
        return Ok(None);
    }
    ability(text).map(Some).ok_or_else(|| unknown_ability(text))
}

/// What follows `base 3`.
fn added_characteristic(text: &mut Cursor<'_>) -> Result<Option<Characteristic>, Refusal> {
    if !text.symbol('+') {
        return Ok(None);
    }
    let added = text.keyword().map(Some);
    added.ok_or_else(|| text.unknown("base damage", Characteristic::names(), "base 3 + intelligence"))
}

impl Card {
    /// What comes before a side's name holds for both sides.
    pub fn read(mut text: Cursor<'_>, library: &impl Finder) -> Result<Self, Refusal> {
        let start = text.clone();
        let mut card = Self::default();
        let (mut chosen, mut repeats) = (0..=1, [false; 2]);
        while !text.is_done() {
            if text.symbol('.') {
                continue;
            }
            let at = text.clone();
            let sides = &mut card.sides[chosen.clone()];
            match heading(&mut text).or_else(|| bare_heading(&mut text)).ok_or_else(|| no_heading(&at))? {
                Heading::Again => repeats[chosen.clone()].fill(true),
                Heading::Price(_) if card.price.is_some() => {
                    return Err(at.refusal("A card has one cost for both sides. Keep one."));
                }
                Heading::Price(price) => {
                    at.bounded("A card's cost", Some(price.amount), 0..=30)?;
                    card.price = Some(price);
                }
                Heading::Side(side) => chosen = side as usize..=side as usize,
                Heading::Ranged => card.ranged = true,
                Heading::Check(_) | Heading::PrintedCheck(_) if card.check.is_some() => {
                    return Err(at.refusal("A card has one check for both sides. Keep one."));
                }
                Heading::Check(None) => return Err(unknown_ability(&text)),
                Heading::Check(ability) => (card.check, card.against) = (ability, opposition(&mut text)?),
                Heading::PrintedCheck(ability) => {
                    card.ranged |= ability == Ability::Skill(Skill::Ballistic);
                    (card.check, card.against) = (Some(ability), opposition(&mut text)?);
                }
                Heading::Base(_) if card.base.is_some() => {
                    return Err(at.refusal("A card has one base damage for both sides. Keep one."));
                }
                Heading::Base(rating) => {
                    let rating = at.bounded("base", Some(rating), 0..=100)?;
                    card.base = Some(BaseDamage { rating, plus: added_characteristic(&mut text)? });
                }
                Heading::Recharge => {
                    let recharge = text.value("recharge", 0..=20)?;
                    for side in sides {
                        side.recharge = Some(recharge);
                    }
                }
                Heading::Dice(count, colour) => {
                    let count = at.bounded("A card's dice", Some(count), 0..=10)?;
                    for side in sides {
                        side.dice = side.dice.with(colour, count);
                    }
                }
                Heading::Line(cost, currency) => {
                    let dearest = if currency == Currency::Star { 5 } else { 20 };
                    let cost = at.bounded("This cost", Some(cost), 1..=dearest)?;
                    let effects = effects::read(&mut text, currency, &sides[0].lines, library)?;
                    for side in &mut *sides {
                        side.lines.push(Line { cost, currency, effects: effects.clone() });
                    }
                    if sides.iter().any(|side| side.lines.len() > limits::CARD_LINES) {
                        let limit = limits::CARD_LINES;
                        return Err(at.refusal(format!("The limit is {limit} lines a side. Remove one.")));
                    }
                }
            }
        }
        if card.sides.iter().any(|side| side.lines.is_empty()) {
            return Err(start.refusal(format!("A card needs a line for each side. An example: {EXAMPLE}")));
        }
        let repeating = card.sides.iter_mut().zip(repeats).filter(|(_, repeats)| *repeats);
        for line in repeating.flat_map(|(side, _)| &mut side.lines) {
            if line.currency == Currency::Success && !line.effects.contains(&LineEffect::Again) {
                line.effects.push(LineEffect::Again);
            }
        }
        Ok(card)
    }
}

fn no_heading(at: &Cursor<'_>) -> Refusal {
    if at.clone().longest([("costs", ()), ("cost", ())]).is_some() {
        return at.refusal("A card costs a number of power or of favour, as in costs 3 power.");
    }
    at.unknown("a card", HEADINGS, EXAMPLE)
}

fn unknown_ability(at: &Cursor<'_>) -> Refusal {
    at.unknown("a check", Ability::names(), "check: stealth against observation")
}

impl Harm {
    /// `2 fatigue`, `2 wounds`.
    pub fn counted(self, count: i32) -> String {
        if self == Self::Wound { counted(count, "wound") } else { format!("{count} {self}") }
    }
}

impl fmt::Display for LineEffect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Damage(bonus) => write!(f, "{bonus:+} damage"),
            Self::Whole(BaseDamage { rating, plus: None }) => write!(f, "hits for {rating} damage"),
            Self::Whole(BaseDamage { rating, plus: Some(which) }) => {
                let sign = if rating < 0 { '-' } else { '+' };
                write!(f, "hits for {} {sign} {} damage", which.title(), rating.abs())
            }
            Self::Characteristic(which) => write!(f, "+{}", which.title()),
            Self::WeaponRating => f.write_str("+weapon rating"),
            Self::Criticals(count) => write!(f, "+{}", counted(count, "critical")),
            Self::IgnoreArmour => f.write_str("ignore armour"),
            Self::Pierce(pierce) => write!(f, "pierce {pierce}"),
            Self::Severity => f.write_str("severity"),
            Self::Suffer(Harm::Wound, count) => write!(f, "suffer {}", Harm::Wound.counted(count)),
            Self::Suffer(harm, count) => f.write_str(&harm.counted(count)),
            Self::Recover(harm, count) => write!(f, "recover {}", harm.counted(count)),
            Self::Inflict(harm, count) => write!(f, "target {}", harm.counted(count)),
            Self::Tokens(count) => write!(f, "{count:+} token{}", if count.abs() == 1 { "" } else { "s" }),
            Self::Gain(counter, count @ 1..) => write!(f, "gain {count} {counter}"),
            Self::Gain(counter, count) => write!(f, "lose {} {counter}", -count),
            Self::Give(ref gift) => gift.fmt(f),
            Self::Heal(harm, count) => write!(f, "target recovers {}", harm.counted(count)),
            Self::OwnCriticals(count) => write!(f, "suffer {}", counted(count, "critical")),
            Self::FreeManoeuvre => f.write_str("free manoeuvre"),
            Self::Again => f.write_str("again"),
            Self::Text(ref note) => write!(f, "\"{note}\""),
        }
    }
}

impl fmt::Display for Gift {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.is_for_target { "target " } else { "you " })?;
        if self.is_listed {
            f.write_str(&self.effect.name.to_lowercase())
        } else {
            write!(f, "({})", self.effect)
        }?;
        match self.until {
            Some(Until::Rounds { left, .. }) => write!(f, " {}", counted(left, "round")),
            Some(Until::Removed) => f.write_str(" lasting"),
            _ => Ok(()),
        }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{} {}", self.cost, self.currency, joined(&self.effects, ", "))
    }
}

impl fmt::Display for CardSide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let dice = (self.dice != Pool::default()).then(|| self.dice.in_words());
        let recharge = self.recharge.map(|recharge| format!("recharge {recharge}"));
        f.write_str(&joined(self.lines.iter().map(Line::to_string).chain(dice).chain(recharge), "; "))
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Price { counter, amount }) = self.price {
            write!(f, "costs {amount} {counter}; ")?;
        }
        if self.ranged {
            f.write_str("ranged; ")?;
        }
        if let Some(check) = self.check {
            let against = self.against.map(|against| format!(" against {against}"));
            write!(f, "check: {check}{}; ", against.unwrap_or_default())?;
        }
        if let Some(BaseDamage { rating, plus }) = self.base {
            write!(f, "base {rating}{}; ", plus.map(|plus| format!(" + {plus}")).unwrap_or_default())?;
        }
        match &self.sides {
            [green, red] if green == red => write!(f, "{green}"),
            [green, red] => write!(f, "conservative: {green}; reckless: {red}"),
        }
    }
}

//! A card as one line: `1S +1; 3S +3; 1B +1, ignore armour; 1 black; recharge 2; reckless: C severity`.

use std::fmt;

use super::{Card, CardSide, Currency, Effect, Line, Side};
use crate::limits;
use crate::refusal::Refusal;
use crate::text::{self, Choice, Cursor, choice, counted, joined};
use crate::wfrp3::{Colour, Pool};

const EXAMPLE: &str = "1S +0; 3S +2; 2B +1 critical; 1N 1 fatigue; recharge 2; reckless: C ignore armour";
const EFFECTS: &str = "+2, +1 critical, +Strength, +weapon rating, ignore armour, pierce 1, severity, 1 fatigue, 1 stress, recover 1 fatigue or suffer 1 wound";
const TEXT_CHARS: usize = 100;

/// What ends one line's effects and starts something else.
enum Heading {
    Line(i32, Currency),
    Side(Side),
    Dice(i32, Colour),
    Recharge,
    Ranged,
}

choice! {
    /// What a number in an effect counts.
    enum Unit {
        Damage = "damage",
        Critical = "critical" | "criticals" | "crit" | "crits",
        Fatigue = "fatigue",
        Stress = "stress",
        Wound = "wound" | "wounds",
    }
}

choice! {
    enum Verb {
        Strength = "strength",
        WeaponRating = "weapon-rating",
        IgnoreArmour = "ignore-armour" | "ignore-armor",
        Severity = "severity",
        Pierce = "pierce",
        Suffer = "suffer",
        Recover = "recover",
    }
}

fn heading(text: &mut Cursor<'_>) -> Option<Heading> {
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
        None => ahead.longest([("recharge", Heading::Recharge), ("ranged", Heading::Ranged)])?,
        Some(_) => return None,
    };
    *text = ahead;
    Some(heading)
}

impl Card {
    /// What comes before a side's name holds for both sides.
    pub fn read(mut text: Cursor<'_>) -> Result<Self, Refusal> {
        let start = text.clone();
        let mut card = Self::default();
        let mut chosen = 0..=1;
        while !text.is_done() {
            let at = text.clone();
            let sides = &mut card.sides[chosen.clone()];
            match heading(&mut text).ok_or_else(|| {
                at.unknown("a card", ["recharge", "ranged", "conservative", "reckless"], EXAMPLE)
            })? {
                Heading::Side(side) => chosen = side as usize..=side as usize,
                Heading::Ranged => card.ranged = true,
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
                    let cost = at.bounded(
                        "This cost",
                        Some(cost),
                        1..=if currency == Currency::Star { 1 } else { 20 },
                    )?;
                    let line = Line { cost, currency, effects: effects(&mut text)? };
                    for side in &mut *sides {
                        side.lines.push(line.clone());
                    }
                    if sides.iter().any(|side| side.lines.len() > limits::CARD_LINES) {
                        return Err(at.refusal(format!(
                            "The limit is {} lines a side. Remove one.",
                            limits::CARD_LINES
                        )));
                    }
                }
            }
        }
        if card.sides.iter().any(|side| side.lines.is_empty()) {
            return Err(start.refusal(format!("A card needs a line for each side. An example: {EXAMPLE}")));
        }
        Ok(card)
    }
}

fn ends_line(text: &Cursor<'_>) -> bool {
    text.is_done() || heading(&mut text.clone()).is_some()
}

fn effects(text: &mut Cursor<'_>) -> Result<Vec<Effect>, Refusal> {
    let mut effects = Vec::new();
    while !ends_line(text) {
        let at = text.clone();
        let effect = effect(text)?;
        // `1S +1 3Q +3` must not pass as three bonuses and a note.
        let is_repeat = |other| std::mem::discriminant(other) == std::mem::discriminant(&effect);
        if !matches!(effect, Effect::Text(_)) && effects.iter().any(is_repeat) {
            return Err(at.refusal(
                "This line already has such an effect. Start a new line with its cost: 1S, 2B, 1N, C or X.",
            ));
        }
        effects.push(effect);
    }
    if effects.is_empty() {
        return Err(text.refusal(format!("A line needs an effect: {EFFECTS}, or text in quotes.")));
    }
    Ok(effects)
}

fn effect(text: &mut Cursor<'_>) -> Result<Effect, Refusal> {
    let start = text.clone();
    let unclear = || {
        start.refusal(format!(
            "This effect is unclear. Write {EFFECTS}; or put it in quotes to keep it as text."
        ))
    };
    let mut ahead = text.clone();
    ahead.symbol('+');
    let verb = ahead.keyword::<Verb>().inspect(|_| *text = ahead);
    match verb {
        Some(Verb::Strength) => return Ok(Effect::Strength),
        Some(Verb::WeaponRating) => return Ok(Effect::WeaponRating),
        Some(Verb::IgnoreArmour) => return Ok(Effect::IgnoreArmour),
        Some(Verb::Severity) => return Ok(Effect::Severity),
        Some(Verb::Pierce) => return Ok(Effect::Pierce(text.value("pierce", 1..=100)?)),
        Some(Verb::Suffer | Verb::Recover) | None => {}
    }
    let Some(amount) = text.signed().or_else(|| text.digits()) else {
        return note(text).filter(|_| verb.is_none()).map(Effect::Text).ok_or_else(unclear);
    };
    let unit = if text.at_break() { None } else { text.keyword() };
    let count = || start.bounded("This effect", Some(amount), 1..=20);
    match (verb, unit) {
        (None, None) if !text.at_break() && !ends_line(text) && note(&mut text.clone()).is_some() => {
            Err(unclear())
        }
        (None, None | Some(Unit::Damage)) => {
            start.bounded("A line's damage", Some(amount), -100..=100).map(Effect::Damage)
        }
        (None, Some(Unit::Critical)) => count().map(Effect::Criticals),
        (None | Some(Verb::Suffer), Some(Unit::Fatigue)) => count().map(Effect::Fatigue),
        (None | Some(Verb::Suffer), Some(Unit::Stress)) => count().map(Effect::Stress),
        (Some(Verb::Suffer), Some(Unit::Wound)) => count().map(Effect::SufferWounds),
        (Some(Verb::Recover), Some(Unit::Fatigue)) => count().map(Effect::Recover),
        _ => Err(unclear()),
    }
}

/// Text for the table to apply. Without quotes, it may not look like an effect that we would apply.
fn note(text: &mut Cursor<'_>) -> Option<String> {
    let fits = |note: &String| (1..=TEXT_CHARS).contains(&note.chars().count());
    if let Some(inside) = text.rest().strip_prefix('"') {
        return Some(text.take(inside.find('"')? + 2).trim_matches('"').trim().to_owned()).filter(fits);
    }
    let mut words = Vec::new();
    while words.is_empty() || !(text.at_break() || ends_line(text) || text.rest().starts_with('+')) {
        words.push(Some(text.take_while(|c| !" ,;·\"".contains(c))).filter(|word| !word.is_empty())?);
    }
    // In `target gains 2 white dice`, the dice are the target's and not the card's.
    let mut ahead = text.clone();
    let runs_on = !text.at_break()
        && match heading(&mut ahead) {
            Some(Heading::Dice(..)) => true,
            Some(Heading::Line(..)) => {
                text.rest()[..text.rest().len() - ahead.rest().len()].matches(char::is_alphabetic).count() > 1
            }
            _ => false,
        };
    let note = words.join(" ");
    let rule_words = || Unit::names().chain(Verb::names()).chain(["armour", "recharge"]);
    let resembles = |word: &str| {
        rule_words()
            .any(|rule| strsim::normalized_damerau_levenshtein(&text::key(word), &text::key(rule)) > 0.8)
    };
    let is_prose =
        note.starts_with(char::is_alphabetic) && !resembles(&note) && !words.into_iter().any(resembles);
    Some(note).filter(|note| is_prose && !runs_on && fits(note))
}

impl fmt::Display for Effect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damage(bonus) => write!(f, "{bonus:+} damage"),
            Self::Strength => f.write_str("+Strength"),
            Self::WeaponRating => f.write_str("+weapon rating"),
            Self::Criticals(count) => write!(f, "+{}", counted(*count, "critical")),
            Self::IgnoreArmour => f.write_str("ignore armour"),
            Self::Pierce(pierce) => write!(f, "pierce {pierce}"),
            Self::Severity => f.write_str("severity"),
            Self::Fatigue(count) => write!(f, "{count} fatigue"),
            Self::Stress(count) => write!(f, "{count} stress"),
            Self::Recover(count) => write!(f, "recover {count} fatigue"),
            Self::SufferWounds(count) => write!(f, "suffer {}", counted(*count, "wound")),
            Self::Text(note) => write!(f, "\"{note}\""),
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
        let ranged = if self.ranged { "ranged; " } else { "" };
        match &self.sides {
            [green, red] if green == red => write!(f, "{ranged}{green}"),
            [green, red] => write!(f, "{ranged}conservative: {green}; reckless: {red}"),
        }
    }
}

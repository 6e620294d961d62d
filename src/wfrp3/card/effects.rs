//! What a line does, in short (`+2, 1 fatigue`) or as cards print it (`You hit for +2 damage`).

use std::mem::discriminant;

use super::clause::{Clause, Subject, Verb, applied};
use super::prose::{self, FOLLOWING_VERBS};
use super::words::{any_of, between, ends_clause, ends_line, has_any, is_among, next_word};
use super::{Currency, Line, LineEffect, gift};
use crate::refusal::Refusal;
use crate::text::Cursor;
use crate::wfrp3::Finder;

const EFFECTS: &str = "+2, +1 critical, +Strength, +weapon rating, ignore armour, pierce 1, severity, 1 fatigue, recover 1 stress, suffer 1 wound, target 1 stress, +1 token, gain 2 power, target exposed, target recovers 2 wounds or again";

const AS_ABOVE: [&str; 6] =
    ["as above", "same as above", "the same as above", "as per above", "as the line above", "\"as above\""];

/// A line's effects so far.
#[derive(Default)]
struct Effects {
    /// Those that `as above` stands for, and that nothing has changed since.
    above: Vec<LineEffect>,
    own: Vec<LineEffect>,
}

/// The effects of one line, which costs `currency` and comes after `earlier`.
pub(super) fn read(
    text: &mut Cursor<'_>,
    currency: Currency,
    earlier: &[Line],
    library: &impl Finder,
) -> Result<Vec<LineEffect>, Refusal> {
    let above = earlier.iter().rfind(|line| line.currency == currency).or(earlier.last());
    let (mut effects, mut lead, mut replaces) = (Effects::default(), Clause::default(), false);
    // Taking a full stop would take the semicolon that `; again` needs.
    while !ends_line(text) {
        let is_new_sentence = !text.take_while(|c| ".!".contains(c)).is_empty();
        let start = text.clone();
        let is_joined =
            !effects.is_empty() && any_of(text, &["and", "but", "then", "plus", "except", "except that"]);
        if ends_line(text) {
            break;
        }
        if let Some(above) = above.filter(|_| effects.above.is_empty())
            && take_as_above(text)
        {
            let suits = |effect: &&LineEffect| {
                currency == Currency::Success || !matches!(effect, LineEffect::Whole(_))
            };
            effects.above = above.effects.iter().filter(suits).cloned().collect();
            continue;
        }
        let follows = is_among(FOLLOWING_VERBS, next_word(&mut text.clone()));
        let is_carried = if lead.verb.is_some() {
            is_joined || lead.who.is_some()
        } else {
            follows || is_joined && !effects.ends_in_text()
        };
        if is_new_sentence || !is_carried {
            lead = Clause::default();
        }
        let at = text.clone();
        if is_joined && !effects.above.is_empty() && text.phrase("for") {
            lead = Clause { who: None, verb: Some(Verb::Hit) };
        }
        let may_be_whole = currency == Currency::Success && !effects.own.iter().any(is_damage);
        let found = match effects.own.last() {
            Some(LineEffect::Text(note)) if prose::is_of_another_attack(note, text) => None,
            _ if let Some(effect) = gift::written_out(text, library)? => {
                lead = Clause::default();
                Some((None, effect))
            }
            _ if let Some(effect) = applied(text, &mut lead, may_be_whole) => Some((None, effect)),
            _ if let Some(effect) = gift::plain(text, &mut lead, library) => Some((None, effect)),
            _ => prose::told_hit(text, &mut lead, may_be_whole),
        };
        let words: Vec<_> = between(&start, text).split(' ').collect();
        // Only one success line applies, but other lines add up, so one cannot take another's place.
        let has_rival = |effect: &LineEffect| {
            let mut others = earlier.iter().flat_map(|line| &line.effects);
            others.any(|other| is_repeat(effect, other) && *other != LineEffect::Damage(0))
        };
        let is_exclusive = currency == Currency::Success || !effects.above.is_empty();
        let Some((told, effect)) =
            found.filter(|(_, effect)| is_exclusive || !has_any(&words, "instead") || !has_rival(effect))
        else {
            *text = at.clone();
            let note = prose::read(text).ok_or_else(|| {
                at.refusal(format!(
                    "This effect is unclear. Write {EFFECTS}; or put it in quotes to keep it as text."
                ))
            })?;
            let who = prose::prepared(&note.split(' ').collect::<Vec<_>>());
            lead = Clause { who: who.filter(|&who| who == Subject::Target), verb: None };
            effects.own.push(LineEffect::Text(note));
            continue;
        };
        effects.own.extend(told.map(LineEffect::Text));
        replaces = has_any(&words, "but except instead") || replaces && !is_new_sentence;
        let restates = has_any(&words, "for") && is_damage(&effect);
        if (replaces || restates) && !has_any(&words, "additional extra further more also plus")
            || matches!(effect, LineEffect::Whole(_))
        {
            effects.above.retain(|other| {
                !(is_repeat(&effect, other)
                    || is_damage(other) && (restates || matches!(effect, LineEffect::Whole(_))))
            });
        }
        let is_worded = is_joined || is_new_sentence || lead.verb.is_some();
        effects.add(effect, is_worded, &at)?;
    }
    if effects.is_empty() {
        return Err(text.refusal(format!("A line needs an effect: {EFFECTS}, or text in quotes.")));
    }
    let Effects { mut above, own } = effects;
    above.extend(own);
    Ok(above)
}

/// Not in `as above if the target is prone`.
fn take_as_above(text: &mut Cursor<'_>) -> bool {
    let mut ahead = text.clone();
    let is_found = any_of(&mut ahead, &AS_ABOVE)
        && (ends_clause(&ahead)
            || !is_among("if unless when while against to on", next_word(&mut ahead.clone())));
    if is_found {
        *text = ahead;
    }
    is_found
}

impl Effects {
    fn is_empty(&self) -> bool {
        self.above.is_empty() && self.own.is_empty()
    }

    fn ends_in_text(&self) -> bool {
        matches!(self.own.last(), Some(LineEffect::Text(_)))
    }

    /// A second effect of one kind adds to the first, if it `is_worded`.
    fn add(&mut self, effect: LineEffect, is_worded: bool, at: &Cursor<'_>) -> Result<(), Refusal> {
        let effect = in_bounds(effect, at)?;
        let is_above = self.above.iter().any(|other| is_repeat(&effect, other));
        match self.above.iter_mut().chain(&mut self.own).find(|other| is_repeat(&effect, other)) {
            None => self.own.push(effect),
            Some(first) if is_above || is_worded || *first == LineEffect::Damage(0) => {
                *first = in_bounds(sum(first, effect), at)?;
            }
            // `1S +1 3Q +3` must not pass as three bonuses and a note.
            Some(_) => {
                return Err(at.refusal(
                    "This line already has such an effect. Start a new line with its cost: 1S, 2B, 1N, C or X.",
                ));
            }
        }
        Ok(())
    }
}

fn is_damage(effect: &LineEffect) -> bool {
    matches!(effect, LineEffect::Damage(_) | LineEffect::Whole(_))
}

/// Of two effects of one kind.
fn sum(first: &LineEffect, second: LineEffect) -> LineEffect {
    use LineEffect::{Criticals, Damage, Gain, Heal, Inflict, OwnCriticals, Pierce, Recover, Suffer, Tokens};
    match (first, second) {
        (Damage(one), Damage(other)) => Damage(one + other),
        (Criticals(one), Criticals(other)) => Criticals(one + other),
        (Pierce(one), Pierce(other)) => Pierce(one + other),
        (Tokens(one), Tokens(other)) => Tokens(one + other),
        (Suffer(_, one), Suffer(harm, other)) => Suffer(harm, one + other),
        (Recover(_, one), Recover(harm, other)) => Recover(harm, one + other),
        (Inflict(_, one), Inflict(harm, other)) => Inflict(harm, one + other),
        (Heal(_, one), Heal(harm, other)) => Heal(harm, one + other),
        (Gain(_, one), Gain(counter, other)) => Gain(counter, one + other),
        (OwnCriticals(one), OwnCriticals(other)) => OwnCriticals(one + other),
        (_, second) => second,
    }
}

fn is_repeat(one: &LineEffect, other: &LineEffect) -> bool {
    use LineEffect::{Gain, Give, Heal, Inflict, Recover, Suffer, Text};
    match (one, other) {
        (Text(_) | Give(_), _) => false,
        (Gain(one, _), Gain(other, _)) => one == other,
        (LineEffect::Characteristic(one), LineEffect::Characteristic(other)) => one == other,
        (Suffer(one, _), Suffer(other, _))
        | (Heal(one, _), Heal(other, _))
        | (Recover(one, _), Recover(other, _))
        | (Inflict(one, _), Inflict(other, _)) => one == other,
        _ => discriminant(one) == discriminant(other),
    }
}

fn in_bounds(effect: LineEffect, at: &Cursor<'_>) -> Result<LineEffect, Refusal> {
    use LineEffect::{Criticals, Damage, Gain, Heal, Inflict, OwnCriticals, Pierce, Recover, Suffer, Tokens};
    match effect {
        Damage(bonus) => at.bounded("A line's damage", Some(bonus), -100..=100)?,
        LineEffect::Whole(whole) => at.bounded("A line's damage", Some(whole.rating), -100..=100)?,
        Pierce(pierce) => at.bounded("pierce", Some(pierce), 1..=100)?,
        Tokens(count) => at.bounded("A line's tokens", Some(count), -20..=20)?,
        Gain(counter, count) => at.bounded(&format!("A line's {counter}"), Some(count.abs()), 1..=20)?,
        Criticals(count)
        | OwnCriticals(count)
        | Heal(_, count)
        | Suffer(_, count)
        | Recover(_, count)
        | Inflict(_, count) => at.bounded("This effect", Some(count), 1..=20)?,
        _ => 0,
    };
    Ok(effect)
}

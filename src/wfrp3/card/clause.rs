//! One effect that the bot applies: `[who] [verb] [amount] what [remark]`.

use super::words::{any_of, between, ends_clause, ends_line, is_among, is_trailing_condition, next_word};
use super::{BaseDamage, Harm, LineEffect};
use crate::text::{Choice, Cursor, choice};
use crate::wfrp3::Characteristic;

choice! {
    pub enum Subject {
        You = "you" | "attacker" | "the-attacker",
        Attack = "attack" | "the-attack" | "this-attack" | "your-attack" | "this-action" | "it" | "the-blow"
            | "your-blow" | "the-shot" | "your-shot" | "the-strike" | "your-strike" | "the-spell" | "your-spell"
            | "the-hit" | "your-weapon",
        Target = "target" | "the-target" | "your-target" | "defender" | "the-defender" | "the-foe" | "your-foe"
            | "the-opponent" | "your-opponent" | "the-enemy" | "your-enemy" | "the-victim" | "your-victim",
    }
}

choice! {
    pub enum Verb {
        Hit = "hit-for" | "hits-for" | "hit-the-target-for" | "hit-your-target-for" | "strike-for"
            | "strike-the-target-for" | "strike-your-target-for" | "deal" | "deals" | "do" | "does"
            | "inflict" | "inflicts" | "cause" | "causes" | "dealing" | "doing" | "inflicting" | "causing"
            | "score" | "scores" | "scoring",
        Suffer = "suffer" | "suffers" | "suffering" | "take" | "takes" | "taking",
        Gain = "gain" | "gains" | "gaining" | "get" | "gets" | "has",
        Recover = "recover" | "recovers" | "recovering",
        Add = "add" | "adds" | "adding" | "place" | "put",
        Remove = "remove",
        Ignore = "ignore" | "ignores" | "ignoring",
    }
}

choice! {
    /// What an amount counts, beside the kinds of [`Harm`].
    enum Unit {
        Damage = "damage",
        Critical = "critical" | "criticals" | "crit" | "crits" | "critical-damage" | "critical-wound" | "critical-wounds",
        Token = "token" | "tokens" | "recharge-token" | "recharge-tokens",
    }
}

/// Effects that take no amount.
const PHRASES: [(&str, LineEffect); 8] = [
    ("weapon rating", LineEffect::WeaponRating),
    ("your weapon's damage rating", LineEffect::WeaponRating),
    ("damage equal to your weapon's damage rating", LineEffect::WeaponRating),
    ("severity", LineEffect::Severity),
    ("normal damage", LineEffect::Damage(0)),
    ("its normal damage", LineEffect::Damage(0)),
    ("normal weapon damage", LineEffect::Damage(0)),
    ("critical damage", LineEffect::Criticals(1)),
];

const AMOUNTS: [(&str, i32); 7] =
    [("a", 1), ("an", 1), ("one", 1), ("two", 2), ("three", 3), ("four", 4), ("five", 5)];

/// Words after an effect that say when or to whom it applies, and those that do so after `a` or `the`.
const QUALIFIERS: &str = "on to for from at in of by with against as if when unless until while per instead next or each every later equal times only";
const TIMES: &str = "turn round next following rest first encounter";

/// Who does what, which `and` carries on: `the target suffers 1 fatigue and 1 stress`.
#[derive(Clone, Copy, Default)]
pub struct Clause {
    pub who: Option<Subject>,
    pub verb: Option<Verb>,
}

/// Takes an effect, unless the words after it turn it into something else. Only where it `may_be_whole` is
/// `Strength + 2 damage` read, as all of the damage.
pub fn applied(text: &mut Cursor<'_>, lead: &mut Clause, may_be_whole: bool) -> Option<LineEffect> {
    let mut ahead = text.clone();
    let (effect, found) = phrase(&mut ahead, *lead, may_be_whole)?;
    // A bare number is damage, unless it counts the words after it, as in `2 power`.
    let taken = between(text, &ahead).trim_end_matches(' ');
    let is_bare = taken.ends_with(|c: char| c.is_ascii_digit()) && matches!(effect, LineEffect::Damage(_));
    if !ends_clause(&ahead) && !is_bare {
        any_of(&mut ahead, &["for this attack", "on this attack", "to this attack", "with this attack"]);
        if effect.needs_a_hit() {
            any_of(
                &mut ahead,
                &["to the damage", "to damage", "to your damage", "to the damage dealt", "damage"],
            );
            any_of(&mut ahead, &["to the target", "on the target", "to your target", "on your target"]);
        }
    }
    if !ends_clause(&ahead) {
        take_aside(&mut ahead);
    }
    if is_trailing_condition(&ahead) {
        return None;
    }
    if !ends_clause(&ahead) && !ends_line(&ahead) && !starts_another(&ahead) {
        let mut beyond = ahead.clone();
        let has_article = any_of(&mut beyond, &["a", "the", "your", "this"]);
        let word = next_word(&mut beyond);
        let is_qualified = is_among(if has_article { TIMES } else { QUALIFIERS }, word);
        if is_qualified || is_bare && !is_among("and", word) {
            return None;
        }
    }
    (*text, *lead) = (ahead, found);
    Some(effect)
}

/// Takes `as well`, `instead` or `instead of +1 damage`.
fn take_aside(text: &mut Cursor<'_>) {
    let mut ahead = text.clone();
    if !ahead.phrase("instead of") {
        any_of(text, &["instead", "as well", "too"]);
    } else if ahead.signed().is_some() || ahead.phrase("normal") {
        ahead.phrase("damage");
        *text = ahead;
    }
}

fn starts_another(text: &Cursor<'_>) -> bool {
    let mut ahead = text.clone();
    // `with 2 weapons` is no bonus.
    let counts_something = ahead.phrase("with") && ahead.digits().is_some();
    !counts_something && phrase(&mut text.clone(), Clause::default(), false).is_some()
}

fn skip_adverbs(text: &mut Cursor<'_>) {
    any_of(text, &["also", "instead", "now", "only", "additionally", "in addition", "immediately"]);
}

/// Takes `[who] [verb] what`. Whatever it leaves out, `carried` may supply.
fn phrase(text: &mut Cursor<'_>, carried: Clause, may_be_whole: bool) -> Option<(LineEffect, Clause)> {
    skip_adverbs(text);
    text.phrase("with");
    let who = text.keyword();
    skip_adverbs(text);
    let own = Clause { who, verb: text.keyword() };
    skip_adverbs(text);
    let lead = match own {
        Clause { who: None, verb: None } if !text.rest().starts_with(['+', '-']) => carried,
        Clause { who: None, verb } if carried.who == Some(Subject::Target) && verb != Some(Verb::Ignore) => {
            Clause { verb: verb.or(carried.verb), ..carried }
        }
        _ => own,
    };
    let start = text.clone();
    if lead.verb == Some(if lead.who == Some(Subject::Target) { Verb::Suffer } else { Verb::Hit }) {
        match whole_damage(text) {
            Some(whole) if may_be_whole => return Some((whole, lead)),
            // Beside other damage, `Strength + 2 damage` may be a second hit.
            Some(LineEffect::Whole(BaseDamage { rating, plus: Some(_) })) if rating != 0 => return None,
            _ => *text = start.clone(),
        }
    }
    let effect = object(text, lead).or_else(|| {
        // `Suffer 1 fatigue and pierce 1` has no use for the verb. A harm never falls back on the attacker.
        *text = start;
        let is_own = |effect: &LineEffect| matches!(effect, LineEffect::Suffer(..) | LineEffect::Recover(..));
        object(text, own)
            .filter(|effect| !is_own(effect) && (own.verb.is_none() || lead.who != Some(Subject::Target)))
    })?;
    Some((effect, lead))
}

/// Takes `Strength + 2 damage`, `3 + Int damage`, `5 damage` or `damage equal to your Strength`.
fn whole_damage(text: &mut Cursor<'_>) -> Option<LineEffect> {
    let is_named = text.phrase("damage equal to");
    let before = text.digits();
    let plus = if before.is_none() || text.symbol('+') || text.phrase("plus") {
        text.phrase("your");
        Some(text.keyword::<Characteristic>()?)
    } else {
        None
    };
    let mut ahead = text.clone();
    let weapons = ["weapon damage", "weapon rating", "your weapon's damage rating", "DR"];
    let is_added = ahead.symbol('+') || ahead.phrase("plus");
    if plus == Some(Characteristic::Strength) && before.is_none() && is_added && any_of(&mut ahead, &weapons)
    {
        *text = ahead;
        return Some(LineEffect::Damage(0));
    }
    let after = || if is_added { ahead.digits() } else { ahead.signed() };
    let rating = match before {
        Some(rating) => rating,
        None if let Some(rating) = (!text.at_break()).then(after).flatten() => {
            *text = ahead;
            rating
        }
        None => 0,
    };
    let has_unit = !text.at_break() && text.phrase("damage");
    (is_named || has_unit || plus.is_some() && ends_clause(text))
        .then_some(LineEffect::Whole(BaseDamage { rating, plus }))
}

/// Takes `Strength`, `your Agility` or `damage equal to your Agility`.
fn added_characteristic(text: &mut Cursor<'_>) -> Option<LineEffect> {
    let mut ahead = text.clone();
    ahead.phrase("damage equal to");
    ahead.phrase("your");
    let which = ahead.longest(Characteristic::ALL.iter().map(|&which| (which.name(), which)))?;
    // `Agility checks are harder` adds nothing.
    let is_amount = ends_clause(&ahead)
        || ends_line(&ahead)
        || which == Characteristic::Strength
            && !ahead.clone().phrase("check")
            && !ahead.clone().phrase("checks")
        || is_among("damage to and", next_word(&mut ahead.clone()));
    is_amount.then(|| {
        *text = ahead;
        LineEffect::Characteristic(which)
    })
}

/// What follows `lead`.
fn object(text: &mut Cursor<'_>, Clause { who, verb }: Clause) -> Option<LineEffect> {
    let is_on_target = who == Some(Subject::Target);
    let strikes = match verb {
        None => who.is_none(),
        Some(Verb::Hit | Verb::Gain | Verb::Add) => !is_on_target,
        Some(Verb::Suffer) => is_on_target,
        Some(Verb::Recover | Verb::Remove) => false,
        Some(Verb::Ignore) => {
            let points = text.digits().or_else(|| text.longest(AMOUNTS));
            any_of(text, &["all", "point of", "points of", "of"]);
            any_of(text, &["the", "your", "its", "their", "his"]);
            any_of(text, &["target's", "opponent's", "foe's", "enemy's", "defender's"]);
            let is_armour =
                any_of(text, &["armour", "armor", "armour's"]) | any_of(text, &["soak", "soak value"]);
            return (is_armour && !is_on_target)
                .then(|| points.map_or(LineEffect::IgnoreArmour, LineEffect::Pierce));
        }
    };
    let is_one_more = any_of(text, &["an additional", "an extra", "a further"]);
    any_of(text, &["additional", "extra", "bonus"]);
    let mut ahead = text.clone();
    ahead.symbol('+');
    let named = ahead.longest(PHRASES).or_else(|| added_characteristic(&mut ahead)).or_else(|| {
        ahead.phrase("pierce").then(|| ahead.signed().or_else(|| ahead.digits()).map(LineEffect::Pierce))?
    });
    if let Some(effect) = named {
        *text = ahead;
        return strikes.then_some(effect);
    }

    let figure = text.signed().or_else(|| text.digits());
    let amount = figure.or_else(|| text.longest(AMOUNTS)).or(is_one_more.then_some(1))?;
    let has_unit = !text.at_break();
    if has_unit {
        any_of(text, &["additional", "extra", "more", "bonus"]);
        any_of(text, &["point of", "points of", "normal"]);
    }
    let amount = if has_unit && any_of(text, &["less", "fewer"]) { -amount } else { amount };
    if let Some(harm) = has_unit.then(|| text.keyword::<Harm>()).flatten() {
        let is_aimed = any_of(text, &["to the target", "on the target", "to your target", "on your target"]);
        return match verb {
            _ if amount < 0 && verb.is_some() => None,
            None | Some(Verb::Suffer | Verb::Gain) if is_on_target => Some(LineEffect::Inflict(harm, amount)),
            _ if is_on_target => None,
            Some(Verb::Hit) => Some(LineEffect::Inflict(harm, amount)),
            None if is_aimed => Some(LineEffect::Inflict(harm, amount)),
            _ if is_aimed || who == Some(Subject::Attack) => None,
            // A bare `1 wound` could be anyone's.
            None | Some(Verb::Gain) if harm == Harm::Wound => None,
            None | Some(Verb::Suffer | Verb::Gain) => Some(LineEffect::Suffer(harm, amount)),
            Some(Verb::Recover | Verb::Remove) => Some(LineEffect::Recover(harm, amount)),
            Some(Verb::Add | Verb::Ignore) => None,
        };
    }
    match has_unit.then(|| text.keyword()).flatten() {
        Some(Unit::Token) if !is_on_target => {
            let this_card = ["to", "on", "from", "off"]
                .map(|word| [format!("{word} this card"), format!("{word} this action")]);
            let is_placed =
                text.longest(this_card.iter().flatten().map(|phrase| (phrase.as_str(), ()))).is_some();
            // `Gain a token` may be of any kind.
            let is_own = is_placed || verb != Some(Verb::Gain) || who == Some(Subject::Attack);
            let count = if verb == Some(Verb::Remove) { -amount.abs() } else { amount };
            is_own.then_some(LineEffect::Tokens(count))
        }
        Some(Unit::Critical) if strikes && (amount > 0 || verb.is_none()) => {
            Some(LineEffect::Criticals(amount))
        }
        Some(Unit::Damage) if strikes => Some(LineEffect::Damage(amount)),
        None if strikes && figure.is_some() && verb.is_none_or(|verb| verb == Verb::Hit) => {
            Some(LineEffect::Damage(amount))
        }
        _ => None,
    }
}

//! What a line does, in short (`+2, 1 fatigue`) or as cards print it (`You hit for +2 damage`).
//!
//! An effect is `[who] [verb] [amount] what [aside]`. Anything else is text for the table, and text
//! about someone else, a later attack or a condition keeps every number that it holds.

use std::mem::discriminant;

use super::text::{Divider, heading};
use super::{Effect, Harm};
use crate::refusal::Refusal;
use crate::text::{self, Cursor, choice};

const EFFECTS: &str = "+2, +1 critical, +Strength, +weapon rating, ignore armour, pierce 1, severity, 1 fatigue, recover 1 stress, suffer 1 wound, target 1 stress or +1 token";
const TEXT_CHARS: usize = 200;

choice! {
    enum Doer {
        You = "you",
        Attack = "attack" | "the-attack" | "this-attack" | "your-attack" | "this-action" | "it",
        Target = "target" | "the-target" | "your-target",
    }
}

choice! {
    enum Verb {
        Hit = "hit-for" | "hits-for" | "hit-the-target-for" | "hit-your-target-for" | "strike-for"
            | "strike-the-target-for" | "strike-your-target-for" | "deal" | "deals" | "do" | "does"
            | "inflict" | "inflicts" | "cause" | "causes",
        Suffer = "suffer" | "suffers" | "take" | "takes",
        Gain = "gain" | "gains" | "get" | "gets" | "has",
        Recover = "recover" | "recovers",
        Add = "add" | "adds" | "place" | "put",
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
const PHRASES: [(&str, Effect); 10] = [
    ("strength", Effect::Strength),
    ("your strength", Effect::Strength),
    ("weapon rating", Effect::WeaponRating),
    ("severity", Effect::Severity),
    ("normal damage", Effect::Damage(0)),
    ("critical damage", Effect::Criticals(1)),
    ("extra damage equal to your strength", Effect::Strength),
    ("damage equal to your strength", Effect::Strength),
    ("additional damage equal to your strength", Effect::Strength),
    ("your weapon's damage rating", Effect::WeaponRating),
];

const AMOUNTS: [(&str, i32); 6] = [("a", 1), ("an", 1), ("one", 1), ("two", 2), ("three", 3), ("four", 4)];

/// Words that put a clause beyond this attacker and this attack, or make it depend on something.
const ELSEWHERE: &str = "target target's targets foe foes enemy enemies opponent opponents ally ally's allies friend \
    another other others each every everyone anyone next later following until if when whenever unless while may can per";

/// A clause that starts so governs the rest of its sentence, commas and all.
const OPENERS: &str = "if when whenever unless until while next on for during after before";

/// Words after an effect that say when or to whom it applies, and those that do so after `a` or `the`.
const QUALIFIERS: &str = "on to for from at in of by with against as if when unless until while per instead next or each every later";
const TIMES: &str = "turn round next following rest first encounter";

/// Words that tie what follows them to what came before.
const LINKS: &str = "on to for from at in of by with against as if when unless until while per instead next or \
    gain gains get gets take takes suffer suffers has have add adds deal deals do does lose loses roll rolls \
    remove removes recover recovers inflict inflicts a an the your their its this";

/// Words that the bot would have applied, had their clause been clear.
const RULE_WORDS: &str = "damage critical fatigue stress wound strength weapon-rating ignore-armour severity pierce \
    suffer recover armour recharge";

fn bare(word: &str) -> String {
    word.trim_matches(|c: char| !c.is_alphanumeric()).to_lowercase()
}

fn is_among(words: &str, word: &str) -> bool {
    let word = bare(word);
    words.split(' ').any(|other| other == word)
}

fn any_of(text: &mut Cursor<'_>, phrases: &[&str]) -> bool {
    text.longest(phrases.iter().map(|&phrase| (phrase, ()))).is_some()
}

fn next_word<'a>(text: &mut Cursor<'a>) -> &'a str {
    text.take_while(|c| !" ,;·\"".contains(c))
}

fn ends_line(text: &Cursor<'_>) -> bool {
    text.is_done() || heading(&mut text.clone()).is_some()
}

fn ends_clause(text: &Cursor<'_>) -> bool {
    text.at_break() || text.rest().starts_with(['.', '!', '"'])
}

/// Who does what, which `and` carries on: `the target suffers 1 fatigue and 1 stress`.
#[derive(Clone, Copy, Default)]
struct Clause {
    who: Option<Doer>,
    verb: Option<Verb>,
}

/// The effects of one line.
pub(super) fn read(text: &mut Cursor<'_>) -> Result<Vec<Effect>, Refusal> {
    let (mut effects, mut lead) = (Vec::new(), Clause::default());
    loop {
        let is_new_sentence = !text.take_while(|c| ".!".contains(c)).is_empty();
        let is_joined = !effects.is_empty() && any_of(text, &["and", "but", "then"]);
        if ends_line(text) {
            break;
        }
        if is_new_sentence || !(is_joined || lead.verb.is_some() && lead.who.is_some()) {
            lead = Clause::default();
        }
        let at = text.clone();
        let effect = match applied(text, &mut lead) {
            Some(effect) => in_bounds(effect, &at)?,
            None => Effect::Text(prose(text).ok_or_else(|| {
                at.refusal(format!(
                    "This effect is unclear. Write {EFFECTS}; or put it in quotes to keep it as text."
                ))
            })?),
        };
        // `1S +1 3Q +3` must not pass as three bonuses and a note.
        if effects.iter().any(|other| is_repeat(&effect, other)) {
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

fn is_repeat(one: &Effect, other: &Effect) -> bool {
    use Effect::{Inflict, Recover, Suffer, Text};
    match (one, other) {
        (Text(_), _) => false,
        (Suffer(one, _), Suffer(other, _))
        | (Recover(one, _), Recover(other, _))
        | (Inflict(one, _), Inflict(other, _)) => one == other,
        _ => discriminant(one) == discriminant(other),
    }
}

fn in_bounds(effect: Effect, at: &Cursor<'_>) -> Result<Effect, Refusal> {
    use Effect::{Criticals, Damage, Inflict, Pierce, Recover, Suffer, Tokens};
    match effect {
        Damage(bonus) => at.bounded("A line's damage", Some(bonus), -100..=100)?,
        Pierce(pierce) => at.bounded("pierce", Some(pierce), 1..=100)?,
        Tokens(count) => at.bounded("A line's tokens", Some(count), -20..=20)?,
        Criticals(count) | Suffer(_, count) | Recover(_, count) | Inflict(_, count) => {
            at.bounded("This effect", Some(count), 1..=20)?
        }
        _ => 0,
    };
    Ok(effect)
}

/// Takes an effect that the bot applies, unless the words after it turn it into something else.
fn applied(text: &mut Cursor<'_>, lead: &mut Clause) -> Option<Effect> {
    let mut ahead = text.clone();
    let (effect, found) = phrase(&mut ahead, *lead)?;
    // A bare number is damage, unless it counts the words after it, as in `2 power`.
    let is_bare = text.rest()[..text.rest().len() - ahead.rest().len()]
        .trim_end_matches(' ')
        .ends_with(|c: char| c.is_ascii_digit())
        && matches!(effect, Effect::Damage(_));
    if !ends_clause(&ahead) && !is_bare {
        any_of(&mut ahead, &["for this attack", "on this attack", "to this attack", "with this attack"]);
        if effect.needs_a_hit() {
            let aims =
                ["to the damage", "to damage", "damage", "to the target", "on the target", "to your target"];
            any_of(&mut ahead, &aims);
        }
    }
    if !ends_clause(&ahead) && !ends_line(&ahead) && phrase(&mut ahead.clone(), Clause::default()).is_none() {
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

/// Takes `[who] [verb] what`. Whatever it leaves out, `carried` may supply.
fn phrase(text: &mut Cursor<'_>, carried: Clause) -> Option<(Effect, Clause)> {
    let own = Clause { who: text.keyword(), verb: text.keyword() };
    let lead = match own {
        Clause { who: None, verb: None } if !text.rest().starts_with(['+', '-']) => carried,
        Clause { who: None, verb } if carried.who == Some(Doer::Target) && verb != Some(Verb::Ignore) => {
            Clause { verb: verb.or(carried.verb), ..carried }
        }
        _ => own,
    };
    let start = text.clone();
    let effect = object(text, lead).or_else(|| {
        // `Suffer 1 fatigue and pierce 1` has no use for the verb. A harm never falls back on the attacker.
        *text = start;
        let is_own = |effect: &Effect| matches!(effect, Effect::Suffer(..) | Effect::Recover(..));
        object(text, own)
            .filter(|effect| !is_own(effect) && (own.verb.is_none() || lead.who != Some(Doer::Target)))
    })?;
    Some((effect, lead))
}

/// What follows `lead`.
fn object(text: &mut Cursor<'_>, Clause { who, verb }: Clause) -> Option<Effect> {
    let is_on_target = who == Some(Doer::Target);
    let strikes = match verb {
        None => who.is_none(),
        Some(Verb::Hit | Verb::Gain | Verb::Add) => !is_on_target,
        Some(Verb::Suffer) => is_on_target,
        Some(Verb::Recover | Verb::Remove) => false,
        Some(Verb::Ignore) => {
            any_of(text, &["all"]);
            any_of(text, &["the target's", "your target's", "target's", "its", "their"]);
            let is_armour = any_of(text, &["armour", "armor"]) | any_of(text, &["soak", "soak value"]);
            return (is_armour && !is_on_target).then_some(Effect::IgnoreArmour);
        }
    };
    let mut ahead = text.clone();
    ahead.symbol('+');
    let named = ahead.longest(PHRASES).or_else(|| {
        ahead.phrase("pierce").then(|| ahead.signed().or_else(|| ahead.digits()).map(Effect::Pierce))?
    });
    if let Some(effect) = named {
        *text = ahead;
        return strikes.then_some(effect);
    }

    let figure = text.signed().or_else(|| text.digits());
    let amount = figure.or_else(|| text.longest(AMOUNTS))?;
    let has_unit = !text.at_break();
    if has_unit {
        any_of(text, &["additional", "extra", "more"]);
    }
    if let Some(harm) = has_unit.then(|| text.keyword::<Harm>()).flatten() {
        let is_aimed = any_of(text, &["to the target", "on the target", "to your target", "on your target"]);
        return match verb {
            None | Some(Verb::Suffer | Verb::Gain) if is_on_target => Some(Effect::Inflict(harm, amount)),
            _ if is_on_target => None,
            Some(Verb::Hit) => Some(Effect::Inflict(harm, amount)),
            None if is_aimed => Some(Effect::Inflict(harm, amount)),
            _ if is_aimed || who == Some(Doer::Attack) => None,
            // A bare `1 wound` could be anyone's.
            None | Some(Verb::Gain) if harm == Harm::Wound => None,
            None | Some(Verb::Suffer | Verb::Gain) => Some(Effect::Suffer(harm, amount)),
            Some(Verb::Recover | Verb::Remove) => Some(Effect::Recover(harm, amount)),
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
            let is_own = is_placed || verb != Some(Verb::Gain) || who == Some(Doer::Attack);
            is_own.then_some(Effect::Tokens(if verb == Some(Verb::Remove) { -amount.abs() } else { amount }))
        }
        Some(Unit::Critical) if strikes => Some(Effect::Criticals(amount)),
        Some(Unit::Damage) if strikes => Some(Effect::Damage(amount)),
        None if strikes && figure.is_some() && verb.is_none_or(|verb| verb == Verb::Hit) => {
            Some(Effect::Damage(amount))
        }
        _ => None,
    }
}

/// Takes text for the table to apply. `None` if it could be an effect gone wrong.
fn prose(text: &mut Cursor<'_>) -> Option<String> {
    let fits = |note: &String| (1..=TEXT_CHARS).contains(&note.chars().count());
    if let Some(inside) = text.rest().strip_prefix('"') {
        return Some(text.take(inside.find('"')? + 2).trim_matches('"').trim().to_owned()).filter(fits);
    }
    let start = text.rest();
    let mut words = Vec::<&str>::new();
    loop {
        words.push(Some(next_word(text)).filter(|word| !word.is_empty())?);
        let taken = &start[..start.len() - text.rest().len()];
        match after(&words, taken, text) {
            Next::Continues => {}
            Next::Ends => break,
            Next::Unclear => return None,
        }
    }
    let note = start[..start.len() - text.rest().len()].trim_end_matches([' ', ',', ';', '·', '.', ':', '(']);
    let resembles = |word: &str| {
        let is_close =
            |rule| strsim::normalized_damerau_levenshtein(&text::key(word), &text::key(rule)) > 0.8;
        RULE_WORDS.split(' ').any(is_close)
    };
    // An effect with a qualifier is text too: `+2 damage against undead`.
    let is_qualified = words.iter().skip(2).any(|word| is_among(LINKS, word));
    let is_plain = note.starts_with(char::is_alphabetic)
        && !resembles(note)
        && !words.iter().any(|word| resembles(word));
    Some(note.to_owned()).filter(|note| (is_elsewhere(&words) || is_qualified || is_plain) && fits(note))
}

fn is_elsewhere(words: &[&str]) -> bool {
    words.iter().any(|word| is_among(ELSEWHERE, word))
}

enum Next {
    Continues,
    Ends,
    Unclear,
}

/// Whether text goes on after `words`. `taken` is those words with their punctuation.
fn after(words: &[&str], taken: &str, text: &Cursor<'_>) -> Next {
    let last = words[words.len() - 1];
    let gap = &taken[taken.trim_end_matches([' ', ',', ';', '·']).len()..];
    if text.is_done()
        || gap.contains([';', '·'])
        || last.ends_with(['.', '!'])
        || text.rest().starts_with('"')
    {
        return Next::Ends;
    }
    let mut ahead = text.clone();
    let heading = heading(&mut ahead);
    if gap.contains(',') {
        let has_bonus = words.iter().any(|word| word.starts_with('+'));
        let governs = is_among(OPENERS, words[0]) || is_elsewhere(words) && has_bonus;
        return if governs && heading.is_none() { Next::Continues } else { Next::Ends };
    }
    let is_linked = is_among(LINKS, last);
    if let Some(heading) = heading {
        let letters =
            text.rest()[..text.rest().len() - ahead.rest().len()].matches(char::is_alphabetic).count();
        return match heading {
            Divider::Line(..) if letters == 1 => Next::Ends,
            Divider::Recharge if ahead.digits().is_some() => Next::Ends,
            Divider::Side(_) | Divider::Ranged if !ahead.is_done() && ends_line(&ahead) => Next::Ends,
            Divider::Ranged if ahead.at_break() && !is_linked => Next::Ends,
            // In `target gains 2 white dice` the dice are the target's; in `drops it 1 black` nobody can tell.
            Divider::Line(..) | Divider::Dice(..) if !is_linked && text.clone().digits().is_some() => {
                Next::Unclear
            }
            _ => Next::Continues,
        };
    }
    let mut ahead = text.clone();
    let starts_effect = text.rest().starts_with('+') && !is_linked || ahead.phrase("and");
    if starts_effect && !is_elsewhere(words) && applied(&mut ahead, &mut Clause::default()).is_some() {
        Next::Ends
    } else {
        Next::Continues
    }
}

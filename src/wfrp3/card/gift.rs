//! What a line does beside damage and harm: power and favour, healing, effects, and a second play.

use super::clause::{Clause, Subject, Verb};
use super::words::{any_of, ends_clause, ends_line, is_trailing_condition};
use super::{Gift, Harm, LineEffect};
use crate::effect::Until;
use crate::refusal::Refusal;
use crate::text::Cursor;
use crate::wfrp3::{Effect, Finder};

const AGAIN: [&str; 4] =
    ["again", "play this card again", "you may play this card again", "you may perform this action again"];

const MANOEUVRE: [&str; 6] = [
    "free manoeuvre",
    "a free manoeuvre",
    "perform a free manoeuvre",
    "perform a manoeuvre for free",
    "you may perform a free manoeuvre",
    "you may perform a manoeuvre for free",
];

const BECOMES: [&str; 9] = ["is", "are", "become", "becomes", "gain", "gains", "suffer", "suffers", "gets"];

/// What `read` finds, and the text after it, if nothing follows that could limit it.
fn tried<'t>(
    from: &Cursor<'t>,
    read: impl FnOnce(&mut Cursor<'_>) -> Option<LineEffect>,
) -> Option<(LineEffect, Cursor<'t>)> {
    let mut text = from.clone();
    let effect = read(&mut text)?;
    let is_ended = ends_clause(&text) || ends_line(&text) || text.clone().phrase("and");
    (is_ended && !is_trailing_condition(&text)).then_some((effect, text))
}

/// Takes `you (+1 black incoming) 1 round`.
pub(super) fn written_out(
    text: &mut Cursor<'_>,
    library: &impl Finder,
) -> Result<Option<LineEffect>, Refusal> {
    let mut ahead = text.clone();
    let Some(who) = ahead.keyword::<Subject>().filter(|_| ahead.opens_bracket() && !ahead.at_break()) else {
        return Ok(None);
    };
    let is_surely_one = ahead.rest().starts_with(['+', '-']) && !library.is_stored();
    let effect = match Effect::read_unnamed(&mut ahead) {
        Ok(effect) if !effect.name.is_empty() => effect.into(),
        Err(refusal) if is_surely_one => return Err(refusal),
        _ => return Ok(None),
    };
    let until = if ahead.at_break() { None } else { Until::read(&mut ahead)? };
    *text = ahead;
    Ok(Some(LineEffect::Give(Gift {
        is_for_target: who == Subject::Target,
        effect,
        is_listed: false,
        until,
    })))
}

/// Takes any other, unless the words after it turn it into something else.
pub(super) fn plain(text: &mut Cursor<'_>, lead: &mut Clause, library: &impl Finder) -> Option<LineEffect> {
    let mut rest = text.clone();
    let named = rest.keyword::<Subject>();
    let who = named.or(lead.who);
    let (effect, after) = tried(text, |text| any_of(text, &AGAIN).then_some(LineEffect::Again))
        .or_else(|| tried(text, |text| any_of(text, &MANOEUVRE).then_some(LineEffect::FreeManoeuvre)))
        .or_else(|| tried(&rest, |text| gain(text, named, who)))
        .or_else(|| tried(&rest, |text| heal(text, named, *lead)))
        .or_else(|| tried(&rest, own_criticals).filter(|_| named != Some(Subject::Target)))
        .or_else(|| tried(&rest, |text| give(text, named, who, library)))?;
    *text = after;
    // `The target recovers 2 wounds and 1 stress`
    let goes_on = matches!(effect, LineEffect::Heal(..)) && !text.at_break() && text.clone().phrase("and");
    let who = effect.is_for_target().then_some(Subject::Target);
    *lead = Clause { who, verb: goes_on.then_some(Verb::Recover) };
    Some(effect)
}

fn amount(text: &mut Cursor<'_>) -> Option<i32> {
    text.digits().or_else(|| text.longest([("a", 1), ("one", 1), ("two", 2), ("three", 3), ("four", 4)]))
}

/// `gain 2 power`, `lose 1 favour`, `+2 power`.
fn gain(text: &mut Cursor<'_>, named: Option<Subject>, who: Option<Subject>) -> Option<LineEffect> {
    let verb = text.longest([("gain", 1), ("generate", 1), ("lose", -1)]);
    let count = match verb {
        Some(sign) => sign * amount(text).or_else(|| text.signed().filter(|&count| count > 0))?,
        None => text.signed().filter(|_| who != Some(Subject::Target))?,
    };
    any_of(text, &["additional", "extra", "more"]);
    let counter = text.keyword().filter(|_| named != Some(Subject::Target) && count != 0)?;
    Some(LineEffect::Gain(counter, count))
}

/// `target recovers 2 wounds`.
fn heal(text: &mut Cursor<'_>, named: Option<Subject>, lead: Clause) -> Option<LineEffect> {
    let is_carried = named.is_none() && lead.verb == Some(Verb::Recover);
    let has_verb = any_of(text, &["recovers", "heals", "regains"]);
    let count =
        amount(text).filter(|_| named.or(lead.who) == Some(Subject::Target) && (has_verb || is_carried))?;
    any_of(text, &["additional", "extra", "more"]);
    text.phrase("normal");
    Some(LineEffect::Heal(text.keyword::<Harm>()?, count))
}

/// `suffer 1 critical`.
fn own_criticals(text: &mut Cursor<'_>) -> Option<LineEffect> {
    let count = text.phrase("suffer").then(|| amount(text))??;
    any_of(text, &["critical", "criticals", "critical wound", "critical wounds"])
        .then_some(LineEffect::OwnCriticals(count))
}

/// `target exposed 2 rounds`, `you gain the Inspired condition`.
fn give(
    text: &mut Cursor<'_>,
    named: Option<Subject>,
    who: Option<Subject>,
    library: &impl Finder,
) -> Option<LineEffect> {
    let who = match text.longest(BECOMES.map(|verb| (verb, verb))) {
        Some("gain" | "suffer" | "become") => named.or(Some(Subject::You)),
        Some(_) => who,
        None => named,
    };
    let who = who.filter(|&who| who != Subject::Attack && !text.at_break())?;
    let effect =
        library.effect(text).ok()?.or_else(|| text.phrase("the").then(|| library.effect(text).ok()?)?)?;
    if !text.at_break() {
        text.phrase("condition");
    }
    let until = if text.at_break() { None } else { Until::read(text).ok()? };
    Some(LineEffect::Give(Gift { is_for_target: who == Subject::Target, effect, is_listed: true, until }))
}

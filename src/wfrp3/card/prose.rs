//! Text for the table. Text about someone else, a later attack or a condition keeps every number that it holds.

use super::LineEffect;
use super::clause::{Clause, Subject, Verb, applied};
use super::text::{Heading, heading};
use super::words::{
    ELSEWHERE, FOES, LINKS, OPENERS, any_of, between, ends_clause, ends_line, has_any, has_colon, is_among,
    is_trailing_condition, is_unknown_number, next_word,
};
use crate::text::{self, Choice, Cursor};
use crate::wfrp3::Characteristic;

const TEXT_CHARS: usize = 500;

/// Longer text is a sentence, and no effect gone wrong.
const SHORT_WORDS: usize = 4;

/// The most words that may tell of a hit before its damage.
const TELLING_WORDS: usize = 12;

/// Words that the bot would have applied, had their clause been clear.
const RULE_WORDS: &str = "damage critical fatigue stress wound strength weapon-rating ignore-armour severity pierce \
    suffer recover armour recharge";

/// Words that leave it open whether what follows them happens, or to whom.
const DOUBTS: &str = "must or not no cannot can't never fails fail would could might all any both second again \
    attacks allows allow lets choose nearby adjacent mount who that which";

/// Words that say no more than that the attack hits.
const HITTING: &str = "you your the this a attack attacker blow shot target foe enemy opponent defender it is hit hits \
    strike strikes struck instead";

/// Verbs that go on about whoever the sentence began with.
pub const FOLLOWING_VERBS: &str = "suffers suffering takes taking gains gaining gets recovers recovering \
    deals dealing doing inflicts inflicting causing ignoring";

fn is_elsewhere(words: &[&str]) -> bool {
    has_any(words, ELSEWHERE) || has_any(words, FOES)
}

fn is_sure(words: &[&str]) -> bool {
    !has_any(words, ELSEWHERE) && !has_any(words, DOUBTS) && !has_any(&words[..words.len().min(1)], OPENERS)
}

/// Who the words are about, if they state a plain fact of one party to this attack.
pub fn prepared(words: &[&str]) -> Option<Subject> {
    let start = words.iter().take(3).copied().collect::<Vec<_>>().join(" ");
    let mut start = Cursor::new(&start);
    start.keyword().filter(|_| is_sure(words) && !start.untrimmed().starts_with('\''))
}

/// Whether a sentence goes on about the attack that `note` brought up: `Make a second attack. It deals -2 damage`.
pub fn is_of_another_attack(note: &str, text: &Cursor<'_>) -> bool {
    let words: Vec<_> = note.split(' ').collect();
    has_any(&words, "attack strike shot")
        && has_any(&words, "second another next extra additional again free make perform")
        && text.clone().keyword() == Some(Subject::Attack)
}

/// Takes a hit that is told in words of its own, as in `The target is struck for +2 damage`. Returns those words,
/// if they say more than that it hits, and the effect.
pub fn told_hit(
    text: &mut Cursor<'_>,
    lead: &mut Clause,
    may_be_whole: bool,
) -> Option<(Option<String>, LineEffect)> {
    let (mut ahead, mut words) = (text.clone(), Vec::new());
    let told = loop {
        let word = next_word(&mut ahead);
        if !word.starts_with(char::is_alphabetic)
            || word.ends_with(['.', '!'])
            || words.len() == TELLING_WORDS
        {
            return None;
        }
        words.push(word);
        let told = between(text, &ahead).trim_end_matches([' ', ',']);
        if take_link_to_damage(&mut ahead) {
            break told;
        }
        if ends_clause(&ahead) || ends_line(&ahead) {
            return None;
        }
    };
    let who = striker_or_struck(&words)?;
    let effect = applied(&mut ahead, &mut Clause { who: None, verb: Some(Verb::Hit) }, may_be_whole);
    let effect = effect.filter(LineEffect::needs_damage)?;
    *text = ahead;
    *lead =
        Clause { who: Some(who), verb: Some(if who == Subject::Target { Verb::Suffer } else { Verb::Hit }) };
    Some((words.iter().any(|word| !is_among(HITTING, word)).then(|| told.to_owned()), effect))
}

/// Takes `for`, `, dealing` or `and inflicts`.
fn take_link_to_damage(text: &mut Cursor<'_>) -> bool {
    let mut ahead = text.clone();
    let is_link = if text.at_break() {
        text.untrimmed().starts_with(',')
            && any_of(&mut ahead, &["dealing", "inflicting", "causing", "doing"])
    } else if ahead.phrase("with") {
        ahead.rest().starts_with(['+', '-'])
    } else {
        ahead.phrase("and");
        any_of(
            &mut ahead,
            &["for", "dealing", "inflicting", "causing", "doing", "deals", "inflicts", "deal", "inflict"],
        )
    };
    if is_link {
        *text = ahead;
    }
    is_link
}

/// Whom the words are about, if they tell of this attack. `The target strikes back` and `You are hit` do not.
fn striker_or_struck(words: &[&str]) -> Option<Subject> {
    let words = if is_among("instead", words[0]) { &words[1..] } else { words };
    let noun = words.iter().find(|word| !is_among("the your a an this", word))?;
    let is_passive = has_any(words, "is are gets");
    let is_at_attacker =
        has_any(&words[1..], "you yourself itself back") || is_passive && is_among("you attacker", noun);
    match is_among(FOES, noun) {
        _ if is_at_attacker || !is_sure(words) => None,
        true => is_passive.then_some(Subject::Target),
        false => Some(Subject::You),
    }
}

/// Takes text for the table to apply. `None` if it could be an effect gone wrong.
pub fn read(text: &mut Cursor<'_>) -> Option<String> {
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
    let is_qualified = words.iter().skip(2).any(|word| is_among(LINKS, word)) || is_among("it", words[0]);
    let has_number = note.contains(|c: char| c.is_ascii_digit());
    let is_plain = words.len() > SHORT_WORDS
        || note.starts_with(char::is_alphabetic)
            && !resembles(note)
            && !(has_number && words.iter().any(|word| resembles(word)));
    Some(note.to_owned()).filter(|note| (is_elsewhere(&words) || is_qualified || is_plain) && fits(note))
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
    let is_joined = ahead.phrase("and");
    let follows = is_among(FOLLOWING_VERBS, next_word(&mut ahead.clone()));
    let has_effect =
        applied(&mut ahead, &mut Clause { who: prepared(words).filter(|_| follows), verb: None }, false)
            .is_some();
    if follows && (is_joined || gap.contains(',')) {
        let is_clear = prepared(words).is_some() || !is_elsewhere(words) && !has_any(words, DOUBTS);
        return if is_clear && has_effect { Next::Ends } else { Next::Continues };
    }
    if gap.contains(',') {
        let has_bonus =
            words.iter().any(|word| word.starts_with('+')) || is_among("fatigue stress wound wounds", last);
        let governs = is_among(OPENERS, words[0])
            || is_elsewhere(words) && has_bonus
            || is_among("where which", next_word(&mut text.clone()));
        let has_condition = is_trailing_condition(text);
        return if (governs || has_condition) && !ends_line(text) { Next::Continues } else { Next::Ends };
    }
    let is_linked = is_among(LINKS, last);
    let mut ahead = text.clone();
    if let Some(heading) = heading(&mut ahead) {
        let is_counted = text.clone().digits().is_some();
        let is_letter = between(text, &ahead).matches(char::is_alphabetic).count() == 1;
        return match heading {
            Heading::Line(..) if is_letter && (is_counted || !is_unknown_number(last, &ahead)) => Next::Ends,
            Heading::Recharge if !ahead.at_break() && ahead.digits().is_some() => Next::Ends,
            Heading::Side(_) if has_colon(&ahead) => Next::Ends,
            // `toward Reckless; 1N …` ends a sentence, and starts no side.
            Heading::Side(_) if is_linked || ends_clause(&ahead) => Next::Continues,
            Heading::Side(_) | Heading::Ranged if !ahead.is_done() && ends_line(&ahead) && !is_linked => {
                Next::Ends
            }
            Heading::Ranged if ahead.at_break() && !is_linked => Next::Ends,
            // In `target gains 2 white dice` the dice are the target's; in `drops it 1 black` nobody can tell.
            Heading::Line(..) | Heading::Dice(..)
                if !is_linked
                    && is_counted
                    && (ahead.at_break() || ends_line(&ahead) || matches!(heading, Heading::Line(..))) =>
            {
                Next::Unclear
            }
            _ => Next::Continues,
        };
    }
    let is_added_to =
        is_among("soak defence defense armour fear", last) || Characteristic::find(last).is_some();
    let starts_effect = text.rest().starts_with('+') && !is_linked && !is_added_to || is_joined;
    let mut ahead = text.clone();
    ahead.phrase("and");
    // `The target falls and you suffer 1 fatigue`
    let is_apart = !is_elsewhere(words)
        || prepared(words).is_some() && is_joined && ahead.keyword::<Subject>().is_some();
    if starts_effect && has_effect && is_apart && !is_among(OPENERS, words[0]) {
        Next::Ends
    } else {
        Next::Continues
    }
}

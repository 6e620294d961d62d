//! The small words that decide whom a clause is about, and where it ends.

use super::text::{Heading, heading};
use crate::text::Cursor;

/// Words for whoever is attacked.
pub const FOES: &str = "target target's targets foe foes enemy enemies opponent opponents defender victim";

/// Words that put a clause beyond this attack and its two parties, or make it depend on something.
pub const ELSEWHERE: &str = "ally ally's allies friend another other others each every everyone anyone next later \
    following until if when whenever unless while may can per";

/// A clause that starts so governs the rest of its sentence, commas and all.
pub const OPENERS: &str =
    "if when whenever unless until while next on for during after before otherwise should";

/// Words that tie what follows them to what came before.
pub const LINKS: &str = "on to for from at in of by with against as if when unless until while per instead next or \
    gain gains get gets take takes suffer suffers has have add adds deal deals do does lose loses roll rolls \
    remove removes recover recovers inflict inflicts a an the your their its this toward towards into where \
    additional extra least adding gaining suffering receive receives generate generates cause causes become becomes";

/// Words that show a letter before them to be an unknown number, as in `X wounds`, and no cost.
const AFTER_UNKNOWNS: &str = "is being equals equal where times rounds turns wounds damage fatigue stress dice \
    recharge tokens extra additional more in to on for against until";

pub fn is_among(words: &str, word: &str) -> bool {
    let word = word.trim_matches(|c: char| !c.is_alphanumeric());
    words.split(' ').any(|other| other.eq_ignore_ascii_case(word))
}

pub fn has_any(words: &[&str], among: &str) -> bool {
    words.iter().any(|word| is_among(among, word))
}

pub fn any_of(text: &mut Cursor<'_>, phrases: &[&str]) -> bool {
    text.longest(phrases.iter().map(|&phrase| (phrase, ()))).is_some()
}

pub fn next_word<'a>(text: &mut Cursor<'a>) -> &'a str {
    text.take_while(|c| !" ,;·\"".contains(c))
}

/// What lies between two places in one text.
pub fn between<'a>(start: &Cursor<'a>, end: &Cursor<'_>) -> &'a str {
    &start.rest()[..start.rest().len() - end.rest().len()]
}

pub fn ends_clause(text: &Cursor<'_>) -> bool {
    text.at_break() || text.rest().starts_with(['.', '!', '"'])
}

pub fn has_colon(text: &Cursor<'_>) -> bool {
    text.untrimmed().trim_start().starts_with(':')
}

/// Whether a heading stands next, and not a sentence that starts with the same word: `Ranged attacks miss you`.
pub fn ends_line(text: &Cursor<'_>) -> bool {
    let mut ahead = text.clone();
    let Some(found) = heading(&mut ahead) else { return text.is_done() };
    let stands_alone = has_colon(&ahead) || ahead.at_break();
    match found {
        Heading::Side(_) | Heading::Ranged => stands_alone || heading(&mut ahead).is_some(),
        Heading::Recharge => stands_alone || !ahead.rest().starts_with(char::is_alphabetic),
        Heading::Line(..) if between(text, &ahead).trim_end().eq_ignore_ascii_case("x") => {
            !is_among("is being equals", next_word(&mut ahead))
        }
        _ => true,
    }
}

/// Whether the letter that was just taken, in the middle of a sentence and after `last`, is part of it: `Fear X`.
pub fn is_unknown_number(last: &str, after: &Cursor<'_>) -> bool {
    !has_colon(after)
        && (is_among("fear terror pierce rank where", last)
            || is_among(LINKS, last) && !is_among("on in to next", last)
            || after.at_break()
            || after.rest().starts_with(['.', '!'])
            || after.untrimmed().starts_with(')')
            || is_among(AFTER_UNKNOWNS, next_word(&mut after.clone())))
}

/// Whether a comma and a bare condition stand next, as in `+2 damage, if the target is prone`.
pub fn is_trailing_condition(text: &Cursor<'_>) -> bool {
    let mut ahead = text.clone();
    let is_limited = any_of(&mut ahead, &["but only", "only"]);
    if !(is_limited || text.untrimmed().trim_start().starts_with(','))
        || !any_of(
            &mut ahead,
            &["if", "unless", "when", "while", "provided", "as long as", "against", "per", "for each"],
        )
    {
        return false;
    }
    // A longer one, or one with a number or a comma, has a consequence of its own.
    for _ in 0..6 {
        let word = next_word(&mut ahead);
        if word.contains(|c: char| c.is_ascii_digit()) || ahead.untrimmed().starts_with(',') {
            return false;
        }
        if word.ends_with('.') || ends_clause(&ahead) || ends_line(&ahead) {
            return true;
        }
    }
    false
}

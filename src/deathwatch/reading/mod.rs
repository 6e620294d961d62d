//! Reads weapons and sheets, as people type them and as the books print them.
//!
//! `token` cuts the text up by the table in `word`. The grammar then goes on past anything wrong, so
//! that one refusal can name it all.

mod amounts;
mod armour;
mod block;
mod columns;
mod details;
mod draft;
mod effects;
#[cfg(test)]
mod fuzz;
mod identity;
#[cfg(test)]
mod layouts;
mod lists;
mod naming;
mod notes;
mod powers;
mod prose;
mod ratings;
mod sheet;
mod skills;
#[cfg(test)]
mod tests;
mod token;
mod traits;
mod weapon;
mod word;
mod xenos;

use std::ops::{Range, RangeInclusive};

pub use naming::{Armoury, WeaponName};
pub(super) use naming::{is_plain_name, says_bolt};
pub(super) use notes::may_change_a_roll;
use token::{Token, next, signed};
pub(super) use xenos::is_species;

use crate::limits;
use crate::refusal::Refusal;
use crate::text::{self, Reading, grouped, listed, nearest, quoted, slug};

/// The most unknown words, and the most other faults, that one refusal spells out.
const MOST_UNKNOWN: usize = 20;
const MOST_FAULTS: usize = 4;

struct Reader<'a> {
    text: &'a str,
    reading: Reading,
    armoury: &'a dyn Armoury,
    unknown: Vec<Range<usize>>,
    /// Each with where it starts.
    faults: Vec<(usize, String)>,
}

/// What is being read, for a refusal.
struct Whole {
    name: &'static str,
    example: &'static str,
    words: fn() -> Vec<&'static str>,
}

/// PDFs keep the printer's ligatures.
fn without_ligatures(text: String) -> String {
    if text.is_ascii() { text } else { text.replace('ﬁ', "fi").replace('ﬂ', "fl").replace('ﬀ', "ff") }
}

/// `typed` made plain, unless it is too long to read.
fn checked(typed: &str, reading: Reading) -> Result<String, Refusal> {
    reading.check_length(typed, limits::SHEET_CHARS).map(|()| without_ligatures(text::plain(typed)))
}

impl<'a> Reader<'a> {
    fn new(text: &'a str, reading: Reading) -> Self {
        Self { text, reading, armoury: &(), unknown: Vec::new(), faults: Vec::new() }
    }

    /// One whose faults can be thrown away.
    fn trial(&self) -> Self {
        Self { armoury: self.armoury, ..Self::new(self.text, self.reading) }
    }

    /// The text of these tokens, with the brackets that they leave open closed.
    fn text_of(&self, tokens: &[Token]) -> String {
        let (Some(first), Some(last)) = (tokens.first(), tokens.last()) else { return String::new() };
        let words = text::joined(self.text[first.start..last.end].split_whitespace(), " ");
        let outside = tokens[1..].iter().map(|token| token.shared).fold(first.depth, usize::min);
        format!("{}{words}{}", "(".repeat(first.depth - outside), ")".repeat(last.depth - outside))
    }

    /// Words that are kept as they were typed: a name or a note. They are printed in quotes.
    fn words_of(&self, tokens: &[Token]) -> String {
        let words = self.text_of(tokens);
        let is_quoted = matches!(tokens, [only] if only.kind == token::TokenKind::Quoted);
        let words = if is_quoted { words.trim_matches('"').trim() } else { &words };
        words.replace('"', "'")
    }

    fn offset(&self, input: &[Token]) -> usize {
        input.first().map_or(self.text.len(), |token| token.start)
    }

    fn wrong(&mut self, at: &[Token], message: impl Into<String>) {
        self.faults.push((self.offset(at), message.into()));
    }

    /// A fault that release 0.1 let pass.
    fn misread(&mut self, at: &[Token], message: String) {
        if self.reading == Reading::Typed {
            self.wrong(at, message);
        }
    }

    /// Takes the next token as not understood, and the number after it, which was its value.
    fn skip_unknown(&mut self, input: &mut &[Token]) {
        let Some(token) = input.split_off_first() else { return };
        match self.unknown.last_mut() {
            Some(last) if matches!(&self.text[last.end..token.start], "" | "-") => last.end = token.end,
            _ => self.unknown.push(token.start..token.end),
        }
        if token.number().is_none() {
            next(input, |value| value.number().filter(|_| value.gap == token::Gap::Space));
        }
    }

    /// The number that `what` needs.
    fn value(&mut self, input: &mut &[Token], what: &str, range: RangeInclusive<i32>) -> Option<i32> {
        let at = *input;
        if next(input, |token| token.is_dice().then_some(())).is_some() {
            while signed(input).is_some() {}
            let dice = self.text_of(&at[..at.len() - input.len()]);
            self.misread(
                at,
                format!("{what} takes a plain number, and {dice} is dice. Roll them, and type the result."),
            );
            return None;
        }
        let number = signed(input).or_else(|| next(input, Token::number));
        self.bounded(at, what, number, range)
    }

    fn bounded(
        &mut self,
        at: &[Token],
        what: &str,
        number: Option<i32>,
        range: RangeInclusive<i32>,
    ) -> Option<i32> {
        let number = number.filter(|number| range.contains(number));
        if number.is_none() {
            let (least, most) = (grouped(*range.start()), grouped(*range.end()));
            self.wrong(at, format!("{what} needs a number from {least} to {most}."));
        }
        number
    }

    /// Notes that `part` was given, which it may be only once.
    fn once(&mut self, given: &mut Vec<&'static str>, part: &'static str, at: &[Token]) {
        if given.contains(&part) {
            self.wrong(at, format!("The profile gives {part} twice. Keep one."));
        }
        given.push(part);
    }

    fn is_sound(&self) -> bool {
        self.unknown.is_empty() && self.faults.is_empty()
    }

    fn unknown_words(&self, whole: &Whole) -> Option<String> {
        let mut words: Vec<_> = Vec::new();
        for word in self.unknown.iter().map(|span| &self.text[span.clone()]) {
            if !words.contains(&word) {
                words.push(word);
            }
        }
        let more = words.split_off(words.len().min(MOST_UNKNOWN)).len();
        let mut known: Vec<&str> = (whole.words)();
        known.extend(self.armoury.effect_names());
        let meant: Vec<_> =
            words.iter().filter_map(|word| nearest(word, known.iter().copied())).map(slug).collect();
        let hint =
            if meant.is_empty() { String::new() } else { format!(" Did you mean {}?", listed(meant, "and")) };
        let verb = match words.len() {
            0 => return None,
            1 => "is",
            _ => "are",
        };
        let words = words.iter().map(|word| quoted(word)).chain((more > 0).then(|| format!("{more} more")));
        Some(format!(
            "{} {verb} not part of {}.{hint} An example: {}",
            listed(words, "and"),
            whole.name,
            whole.example
        ))
    }

    /// Refuses everything that was wrong, pointing at the first.
    fn finish(self, whole: &Whole) -> Result<(), Refusal> {
        let starts = self.unknown.iter().map(|span| span.start).chain(self.faults.iter().map(|&(at, _)| at));
        let Some(first) = starts.min() else { return Ok(()) };
        let mut sentences: Vec<_> = self.faults.iter().map(|(_, message)| message.clone()).collect();
        sentences.dedup();
        sentences.truncate(MOST_FAULTS);
        sentences.extend(self.unknown_words(whole));
        // One that ends in an example has no full stop, which it needs if another follows.
        let unstopped = sentences.iter_mut().rev().skip(1).filter(|sentence| !sentence.ends_with(['.', '?']));
        unstopped.for_each(|sentence| sentence.push('.'));
        Err(Refusal::new(sentences.join(" ")).at(self.text, first))
    }
}

//! Walks through a profile, a pool or a card: words and numbers with optional punctuation between.

use std::ops::RangeInclusive;

use super::name::is_letter;
use super::{Choice, did_you_mean, is_joiner, quoted, span};
use crate::refusal::Refusal;

/// `Clone` is the way to look ahead.
#[derive(Clone)]
pub struct Cursor<'a> {
    text: &'a str,
    rest: &'a str,
}

fn is_filler(c: char) -> bool {
    matches!(c, ' ' | ',' | ':' | ';' | '·' | '=' | '(' | ')')
}

/// What follows `phrase` at the start of `text`, whatever its case, spaces and hyphens.
#[inline]
fn after_phrase<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    // Most phrases that are tried fail at their first letter.
    match (text.bytes().next(), phrase.bytes().next()) {
        (Some(first), Some(wanted))
            if first.is_ascii() && wanted.is_ascii_alphanumeric() && !first.eq_ignore_ascii_case(&wanted) =>
        {
            None
        }
        _ => after_letters(text, phrase),
    }
}

/// The pairs of letters that some phrases start with, a bit for each. Unlike pairs may share one, so it can only
/// tell that a text starts with none of the phrases; but it tells that of most at once.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Initials(u64);

impl Initials {
    pub const ANY: Self = Self(u64::MAX);

    pub fn of(phrase: &str) -> Self {
        let mut letters = phrase.chars().filter(|&c| !is_joiner(c));
        let mut next =
            || letters.next().filter(char::is_ascii).map(|letter| letter.to_ascii_lowercase() as u32);
        next().zip(next()).map_or(Self::ANY, |(first, second)| Self(1 << ((11 * first + second) % u64::BITS)))
    }

    pub fn of_all<'p>(phrases: impl Iterator<Item = &'p str>) -> Self {
        Self(phrases.fold(0, |all, phrase| all | Self::of(phrase).0))
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

fn after_letters<'a>(text: &'a str, phrase: &str) -> Option<&'a str> {
    // Most are typed as they are spelt, as far as they go.
    let is_alike =
        |(found, wanted): &(u8, u8)| found.is_ascii_alphanumeric() && found.eq_ignore_ascii_case(wanted);
    let alike = text.bytes().zip(phrase.bytes()).take_while(is_alike).count();
    let mut rest = &text[alike..];
    for wanted in phrase[alike..].chars().filter(|&c| !is_joiner(c)) {
        let (mut letters, is_first) = (rest.chars(), rest.len() == text.len());
        let found = letters.find(|&c| is_first || !is_joiner(c))?;
        let is_same = found.eq_ignore_ascii_case(&wanted)
            || !(found.is_ascii() && wanted.is_ascii()) && found.to_lowercase().eq(wanted.to_lowercase());
        rest = is_same.then_some(letters.as_str())?;
    }
    let splits_a_number = phrase.ends_with(char::is_numeric) && rest.starts_with(char::is_numeric);
    (!rest.starts_with(is_letter) && !splits_a_number).then_some(rest)
}

impl<'a> Cursor<'a> {
    /// `text` must already be [`plain`](super::plain).
    pub fn new(text: &'a str) -> Self {
        Self { text, rest: text }
    }

    /// What is left, from the next part on.
    pub fn rest(&self) -> &'a str {
        self.rest.trim_start_matches(is_filler)
    }

    /// What is left, with the punctuation before it.
    pub fn untrimmed(&self) -> &'a str {
        self.rest
    }

    pub fn is_done(&self) -> bool {
        self.rest().is_empty()
    }

    /// Whether a comma or the like stands before the next part.
    pub fn at_break(&self) -> bool {
        self.is_done() || self.rest.trim_start().starts_with([',', ';', '·'])
    }

    /// Takes the first `bytes` of [`rest`](Self::rest).
    pub fn take(&mut self, bytes: usize) -> &'a str {
        let (taken, rest) = self.rest().split_at(bytes);
        self.rest = rest;
        taken
    }

    pub fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        self.take(self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len()))
    }

    /// Whether a `(` stands before the next part.
    pub fn opens_bracket(&self) -> bool {
        self.rest.trim_start_matches([' ', ',', ';']).starts_with('(')
    }

    /// Steps past the `)` that stands before the next part, if there is one.
    pub fn close_bracket(&mut self) {
        if let Some(rest) = self.rest.trim_start_matches([' ', ',', ';']).strip_prefix(')') {
            self.rest = rest;
        }
    }

    pub fn symbol(&mut self, wanted: char) -> bool {
        let rest = self.rest().strip_prefix(|c: char| c.eq_ignore_ascii_case(&wanted));
        rest.inspect(|rest| self.rest = rest).is_some()
    }

    /// Takes the longest of the phrases that stands next, and returns what it stands for.
    pub fn longest<'p, T>(&mut self, phrases: impl IntoIterator<Item = (&'p str, T)>) -> Option<T> {
        let text = self.rest();
        let found =
            phrases.into_iter().filter_map(|(phrase, value)| Some((after_phrase(text, phrase)?, value)));
        let (rest, value) = found.min_by_key(|(rest, _)| rest.len())?;
        self.rest = rest;
        Some(value)
    }

    pub fn phrase(&mut self, phrase: &str) -> bool {
        self.longest([(phrase, ())]).is_some()
    }

    pub fn keyword<K: Choice>(&mut self) -> Option<K> {
        self.longest(K::ALL.iter().flat_map(|&word| word.spellings().iter().map(move |&name| (name, word))))
    }

    /// A number with no sign. One too large for an `i32` reads as the largest, which no range allows.
    pub fn digits(&mut self) -> Option<i32> {
        let mut ahead = self.clone();
        let digits = ahead.take_while(|c| c.is_ascii_digit());
        (!digits.is_empty()).then(|| {
            *self = ahead;
            digits.parse().unwrap_or(i32::MAX)
        })
    }

    /// A number that starts with `+` or `-`.
    pub fn signed(&mut self) -> Option<i32> {
        let mut ahead = self.clone();
        let (_, sign) = [('+', 1), ('-', -1)].into_iter().find(|&(symbol, _)| ahead.symbol(symbol))?;
        let number = ahead.digits()?;
        *self = ahead;
        Some(sign * number)
    }

    /// The number that `what` needs.
    pub fn value(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, Refusal> {
        let start = self.clone();
        let number = self.signed().or_else(|| self.digits());
        start.bounded(what, number, range)
    }

    /// Checks a number that was read from here.
    pub fn bounded(
        &self,
        what: &str,
        number: Option<i32>,
        range: RangeInclusive<i32>,
    ) -> Result<i32, Refusal> {
        let refusal = || self.refusal(format!("{what} needs a number from {}.", span(&range)));
        number.filter(|number| range.contains(number)).ok_or_else(refusal)
    }

    /// A refusal that points at the next part.
    pub fn refusal(&self, message: impl Into<String>) -> Refusal {
        Refusal::new(message).at(self.text, self.text.len() - self.rest().len())
    }

    /// Refuses the next word, as no part of `whole`.
    pub fn unknown<'n>(
        &self,
        whole: &str,
        known: impl IntoIterator<Item = &'n str>,
        example: &str,
    ) -> Refusal {
        let word = self.clone().take_while(|c| !is_filler(c));
        let hint = did_you_mean(word, known);
        self.refusal(format!("{} is not part of {whole}.{hint} An example: {example}", quoted(word)))
    }
}

#[test]
fn initials_never_rule_out_a_phrase_that_stands_next() {
    let texts =
        ["Orc", "o-rc 2", "O", "o 1", "Élan", "élan", "\u{212a}ing", "king", "k\u{200c}ing", "ork", ""];
    let pairs = || texts.iter().flat_map(|text| texts[..10].iter().map(move |phrase| (text, phrase)));
    for (text, phrase) in pairs().filter(|(text, phrase)| Cursor::new(text).phrase(phrase)) {
        assert!(Initials::of(text).meets(Initials::of(phrase)), "{phrase} in {text}");
    }
    assert!(!Initials::of("king").meets(Initials::of_all(["Orc", "Ork Boy"].into_iter())));
}

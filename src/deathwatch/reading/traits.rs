//! Talents and traits. A paste turns line breaks into spaces, so one item of a list may hold several.

use super::Reader;
use super::amounts::is_change;
use super::armour::is_armour_line;
use super::draft::SheetDraft;
use super::sheet::starts_part;
use super::token::{Token, TokenKind};
use super::word::{SheetWord, SmallWord, Word};
use super::xenos::is_sign;
use crate::deathwatch::{Characteristic, Status};
use crate::text::Choice;

/// With one of these in it, an item is a sentence, which may name a talent that the creature lacks.
const CONDITIONS: [&str; 20] = [
    "against", "as", "can", "cannot", "counts", "gain", "gains", "has", "if", "immune", "loses", "may", "no",
    "not", "only", "unless", "until", "when", "while", "without",
];

impl Reader<'_> {
    fn is_sentence(&self, item: &[Token]) -> bool {
        item.iter().filter(|token| token.depth == 0).any(|token| {
            let word = &self.text[token.start..token.end];
            (token.has_colon && token.kind == TokenKind::Unknown)
                || CONDITIONS.iter().any(|state| state.eq_ignore_ascii_case(word))
        })
    }

    /// Whether a part of the sheet starts here, whatever words stand around it.
    pub(super) fn is_unmistakable(input: &[Token]) -> bool {
        use SheetWord::{Armour, Natural, NaturalWeapons, Size, Vehicle, Xenos};
        let after = input.get(1).and_then(|after| after.word());
        match input[0].word() {
            Some(Word::Unnatural(Characteristic::T))
                if input[0].end - input[0].start <= "unnatural".len() =>
            {
                starts_part(input)
            }
            Some(Word::Talent | Word::Unnatural(_) | Word::Sheet(NaturalWeapons)) => true,
            Some(Word::Sheet(Natural)) => after == Some(Word::Sheet(Armour)),
            // As in `Hatred Xenos` and `Drive Ground Vehicle`.
            Some(Word::Sheet(Vehicle | Xenos)) => false,
            Some(Word::Sheet(Size)) => starts_part(input),
            // `Frenzy WS +10` says what a talent does.
            _ => starts_part(input) && !is_change(&input[1..]) && !is_horde_trait(input),
        }
    }

    /// Reads the part that starts here, unless something is wrong with it.
    fn tried(&self, draft: &mut SheetDraft, input: &mut &[Token]) -> bool {
        let notes = std::mem::take(&mut draft.sheet.notes);
        let (mut trial, mut changed, mut rest) = (self.trial(), draft.clone(), *input);
        trial.sheet_part(&mut changed, &mut rest);
        if trial.is_sound() {
            (*draft, *input) = (changed, rest);
        }
        for note in std::mem::replace(&mut draft.sheet.notes, notes) {
            draft.note(note);
        }
        trial.is_sound()
    }

    /// Reads each part in `item` that is `wanted`, and keeps the words between them as notes.
    /// A sentence is kept whole.
    fn pick_out(
        &self,
        draft: &mut SheetDraft,
        mut item: &[Token],
        wanted: impl Fn(&SheetDraft, &[Token]) -> bool,
    ) {
        if self.is_sentence(item) {
            return self.keep(draft, item);
        }
        let mut at = 0;
        while at < item.len() {
            let mut rest = &item[at..];
            let count = draft.sheet.notes.len();
            if rest[0].depth == 0 && wanted(draft, rest) && self.tried(draft, &mut rest) {
                let later = draft.sheet.notes.split_off(count);
                self.keep(draft, &item[..at]);
                for note in later {
                    draft.note(note);
                }
                (item, at) = (rest, 0);
            } else {
                at += 1;
            }
        }
        self.keep(draft, item);
    }

    fn keep(&self, draft: &mut SheetDraft, words: &[Token]) {
        let is_word = |token: &Token| token.kind != TokenKind::Dash && !token.is_small(SmallWord::And);
        if let Some((first, last)) = words.iter().position(is_word).zip(words.iter().rposition(is_word)) {
            let is_minus = first > 0 && words[first].number().is_some();
            draft.note(self.words_of(&words[first - usize::from(is_minus)..=last]));
        }
    }

    /// One item under `Talents` or `Traits`.
    pub(super) fn traits(&mut self, draft: &mut SheetDraft, mut item: &[Token]) {
        let is_removal = |item: &[Token]| {
            item[0].is_small(SmallWord::No) && item.get(1).is_some_and(|name| name.is(Word::Talent))
        };
        while !item.is_empty() && (is_removal(item) || (starts_part(item) && !is_horde_trait(item))) {
            self.sheet_part(draft, &mut item);
        }
        self.pick_out(draft, item, |_, rest| {
            let word = &self.text[rest[0].start..rest[0].end];
            match rest[0].word() {
                // A condition among other words, as in `Ignores Blood Loss`, is not one that it has.
                Some(Word::Talent | Word::Trait) if Status::find(word).is_some() => false,
                Some(Word::Trait) if is_sign(word) => self.is_alien_trait(rest[0]),
                Some(Word::Trait) => self.named_effects(&mut { rest }).is_some(),
                _ => Self::is_unmistakable(rest),
            }
        });
    }

    /// One item under `Gear`, into which an armour line with no colon may have run.
    pub(super) fn gear(&self, draft: &mut SheetDraft, item: &[Token]) {
        self.pick_out(draft, item, |draft, rest| !draft.has_armour() && is_armour_line(rest));
    }
}

/// As a trait, Horde says only that the creature can be made one.
fn is_horde_trait(input: &[Token]) -> bool {
    input[0].is(Word::Sheet(SheetWord::Horde)) && input.get(1).is_some_and(|token| token.opens())
}

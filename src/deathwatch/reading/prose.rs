//! Special rules and other labelled lines, in which no word is a part of the sheet.

use super::Reader;
use super::armour::is_armour_line;
use super::block::is_header;
use super::draft::SheetDraft;
use super::notes::is_slip;
use super::sheet::starts_part;
use super::token::{Gap, Token, TokenKind};
use super::word::{Heading, SheetWord, SmallWord, Word, sheet_words};
use crate::deathwatch::sheet::KnownSkill;
use crate::text::{has_key, key};

/// The most words in a rule's name.
const NAME_WORDS: usize = 5;
/// What a player's sheet counts, often with no colon.
const TALLIES: [&str; 12] = [
    "cohesion",
    "corruption",
    "corruption points",
    "experience",
    "insanity",
    "insanity points",
    "psy",
    "psy rating",
    "rank",
    "renown",
    "requisition",
    "xp",
];
const SECTIONS: [&str; 3] = ["attributes", "characteristics", "stats"];

fn is_unknown(token: &Token) -> bool {
    token.kind == TokenKind::Unknown
}

/// Whether a named rule starts here: `Death Throes: When it dies, it bursts.`
pub fn starts_rule(input: &[Token]) -> bool {
    let length = 1 + input[1..].iter().take_while(|token| token.gap < Gap::Stop).count();
    let sentence = &input[..length];
    let Some(colon) = sentence.iter().take(NAME_WORDS).position(|token| token.has_colon) else {
        return false;
    };
    let is_ours =
        matches!(sentence[colon].word(), Some(Word::Heading(_) | Word::Sheet(_) | Word::Characteristic(_)));
    let prose = sentence[colon + 1..].iter().filter(|token| token.depth == 0 && is_unknown(token));
    input[0].gap == Gap::Stop && input[0].depth == 0 && !is_ours && prose.count() >= 3
}

impl Reader<'_> {
    /// Takes a labelled line that the grammar has no word for: `Psy Rating: 6`, `Threat: Minor`.
    pub(super) fn other_line<'t>(&self, input: &mut &'t [Token]) -> Option<&'t [Token]> {
        let is_label = |token: &&Token| {
            token.depth == 0
                && (is_unknown(token) || token.is_small(SmallWord::Cost) || token.is_small(SmallWord::Column))
        };
        let words = input.iter().take(NAME_WORDS).take_while(is_label);
        let is_tally = |at: usize| {
            input.get(at + 1).is_some_and(|value| value.number().is_some())
                && TALLIES.iter().any(|tally| has_key(tally, &key(&self.text_of(&input[..=at]))))
        };
        let (last, _) = words.enumerate().find(|&(at, token)| token.has_colon || is_tally(at))?;
        let (label, value) = input.split_at(last + 1);
        if label[1..].iter().any(|token| token.gap > Gap::Space) || value.first()?.has_colon {
            return None;
        }
        let words = self.text_of(label);
        if KnownSkill::starting(&words).is_some() || sheet_words().iter().any(|word| is_slip(&words, word)) {
            return None;
        }
        // Before the sheet's own values stands a heading, or else a name, which may be misspelt.
        let has_number =
            value.get(1).is_some_and(|after| after.number().is_some() || after.kind == TokenKind::Dash);
        if is_header(value) || (starts_part(value) && has_number) {
            return SECTIONS
                .contains(&key(&words).as_str())
                .then(|| input.split_off(..label.len()))
                .flatten();
        }
        let ends = |at: usize| {
            let token = value[at];
            let is_part =
                starts_part(&value[at..]) && value.get(at + 1).is_some_and(|after| after.gap == Gap::Space);
            token.depth == 0
                && (token.gap == Gap::Stop
                    || (value[0].number().is_some() && self.text[..token.start].ends_with(' '))
                    || is_part
                    || is_header(&value[at..])
                    || token.is(Word::Talent)
                    || token.has_colon)
        };
        let length = (1..value.len()).find(|&at| ends(at)).unwrap_or(value.len());
        let is_profile = value[..length].iter().any(|token| token.is_dice());
        (!is_profile).then(|| input.split_off(..label.len() + length)).flatten()
    }
}

/// Whether the sheet goes on here: with a line of the block that a column's break put after the rules,
/// or with changes that were typed after it all.
fn ends_rules(draft: &SheetDraft, rest: &[Token]) -> bool {
    let is_line = match rest[0].word() {
        Some(Word::Heading(heading)) => heading != Heading::SpecialRules,
        Some(Word::Sheet(SheetWord::Armour)) => !draft.has_armour(),
        Some(Word::Sheet(SheetWord::Wounds)) => draft.sheet.wounds.is_none(),
        _ => false,
    };
    let are_changes = || rest[0].gap == Gap::Stop && starts_part(rest) && !rest.iter().any(is_unknown);
    (is_line && (rest[0].has_colon || is_armour_line(rest))) || are_changes()
}

impl Reader<'_> {
    /// Keeps each rule as a note.
    pub(super) fn special_rules(&mut self, draft: &mut SheetDraft, input: &mut &[Token]) {
        let all = *input;
        let end = (1..all.len()).find(|&at| ends_rules(draft, &all[at..])).unwrap_or(all.len());
        let mut rules = &all[usize::from(all[0].is(Word::Heading(Heading::SpecialRules)))..end];
        *input = &all[end..];
        while !rules.is_empty() {
            let length = (1..rules.len()).find(|&at| starts_rule(&rules[at..])).unwrap_or(rules.len());
            draft.note(self.words_of(&rules[..length]));
            rules = &rules[length..];
        }
    }
}

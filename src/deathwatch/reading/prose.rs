//! The special rules under a stat block. They are sentences, in which no word is a part of the sheet.

use super::Reader;
use super::draft::SheetDraft;
use super::sheet::starts_part;
use super::token::{Gap, Token, TokenKind};
use super::word::{Heading, SheetWord, Word};

/// The most words in a rule's name.
const NAME_WORDS: usize = 5;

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

/// Takes a line of a stat block that no roll uses: `Psy Rating: 6`.
pub fn other_line<'t>(input: &mut &'t [Token], draft: &SheetDraft) -> Option<&'t [Token]> {
    let colon = input
        .iter()
        .take(NAME_WORDS)
        .take_while(|token| is_unknown(token))
        .position(|token| token.has_colon)?;
    input.get(colon + 1).filter(|_| draft.is_block())?.number()?;
    input.split_off(..colon + 2)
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
    (is_line && rest[0].has_colon) || are_changes()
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

//! Text that is kept without being applied: remarks in brackets, and which notes a reply must give in full.

use super::token::{Gap, Token, TokenKind, bracket, tokens};
use super::word::{Heading, Word};
use super::{Reader, xenos};
use crate::deathwatch::sheet::KnownSkill;
use crate::text::key;

/// Whether `typed` is `word` with a slip of the finger.
pub fn is_slip(typed: &str, word: &str) -> bool {
    let (typed, word) = (key(typed), key(word));
    let most = if word.len() < 4 { 0 } else { 1 + usize::from(word.len() >= 10) };
    typed.len().abs_diff(word.len()) <= most && strsim::damerau_levenshtein(&typed, &word) <= most
}

/// Whether a note has a number, or a word that the bot has a rule for.
pub(in crate::deathwatch) fn may_change_a_roll(note: &str) -> bool {
    let all = tokens(note);
    let is_ruled = |token: &Token| match token.kind {
        TokenKind::Known(word) => {
            !matches!(word, Word::Trait | Word::Rarity | Word::Heading(_) | Word::Small(_) | Word::Type(_))
        }
        kind => matches!(kind, TokenKind::Dice { .. } | TokenKind::Plus),
    };
    let is_number = |token: &Token| matches!(token.kind, TokenKind::Number(_) | TokenKind::Slashed);
    // The rates of movement, and the rating of a trait such as Fear, are for the table.
    let is_for_table = all.len() <= 3
        && all
            .first()
            .is_some_and(|first| first.is(Word::Trait) || first.is(Word::Heading(Heading::Movement)));
    !xenos::is_sign(note)
        && (all.iter().any(|token| is_ruled(token) || (is_number(token) && !is_for_table))
            || all.iter().any(|token| KnownSkill::starting(&note[token.start..]).is_some()))
}

impl Reader<'_> {
    /// Takes a bracket of someone's own words: `(after the crash)`. One with a part of a profile standing
    /// alone in it, or with only a misspelling of one of `words`, is no remark.
    pub(super) fn remark<'t>(
        &self,
        input: &mut &'t [Token],
        words: fn() -> Vec<&'static str>,
    ) -> Option<&'t [Token]> {
        let mut ahead = *input;
        let inside = bracket(&mut ahead)?;
        let is_remark = |piece: &[Token]| {
            let mut own =
                piece.iter().filter(|token| matches!(token.kind, TokenKind::Unknown | TokenKind::Quoted));
            match (own.next(), own.next()) {
                (Some(only), None) => {
                    !words().iter().any(|word| is_slip(&self.text[only.start..only.end], word))
                }
                (first, _) => first.is_some(),
            }
        };
        inside.chunk_by(|_, after| after.gap == Gap::Space).all(is_remark).then(|| *input = ahead)?;
        Some(inside)
    }
}

//! The name that stands over a sheet's values.

use super::block::{is_header, lone_number};
use super::draft::SheetDraft;
use super::notes::{is_slip, may_change_a_roll};
use super::sheet::starts_part;
use super::token::{Gap, Token, TokenKind, tokens_among};
use super::word::{SheetWord, SmallWord, Word};
use super::{Armoury, Reader};
use crate::deathwatch::{Characteristic, Sheet};
use crate::limits;
use crate::text::{Choice, clip, runs_of_words};

/// With this many values, it is a creature of its own, and not changes to another.
const WHOLE: usize = 5;
const MOST_NAME_WORDS: usize = 12;

/// `Mire Runt WS 20, BS 25, T 31, Wounds 17`.
pub struct Titled<'t> {
    pub name: &'t str,
    pub values: &'t str,
    /// It has too many values to be changes to another creature.
    pub is_whole: bool,
}

fn starts_values(input: &[Token]) -> bool {
    starts_part(input) || (input[0].has_colon && matches!(input[0].word(), Some(Word::Heading(_))))
}

/// Whether `name` ends in a misspelling of a word that needs no number, and so is no name.
fn ends_in_slip(name: &str, talents: &[&str]) -> bool {
    use SheetWord::{Daemonic, Natural, NoDodge, PowerArmour, Vehicle, Xenos};
    let flags = [Daemonic, Natural, NoDodge, PowerArmour, Vehicle, Xenos].map(Choice::name);
    let mut ends = runs_of_words(name).filter(|run| name.ends_with(run));
    ends.any(|end| talents.iter().copied().chain(flags).any(|word| is_slip(end, word)))
}

impl Sheet {
    /// Cuts plain `text` into a name and labelled values, if those are enough for a creature.
    pub fn titled<'t>(text: &'t str, armoury: &dyn Armoury) -> Option<Titled<'t>> {
        use SheetWord::{Armour, Horde, Tb, TotalTb, Vehicle, Wounds};
        let all = tokens_among(text, armoury);
        let end = (1..all.len().min(MOST_NAME_WORDS))
            .find(|&at| all[at].depth == 0 && starts_values(&all[at..]))?;
        let (head, values) = all.split_at(end);
        let is_name =
            !starts_values(&all) && head.iter().all(|token| token.number().is_none() && !token.is_dice());
        let last = head.iter().rfind(|token| token.kind != TokenKind::Dash)?;
        let name = text[head[0].start..values[0].start].trim_end_matches([' ', ',', ';', ':', '.', '-', '|']);
        let count = |wanted: fn(Word) -> bool| {
            (0..values.len())
                .filter(|&at| values[at].word().is_some_and(wanted) && starts_part(&values[at..]))
                .count()
        };
        let characteristics = count(|word| matches!(word, Word::Characteristic(_)));
        let defences = count(|word| matches!(word, Word::Sheet(Armour | Horde | Vehicle | Wounds)));
        let toughness = count(|word| {
            matches!(word, Word::Characteristic(Characteristic::T) | Word::Sheet(Tb | TotalTb | Vehicle))
        });
        let is_enough = characteristics >= 3 || (toughness > 0 && defences > 0);
        (is_name && is_enough && (last.depth > 0 || !ends_in_slip(name, &armoury.effect_names()))).then(
            || Titled {
                name,
                values: &text[values[0].start..],
                is_whole: characteristics + defences >= WHOLE,
            },
        )
    }
}

impl Titled<'_> {
    /// Whether its name is `other` misspelt, with or without more words after it.
    pub fn misspells(&self, other: &str) -> bool {
        let mut starts = runs_of_words(self.name).filter(|run| self.name.starts_with(run));
        // `Ork Nob` is a creature of its own.
        let is_extended =
            |start: &str| start != self.name && crate::text::key(start) == crate::text::key(other);
        starts.any(|start| is_slip(start, other) && !is_extended(start))
    }
}

impl Reader<'_> {
    /// Takes what stands over a stat block: `Void Brute (Elite) Profile`.
    pub(super) fn title(&self, draft: &mut SheetDraft, input: &mut &[Token]) -> Option<String> {
        let header = (0..input.len()).find(|&at| is_header(&input[at..]))?;
        let is_values = |at: usize| {
            lone_number(&input[at..]).is_some()
                || (starts_values(&input[at..]) && (input[at].has_colon || input[at + 1].number().is_some()))
        };
        let end = (0..header).find(|&at| is_values(at)).unwrap_or(header);
        let head = input.split_off(..end)?;
        let (story, sentence) =
            head.split_at(head.iter().rposition(|token| token.gap == Gap::Stop).unwrap_or(0));
        let length = sentence
            .iter()
            .take_while(|token| !token.is_small(SmallWord::Profile) && token.depth == 0)
            .count();
        let name = clip(&self.words_of(&sentence[..length]), limits::NAME_CHARS);
        draft.identity = self.words_of(sentence);
        let rest = story.chunk_by(|_, after| after.gap < Gap::Stop).chain([&sentence[length..]]);
        rest.map(|tokens| (self.words_of(tokens), tokens.iter().any(|token| token.is(Word::Talent))))
            .filter(|(words, has_talent)| *has_talent || may_change_a_roll(words))
            .for_each(|(words, _)| draft.note(words));
        Some(name).filter(|name| !name.is_empty())
    }
}

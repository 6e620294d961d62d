//! A sheet's skills.

use super::Reader;
use super::draft::SheetDraft;
use super::lists::{is_nothing, taken_away};
use super::sheet::starts_part;
use super::token::{Token, TokenKind, next, signed};
use super::word::Word;
use crate::deathwatch::Skill;
use crate::deathwatch::sheet::KnownSkill;
use crate::text::{self, capitalised, quoted};

impl Reader<'_> {
    /// How many tokens the name of a known skill takes here.
    pub(super) fn skill_length(&self, input: &[Token]) -> Option<usize> {
        let start = input.first().filter(|first| first.depth == 0)?.start;
        let end = self.text.len() - KnownSkill::starting(&self.text[start..])?.1.len();
        Some(input.iter().take_while(|token| token.start < end).count())
    }

    fn is_bullet(&self, input: &[Token]) -> bool {
        input[0].kind == TokenKind::Dash && self.skill_length(&input[1..]).is_some()
    }

    /// One item, which is several skills if their commas were lost: `Awareness (Per) Climb (S) +10`.
    pub(super) fn skills(&mut self, draft: &mut SheetDraft, mut item: &[Token]) {
        if is_nothing(item) {
            return draft.sheet.skills.clear();
        }
        if let Some(name) = taken_away(item) {
            let typed = self.text_of(name);
            if draft.sheet.skills.extract_if(.., |skill| text::key(&skill.name) == text::key(&typed)).count()
                == 0
            {
                self.wrong(name, format!("The sheet has no skill called {} to take away.", quoted(&typed)));
            }
            return;
        }
        while !item.is_empty() {
            if item.len() > 1 && self.is_bullet(item) {
                item = &item[1..];
            } else if starts_part(item) && self.skill_length(item).is_none() {
                self.sheet_part(draft, &mut item);
            } else {
                self.skill(draft, &mut item);
            }
        }
    }

    pub(super) fn skill(&mut self, draft: &mut SheetDraft, input: &mut &[Token]) {
        let at = *input;
        let tested = |token: Token| match token.word() {
            Some(Word::Characteristic(each)) if token.opens() => Some(each),
            _ => None,
        };
        let known = self.skill_length(at);
        let ends_name = |place: usize| {
            let rest = &at[place..];
            // What was on the next line.
            let is_next = || {
                self.is_bullet(rest)
                    || self.skill_length(rest).is_some()
                    || (rest[0].depth == 0 && Self::is_unmistakable(rest))
            };
            tested(rest[0]).is_some() || rest[0].kind == TokenKind::Plus || (known.is_some() && is_next())
        };
        let length = (known.unwrap_or(1)..at.len()).find(|&place| ends_name(place)).unwrap_or(at.len());
        *input = &at[length..];
        let (early, bonus, late) = (next(input, tested), signed(input), next(input, tested));
        let mut remark = self.remark(input, Vec::new);
        let mut name = &at[..length];
        // In `Awareness (at night) +10`, the bracket is no subject.
        if let Some(known) = known.filter(|_| early.or(late).is_none() && remark.is_none())
            && KnownSkill::of(&self.text_of(name)).is_none()
            && self.remark(&mut &name[known..], Vec::new).is_some_and(|words| known + words.len() == length)
        {
            (name, remark) = (&at[..known], Some(&at[known..length]));
        }
        let typed = self.text_of(name);
        let usual = KnownSkill::of(&typed);
        // Only a name of words can be printed back in a list.
        let is_name = name.iter().all(|token| matches!(token.kind, TokenKind::Known(_) | TokenKind::Unknown))
            && at[0].depth == 0
            && typed.chars().all(|c| c.is_alphabetic() || " -',()".contains(c));
        let is_read = input.first().is_none_or(|after| {
            after.depth == 0
                && (matches!(after.kind, TokenKind::Known(_) | TokenKind::Unknown) || self.is_bullet(input))
        });
        match early.or(late).or(usual.map(|usual| usual.characteristic)) {
            Some(characteristic) if is_name && is_read => {
                let exact = usual.filter(|usual| text::has_key(&usual.name, &text::key(&typed)));
                let name = exact.map_or_else(|| capitalised(&typed), |exact| exact.name.clone());
                let bonus = self.bounded(at, "A skill's bonus", bonus.or(Some(0)), 0..=60).unwrap_or(0);
                draft.sheet.skills.retain(|skill| text::key(&skill.name) != text::key(&name));
                if let Some(remark) = remark {
                    draft.note(format!("the ({}) of {name}", self.words_of(remark)));
                }
                draft.sheet.skills.push(Skill { name, characteristic, bonus });
            }
            _ => {
                let length = if is_read { at.len() - input.len() } else { at.len() };
                draft.note(self.words_of(&at[..length]));
                *input = &at[length..];
            }
        }
    }
}

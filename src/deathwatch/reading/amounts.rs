//! The number after a word. With a sign, it is a change to the number that was there.

use std::ops::RangeInclusive;

use super::draft::SheetDraft;
use super::token::{Token, TokenKind, next, separator, signed};
use super::{Reader, Reading};
use crate::deathwatch::{Characteristic, Sheet};
use crate::text::grouped;

pub fn is_change(mut input: &[Token]) -> bool {
    !separator(&mut input) && signed(&mut input).is_some()
}

impl Reader<'_> {
    /// The number that `what` needs, which is `now` so far.
    pub(super) fn amount(
        &mut self,
        input: &mut &[Token],
        what: &str,
        now: Option<i32>,
        range: RangeInclusive<i32>,
    ) -> Option<i32> {
        let at = *input;
        if separator(input) || !is_change(at) || (now.is_none() && self.reading != Reading::Typed) {
            return self.value(input, what, range);
        }
        let by = signed(input)?;
        let Some(now) = now else {
            self.wrong(
                at,
                format!(
                    "A sign makes {by:+} a change, and there is no {what} to change. Leave the sign out."
                ),
            );
            return None;
        };
        let changed = Some(now.saturating_add(by)).filter(|changed| range.contains(changed));
        if changed.is_none() {
            let (least, most) = (grouped(*range.start()), grouped(*range.end()));
            self.wrong(at, format!("{what} is {now}, and {by:+} would take it outside {least} to {most}."));
        }
        changed
    }

    /// As [`amount`](Self::amount), for what a player's sheet gives as left and whole: `Wounds 13/13`.
    pub(super) fn stat(
        &mut self,
        draft: &mut SheetDraft,
        input: &mut &[Token],
        what: &str,
        now: Option<i32>,
        range: RangeInclusive<i32>,
    ) -> Option<i32> {
        let (mut ahead, text) = (*input, self.text);
        separator(&mut ahead);
        let pair = next(&mut ahead, |token| {
            let (left, whole) = text[token.start..token.end].split_once('/')?;
            let pair = left.trim().parse::<i32>().ok().zip(whole.trim().parse::<i32>().ok());
            pair.filter(|_| token.kind == TokenKind::Slashed)
        });
        let Some((first, second)) = pair else { return self.amount(input, what, now, range) };
        if first != second {
            draft.note(format!("{what} down to {} of {}", first.min(second), first.max(second)));
        }
        let at = std::mem::replace(input, ahead);
        self.bounded(at, what, Some(first.max(second)), range)
    }

    /// What follows `sb` or `tb`.
    pub(super) fn final_bonus(
        &mut self,
        draft: &SheetDraft,
        input: &mut &[Token],
        what: &str,
        each: Characteristic,
    ) -> Option<i32> {
        let now = draft.sheet.bonus(each);
        // Players' sheets print `T 41, TB +4`.
        let is_printed = draft.is_new && now.is_some() && signed(&mut { *input }) == now;
        self.amount(input, what, if is_printed { Some(0) } else { now }, 0..=100)
    }
}

impl Sheet {
    /// Moves an SB or TB that the sheet gives outright, as what it comes from has changed.
    pub(super) fn move_bonus(&mut self, each: Characteristic, by: i32) {
        let given = match each {
            Characteristic::S => &mut self.sb,
            Characteristic::T => &mut self.tb,
            _ => return,
        };
        *given = given.map(|bonus| (bonus + by).clamp(0, 100));
    }
}

//! What follows the name of a talent or trait that the bot applies: `(x2)`, `(TB 8)`, `(Hulking)`.

use super::Reader;
use super::amounts::is_change;
use super::armour::MOST_ARMOUR;
use super::draft::SheetDraft;
use super::token::{Gap, Token, TokenKind, bracket, next, skip, times};
use super::word::{SheetWord, Word, size_names};
use crate::deathwatch::Characteristic;
use crate::text::{Choice, listed, quoted};

impl Reader<'_> {
    /// `unnatural 2`, `Unnatural Strength (x2)`.
    pub(super) fn unnatural(
        &mut self,
        draft: &mut SheetDraft,
        at: &[Token],
        input: &mut &[Token],
        each: Characteristic,
    ) -> Option<&'static str> {
        let is_short = self.text[at[0].start..at[0].end].eq_ignore_ascii_case("unnatural");
        let is_multiplier = times(input);
        let is_valued = input.first().is_some_and(|token| token.number().is_some() || token.opens());
        if !is_short && !is_multiplier && input.first().is_some_and(|token| token.opens()) {
            // Later games print an addition here, in the same brackets.
            bracket(input);
            let long = each.help();
            self.wrong(at, format!("Unnatural {long} is a multiplier in Deathwatch. Write it as Unnatural {long} (x2), or give sb or tb."));
            return None;
        }
        let (now, is_change) = (draft.sheet.unnatural(each), is_change(input));
        let from = Some(now).filter(|_| !draft.is_new);
        let times = if is_short || is_valued || is_change {
            self.amount(input, "unnatural", from, 1..=10)
        } else {
            Some(2)
        };
        if let Some(times) = times.filter(|_| is_change) {
            let plain = draft.sheet.characteristic(each).map(|value| value / 10);
            let plain = plain.or(draft.sheet.bonus(each).map(|bonus| bonus / now));
            draft.sheet.move_bonus(each, (times - now) * plain.unwrap_or(0));
        }
        draft.sheet.unnatural[each as usize] = times.filter(|&times| times > 1);
        Some(if each == Characteristic::T { "unnatural" } else { each.help() })
    }

    /// `natural`, `Natural Armour 3`, `Natural Armour (All 3)` or `Natural Armour (Chitin)`.
    pub(super) fn natural(&mut self, draft: &mut SheetDraft, input: &mut &[Token]) {
        let is_trait = next(input, |token| {
            (token.is(Word::Sheet(SheetWord::Armour)) && token.gap == Gap::Space && !token.has_colon)
                .then_some(())
        })
        .is_some();
        let after = input.first().filter(|_| is_trait);
        if after.is_some_and(|token| token.opens()) && self.armour_line(draft, input) {
            draft.sheet.natural_armour = true;
        } else if after.is_some_and(|token| token.number().is_some()) {
            draft.natural_armour = self.value(input, "armour", 0..=MOST_ARMOUR);
        } else {
            draft.sheet.natural_armour = true;
            let name = is_trait.then(|| bracket(input)).flatten().map(|name| self.words_of(name));
            draft.note(name.filter(|name| super::may_change_a_roll(name)).unwrap_or_default());
        }
    }

    /// `daemonic 2`, `Daemonic` or `Daemonic (TB 8)`.
    pub(super) fn daemonic(&mut self, draft: &mut SheetDraft, input: &mut &[Token]) {
        if input.first().is_some_and(|token| token.opens())
            && skip(input, TokenKind::Known(Word::Sheet(SheetWord::Tb)))
        {
            draft.daemonic_tb = self.value(input, "tb", 0..=100);
        } else if times(input)
            || is_change(input)
            || input.first().is_some_and(|token| token.number().is_some())
        {
            let now = draft.sheet.daemonic.or((!draft.is_new).then_some(1));
            draft.sheet.daemonic = self.amount(input, "daemonic", now, 1..=10).filter(|&times| times > 1);
        } else {
            draft.sheet.daemonic = Some(2);
        }
    }

    /// `size +10` or `Size (Hulking)`.
    pub(super) fn size(&mut self, draft: &mut SheetDraft, input: &mut &[Token]) {
        if input.get(1).is_some_and(|name| matches!(name.word(), Some(Word::Size(_)))) {
            skip(input, TokenKind::Dash);
        }
        let at = *input;
        let fix = || format!("Use {}, or the modifier, as in size +10.", listed(size_names(), "or"));
        match at.first().map(|token| token.kind) {
            Some(TokenKind::Known(Word::Size(modifier))) => (draft.sheet.size, *input) = (modifier, &at[1..]),
            // Later games number their sizes from 1 to 10.
            Some(TokenKind::Number(number @ 1..=10)) if at[0].opens() => {
                *input = &at[1..];
                self.misread(at, format!("Size ({number}) is not a Deathwatch size. {}", fix()));
                if number == 10 { draft.sheet.size = 10 } else { draft.note(format!("Size ({number})")) }
            }
            Some(TokenKind::Unknown) => {
                *input = &at[1..];
                self.wrong(at, format!("{} is not a size. {}", quoted(&self.text_of(&at[..1])), fix()));
            }
            _ => draft.sheet.size = self.value(input, "size", -60..=60).unwrap_or(0),
        }
    }
}

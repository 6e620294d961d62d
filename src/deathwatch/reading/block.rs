//! The table at the head of a stat block: `WS BS S T Ag Int Per WP Fel (10) (8) 48 22 51 46 33 15 30 35 -`.

use super::Reader;
use super::draft::SheetDraft;
use super::token::{Token, TokenKind, next, skip};
use super::word::{SmallWord, Word};
use crate::deathwatch::{Characteristic, Sheet};
use crate::text::{Choice, joined};

pub const MOST_CHARACTERISTIC: i32 = 200;

/// A bonus in brackets. A PDF gives these in order, but seldom beside their characteristics.
#[derive(Clone, Copy)]
pub struct Bracketed {
    pub bonus: i32,
    /// How many of the nine values came before it.
    pub after: usize,
}

pub fn is_header(input: &[Token]) -> bool {
    input.len() >= 9
        && input.iter().zip(Characteristic::ALL).all(|(token, &each)| token.is(Word::Characteristic(each)))
}

/// A number that is alone in its bracket.
pub fn lone_number(input: &[Token]) -> Option<i32> {
    let is_alone =
        |first: &&Token| first.opens() && input.get(1).is_none_or(|after| after.shared < first.depth);
    input.first().filter(is_alone)?.number()
}

/// How well `bonus` fits as this characteristic's; `None` if it cannot be.
fn fit(draft: &SheetDraft, each: Characteristic, bracketed: Bracketed) -> Option<i32> {
    use Characteristic::{S, T};
    let (sheet, Bracketed { bonus, after }) = (&draft.sheet, bracketed);
    let tens = sheet.characteristic(each)? / 10;
    let is_multiple = |bonus: i32| tens > 0 && bonus >= tens && bonus % tens == 0;
    let is_expected = sheet.unnatural(each) > 1 || (each == T && draft.is_daemonic());
    let fit = match each {
        _ if is_expected && bonus == tens * sheet.unnatural(each) && bonus > tens => 12,
        _ if is_expected && bonus > tens => 8,
        S | T if bonus > tens && is_multiple(bonus) => 5,
        // Power armour and the like add to SB.
        S | T if bonus > tens => 3 + i32::from(each == S && is_multiple(bonus - 2)),
        _ if bonus > tens && is_multiple(bonus) => 1,
        _ => return None,
    };
    let is_beside = (1..9).contains(&after) && (each as usize..=each as usize + 1).contains(&after);
    Some(fit + 2 * i32::from(is_beside))
}

/// The one best way to give the bonuses, in order, to characteristics.
fn owners(draft: &SheetDraft, bonuses: &[Bracketed]) -> Option<Vec<Characteristic>> {
    let sets = (0_u32..1 << 9).filter(|set| set.count_ones() as usize == bonuses.len());
    let mut ways: Vec<(i32, Vec<_>)> = sets
        .filter_map(|set| {
            let owners: Vec<_> =
                Characteristic::ALL.iter().copied().filter(|&each| set & (1 << each as u32) != 0).collect();
            let fits = owners.iter().zip(bonuses).map(|(&each, &bonus)| fit(draft, each, bonus));
            Some((fits.sum::<Option<i32>>()?, owners))
        })
        .collect();
    ways.sort();
    let (best, owners) = ways.pop()?;
    ways.last().is_none_or(|(second, _)| *second < best).then_some(owners)
}

impl Sheet {
    /// Takes a printed bonus as a sign of an Unnatural characteristic that no trait named.
    fn infer_unnatural(&mut self, each: Characteristic, bonus: i32) {
        let tens = self.characteristic(each).unwrap_or(0) / 10;
        if tens > 0 && bonus % tens == 0 && (2..=10).contains(&(bonus / tens)) {
            self.unnatural[each as usize].get_or_insert(bonus / tens);
        }
    }
}

impl Reader<'_> {
    /// Reads the header, which [`is_header`] has found, and the values under it.
    pub(super) fn table(&mut self, draft: &mut SheetDraft, input: &mut &[Token]) {
        let at = *input;
        *input = &at[9..];
        let columns = 9 + usize::from(skip(input, TokenKind::Known(Word::Small(SmallWord::Infamy))));
        let mut values = Vec::new();
        loop {
            if let Some(bonus) = lone_number(input) {
                draft.bracketed.push(Bracketed { bonus, after: values.len() });
                *input = &input[1..];
            } else if let Some(value) = next(input, |token| {
                token.number().map(Some).or((token.kind == TokenKind::Dash).then_some(None))
            }) {
                values.push(value);
            } else {
                break;
            }
        }
        // A PDF may print the last dash as two.
        if values.len() == columns + 1 && values.ends_with(&[None, None]) {
            values.pop();
        }
        if values.len() != columns {
            let found = values.len();
            self.wrong(at, format!("A stat block has {columns} values under WS BS S T and the rest, with a dash for none, and this has {found}."));
            draft.bracketed.clear();
        }
        for (&each, value) in Characteristic::ALL.iter().zip(values) {
            let value =
                value.and_then(|value| self.bounded(at, each.name(), Some(value), 0..=MOST_CHARACTERISTIC));
            draft.set(each, value);
        }
        self.once(&mut draft.given, "a stat block", at);
    }

    /// Gives the bonuses in brackets their characteristics, once the traits that explain them are known.
    pub(super) fn place_bonuses(&mut self, draft: &mut SheetDraft, whole: &[Token]) {
        let bonuses = std::mem::take(&mut draft.bracketed);
        if !bonuses.is_empty() {
            if let Some(owners) = owners(draft, &bonuses) {
                draft
                    .printed_bonuses
                    .extend(owners.into_iter().zip(bonuses.iter().map(|bracketed| bracketed.bonus)));
            } else {
                let bonuses = joined(bonuses.iter().map(|bracketed| format!("({})", bracketed.bonus)), " ");
                self.wrong(whole, format!("It is not clear which characteristic has the bonus {bonuses}. Remove the brackets, and add sb or tb with its number."));
            }
        }
        for (each, bonus) in draft.printed_bonuses.clone() {
            self.bounded(whole, "A bonus in brackets", Some(bonus), 0..=100);
            match each {
                Characteristic::S
                    if draft.sheet.bonus(each) == Some(bonus) || draft.given.contains(&"sb") => {}
                Characteristic::S => draft.sheet.sb = Some(bonus),
                Characteristic::T => draft.printed_tb = Some(bonus),
                _ => draft.sheet.infer_unnatural(each, bonus),
            }
        }
    }
}

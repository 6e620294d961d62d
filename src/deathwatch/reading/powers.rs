//! The psychic powers on a sheet, by name.

use super::draft::SheetDraft;
use super::lists::{bare, is_nothing, taken_away};
use super::token::{Token, items};
use super::word::SmallWord;
use super::{MOST_FAULTS, Reader, Reading};
use crate::limits;
use crate::text::{did_you_mean, is_same_name, quoted};

impl Reader<'_> {
    /// Under a heading that `is_printed` as in the books, a power that the table lacks is kept as a note.
    pub(super) fn powers(&mut self, draft: &mut SheetDraft, list: &[Token], is_printed: bool) {
        if is_nothing(list) {
            return draft.sheet.powers.clear();
        }
        let may_be_note = is_printed || draft.is_block() || self.reading != Reading::Typed;
        for item in items(list).map(bare) {
            let pieces = item.split(|token| token.depth == 0 && token.is_small(SmallWord::And));
            let is_known = |piece: &[Token]| self.armoury.power(&self.text_of(piece)).is_some();
            let is_several = !is_known(item) && pieces.clone().any(is_known);
            for piece in if is_several { pieces.collect() } else { vec![item] } {
                self.power(draft, piece, may_be_note);
            }
        }
    }

    fn power(&mut self, draft: &mut SheetDraft, item: &[Token], may_be_note: bool) {
        let (typed, powers) = (self.text_of(item), &mut draft.sheet.powers);
        let removed = taken_away(item).map(|name| self.text_of(name));
        match self.armoury.power(&typed) {
            Some(power) if powers.iter().any(|own| own.name == power.name) => {}
            Some(_) if powers.len() >= limits::POWERS => {
                self.wrong(item, format!("The limit is {} powers a sheet.", limits::POWERS));
            }
            Some(power) => powers.push(power),
            None if let Some(place) =
                removed.and_then(|name| powers.iter().position(|own| is_same_name(&own.name, &name))) =>
            {
                powers.remove(place);
            }
            None if item.is_empty() => {}
            None if may_be_note => self.gear(draft, item),
            // Finding the nearest name is slow, and later faults would not be shown.
            None if self.faults.len() >= MOST_FAULTS => {}
            None => {
                let hint = did_you_mean(&typed, self.armoury.power_names());
                let way = "See lookup for the names; the GM can add one with homebrew add kind:power.";
                self.wrong(item, format!("No power is called {}.{hint} {way}", quoted(&typed)));
            }
        }
    }
}

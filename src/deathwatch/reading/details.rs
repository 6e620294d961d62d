//! Psy Rating, Rank and Chapter. A pasted sheet has them anywhere: on their own lines, or among its talents.
//!
//! So they are first kept as notes, like any line that the grammar has no word for, and then taken from those.

use super::Reader;
use super::token::{Gap, Token};
use crate::deathwatch::Sheet;
use crate::limits;
use crate::text::{Cursor, choice, stored_name};

choice! {
    enum Label {
        Psy = "psy" | "psy-rating" | "psyker-psy-rating",
        Rank = "rank",
        Chapter = "chapter",
    }
}

impl Reader<'_> {
    /// Whether one starts here, and so ends any list before it.
    pub(super) fn starts_detail(&self, input: &[Token]) -> bool {
        let is_apart = input[0].gap == Gap::Stop || input.iter().take(2).any(|token| token.has_colon);
        is_apart
            && Cursor::new(&self.text[input[0].start..]).keyword::<Label>().is_some()
            && self.other_line(&mut { input }).is_some()
    }

    pub(super) fn settle_details(&mut self, sheet: &mut Sheet, whole: &[Token]) {
        let mut notes = std::mem::take(&mut sheet.notes);
        notes.retain(|note| !self.take_detail(sheet, &note.replace(['(', ')'], " "), whole));
        sheet.notes = notes;
    }

    /// Returns whether one is all of `note`. Any other stays a note, which a reply says is not applied.
    fn take_detail(&mut self, sheet: &mut Sheet, note: &str, whole: &[Token]) -> bool {
        let mut text = Cursor::new(note);
        let Some(label) = text.keyword() else { return false };
        let name = text.untrimmed().strip_prefix(':').unwrap_or_default().trim_matches([' ', '\'', '"']);
        match (label, text.digits().filter(|_| text.is_done())) {
            (Label::Psy, Some(rating @ ..=limits::PSY_RATING)) => sheet.psy = (rating > 0).then_some(rating),
            (Label::Psy, Some(_)) => {
                self.misread(whole, format!("psy needs a number from 0 to {}.", limits::PSY_RATING));
                return false;
            }
            (Label::Rank, Some(rank @ 1..=limits::RANK)) => sheet.rank = Some(rank),
            (Label::Chapter, _) if let Ok(name) = stored_name(name) => sheet.chapter = Some(name),
            _ => return false,
        }
        true
    }
}

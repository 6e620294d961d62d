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

enum Detail {
    Psy(i32),
    Rank(i32),
    Chapter(String),
}

impl Detail {
    /// `None` unless that is all of `note`.
    fn read(note: &str) -> Option<Self> {
        let note = note.replace(['(', ')'], " ");
        let mut text = Cursor::new(&note);
        let number = |mut text: Cursor<'_>| text.digits().filter(|_| text.is_done());
        match text.keyword()? {
            Label::Psy => number(text).map(Self::Psy),
            Label::Rank => number(text).map(Self::Rank),
            Label::Chapter => {
                let name = text.untrimmed().strip_prefix(':')?;
                stored_name(name.trim_matches([' ', '\'', '"'])).ok().map(Self::Chapter)
            }
        }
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
        notes.retain(|note| {
            match Detail::read(note) {
                Some(Detail::Psy(0)) => sheet.psy = None,
                Some(Detail::Psy(rating @ ..=limits::PSY_RATING)) => sheet.psy = Some(rating),
                Some(Detail::Rank(rank @ 1..=limits::RANK)) => sheet.rank = Some(rank),
                Some(Detail::Chapter(name)) => sheet.chapter = Some(name),
                // It stays a note, which a reply says is not applied.
                Some(Detail::Rank(_)) | None => return true,
                Some(Detail::Psy(_)) => {
                    self.misread(whole, format!("psy needs a number from 0 to {}.", limits::PSY_RATING));
                    return true;
                }
            }
            false
        });
        sheet.notes = notes;
    }
}

//! What WFRP3 keeps on the shelf.

use super::{Kind, Profile, Shelf, System};
use crate::refusal::Refusal;
use crate::text::Cursor;
use crate::wfrp3::{Card, Target};

/// Whether `text` starts as a whole WFRP3 profile does.
pub(super) fn claims(kind: Kind, text: Cursor<'_>) -> bool {
    match kind {
        Kind::Weapon => false,
        Kind::Target => Target::starts(text),
        Kind::Card => true,
    }
}

impl Profile for Target {
    const KIND: Kind = Kind::Target;
    const SYSTEM: System = System::Wfrp3;
    const EXAMPLE: &str = "toughness 4 soak 2 threshold 12";

    fn read(base: Option<Self>, text: Cursor<'_>, _: Shelf<'_>) -> Result<Self, Refusal> {
        Self::read(base, text)
    }
}

impl Profile for Card {
    const KIND: Kind = Kind::Card;
    const SYSTEM: System = System::Wfrp3;
    const EXAMPLE: &str = "1S +0; 3S +2; 2B +1 critical";

    fn read(base: Option<Self>, text: Cursor<'_>, _: Shelf<'_>) -> Result<Self, Refusal> {
        match base {
            Some(card) if text.is_done() => Ok(card),
            Some(_) => {
                Err(text
                    .refusal("A named card takes no changes. Type the whole card; lookup shows its text."))
            }
            None => Self::read(text),
        }
    }
}

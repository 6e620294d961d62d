//! A number on a sheet, a weapon or armour. With a sign, it is a change.

use std::ops::RangeInclusive;

use crate::refusal::Refusal;
use crate::text::Cursor;

/// Takes the dash of `Strength - 4`, which is no sign.
pub fn skip_dash(text: &mut Cursor<'_>) {
    if text.rest().starts_with("- ") {
        text.symbol('-');
    }
}

/// The value of `what`, which was `before` if it had one.
pub fn read(
    text: &mut Cursor<'_>,
    what: &str,
    before: Option<i32>,
    range: RangeInclusive<i32>,
) -> Result<i32, Refusal> {
    skip_dash(text);
    let at = text.clone();
    match before {
        Some(before) if let Some(change) = text.signed() => {
            let what = format!("With that change to its {before}, {what}");
            at.bounded(&what, Some(before.saturating_add(change)), range)
        }
        _ => text.value(what, range),
    }
}

//! How a Deathwatch sheet and the options that are saved beside it share the work.

use crate::deathwatch::{Characteristic, Sheet};
use crate::rulebook::{AnyProfile, Kind, Library};
use crate::text::Reading;

/// The option that is also a word of a sheet, and so can be typed either way.
pub const SHEET_WORD: &str = "bs";
/// Which of its weapons is the usual one is a choice that a sheet leaves open.
pub const LEFT_OPEN: &str = "weapon";

/// The saved options whose values `sheet` gives.
pub fn covers(sheet: &Sheet) -> Vec<&'static str> {
    let bs = sheet.characteristic(Characteristic::Bs).map(|_| "bs");
    bs.into_iter().chain(sheet.weapons.iter().any(|arm| arm.weapon.shoots()).then_some("weapon")).collect()
}

/// Adds the Strength Bonus to the weapons in `text` whose damage is too low to be a total, and names them.
pub fn strengthen(text: &mut String, library: Library<'_>) -> Vec<String> {
    let library = library.for_stored(Kind::Sheet).reading(Reading::Stored);
    let Ok((AnyProfile::DeathwatchSheet(mut sheet), _)) = library.find_any(Kind::Sheet, text) else {
        return Vec::new();
    };
    let strengthened = sheet.add_strength_where_missing();
    *text = sheet.to_string();
    strengthened
}

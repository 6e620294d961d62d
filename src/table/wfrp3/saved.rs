//! How a WFRP3 sheet and the options that are saved beside it share the work.

use crate::wfrp3::Characteristic::{Agility, Strength};
use crate::wfrp3::Sheet;

/// The option that is also a word of a sheet, and so can be typed either way.
pub const SHEET_WORD: &str = "stance";

/// The saved options whose values `sheet` gives.
pub fn covers(sheet: &Sheet) -> Vec<&'static str> {
    let groups: [(bool, &[&str]); 3] = [
        (
            [Strength, Agility].iter().any(|&which| sheet.characteristic(which).is_some()),
            &["characteristic", "training"],
        ),
        (!sheet.weapons.is_empty() || sheet.damage.is_some(), &["damage", "cr", "pierce"]),
        (sheet.stance.side().is_some() || sheet.track.is_some(), &["stance"]),
    ];
    groups.into_iter().filter(|(is_given, _)| *is_given).flat_map(|(_, options)| options).copied().collect()
}

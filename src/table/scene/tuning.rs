//! Numbers of a weapon or a target that `versus` sets, whatever name or sheet the profile came from.

use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Library, Profile, System};
use crate::text::{self, Choice, Cursor, choice, joined};

choice! {
    /// Each but `bonus` is named by its word in a profile.
    pub enum ProfileNumber {
        Pen = "pen",
        Bonus = "bonus",
        Armour = "armour" | "armor",
        Tb = "tb",
        Wounds = "wounds",
        Magnitude = "magnitude",
        Toughness = "toughness",
        Soak = "soak",
        Threshold = "threshold",
        Defence = "defence" | "defense",
    }
}

impl ProfileNumber {
    pub fn system(self) -> System {
        match self {
            Self::Pen | Self::Bonus | Self::Armour | Self::Tb | Self::Wounds | Self::Magnitude => {
                System::Deathwatch
            }
            Self::Toughness | Self::Soak | Self::Threshold | Self::Defence => System::Wfrp3,
        }
    }

    fn is_of_weapon(self) -> bool {
        matches!(self, Self::Pen | Self::Bonus)
    }

    /// A sheet's own reader holds its numbers to their limits.
    pub fn read_value(self, typed: &str) -> Result<i32, Refusal> {
        let range = match self {
            Self::Pen => 0..=100,
            Self::Bonus => -5..=500,
            _ => 0..=limits::WOUNDS,
        };
        text::number(typed, &range).blame(self.name())
    }
}

#[derive(Default)]
pub struct Tuning(pub Vec<(ProfileNumber, i32)>);

fn has_no_place(number: ProfileNumber) -> Result<(), Refusal> {
    let whose = if number.is_of_weapon() { "weapon" } else { "target" };
    refuse!("{number} belongs to a {} {whose}, and this question has none to change.", number.system())
}

impl Tuning {
    pub fn value(&self, wanted: ProfileNumber) -> Option<i32> {
        self.0.iter().find(|(number, _)| *number == wanted).map(|&(_, value)| value)
    }

    /// `None` if no number of a sheet is set.
    pub fn sheet<T: Profile>(&self, sheet: &T, library: Library<'_>) -> Result<Option<T>, Refusal> {
        let own = || self.0.iter().filter(|(number, _)| !number.is_of_weapon());
        own()
            .filter(|(number, _)| number.system() != T::SYSTEM)
            .try_for_each(|&(number, _)| has_no_place(number))?;
        let changes = joined(own().map(|(number, value)| format!("{number} {value}")), " ");
        (!changes.is_empty())
            .then(|| T::read(Some(sheet.clone()), Cursor::new(&changes), library))
            .transpose()
    }

    pub fn check_each_has_a_place(&self, has_weapon: bool, has_target: bool) -> Result<(), Refusal> {
        let lacking =
            self.0.iter().filter(|(number, _)| !if number.is_of_weapon() { has_weapon } else { has_target });
        lacking.copied().try_for_each(|(number, _)| has_no_place(number))
    }
}

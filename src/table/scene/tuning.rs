//! Numbers of a weapon, a target or whoever acts that `versus` sets, whatever name or sheet the profile came from.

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
        Strength = "strength",
        Agility = "agility",
        Intelligence = "intelligence",
        Willpower = "willpower",
        Fellowship = "fellowship",
    }
}

/// Whose profile a number is on.
#[derive(Clone, Copy, PartialEq)]
pub enum Owner {
    Weapon,
    Target,
    Actor,
}

impl ProfileNumber {
    pub fn is_of(self, system: System) -> bool {
        match self {
            Self::Pen | Self::Bonus | Self::Armour | Self::Tb | Self::Wounds | Self::Magnitude => {
                system == System::Deathwatch
            }
            Self::Toughness | Self::Soak | Self::Threshold | Self::Defence => system == System::Wfrp3,
            Self::Strength | Self::Agility | Self::Intelligence | Self::Willpower | Self::Fellowship => true,
        }
    }

    fn owner(self) -> Owner {
        match self {
            Self::Pen | Self::Bonus => Owner::Weapon,
            Self::Strength | Self::Agility | Self::Intelligence | Self::Willpower | Self::Fellowship => {
                Owner::Actor
            }
            _ => Owner::Target,
        }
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
    let whose = match number.owner() {
        Owner::Weapon => "weapon",
        Owner::Target => "target",
        Owner::Actor => refuse!(
            "{number} is on the sheet of whoever acts, and this question has none. Name one with as, or change an option, as in characteristic=6 or sb=8."
        ),
    };
    let game = joined(System::ALL.iter().filter(|&&system| number.is_of(system)), "");
    refuse!("{number} belongs to a {game} {whose}, and this question has none to change.")
}

impl Tuning {
    pub fn value(&self, wanted: ProfileNumber) -> Option<i32> {
        self.0.iter().find(|(number, _)| *number == wanted).map(|&(_, value)| value)
    }

    /// `None` if no number of `owner` is set.
    pub fn sheet<T: Profile>(
        &self,
        owner: Owner,
        sheet: &T,
        library: Library<'_>,
    ) -> Result<Option<T>, Refusal> {
        let own = || self.0.iter().filter(|(number, _)| number.owner() == owner);
        own()
            .filter(|(number, _)| !number.is_of(T::SYSTEM))
            .try_for_each(|&(number, _)| has_no_place(number))?;
        let changes = joined(own().map(|(number, value)| format!("{number} {value}")), " ");
        (!changes.is_empty())
            .then(|| T::read(Some(sheet.clone()), Cursor::new(&changes), library))
            .transpose()
    }

    pub fn check_each_has_a_place(&self, is_there: impl Fn(Owner) -> bool) -> Result<(), Refusal> {
        let mut lacking = self.0.iter().filter(|(number, _)| !is_there(number.owner()));
        lacking.try_for_each(|&(number, _)| has_no_place(number))
    }
}

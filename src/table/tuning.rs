//! Numbers of a weapon or a target that `versus` sets, whatever name or sheet the profile came from.

use std::cell::Cell;

use crate::deathwatch::Weapon;
use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Library, Named, Profile, System};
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
        if self >= Self::Toughness { System::Wfrp3 } else { System::Deathwatch }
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
pub struct Tuning(Vec<Tuned>);

struct Tuned {
    number: ProfileNumber,
    value: i32,
    is_used: Cell<bool>,
}

impl Tuning {
    pub fn new(values: Vec<(ProfileNumber, i32)>) -> Self {
        Self(
            values
                .into_iter()
                .map(|(number, value)| Tuned { number, value, is_used: false.into() })
                .collect(),
        )
    }

    pub fn value(&self, number: ProfileNumber) -> Option<i32> {
        self.0.iter().find(|tuned| tuned.number == number).map(|tuned| tuned.value)
    }

    fn take(&self, wanted: impl Fn(ProfileNumber) -> bool) -> impl Iterator<Item = &Tuned> {
        self.0.iter().filter(move |tuned| wanted(tuned.number)).inspect(|tuned| tuned.is_used.set(true))
    }

    /// For a weapon that is already loaded, so that its rounds cannot overrule the number.
    pub fn weapon(&self, mut weapon: Weapon) -> Weapon {
        for tuned in self.take(ProfileNumber::is_of_weapon) {
            *if tuned.number == ProfileNumber::Pen { &mut weapon.pen } else { &mut weapon.bonus } =
                tuned.value;
        }
        weapon
    }

    pub fn target<T: Profile>(&self, sheet: Named<T>, library: Library<'_>) -> Result<Named<T>, Refusal> {
        let own = self.take(|number| number.system() == T::SYSTEM && !number.is_of_weapon());
        match joined(own.map(|tuned| format!("{} {}", tuned.number, tuned.value)), " ") {
            none if none.is_empty() => Ok(sheet),
            changes => {
                let Named { profile, mut identity } = sheet;
                // So that a combatant with other Wounds starts afresh, as it does when they are typed.
                identity.is_adjusted |= identity.combatant.is_some();
                Ok(Named { profile: T::read(Some(profile), Cursor::new(&changes), library)?, identity })
            }
        }
    }

    pub fn check_all_used(&self) -> Result<(), Refusal> {
        if let Some(Tuned { number, .. }) = self.0.iter().find(|tuned| !tuned.is_used.get()) {
            let whose = if number.is_of_weapon() { "weapon" } else { "target" };
            refuse!(
                "{number} belongs to a {} {whose}, and this question has none to change.",
                number.system()
            );
        }
        Ok(())
    }
}

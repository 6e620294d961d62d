//! What a creature or a character is. How it stands is its [`CombatState`](super::CombatState).

mod print;
mod skill;
mod totals;

use std::sync::Arc;

pub(super) use skill::KnownSkill;
pub use skill::{Aptitude, Characteristic, Skill};

use super::reading::{is_species, may_change_a_roll};
use super::{Location, Power, Talent, Talents, Weapon};
use crate::text::{self, choice};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sheet {
    pub body: Body,
    pub(super) characteristics: [Option<i32>; 9],
    /// Each characteristic's Unnatural multiplier, where it is above 1.
    pub(super) unnatural: [Option<i32>; 9],
    /// Final values, where the sheet gives them.
    pub(super) sb: Option<i32>,
    pub(super) tb: Option<i32>,
    /// What power armour adds to Strength tests.
    pub power_armour: Option<i32>,
    pub(super) armour: Armour,
    pub natural_armour: bool,
    /// The Machine trait's armour, on top of the rest.
    pub machine: i32,
    /// The Daemonic trait's multiplier of TB.
    pub daemonic: Option<i32>,
    /// Wounds, Structural Integrity or Magnitude, when unhurt.
    pub wounds: Option<i32>,
    /// The critical damage that it starts with.
    pub critical: i32,
    pub fate: i32,
    /// `None` if nothing in it has said or shown.
    pub(super) xenos: Option<bool>,
    pub field: Option<i32>,
    pub size: i32,
    pub(super) never_dodges: bool,
    /// The Reaction that it always takes, without being asked.
    pub defend: Option<Defend>,
    pub skills: Vec<Skill>,
    /// The first that fits an attack is its default.
    pub weapons: Vec<Arm>,
    pub talents: Talents,
    /// `None` for one who is no psyker.
    pub psy: Option<i32>,
    pub powers: Vec<Arc<Power>>,
    pub rank: Option<i32>,
    pub chapter: Option<String>,
    /// What the sheet says and the bot does not apply.
    pub notes: Vec<String>,
    /// Those of them that mention a talent or effect.
    pub(super) notes_of_effects: Vec<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Body {
    #[default]
    Creature,
    Vehicle,
    Horde,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Armour {
    pub all: i32,
    /// Where a [`Location`]'s differs from the rest.
    pub at: [Option<i32>; 6],
    /// What it has instead when it is made a horde.
    pub as_horde: Option<i32>,
}

impl Armour {
    pub fn set(&mut self, locations: &[Location], armour: Option<i32>) {
        for &location in locations {
            self.at[location as usize] = armour;
        }
    }
}

/// A weapon with its name.
#[derive(Clone, Debug, PartialEq)]
pub struct Arm {
    pub name: Arc<str>,
    pub weapon: Weapon,
    /// The words that named it, if it came from the catalogue or homebrew: `boltgun pen 6`.
    pub(super) reference: Option<String>,
    /// How many the sheet has of a thrown weapon, if it says.
    pub count: Option<i32>,
}

choice! {
    pub enum Defend {
        /// Take the hit
        None = "none",
        /// Dodge, with the sheet's Agility and skill
        Dodge = "dodge",
        /// Parry, with the sheet's Weapon Skill and best weapon
        Parry = "parry",
        /// Whichever is more likely to work
        Best = "best",
    }
}

impl Arm {
    pub fn new(name: impl Into<Arc<str>>, weapon: Weapon) -> Self {
        Self { name: name.into(), weapon, reference: None, count: None }
    }
}

/// The item whose whole name is `typed`, or else the first with those words in its name.
pub(super) fn best_named<'a, T>(items: &'a [T], typed: &str, name: impl Fn(&T) -> &str) -> Option<&'a T> {
    let key = text::key(typed);
    let has_words = |item: &&T| text::runs_of_words(name(item)).any(|run| text::has_key(run, &key));
    items.iter().find(|item| text::has_key(name(item), &key)).or_else(|| items.iter().find(has_words))
}

impl Sheet {
    pub fn characteristic(&self, characteristic: Characteristic) -> Option<i32> {
        self.characteristics[characteristic as usize]
    }

    /// 1 for a characteristic that is not Unnatural.
    pub fn unnatural(&self, characteristic: Characteristic) -> i32 {
        self.unnatural[characteristic as usize].unwrap_or(1)
    }

    /// SB, TB, AB and the rest, with Unnatural multipliers and power armour.
    pub fn bonus(&self, characteristic: Characteristic) -> Option<i32> {
        let natural =
            self.characteristic(characteristic).map(|value| value / 10 * self.unnatural(characteristic));
        match characteristic {
            Characteristic::S => self.sb.or(natural.map(|bonus| bonus + self.power_armour.map_or(0, |_| 2))),
            Characteristic::T => self.tb.or(natural),
            _ => natural,
        }
    }

    pub fn armour(&self, location: Location) -> i32 {
        self.armour.at[location as usize].unwrap_or(self.armour.all) + self.machine
    }

    pub fn rank(&self) -> i32 {
        self.rank.unwrap_or(1)
    }

    pub fn is_horde(&self) -> bool {
        self.body == Body::Horde
    }

    /// With no Wounds left, a Battle-Brother is not down: he takes critical damage until it kills him.
    pub fn fights_on(&self, is_character: bool) -> bool {
        self.body == Body::Creature && (is_character || self.talents.has(Talent::DeathwatchTraining))
    }

    pub fn is_xenos(&self) -> bool {
        self.xenos == Some(true)
    }

    /// Whether nothing in it tells if it is an alien. `; xenos` or `; not xenos` after its text settles that.
    pub fn may_be_xenos(&self) -> bool {
        let is_marine = self.power_armour.is_some() || self.talents.has(Talent::DeathwatchTraining);
        !(self.xenos.is_some() || is_marine || self.is_daemon() || self.body == Body::Vehicle)
    }

    pub fn is_daemon(&self) -> bool {
        self.daemonic.is_some() || self.notes.iter().any(|note| note == "Daemonic")
    }

    /// The notes that only say what it is, such as `Ork`, which an effect's `against` reads.
    pub fn species(&self) -> impl Iterator<Item = &String> {
        self.notes.iter().filter(|note| is_species(note))
    }

    /// The notes with a word or number in them that might change a roll. A reply gives these in full.
    pub fn left_out(&self) -> impl Iterator<Item = &String> {
        self.notes.iter().filter(|note| self.notes_of_effects.contains(note) || may_change_a_roll(note))
    }

    /// All that it says and no roll applies.
    pub fn unapplied(&self) -> impl Iterator<Item = String> {
        let of_weapons = self
            .weapons
            .iter()
            .flat_map(|arm| arm.weapon.never_applied().map(|quality| format!("{quality} on {}", arm.name)));
        self.notes.iter().filter(|note| !is_species(note)).cloned().chain(of_weapons)
    }

    pub fn can_dodge(&self) -> bool {
        !self.never_dodges && !self.is_horde()
    }

    /// What it needs to Dodge; `None` if it cannot, or has no Agility.
    pub fn dodge(&self) -> Option<i32> {
        self.dodging().map(|dodge| dodge.value)
    }

    /// What it needs to Parry, and with which weapon; `None` if it cannot.
    pub fn parry(&self) -> Option<(i32, &Arm)> {
        let skill = self.characteristic(Characteristic::Ws).filter(|_| !self.is_horde())?;
        let parries = self.weapons.iter().filter_map(|arm| Some((skill + arm.weapon.parry_modifier()?, arm)));
        parries.rev().max_by_key(|&(needed, _)| needed)
    }

    /// The weapon that `typed` names, wholly or in part.
    pub fn carried(&self, typed: &str) -> Option<&Arm> {
        best_named(&self.weapons, typed, |arm| &arm.name)
    }
}

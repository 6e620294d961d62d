//! Characteristics, the skills that rest on them, and the defences that skills improve.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Colour, Pool};
use crate::refusal::{Refusal, refuse};
use crate::text::{Choice, Cursor, capitalised, choice, did_you_mean, joined, quoted};

choice! {
    pub enum Characteristic {
        Strength = "strength" | "st" | "str",
        Toughness = "toughness" | "to" | "tou" | "tough",
        Agility = "agility" | "ag" | "agi" | "agil",
        Intelligence = "intelligence" | "int",
        Willpower = "willpower" | "wp" | "wil" | "will",
        Fellowship = "fellowship" | "fel" | "fell",
    }
}

choice! {
    pub enum Skill {
        Athletics = "athletics",
        Intimidate = "intimidate",
        Weapon = "weapon-skill" | "ws",
        Resilience = "resilience",
        Ballistic = "ballistic-skill" | "bs",
        Coordination = "coordination",
        Ride = "ride",
        Skulduggery = "skulduggery",
        Stealth = "stealth",
        FirstAid = "first-aid",
        Folklore = "folklore",
        Intuition = "intuition",
        NatureLore = "nature-lore",
        Observation = "observation",
        Education = "education",
        MagicalSight = "magical-sight",
        Medicine = "medicine",
        Spellcraft = "spellcraft",
        Tradecraft = "tradecraft",
        Discipline = "discipline",
        Channelling = "channelling" | "channeling",
        Piety = "piety",
        Charm = "charm",
        Guile = "guile",
        Leadership = "leadership",
        AnimalHandling = "animal-handling",
        Invocation = "invocation",
    }
}

/// What a check tests: a skill, or a characteristic with no training.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ability {
    Skill(Skill),
    Bare(Characteristic),
}

choice! {
    pub enum DefenceKind {
        Dodge = "dodge",
        Parry = "parry",
        Block = "block",
    }
}

/// An active defence. It is stored as it is typed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Defence {
    pub kind: DefenceKind,
    pub is_improved: bool,
}

/// `weapon-skill` as `Weapon Skill`.
fn title(name: &str) -> String {
    joined(name.split('-').map(capitalised), " ")
}

impl Characteristic {
    /// An ordinary person's, which stands in for one that an opponent's sheet leaves out.
    pub const AVERAGE: i32 = 3;

    pub fn is_mental(self) -> bool {
        matches!(self, Self::Intelligence | Self::Willpower | Self::Fellowship)
    }

    pub fn title(self) -> String {
        title(self.name())
    }
}

impl Skill {
    pub fn characteristic(self) -> Characteristic {
        match self {
            Self::Athletics | Self::Intimidate | Self::Weapon => Characteristic::Strength,
            Self::Resilience => Characteristic::Toughness,
            Self::Ballistic | Self::Coordination | Self::Ride | Self::Skulduggery | Self::Stealth => {
                Characteristic::Agility
            }
            Self::FirstAid
            | Self::Folklore
            | Self::Intuition
            | Self::NatureLore
            | Self::Observation
            | Self::Education
            | Self::MagicalSight
            | Self::Medicine
            | Self::Spellcraft
            | Self::Tradecraft => Characteristic::Intelligence,
            Self::Discipline | Self::Channelling | Self::Piety => Characteristic::Willpower,
            Self::Charm | Self::Guile | Self::Leadership | Self::AnimalHandling | Self::Invocation => {
                Characteristic::Fellowship
            }
        }
    }

    pub fn title(self) -> String {
        title(self.name())
    }
}

impl Ability {
    pub fn names() -> impl Iterator<Item = &'static str> {
        Skill::names().chain(Characteristic::names())
    }

    /// Takes the one that stands next.
    pub fn take(text: &mut Cursor<'_>) -> Option<Self> {
        text.keyword().map(Self::Skill).or_else(|| text.keyword().map(Self::Bare))
    }

    pub fn find(typed: &str) -> Option<Self> {
        Skill::find(typed).map(Self::Skill).or_else(|| Characteristic::find(typed).map(Self::Bare))
    }

    pub fn read(typed: &str) -> Result<Self, Refusal> {
        let Some(ability) = Self::find(typed) else {
            let hint = did_you_mean(typed, Self::names());
            refuse!(
                "{} is no skill that the bot knows.{hint} For another, name its characteristic and add training.",
                quoted(typed)
            );
        };
        Ok(ability)
    }

    pub fn characteristic(self) -> Characteristic {
        match self {
            Self::Skill(skill) => skill.characteristic(),
            Self::Bare(characteristic) => characteristic,
        }
    }

    pub fn title(self) -> String {
        title(&self.to_string())
    }
}

impl fmt::Display for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skill(skill) => skill.fmt(f),
            Self::Bare(characteristic) => characteristic.fmt(f),
        }
    }
}

/// The purple dice of an opposed check.
pub fn opposition(own: i32, opponent: i32) -> i32 {
    match opponent {
        _ if opponent == own => 2,
        _ if 2 * opponent < own => 0,
        _ if opponent < own => 1,
        _ if opponent >= 2 * own => 4,
        _ => 3,
    }
}

impl DefenceKind {
    pub fn skill(self) -> Skill {
        match self {
            Self::Dodge => Skill::Coordination,
            Self::Parry => Skill::Weapon,
            Self::Block => Skill::Resilience,
        }
    }

    pub fn stops(self, is_ranged: bool) -> bool {
        !(is_ranged && self == Self::Parry)
    }

    /// The name of its card, under which it holds recharge tokens.
    pub fn card(self) -> &'static str {
        match self {
            Self::Dodge => "Dodge",
            Self::Parry => "Parry",
            Self::Block => "Block",
        }
    }
}

impl Defence {
    pub(super) fn dice(self, is_trained: bool) -> Pool {
        if self.is_improved {
            Pool::of(Colour::Purple, 1)
        } else {
            Pool::of(Colour::Black, 1 + i32::from(is_trained))
        }
    }

    /// Reads `parry, improved dodge`, or `none`.
    pub fn read_list(mut text: Cursor<'_>) -> Result<Vec<Self>, Refusal> {
        let mut defences = Vec::<Self>::new();
        if text.phrase("none") && text.is_done() {
            return Ok(defences);
        }
        while defences.is_empty() || !text.is_done() {
            text.phrase("and");
            let is_improved = text.phrase("improved");
            let at = text.clone();
            let Some(kind) = text.keyword() else {
                return Err(at.unknown("the defences", DefenceKind::names(), "parry, improved dodge, block"));
            };
            if defences.iter().any(|other| other.kind == kind) {
                return Err(at.refusal(format!("The list gives {kind} twice. Keep one.")));
            }
            defences.push(Self { kind, is_improved });
        }
        Ok(defences)
    }
}

impl fmt::Display for Defence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_improved { "improved " } else { "" }, self.kind)
    }
}

impl From<Defence> for String {
    fn from(defence: Defence) -> Self {
        defence.to_string()
    }
}

impl TryFrom<String> for Defence {
    type Error = Refusal;

    fn try_from(typed: String) -> Result<Self, Refusal> {
        Self::read_list(Cursor::new(&typed))?.pop().ok_or_else(|| Refusal::new("No defence is named."))
    }
}

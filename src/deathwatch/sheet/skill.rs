//! Characteristics and skills, and the number that a sheet tests each against.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::Sheet;
use crate::refusal::{Refusal, refuse};
use crate::text::{self, Choice, Cursor, choice, did_you_mean, quoted};

choice! {
    pub enum Characteristic {
        /// Weapon Skill
        Ws = "WS" | "weapon-skill",
        /// Ballistic Skill
        Bs = "BS" | "ballistic-skill",
        /// Strength
        S = "S" | "strength" | "str",
        /// Toughness
        T = "T" | "toughness",
        /// Agility
        Ag = "Ag" | "agility" | "agi",
        /// Intelligence
        Int = "Int" | "intelligence",
        /// Perception
        Per = "Per" | "perception",
        /// Willpower
        Wp = "WP" | "willpower",
        /// Fellowship
        Fel = "Fel" | "fellowship",
    }
}

#[derive(Clone, Copy, Deserialize, PartialEq, Eq, PartialOrd, Ord)]
#[serde(rename_all = "kebab-case")]
enum Training {
    /// Anyone may try it, at half the characteristic.
    Basic,
    Advanced,
    /// Advanced, with a subject after its name.
    Group,
}

/// A skill in `config/deathwatch/skills.toml`.
pub(in crate::deathwatch) struct KnownSkill {
    pub name: String,
    pub characteristic: Characteristic,
    training: Training,
}

static SKILLS: LazyLock<Vec<KnownSkill>> = LazyLock::new(|| {
    let file: BTreeMap<Training, BTreeMap<String, Characteristic>> =
        toml::from_str(include_str!("../../../config/deathwatch/skills.toml"))
            .expect("a test reads the skills");
    let all = file.into_iter().flat_map(|(training, skills)| {
        skills.into_iter().map(move |(name, characteristic)| KnownSkill { name, characteristic, training })
    });
    all.collect()
});

/// A skill that a sheet lists.
#[derive(Clone, Debug, PartialEq)]
pub struct Skill {
    pub name: String,
    pub characteristic: Characteristic,
    pub bonus: i32,
}

/// What a sheet rolls under for a skill or a characteristic.
#[derive(Clone, Debug, PartialEq)]
pub struct Aptitude {
    /// `Dodge`, `Strength`.
    pub name: String,
    pub characteristic: Characteristic,
    /// The number needed, with training and power armour in it.
    pub value: i32,
    /// A Basic skill that the sheet does not list, so half the characteristic.
    pub is_untrained: bool,
}

impl Aptitude {
    /// Of the characteristic itself.
    pub(in crate::deathwatch) fn bare(characteristic: Characteristic, value: i32) -> Self {
        Self { name: characteristic.help().to_owned(), characteristic, value, is_untrained: false }
    }
}

impl KnownSkill {
    pub fn names() -> impl Iterator<Item = &'static str> {
        SKILLS.iter().map(|skill| skill.name.as_str())
    }

    /// The skill whose name `text` starts with, and the rest of `text`.
    pub fn starting(text: &str) -> Option<(&'static Self, &str)> {
        let mut text = Cursor::new(text);
        let skill = text.longest(SKILLS.iter().map(|skill| (skill.name.as_str(), skill)))?;
        Some((skill, text.untrimmed()))
    }

    /// The skill that `name` is, or is a subject of.
    pub fn of(name: &str) -> Option<&'static Self> {
        let (skill, rest) = Self::starting(name)?;
        (rest.trim().is_empty() || skill.training == Training::Group).then_some(skill)
    }

    pub fn basic(name: &str) -> Option<&'static Self> {
        Self::of(name).filter(|skill| skill.training == Training::Basic)
    }
}

impl Sheet {
    /// Whether `typed` is a characteristic or a Basic skill, which no sheet needs to list.
    pub fn anyone_tests(typed: &str) -> bool {
        Characteristic::find(typed).is_some() || KnownSkill::basic(typed).is_some()
    }

    /// A characteristic with what power armour adds to its tests.
    pub fn tested(&self, characteristic: Characteristic) -> Option<i32> {
        let armour = self.power_armour.filter(|_| characteristic == Characteristic::S).unwrap_or(0);
        Some(self.characteristic(characteristic)? + armour)
    }

    /// A test of the characteristic itself; `None` if the sheet lacks it.
    pub fn aptitude(&self, characteristic: Characteristic) -> Option<Aptitude> {
        Some(Aptitude::bare(characteristic, self.tested(characteristic)?))
    }

    /// A test of the skill or characteristic that `typed` names, if the sheet can make one.
    pub fn find_skill(&self, typed: &str) -> Option<Aptitude> {
        if let Some(characteristic) = Characteristic::find(typed) {
            return self.aptitude(characteristic);
        }
        match self.listed_skill(typed) {
            Some(skill) => self.trained(skill),
            None => self.untrained(KnownSkill::basic(typed)?),
        }
    }

    /// `None` if it cannot Dodge, or has no Agility. Every attack asks, so it skips the search of all skills.
    pub fn dodging(&self) -> Option<Aptitude> {
        static DODGE: LazyLock<&KnownSkill> =
            LazyLock::new(|| KnownSkill::basic("Dodge").expect("a test reads the skills"));
        match self.listed_skill(&DODGE.name) {
            _ if !self.can_dodge() => None,
            Some(skill) => self.trained(skill),
            None => self.untrained(&DODGE),
        }
    }

    fn trained(&self, &Skill { ref name, characteristic, bonus }: &Skill) -> Option<Aptitude> {
        let value = self.tested(characteristic)? + bonus;
        Some(Aptitude { name: name.clone(), characteristic, value, is_untrained: false })
    }

    fn untrained(&self, &KnownSkill { ref name, characteristic, .. }: &KnownSkill) -> Option<Aptitude> {
        let value = self.tested(characteristic)? - (self.characteristic(characteristic)? + 1) / 2;
        Some(Aptitude { name: name.clone(), characteristic, value, is_untrained: true })
    }

    /// The same, or else what the sheet lacks.
    pub fn skill(&self, typed: &str) -> Result<Aptitude, Refusal> {
        if let Some(aptitude) = self.find_skill(typed) {
            return Ok(aptitude);
        }
        let listed = self.listed_skill(typed).map(|skill| skill.characteristic);
        let basic = KnownSkill::basic(typed).map(|skill| skill.characteristic);
        if let Some(lacking) = Characteristic::find(typed).or(listed).or(basic) {
            refuse!(
                "The sheet has no {}. Add it, as in: {} 40",
                lacking.help(),
                lacking.name().to_lowercase()
            );
        }
        let hint = did_you_mean(typed, self.testable());
        refuse!(
            "{} is not on the sheet, and is no Basic skill.{hint} A sheet lists one like this: skills: Medicae +10",
            quoted(typed)
        )
    }

    /// The skill of that name, or the only one that has it before a bracket: `Tracking`, `Drive`.
    fn listed_skill(&self, typed: &str) -> Option<&Skill> {
        fn bare(name: &str) -> Cow<'_, str> {
            if name.contains(['(', ')']) { name.replace(['(', ')'], "").into() } else { name.into() }
        }
        let key = self.skills.first().map(|_| text::key(&bare(typed)))?;
        let is_called = |name: &str| text::has_key(&bare(name), &key);
        let mut group =
            self.skills.iter().filter(|skill| skill.name.split('(').next().is_some_and(is_called));
        let exact = self.skills.iter().find(|skill| is_called(&skill.name));
        exact.or_else(|| group.next().filter(|_| group.next().is_none()))
    }

    /// What [`skill`](Self::skill) can be asked for: the sheet's own skills first.
    pub fn testable(&self) -> impl Iterator<Item = &str> {
        let has = |characteristic| self.characteristic(characteristic).is_some();
        let characteristics = Characteristic::ALL.iter().filter(move |&&each| has(each));
        let basic = SKILLS.iter().filter(move |skill| {
            skill.training == Training::Basic
                && has(skill.characteristic)
                && self.listed_skill(&skill.name).is_none()
        });
        let own = self.skills.iter().map(|skill| skill.name.as_str());
        own.chain(characteristics.map(|each| each.help())).chain(basic.map(|skill| skill.name.as_str()))
    }
}

//! Weapons and armour, as the books give them: `7/2` and `1/2`.

use std::fmt;

use super::figure;
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor, choice};

const WEAPON: &str = "5/3 ranged pierce 1 fast (the damage rating, then the critical rating)";
const ARMOUR: &str = "1/2 (defence, then soak)";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Weapon {
    pub rating: i32,
    pub critical_rating: Option<i32>,
    pub pierce: i32,
    /// In order, each once.
    qualities: Vec<Quality>,
}

choice! {
    pub enum Quality {
        Ranged = "ranged" | "thrown",
        Fast = "fast",
        Slow = "slow",
        Attuned = "attuned",
        Blast = "blast",
        Defensive = "defensive",
        Entangling = "entangling",
        Reload = "reload",
        TwoHanded = "two-handed",
        Unreliable = "unreliable",
        Vicious = "vicious",
    }
}

choice! {
    enum Number {
        Rating = "damage" | "dmg" | "dr" | "rating",
        Critical = "cr" | "critical" | "critical-rating",
        Pierce = "pierce",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Armour {
    pub defence: i32,
    pub soak: i32,
}

/// Whether `5/…` stands next, and no third number as in a Deathwatch rate of fire.
pub(super) fn starts_pair(mut text: Cursor<'_>) -> bool {
    text.digits().is_some()
        && text.symbol('/')
        && (text.digits().is_some() || text.symbol('-'))
        && !text.symbol('/')
}

impl Quality {
    /// The others are for the table.
    pub fn is_applied(self) -> bool {
        matches!(self, Self::Ranged | Self::Fast | Self::Slow)
    }
}

impl Weapon {
    /// What a sheet with no melee weapon fights with.
    pub const UNARMED: Self = Self { rating: 3, critical_rating: Some(4), pierce: 0, qualities: Vec::new() };

    /// A creature's natural attack.
    pub(super) fn natural(rating: i32, critical_rating: Option<i32>) -> Self {
        Self { rating, critical_rating, ..Self::default() }
    }

    /// Whether `text` starts as this game's weapons do.
    pub fn starts(text: &Cursor<'_>) -> bool {
        starts_pair(text.clone()) || (text.clone().phrase("dr") && Self::read(None, text.clone()).is_ok())
    }

    /// Whether a word that changes a weapon stands next.
    pub(super) fn starts_change(mut text: Cursor<'_>) -> bool {
        text.keyword::<Quality>().is_some() || text.keyword::<Number>().is_some()
    }

    pub fn has(&self, quality: Quality) -> bool {
        self.qualities.contains(&quality)
    }

    pub fn unapplied(&self) -> impl Iterator<Item = Quality> {
        self.qualities.iter().copied().filter(|quality| !quality.is_applied())
    }

    /// Reads a whole profile, or with a `base`, changes to it.
    pub fn read(base: Option<Self>, mut text: Cursor<'_>) -> Result<Self, Refusal> {
        let (start, mut has_rating) = (text.clone(), base.is_some());
        let mut weapon = base.unwrap_or_default();
        while !text.is_done() {
            if starts_pair(text.clone()) {
                weapon.rating = text.value("The damage rating", 0..=100)?;
                text.symbol('/');
                let has_none = text.symbol('-');
                weapon.critical_rating =
                    (!has_none).then(|| text.value("The critical rating", 1..=20)).transpose()?;
                has_rating = true;
            } else if let Some(quality) = text.keyword::<Quality>() {
                if matches!(quality, Quality::Attuned | Quality::Unreliable) && !starts_pair(text.clone()) {
                    text.digits();
                }
                weapon.qualities.push(quality);
            } else if let Some(number) = text.keyword() {
                match number {
                    Number::Rating => {
                        weapon.rating = figure::read(&mut text, "damage", Some(weapon.rating), 0..=100)?;
                        has_rating = true;
                    }
                    Number::Critical => {
                        weapon.critical_rating =
                            Some(figure::read(&mut text, "cr", weapon.critical_rating, 1..=20)?);
                    }
                    Number::Pierce => {
                        weapon.pierce = figure::read(&mut text, "pierce", Some(weapon.pierce), 0..=100)?;
                    }
                }
            } else if text.phrase("melee") {
                weapon.qualities.retain(|&quality| quality != Quality::Ranged);
            } else {
                return Err(text.unknown("a WFRP3 weapon", Quality::names().chain(Number::names()), WEAPON));
            }
        }
        if !has_rating {
            return Err(start.refusal(format!("A weapon needs its ratings. An example: {WEAPON}")));
        }
        weapon.qualities.sort();
        weapon.qualities.dedup();
        Ok(weapon)
    }
}

impl fmt::Display for Weapon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.critical_rating {
            Some(critical) => write!(f, "{}/{critical}", self.rating)?,
            None => write!(f, "{}/-", self.rating)?,
        }
        self.qualities.iter().try_for_each(|quality| write!(f, " {quality}"))?;
        if self.pierce > 0 { write!(f, " pierce {}", self.pierce) } else { Ok(()) }
    }
}

impl Armour {
    /// Reads a whole profile, or with a `base`, changes to it.
    pub fn read(base: Option<Self>, mut text: Cursor<'_>) -> Result<Self, Refusal> {
        if base.is_none() && text.is_done() {
            return Err(text.refusal(format!("Armour needs its numbers. An example: {ARMOUR}")));
        }
        let mut armour = base.unwrap_or_default();
        while !text.is_done() {
            if starts_pair(text.clone()) {
                armour.defence = text.value("defence", 0..=10)?;
                text.symbol('/');
                armour.soak = text.value("soak", 0..=20)?;
            } else if text.phrase("defence") || text.phrase("defense") {
                armour.defence = figure::read(&mut text, "defence", Some(armour.defence), 0..=10)?;
            } else if text.phrase("soak") {
                armour.soak = figure::read(&mut text, "soak", Some(armour.soak), 0..=20)?;
            } else {
                return Err(text.unknown("WFRP3 armour", ["defence", "soak"], ARMOUR));
            }
        }
        Ok(armour)
    }
}

impl fmt::Display for Armour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.defence, self.soak)
    }
}

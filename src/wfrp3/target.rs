//! Who is being attacked: `toughness 4 soak 2 threshold 12 defence 1 henchmen 4`.

use std::fmt;

use crate::limits;
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor, choice};

const EXAMPLE: &str = "toughness 4 soak 2 threshold 12";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Target {
    pub toughness: i32,
    /// Armour only.
    pub soak: i32,
    pub threshold: Option<i32>,
    pub defence: i32,
    pub henchmen: Option<i32>,
}

choice! {
    enum Word {
        Toughness = "toughness",
        Soak = "soak",
        Threshold = "threshold" | "wound-threshold" | "wounds",
        Defence = "defence" | "defense",
        Henchmen = "henchmen",
    }
}

impl Target {
    /// Whether `text` starts as this game's targets do.
    pub fn starts(mut text: Cursor<'_>) -> bool {
        !text.phrase("wounds") && text.keyword::<Word>().is_some() && !text.phrase("bonus")
    }

    /// Reads a whole profile, or with a `base`, changes to it.
    pub fn read(base: Option<Self>, mut text: Cursor<'_>) -> Result<Self, Refusal> {
        let start = text.clone();
        let mut target = base.unwrap_or_default();
        let mut given = Vec::new();
        while !text.is_done() {
            let at = text.clone();
            let word = text.keyword().ok_or_else(|| at.unknown("a WFRP3 target", Word::names(), EXAMPLE))?;
            if given.contains(&word) {
                return Err(at.refusal(format!("The profile gives {word} twice. Keep one.")));
            }
            given.push(word);
            match word {
                Word::Toughness => target.toughness = text.value("toughness", 0..=100)?,
                Word::Soak => target.soak = text.value("soak", 0..=100)?,
                Word::Threshold => target.threshold = Some(text.value("threshold", 0..=limits::WOUNDS)?),
                Word::Defence => target.defence = text.value("defence", 0..=limits::POOL_DICE)?,
                Word::Henchmen => target.henchmen = Some(text.value("henchmen", 1..=100)?),
            }
        }
        if (base.is_none() && !given.contains(&Word::Toughness))
            || (target.henchmen.is_some() && target.toughness == 0)
        {
            return Err(start.refusal(format!(
                "A target needs its toughness, and henchmen 1 or more. An example: {EXAMPLE}"
            )));
        }
        Ok(target)
    }

    pub fn soak_against(self, pierce: i32, ignores_armour: bool) -> i32 {
        if ignores_armour { 0 } else { (self.soak - pierce).max(0) }
    }

    /// The wounds that down it, or the last of its henchmen.
    pub fn wounds_to_down(self) -> Option<i32> {
        self.henchmen
            .map(|henchmen| henchmen * self.toughness)
            .or(self.threshold.map(|threshold| threshold + 1))
    }

    /// `None` if the target has neither a threshold nor henchmen.
    pub fn is_downed_by(self, wounds: i32) -> Option<bool> {
        self.wounds_to_down().map(|needed| wounds >= needed)
    }

    pub fn henchmen_felled(self, wounds: i32) -> Option<i32> {
        self.henchmen.map(|henchmen| henchmen.min(wounds / self.toughness))
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "toughness {} soak {}", self.toughness, self.soak)?;
        let defence = Some(self.defence).filter(|&defence| defence > 0);
        let parts =
            [(Word::Threshold, self.threshold), (Word::Defence, defence), (Word::Henchmen, self.henchmen)];
        parts
            .into_iter()
            .try_for_each(|(word, value)| value.map_or(Ok(()), |value| write!(f, " {word} {value}")))
    }
}

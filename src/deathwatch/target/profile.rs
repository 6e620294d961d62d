//! A target as text: `armour 8 body 10 tb 8 wounds 20 xenos natural field 35 size +10`.

use std::fmt;

use super::{Body, Target};
use crate::deathwatch::Location;
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::text::{Choice, Cursor, choice};

const EXAMPLE: &str = "armour 8 body 10 tb 8 wounds 20 xenos";
const MOST_ARMOUR: i32 = 200;

choice! {
    enum Word {
        Armour = "armour" | "armor" | "ap",
        Arms = "arms",
        Legs = "legs",
        Natural = "natural",
        Tb = "tb" | "toughness-bonus",
        Unnatural = "unnatural",
        Wounds = "wounds",
        Horde = "horde" | "magnitude",
        Vehicle = "vehicle",
        Xenos = "xenos",
        Field = "field",
        Size = "size",
        NoDodge = "no-dodge" | "cannot-dodge",
    }
}

impl Target {
    const BARE: Self = Self {
        body: Body::Creature,
        armour: 0,
        armour_at: [None; 6],
        natural_armour: false,
        toughness: 0,
        unnatural: 1,
        wounds: None,
        xenos: false,
        field: None,
        size: 0,
        dodges: true,
    };

    /// Reads a whole profile, or with a `base`, changes to it.
    pub fn read(base: Option<Self>, mut text: Cursor<'_>) -> Result<Self, Refusal> {
        let start = text.clone();
        let is_new = base.is_none();
        let mut target = base.unwrap_or(Self::BARE);
        let inherited = std::mem::take(&mut target.armour_at);
        let mut given = Vec::new();
        while !text.is_done() {
            let at = text.clone();
            let part = if let Some(word) = text.keyword::<Word>() {
                target.read_part(word, &mut text)?;
                word.name()
            } else if let Some(location) = text.keyword::<Location>() {
                target.read_armour(&[location], &mut text)?;
                location.name()
            } else if text.phrase("toughness") {
                return Err(at.refusal(format!(
                    "A Deathwatch target takes its Toughness Bonus, as tb. An example: {EXAMPLE}"
                )));
            } else {
                return Err(text.unknown(
                    "a Deathwatch target",
                    Word::names().chain(Location::names()),
                    EXAMPLE,
                ));
            };
            if given.contains(&part) {
                return Err(at.refusal(format!("The profile gives {part} twice. Keep one.")));
            }
            given.push(part);
        }

        // A new `armour` is for the whole body, less the locations that come with it.
        if !given.contains(&"armour") {
            target.armour_at =
                std::array::from_fn(|location| target.armour_at[location].or(inherited[location]));
        }
        if is_new && !given.contains(&"armour") && !given.contains(&"tb") {
            return Err(start.refusal(format!("A target needs its armour or tb. An example: {EXAMPLE}")));
        }
        let by_location = Location::names().chain(["arms", "legs"]);
        let (kind, unfit): (_, Vec<_>) = match target.body {
            Body::Creature => return Ok(target),
            Body::Vehicle => (
                "A vehicle has one armour value and no TB",
                by_location.chain(["tb", "unnatural", "horde"]).collect(),
            ),
            Body::Horde => (
                "A horde has one armour value, and Magnitude for its size and Wounds",
                by_location.chain(["size", "wounds", "vehicle"]).collect(),
            ),
        };
        if let Some(part) = given.iter().find(|part| unfit.contains(part)) {
            refuse!("{kind}. Remove {part}.");
        }
        target.armour_at = [None; 6];
        if target.body == Body::Vehicle {
            (target.toughness, target.unnatural) = (0, 1);
        }
        Ok(target)
    }

    fn read_part(&mut self, word: Word, text: &mut Cursor<'_>) -> Result<(), Refusal> {
        match word {
            Word::Armour => self.armour = text.value("armour", 0..=MOST_ARMOUR)?,
            Word::Arms => self.read_armour(&[Location::RightArm, Location::LeftArm], text)?,
            Word::Legs => self.read_armour(&[Location::RightLeg, Location::LeftLeg], text)?,
            Word::Natural => self.natural_armour = true,
            Word::Tb => self.toughness = text.value("tb", 0..=100)?,
            Word::Unnatural => {
                let _ = text.symbol('x') || text.symbol('*');
                self.unnatural = text.value("unnatural", 1..=10)?;
            }
            Word::Wounds => self.wounds = Some(text.value("wounds", 1..=limits::WOUNDS)?),
            Word::Horde => {
                (self.body, self.wounds) = (Body::Horde, Some(text.value("horde", 1..=limits::WOUNDS)?));
            }
            Word::Vehicle => self.body = Body::Vehicle,
            Word::Xenos => self.xenos = true,
            Word::Field => self.field = Some(text.value("field", 0..=100)?).filter(|&rating| rating > 0),
            Word::Size => self.size = text.value("size", -60..=60)?,
            Word::NoDodge => self.dodges = false,
        }
        Ok(())
    }

    fn read_armour(&mut self, locations: &[Location], text: &mut Cursor<'_>) -> Result<(), Refusal> {
        let armour = text.value("A location's armour", 0..=MOST_ARMOUR)?;
        for &location in locations {
            self.armour_at[location as usize] = Some(armour);
        }
        Ok(())
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "armour {}", self.armour)?;
        for &location in Location::ALL.iter().filter(|&&location| self.armour(location) != self.armour) {
            write!(f, " {location} {}", self.armour(location))?;
        }
        let parts = [
            self.natural_armour.then(|| "natural".to_owned()),
            Some(if self.body == Body::Vehicle {
                "vehicle".to_owned()
            } else {
                format!("tb {}", self.toughness)
            }),
            (self.unnatural > 1).then(|| format!("unnatural {}", self.unnatural)),
            self.wounds.map(|total| format!("{} {total}", if self.is_horde() { "horde" } else { "wounds" })),
            self.xenos.then(|| "xenos".to_owned()),
            self.field.map(|rating| format!("field {rating}")),
            (self.size != 0 && !self.is_horde()).then(|| format!("size {:+}", self.size)),
            (!self.dodges).then(|| "no-dodge".to_owned()),
        ];
        parts.into_iter().flatten().try_for_each(|part| write!(f, " {part}"))
    }
}

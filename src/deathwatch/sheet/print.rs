//! A sheet as text that reads back to it.

use std::fmt;

use super::{Arm, Body, Characteristic, KnownSkill, Sheet, Skill};
use crate::deathwatch::reading::{is_plain_name, says_bolt};
use crate::deathwatch::{Listed, Location, Quality};
use crate::text::{Choice, joined};

impl Sheet {
    /// The part that an attack on it meets: `armour 8 body 10 tb 8 unnatural 2 wounds 20`.
    pub fn defences(&self) -> String {
        self.defences_with(self.bonus(Characteristic::T))
    }

    fn defences_with(&self, tb: Option<i32>) -> String {
        let number = |word: &str, value: Option<i32>| value.map(|value| format!("{word} {value}"));
        let flag = |word: &str, is_set: bool| is_set.then(|| word.to_owned());
        let locations =
            Location::ALL.iter().map(|&place| number(place.name(), self.armour.at[place as usize]));
        let rest = [
            number("horde-armour", self.armour.as_horde),
            flag("natural", self.natural_armour),
            flag("vehicle", self.body == Body::Vehicle),
            number("tb", tb),
            number("unnatural", self.unnatural[Characteristic::T as usize]),
            number("daemonic", self.daemonic),
            number("machine", Some(self.machine).filter(|&armour| armour > 0)),
            number(if self.is_horde() { "horde" } else { "wounds" }, self.wounds),
            number("critical", Some(self.critical).filter(|&damage| damage > 0)),
            flag("xenos", self.is_xenos()),
            number("field", self.field),
            (self.size != 0).then(|| format!("size {:+}", self.size)),
            flag("no-dodge", self.never_dodges),
        ];
        joined(
            [number("armour", Some(self.armour.all))].into_iter().chain(locations).chain(rest).flatten(),
            " ",
        )
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.defences_with(self.tb))?;
        for &each in Characteristic::ALL {
            if let Some(value) = self.characteristic(each) {
                write!(f, " {} {value}", each.name().to_lowercase())?;
            }
        }
        for &each in Characteristic::ALL.iter().filter(|&&each| each != Characteristic::T) {
            if let Some(times) = self.unnatural[each as usize] {
                write!(f, " unnatural-{} {times}", each.spellings()[1])?;
            }
        }
        let parts = [
            self.sb.map(|bonus| format!("sb {bonus}")),
            self.power_armour
                .map(|by| if by == 20 { "power-armour".to_owned() } else { format!("power-armour {by:+}") }),
            (self.fate > 0).then(|| format!("fate {}", self.fate)),
            self.psy.map(|rating| format!("psy {rating}")),
            self.rank.map(|rank| format!("rank {rank}")),
            (self.xenos == Some(false)).then(|| "not xenos".to_owned()),
            self.defend.map(|defend| format!("defend {defend}")),
        ];
        parts.into_iter().flatten().try_for_each(|part| write!(f, " {part}"))?;
        let lists = [
            ("chapter", self.chapter.as_ref().map(|name| format!("\"{name}\"")).unwrap_or_default()),
            ("skills", joined(&self.skills, ", ")),
            ("weapons", joined(&self.weapons, ", ")),
            ("powers", joined(self.powers.iter().map(|power| &power.name), ", ")),
            ("talents", self.talents.written(&[Listed::Talent])),
            ("gear", self.talents.written(&[Listed::Gear])),
            ("effects", self.talents.written(&[Listed::Effect, Listed::WrittenOut])),
            ("notes", joined(self.notes.iter().map(|note| format!("\"{note}\"")), ", ")),
        ];
        lists
            .iter()
            .filter(|(_, items)| !items.is_empty())
            .try_for_each(|(heading, items)| write!(f, "; {heading}: {items}"))
    }
}

impl fmt::Display for Skill {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.name)?;
        if KnownSkill::basic(&self.name).is_none_or(|usual| usual.characteristic != self.characteristic) {
            write!(f, " ({})", self.characteristic)?;
        }
        if self.bonus > 0 { write!(f, " {:+}", self.bonus) } else { Ok(()) }
    }
}

impl fmt::Display for Arm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, weapon, reference, count } = self;
        let count = count.map(|count| format!(" x{count}")).unwrap_or_default();
        if let Some(reference) = reference {
            return write!(f, "{reference}{count}");
        }
        // Each of these undoes what a sheet assumes of a weapon that is written out in it.
        let denials = [
            (weapon.class.is_none(), " any-class"),
            (weapon.strikes() && !weapon.is_total, " +SB"),
            (!weapon.holds_talents && (weapon.is_total || !weapon.strikes()), " before-talents"),
            (says_bolt(name) && !weapon.has(Quality::Bolt), " no bolt"),
        ];
        let quote = if is_plain_name(name) { "" } else { "\"" };
        write!(f, "{quote}{name}{quote} ({weapon}")?;
        denials.iter().filter(|(applies, _)| *applies).try_for_each(|(_, words)| f.write_str(words))?;
        write!(f, "){count}")
    }
}

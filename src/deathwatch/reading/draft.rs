//! A sheet while it is being read, and the parts of it that can be settled only at the end.

use super::armour::MOST_ARMOUR;
use super::block::Bracketed;
use super::sheet::SHEET;
use super::token::Token;
use super::{Reader, Reading};
use crate::deathwatch::sheet::Armour;
use crate::deathwatch::{Arm, Body, Characteristic, Location, Quality, Sheet};
use crate::limits;
use crate::text::Choice;

/// Weapons that are part of a creature which has the Natural Weapons trait.
const BODILY: [&str; 12] =
    ["beak", "bite", "claw", "fang", "horn", "jaw", "mandible", "maw", "tail", "talon", "teeth", "tentacle"];

#[derive(Clone, Default)]
pub struct SheetDraft {
    pub sheet: Sheet,
    /// It is no change to another sheet.
    pub is_new: bool,
    /// The words over a stat block.
    pub identity: String,
    pub given: Vec<&'static str>,
    /// The armour that was typed plainly, which is laid over any that was printed or inherited.
    pub armour: Armour,
    /// What `armour +2` and `head -1` add to all the rest.
    pub armour_change: Armour,
    /// For each [`Location`], from a line such as `Armour: Hide (All 3)`.
    pub printed_armour: Option<[i32; 6]>,
    /// From `Natural Armour 3`.
    pub natural_armour: Option<i32>,
    pub bracketed: Vec<Bracketed>,
    pub printed_bonuses: Vec<(Characteristic, i32)>,
    /// A printed TB has Daemonic in it already.
    pub printed_tb: Option<i32>,
    /// From `Daemonic (TB 8)`.
    pub daemonic_tb: Option<i32>,
    pub magnitude: Option<i32>,
    /// What the Natural Weapons trait names, in lower case.
    pub natural_weapons: Option<String>,
    /// Those that this text adds.
    pub weapons: Vec<Arm>,
}

impl SheetDraft {
    /// Changing Strength or Toughness works its bonus out again.
    pub fn set(&mut self, each: Characteristic, value: Option<i32>) {
        self.sheet.characteristics[each as usize] = value;
        match each {
            Characteristic::S if !self.given.contains(&"sb") => self.sheet.sb = None,
            Characteristic::T if !self.given.contains(&"tb") => self.sheet.tb = None,
            _ => {}
        }
    }

    pub fn is_block(&self) -> bool {
        self.given.contains(&"a stat block")
    }

    pub fn is_daemonic(&self) -> bool {
        self.sheet.daemonic.or(self.daemonic_tb).is_some()
    }

    pub fn note(&mut self, note: String) {
        if !note.is_empty() && !self.sheet.notes.contains(&note) {
            self.sheet.notes.push(note);
        }
    }

    pub fn has_armour(&self) -> bool {
        self.given.contains(&"armour") || self.printed_armour.is_some() || self.natural_armour.is_some()
    }

    fn settle_armour(&mut self) {
        let typed = self.armour;
        // A new `armour` is for the whole body, less the locations that come with it.
        let under = match (self.printed_armour, self.natural_armour) {
            (Some(printed), _) => {
                // A stat block's line is the total, with the Machine trait in it.
                let machine = self.sheet.machine;
                let at = printed.map(|armour| if armour >= machine { armour - machine } else { armour });
                let count = |armour: &i32| at.iter().filter(|&other| other == armour).count();
                Armour {
                    all: at.into_iter().max_by_key(count).unwrap_or(0),
                    at: at.map(Some),
                    as_horde: None,
                }
            }
            _ if self.given.contains(&"armour") => Armour { all: typed.all, ..Armour::default() },
            (None, Some(all)) => Armour { all, ..Armour::default() },
            (None, None) => self.sheet.armour,
        };
        let at = std::array::from_fn(|place| {
            typed.at[place].or(under.at[place]).filter(|&armour| armour != under.all)
        });
        self.sheet.armour = Armour { all: under.all, at, as_horde: typed.as_horde.or(under.as_horde) };

        // Hellfire ignores all of a natural armour, so one that is only a part must not count as natural.
        if let Some(natural) = self.natural_armour {
            if under.all > natural {
                self.note(format!("Natural Armour {natural}"));
            } else {
                self.sheet.natural_armour = true;
            }
        }
    }

    fn settle_toughness(&mut self) {
        let sheet = &mut self.sheet;
        let Some(total) = self.daemonic_tb.or(self.printed_tb.filter(|_| !self.given.contains(&"tb"))) else {
            return;
        };
        let plain = sheet.bonus(Characteristic::T).unwrap_or(0);
        let is_daemonic = sheet.daemonic.or(self.daemonic_tb).is_some();
        if is_daemonic && plain > 0 && total % plain == 0 && (2..=10).contains(&(total / plain)) {
            sheet.daemonic = Some(total / plain);
        } else if total != plain {
            (sheet.tb, sheet.daemonic) = (Some(total), None);
            if is_daemonic {
                self.note("Daemonic".to_owned());
            }
        }
    }

    fn settle_weapons(&mut self) {
        let mut weapons = std::mem::take(&mut self.weapons);
        if let Some(named) = &self.natural_weapons {
            for arm in weapons.iter_mut().filter(|arm| arm.reference.is_none() && arm.weapon.strikes()) {
                let name = arm.name.to_lowercase();
                let is_bodily = |word: &str| BODILY.contains(&word.trim_end_matches('s'));
                if named.contains(&name) || name.split(' ').any(is_bodily) {
                    arm.weapon.qualities.insert(Quality::Natural, None);
                }
            }
        }
        // New weapons go first, to be the default.
        self.sheet.weapons.retain(|old| weapons.iter().all(|new| new.name != old.name));
        self.sheet.weapons.splice(..0, weapons);
    }
}

impl Reader<'_> {
    pub(super) fn settle_sheet(
        &mut self,
        mut draft: SheetDraft,
        whole: &[Token],
        base: Option<&Sheet>,
    ) -> Sheet {
        self.place_bonuses(&mut draft, whole);
        self.settle_details(&mut draft.sheet, whole);
        draft.settle_armour();
        self.change_armour(&mut draft, whole);
        draft.settle_toughness();
        if let Some(base) = base {
            draft.sheet.update_totals(base);
        }
        draft.settle_weapons();
        // A sheet that was kept with more still opens, and can be cut down.
        let most = limits::SHEET_WEAPONS.max(base.map_or(0, |base| base.weapons.len()));
        if draft.sheet.weapons.len() > most {
            let most = limits::SHEET_WEAPONS;
            self.misread(
                whole,
                format!("The limit is {most} weapons a sheet. Take one off, as in weapons: no boltgun"),
            );
        }
        let sheet = &draft.sheet;
        let says_something = draft.has_armour()
            || (self.reading != Reading::Typed && draft.armour_change.all > 0)
            || sheet.tb.or(sheet.sb).is_some()
            || sheet.characteristics.iter().any(Option::is_some)
            || !sheet.weapons.is_empty();
        if draft.is_new && !says_something && self.is_sound() {
            self.wrong(
                whole,
                format!(
                    "A sheet needs its armour, its tb or a characteristic. An example: {}",
                    SHEET.example
                ),
            );
        }
        self.settle_body(&mut draft, whole);
        draft.infer_xenos(whole);
        let sheet = &mut draft.sheet;
        if sheet.body != Body::Vehicle && sheet.bonus(Characteristic::T).is_none() {
            sheet.tb = Some(0);
        }
        if sheet.critical > 0 && draft.given.contains(&"critical") {
            if draft.given.contains(&"wounds") && sheet.wounds > Some(0) {
                self.wrong(
                    whole,
                    "Critical damage starts when no Wounds are left. Remove wounds, or make it 0.",
                );
            }
            sheet.wounds = Some(0);
        } else if sheet.wounds != Some(0) {
            sheet.critical = 0;
        }
        draft.sheet
    }

    fn change_armour(&mut self, draft: &mut SheetDraft, whole: &[Token]) {
        let (old, by) = (draft.sheet.armour, draft.armour_change);
        let mut changed = |armour: i32, more: Option<i32>| {
            let new = armour.saturating_add(by.all).saturating_add(more.unwrap_or(0));
            if new > MOST_ARMOUR {
                self.bounded(whole, "armour", Some(new), 0..=MOST_ARMOUR);
            }
            // A location that had less than is taken off is left bare.
            new.clamp(0, MOST_ARMOUR)
        };
        let all = changed(old.all, None);
        let at = std::array::from_fn(|place| {
            Some(changed(old.at[place].unwrap_or(old.all), by.at[place])).filter(|&armour| armour != all)
        });
        draft.sheet.armour = Armour { all, at, as_horde: old.as_horde.map(|armour| changed(armour, None)) };
    }

    /// Refuses what a horde or a vehicle cannot have, and drops it where it was inherited or printed.
    fn settle_body(&mut self, draft: &mut SheetDraft, whole: &[Token]) {
        let (kind, unfit): (_, &[_]) = match draft.sheet.body {
            Body::Creature => return,
            Body::Vehicle => ("A vehicle has one armour value and no TB", &["tb", "unnatural", "horde"]),
            Body::Horde if draft.is_block() => ("A horde has no critical damage", &["critical", "vehicle"]),
            Body::Horde => (
                "A horde has one armour value, and Magnitude for its size and Wounds",
                &["size", "wounds", "critical", "vehicle"],
            ),
        };
        let is_unfit = |part: &&&str| {
            unfit.contains(part)
                || Location::names().chain(["arms", "legs", "limbs"]).any(|name| name == **part)
        };
        if let Some(part) = draft.given.iter().find(is_unfit) {
            self.wrong(whole, format!("{kind}. Remove {part}."));
        }
        let sheet = &mut draft.sheet;
        let all = sheet.armour.as_horde.filter(|_| sheet.is_horde()).unwrap_or(sheet.armour.all);
        sheet.armour = Armour { all, ..Armour::default() };
        if sheet.is_horde() {
            (sheet.wounds, sheet.size) = (draft.magnitude.or(sheet.wounds), 0);
        } else {
            let toughness = Characteristic::T as usize;
            (sheet.tb, sheet.daemonic) = (None, None);
            (sheet.characteristics[toughness], sheet.unnatural[toughness]) = (None, None);
        }
    }
}

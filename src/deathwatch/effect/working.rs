//! Someone's characteristics, armour and tests, with what effects do to them and why.

use super::{Bar, Bearer, Change, Number, Topic};
use crate::deathwatch::{Aptitude, Characteristic, Location, Reason, Test, sum};
use crate::text::Cursor;

type Terms = Vec<(Reason, i32)>;

/// A test, with what effects did to it.
#[derive(Clone, Debug, PartialEq)]
pub struct Working {
    pub test: Test,
    /// To the value itself.
    pub changes: Terms,
    pub modifiers: Terms,
}

impl Working {
    /// The test, with one more modifier.
    pub fn plus(&self, modifier: i32) -> Test {
        Test { modifier: self.test.modifier + modifier, ..self.test }
    }
}

impl Bearer<'_> {
    /// What effects do to a characteristic that is `base` without them. None takes it below 0.
    pub fn changes(self, wanted: Characteristic, base: i32) -> Terms {
        let mut all = self.found(Topic::Characteristic(wanted), move |change| match change {
            Change::Characteristic { each, by, most } if each == wanted => Some((by, most)),
            _ => None,
        });
        if all.is_empty() {
            return Vec::new();
        }
        // So that the order in which they came makes no difference.
        all.sort_by_key(|&(_, (by, most))| (by < 0, most.is_none(), most));
        let mut value = base;
        let change = |(reason, (by, most)): (Reason, (i32, Option<i32>))| {
            let by = by.min(most.map_or(by, |most| (most - value).max(0))).max(-value);
            value += by;
            (reason, by)
        };
        all.into_iter().map(change).collect()
    }

    #[inline]
    pub fn characteristic(self, each: Characteristic) -> Option<i32> {
        let (base, is_touched) =
            (self.sheet.characteristic(each)?, self.is_touched_in(Topic::Characteristic(each)));
        Some(base + if is_touched { sum(&self.changes(each, base)) } else { 0 })
    }

    fn unnatural_changes(self, wanted: Characteristic) -> Terms {
        self.found(Topic::Characteristic(wanted), move |change| match change {
            Change::Unnatural(each, by) if each == wanted => Some(by),
            _ => None,
        })
    }

    pub fn unnatural(self, each: Characteristic) -> i32 {
        (self.sheet.unnatural(each) + sum(&self.unnatural_changes(each))).max(1)
    }

    /// What changes to a characteristic and its multiplier do to its bonus.
    fn bonus_follows(self, each: Characteristic) -> Terms {
        let mut times = self.sheet.unnatural(each);
        let by_bonus = || self.sheet.bonus(each).unwrap_or(0) / times * 10;
        let mut value = self.sheet.characteristic(each).unwrap_or_else(by_bonus);
        let mut terms = self.changes(each, value);
        for (_, by) in &mut terms {
            let before = value;
            value += *by;
            *by = (value / 10 - before / 10) * times;
        }
        for (reason, by) in self.unnatural_changes(each) {
            let by = by.max(1 - times);
            times += by;
            terms.push((reason, value / 10 * by));
        }
        terms
    }

    fn bonus_added(self, wanted: Characteristic) -> Terms {
        let side = self.as_target_if(wanted == Characteristic::T);
        side.found(Topic::Characteristic(wanted), move |change| match change {
            Change::Bonus(each, by) if each == wanted => Some(by),
            _ => None,
        })
    }

    /// All that effects do to a bonus.
    pub fn bonus_changes(self, each: Characteristic) -> Terms {
        if !self.is_touched_in(Topic::Characteristic(each)) {
            return Vec::new();
        }
        let mut terms = self.bonus_follows(each);
        terms.extend(self.bonus_added(each));
        terms
    }

    #[inline]
    pub fn bonus(self, each: Characteristic) -> Option<i32> {
        let (base, is_touched) = (self.sheet.bonus(each)?, self.is_touched_in(Topic::Characteristic(each)));
        Some((base + if is_touched { sum(&self.bonus_changes(each)) } else { 0 }).max(0))
    }

    /// The TB that a hit meets, after Felling and Daemonic, which does not stand against what `is_holy`.
    pub fn toughness(self, felling: i32, is_holy: bool) -> i32 {
        let each = Characteristic::T;
        let Some(own) = self.sheet.bonus(each) else { return 0 };
        let (bonus, unnatural) = (own + sum(&self.bonus_follows(each)), self.unnatural(each));
        let felled = bonus * (unnatural - felling).max(1) / unnatural;
        let added = sum(&self.bonus_added(each));
        (felled * self.sheet.daemonic.filter(|_| !is_holy).unwrap_or(1) + added).max(0)
    }

    /// Its sheet's armour at `location`, unless that is lost.
    pub fn worn(self, location: Location) -> i32 {
        let is_lost =
            location == Location::Body && self.incoming().giving(Change::No(Bar::BodyArmour)).is_some();
        if is_lost { self.sheet.machine } else { self.sheet.armour(location) }
    }

    pub fn added_armour(self) -> Terms {
        self.incoming().added(Number::Armour).collect()
    }

    /// The modifiers to a test of this skill and characteristic, of which either may be unknown.
    pub fn modifiers(self, skill: Option<&str>, tested: Option<Characteristic>) -> Terms {
        self.found(Topic::Tests, |change| match change {
            Change::Tests(each, by) if each.is_none() || each == tested => Some(by),
            // One of a group, such as Common Lore, has a subject after its name.
            Change::Skill(name, by) if skill.is_some_and(|skill| Cursor::new(skill).phrase(name)) => Some(by),
            _ => None,
        })
    }

    /// A test of `aptitude`, which may be a skill's.
    pub fn working(self, aptitude: &Aptitude) -> Working {
        let Aptitude { ref name, characteristic: each, value, is_untrained, .. } = *aptitude;
        let mut own = self.sheet.characteristic(each).unwrap_or(value);
        let mut changes = self.changes(each, own);
        for (_, by) in changes.iter_mut().filter(|_| is_untrained) {
            let before = own;
            own += *by;
            *by = own / 2 - before / 2;
        }
        Self::worked(value, changes, self.modifiers(Some(name), Some(each)))
    }

    /// For what is tested like a skill, from a `value` that holds the whole characteristic: a Parry.
    pub fn working_from(self, skill: Option<&str>, each: Characteristic, value: i32) -> Working {
        let changes = self.changes(each, self.sheet.characteristic(each).unwrap_or(value));
        Self::worked(value, changes, self.modifiers(skill, Some(each)))
    }

    fn worked(value: i32, changes: Terms, modifiers: Terms) -> Working {
        Working { test: Test { value: value + sum(&changes), modifier: sum(&modifiers) }, changes, modifiers }
    }

    /// A test of the characteristic itself; `None` if its sheet lacks it.
    pub fn test(self, each: Characteristic) -> Option<Working> {
        Some(self.working_from(None, each, self.sheet.tested(each)?))
    }
}

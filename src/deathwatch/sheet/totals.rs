//! Weapons whose damage is written out as a total, with what their wielder adds already in it.

use super::{Characteristic, Sheet};
use crate::deathwatch::{Talents, Weapon};

impl Sheet {
    /// Keeps the totals that it took over from `before` true to its new Strength Bonus and talents.
    pub(in crate::deathwatch) fn update_totals(&mut self, before: &Self) {
        let strength = self.bonus(Characteristic::S).zip(before.bonus(Characteristic::S));
        let by = strength.map_or(0, |(now, before)| now - before);
        for arm in &mut self.weapons {
            let (old, weapon) = (arm.weapon.clone(), &mut arm.weapon);
            let adds = |talents: &Talents| talents.in_totals(old.strikes());
            weapon.holds_talents &= adds(&self.talents) <= adds(&before.talents);
            if weapon.is_total {
                weapon.bonus = (weapon.bonus + by).clamp(weapon.die.least_bonus(), Weapon::MOST_BONUS);
            }
            if *weapon != old {
                arm.reference = None;
            }
        }
    }

    /// On a player's character, a flat bonus below the SB is no total: it was copied from the armoury.
    /// Returns the names of the weapons that now have the SB added.
    pub fn add_strength_where_missing(&mut self) -> Vec<String> {
        let Some(strength) = self.bonus(Characteristic::S) else { return Vec::new() };
        let short = self.weapons.iter_mut().filter(|arm| arm.weapon.is_total && arm.weapon.bonus < strength);
        short
            .map(|arm| {
                (arm.weapon.is_total, arm.weapon.holds_talents, arm.reference) = (false, false, None);
                arm.name.to_string()
            })
            .collect()
    }
}

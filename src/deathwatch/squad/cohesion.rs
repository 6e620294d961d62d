//! Cohesion: how much a leader gives, and what takes it away.

use crate::deathwatch::{Characteristic, Fighter, Quality, Test, Tracked, Weapon};

/// The name of its counter.
pub const COHESION: &str = "Cohesion";

/// Whether a hit on `target` threatens Cohesion. Its `damage` is before armour and Toughness.
pub(in crate::deathwatch) fn rattles(target: &Fighter, weapon: &Weapon, damage: i32) -> bool {
    let qualities = [Quality::Accurate, Quality::Blast, Quality::Devastating];
    target.state.is_in_squad && damage >= 10 && qualities.into_iter().any(|quality| weapon.has(quality))
}

impl Tracked<'_> {
    pub(super) fn fellowship_bonus(self) -> i32 {
        self.effects().bonus(Characteristic::Fel).unwrap_or(0)
    }

    /// What it gives a kill-team as its leader.
    pub fn cohesion(self) -> i32 {
        let for_rank = match self.sheet.rank() {
            ..4 => 0,
            4..6 => 1,
            6.. => 2,
        };
        let command = self.sheet.skills.iter().find(|skill| skill.name == "Command");
        self.fellowship_bonus() + for_rank + command.map_or(0, |skill| 1 + (skill.bonus / 10).min(2))
    }

    /// The better of its Command and its Fellowship, with the name of that.
    pub(super) fn leadership(self) -> Option<(String, Test)> {
        let tests = ["Fellowship", "Command"].into_iter().filter_map(|name| self.sheet.find_skill(name));
        tests
            .map(|aptitude| (aptitude.name.clone(), self.effects().working(&aptitude).test))
            .max_by_key(|(_, test)| test.needed())
    }
}

//! Critical damage: what goes past a target's Wounds, the table on which it is read, and when it kills.

use crate::deathwatch::{Body, DamageType, Fighter, Location, Talent};
use crate::text::Choice;

/// The critical damage of one hit.
#[derive(Clone, Copy, Debug)]
pub struct Critical {
    /// What went past the target's Wounds.
    pub excess: i32,
    /// True Grit halved it.
    pub is_halved: bool,
    pub amount: i32,
    /// The running total, with this hit.
    pub total: i32,
    pub location: Location,
    pub damage_type: Option<DamageType>,
    pub kills: bool,
}

/// The total at which a table kills.
fn kills_at(damage_type: DamageType, location: Location) -> i32 {
    let [head, body, limb] = match damage_type {
        DamageType::Energy => [8, 9, 10],
        DamageType::Explosive => [6, 8, 8],
        DamageType::Impact | DamageType::Rending => [8, 9, 9],
    };
    match location {
        Location::Head => head,
        Location::Body => body,
        _ => limb,
    }
}

impl Critical {
    /// For a hit that went `excess` past the Wounds of `target`, who already had `earlier` critical
    /// damage. Talents such as Crack Shot add `bonus`.
    pub fn new(
        target: &Fighter,
        earlier: i32,
        excess: i32,
        bonus: i32,
        location: Location,
        damage_type: Option<DamageType>,
    ) -> Self {
        let is_halved = target.sheet.talents.has(Talent::TrueGrit);
        let amount = if is_halved { (excess + bonus + 1) / 2 } else { excess + bonus };
        let total = earlier + amount;
        // Damage of no stated type kills when it would on every table.
        let mut tables = DamageType::ALL.iter().filter(|&&table| damage_type.is_none_or(|own| own == table));
        let kills =
            target.sheet.body == Body::Creature && tables.all(|&table| total >= kills_at(table, location));
        Self { excess, is_halved, amount, total, location, damage_type, kills }
    }
}

//! Deathwatch ranged attacks.
//!
//! `attack` and `damage` hold the rules. `roll` draws dice and feeds them to those rules, `exact`
//! enumerates dice and does the same, and `odds` simulates by calling `roll`.

#![allow(dead_code, unused_imports)]

mod attack;
mod change;
mod condition;
mod damage;
mod exact;
mod fighter;
mod hit_odds;
mod location;
mod odds;
mod reading;
mod roll;
mod rules;
mod sheet;
mod shot;
mod tabletop;
mod talent;
mod test;
#[cfg(test)]
mod tests;
mod turns;
mod weapon;

pub use attack::{Attack, Confirm, Delivery, Order};
pub use condition::{Condition, Event, Gun, Reaction, Status, Stock};
pub use damage::{Defence, Face, Raise};
pub use fighter::{Affected, Fighter, Fighter as Target};
pub use location::Location;
pub use odds::{AttackOdds, Depth};
pub use reading::{Armoury, Reading, WeaponName};
pub use roll::{Hit, Outcome, Rolled, Save, SaveKind, Throw};
pub use rules::{
    DosFloor, Fields, FireModes, Fury, FuryConfirm, FuryCount, MassReactive, Profiles, Rules, Tearing,
};
pub use sheet::{Aptitude, Arm, Body, Characteristic, Defend, Sheet, Skill};
pub use shot::{Aim, Modifier, Range, Shot, Trigger};
pub use tabletop::Tabletop;
pub use talent::{Boost, Talent, Talents, When};
pub use test::Test;
pub use turns::{Deathwatch, Tracked};
pub use weapon::{Ammo, Class, DamageDie, DamageType, Mode, Quality, Reload, Weapon};

//! Deathwatch ranged attacks.
//!
//! `attack` and `damage` hold the rules. `roll` draws dice and feeds them to those rules, `exact`
//! enumerates dice and does the same, and `odds` simulates by calling `roll`.

mod attack;
mod damage;
mod exact;
mod hit_odds;
mod location;
mod odds;
mod roll;
mod rules;
mod shot;
mod tabletop;
mod target;
mod test;
#[cfg(test)]
mod tests;
mod weapon;

pub use attack::{Attack, Confirm, Delivery, Order};
pub use damage::{Defence, Face, Raise};
pub use location::Location;
pub use odds::{AttackOdds, Depth};
pub use roll::{Hit, Outcome, Rolled, Save, SaveKind, Throw};
pub use rules::{
    DosFloor, Fields, FireModes, Fury, FuryConfirm, FuryCount, MassReactive, Profiles, Rules, Tearing,
};
pub use shot::{Aim, Modifier, Range, Shot, Trigger};
pub use tabletop::Tabletop;
pub use target::{Body, Target};
pub use test::Test;
pub use weapon::{Ammo, Mode, Quality, Weapon};

//! Deathwatch: sheets, attacks and tests.
//!
//! `attack` and `hit` hold the rules. `roll` draws dice and feeds them to those rules, and `odds`
//! enumerates dice and does the same, or simulates by calling `roll`.

mod attack;
mod change;
mod condition;
mod fighter;
mod hit;
mod location;
mod odds;
mod opposed;
mod play;
mod reading;
mod roll;
mod rules;
mod sheet;
mod tabletop;
mod talent;
mod test;
#[cfg(test)]
mod tests;
mod turns;
mod weapon;

pub use attack::{
    Aim, Attack, Attacker, Attempt, Bonuses, Defender, Delivery, FATE_BONUS, FireOrder, Guard, Landed,
    Manoeuvre, Matchup, MeleeOrder, Range, Reason, Shot, Taken, USUAL_BS, Volley, sum,
};
pub use condition::{Condition, Event, Reaction, Status, Stock};
pub use fighter::{Affected, Fighter, Reflexes};
pub use hit::{Affliction, Confirm, Critical, Face, Protection, Raise};
pub use location::Location;
pub use odds::AttackOdds;
pub use opposed::{Contender, Decider, Opposed, OpposedOdds, OpposedRoll, Standoff};
pub use play::{AttackOrder, Choices, Footing, Gambit, Ranked, Tactics};
pub use reading::{Armoury, Reading, WeaponName};
pub use roll::{AttemptRoll, DamageRoll, Handful, Hit, OrdealRoll, Outcome, SaveKind, SaveRoll, Toll};
pub use rules::{
    DosFloor, Fields, FireModes, Fury, FuryConfirm, FuryCount, MassReactive, Profiles, Rules, Tearing,
};
pub use sheet::{Aptitude, Arm, Body, Characteristic, Defend, Sheet, Skill};
pub use tabletop::Tabletop;
pub use talent::{Boost, Talent, Talents, When};
pub use test::Test;
pub use turns::{Deathwatch, Tracked};
pub use weapon::{Ammo, Class, DamageDie, DamageType, Mode, Quality, Reload, Weapon};

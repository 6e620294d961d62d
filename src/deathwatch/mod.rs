//! Deathwatch: sheets, attacks and tests.
//!
//! `attack` and `hit` hold the rules. `roll` draws dice and feeds them to those rules, and `odds`
//! enumerates dice and does the same, or simulates by calling `roll`.

mod aid;
mod attack;
mod change;
mod effect;
mod event;
mod fear;
mod fighter;
mod formula;
mod grapple;
mod guns;
mod hit;
mod location;
mod odds;
mod opposed;
mod play;
mod psychic;
mod reading;
mod rest;
mod roll;
mod rules;
mod sheet;
mod squad;
mod state;
mod tabletop;
mod talent;
mod test;
#[cfg(test)]
mod tests;
mod turns;
mod weapon;

pub use aid::Aid;
pub use attack::{
    Aim, Attack, Attacker, Attempt, Bonuses, Defender, Delivery, FATE_BONUS, FireOrder, Landed, Manoeuvre,
    Matchup, MeleeOrder, Range, ReactionPlan, Reason, Shot, Taken, ToHit, USUAL_BS, Volley, sum,
};
pub use effect::{
    Amount, Bar, Bearer, Cause, Change, Consequence, Consequences, Effect, Fact, Facts, Number, Status,
    Working,
};
pub use event::{Event, Stat};
pub use fear::{Facing, Fear, FearRoll, MOST_FEAR};
pub use fighter::{Fighter, Reflexes};
pub use grapple::{Hold, check_can_be_held, grapplers};
pub use hit::{Affliction, Confirm, Critical, Face, Protection, Raise};
pub use location::Location;
pub use odds::AttackOdds;
pub use opposed::{Contender, Decider, Opposed, OpposedOdds, OpposedResult, OpposedRoll};
pub use play::{AttackChoice, AttackOrder, Choices, Circumstances, Ranked, Tactics};
pub use psychic::{
    CastOdds, CastRoll, Casting, Focus, Level, MishapOdds, Multiplier, Power, PowerOrder, Resistance,
    Sustained,
};
pub use reading::{Armoury, WeaponName};
pub use roll::{
    Aftermath, AftermathKind, AttemptRoll, DamageRoll, Handful, Harm, Hit, Outcome, SaveKind, SaveRoll,
    SideEffectRoll,
};
pub use rules::{
    DosFloor, Fields, FireModes, Fury, FuryConfirm, FuryCount, MassReactive, Profiles, PsyDamage, Rules,
    Tearing,
};
pub use sheet::{Aptitude, Arm, Body, Characteristic, Defend, Sheet, Skill};
pub use squad::{Ability, KillTeam, SquadEvent, SquadState};
pub use state::{CombatState, Out, Reaction};
pub use tabletop::Tabletop;
pub use talent::{Listed, Talent, Talents};
pub use test::Test;
pub use turns::{Deathwatch, Tracked};
pub use weapon::{Ammo, Class, DamageDie, DamageType, Mode, Quality, Reload, Weapon};

//! Deathwatch's commands: their options, setting them up, their amendments and their figures.

mod advice;
mod amend;
mod attack;
mod controls;
mod fate;
mod house_rules;
mod matrix;
mod odds;
mod opposition;
mod options;
mod power;
mod roll;
pub mod saved;
mod squad;
mod suggest;
mod survey;
mod test;
mod unattended;
mod wielder;

pub use advice::Arsenal;
pub use attack::AttackSetup;
pub use matrix::{Cell, Matrix, Shift, Wounding};
pub use options::{Damage, MatrixOptions, Melee, Shoot, TabletopOptions, TestOptions};
pub use power::{PowerOptions, PowerSetup};
pub use roll::{DeathwatchRoll, DeathwatchSetup};
pub use squad::{AbilitySetup, SquadOptions};
pub use suggest::{deathwatch_items, deathwatch_words};
pub use test::{OpposedSetup, TEST, TestSetup};

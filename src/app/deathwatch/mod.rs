//! Deathwatch's commands: their options, setting them up, their amendments and their figures.

mod amend;
mod attack;
pub mod odds;
mod opposition;
pub mod options;
mod test;
mod wielder;

pub use attack::{AttackSetup, USUAL_BS};
pub use test::{OpposedSetup, TestSetup};

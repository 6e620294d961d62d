//! Deathwatch's commands: their options, setting them up, their amendments and their figures.

pub mod amend;
mod attack;
pub mod odds;
pub mod options;
mod test;

pub use attack::{AttackSetup, USUAL_BS};

//! Deathwatch's commands: their options, setting them up, their amendments and their figures.

pub mod advice;
mod amend;
mod attack;
mod fate;
mod fight;
pub mod odds;
mod opposition;
pub mod options;
mod suggest;
mod test;
mod wielder;

pub use crate::deathwatch::USUAL_BS;
pub use attack::AttackSetup;
pub use test::{OpposedSetup, TestSetup};

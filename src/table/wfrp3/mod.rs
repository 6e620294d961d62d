//! WFRP3's commands: their options, setting them up, their amendments and their figures.

pub mod advice;
pub mod amend;
mod cast;
mod check;
pub mod odds;
pub mod options;
mod stances;
mod suggest;

pub use check::CheckSetup;
pub use stances::{StanceOdds, Stances};

//! WFRP3's commands: their options, setting them up, their amendments and their figures.

pub mod amend;
mod check;
pub mod odds;
pub mod options;
mod stances;

pub use check::{CheckNote, CheckSetup};
pub use stances::{StanceOdds, Stances};

//! WFRP3's commands: their options, setting them up, their amendments and their figures.

mod advice;
mod amend;
mod check;
mod controls;
mod delays;
mod fortune;
mod odds;
mod options;
mod performer;
pub mod saved;
mod skill_check;
mod spends;
mod stances;
mod suggest;
mod support;
mod unattended;

pub use advice::HandOptions;
pub use check::{CheckRoll, CheckSetup, TEST};
pub use delays::{delayed, place_delay_of};
pub use fortune::fortune_to_share;
pub use options::{SkillCheck, StancesOptions, Wfrp};
pub use stances::{StanceOdds, Stances};
pub use suggest::{wfrp3_items, wfrp3_words};

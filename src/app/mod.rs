//! One typed request per command: look names up, call a game, return a result as data.

mod call;
mod character;
mod compare;
mod luck;
mod matrix;
mod measure;
mod odds;
mod reference;
pub mod request;
mod roll;
mod setup;
mod stances;
mod table;
mod versus;

pub use call::Call;
pub use character::Character;
pub use compare::{Comparison, OddsAnswer};
pub use luck::{Luck, faces_for_luck};
pub use matrix::{Cell, Matrix, Shift};
pub use measure::{Figures, Measure};
pub use odds::{Lab, Odds, Scale};
pub use reference::{Entry, Reference, Sheet};
pub use roll::{Redo, RollResult, Rolled};
pub use setup::{AttackSetup, CheckNote, CheckSetup, Subject};
pub use stances::{StanceOdds, Stances};
pub use table::{RulesUsed, Table};

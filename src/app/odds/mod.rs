//! Questions about odds: one roll's or a whole fight's, a comparison, a sweep over ranges, or a matrix.

mod compare;
mod fight;
mod lab;
mod matrix;
mod measure;
pub mod options;
mod range;
mod roster;
mod survey;
mod sweep;
mod versus;

pub use compare::{Comparison, OddsAnswer};
pub use fight::{FightOdds, Outset};
pub use lab::{Lab, Odds, Scale, Solved};
pub use matrix::{Cell, Matrix, Shift, Wounding};
pub use measure::{Figures, Measure, Measured, best_of};
pub use sweep::Sweep;
pub use versus::{Knob, Label};

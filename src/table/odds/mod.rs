//! Questions about odds: one roll's or a whole fight's, a comparison, a sweep over ranges, or a matrix.

mod calculator;
mod compare;
mod fight;
mod matrix;
mod measure;
pub mod options;
mod range;
mod roster;
mod survey;
mod sweep;
mod versus;

pub use calculator::{Calculator, Odds, Scale, Solved};
pub use compare::{Comparison, OddsAnswer};
pub use fight::{FightOdds, Start};
pub use matrix::{Cell, Matrix, Shift, Wounding};
pub use measure::{Figures, Measure, Measured, best_of};
pub use sweep::Sweep;
pub use versus::{Label, Variable};

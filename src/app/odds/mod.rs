//! Questions about odds: one roll's, a comparison, or a matrix.

mod compare;
mod lab;
mod matrix;
mod measure;
pub mod options;
mod versus;

pub use compare::{Comparison, OddsAnswer};
pub use lab::{Lab, Odds, Scale, Solved};
pub use matrix::{Cell, Matrix, Shift};
pub use measure::{Figures, Measure, best_of};

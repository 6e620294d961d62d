//! Where faces come from, and plain dice notation.

mod expression;
mod keep;
mod notation;
mod odds;
mod plain_keep;
mod roll;
mod source;
#[cfg(test)]
mod tests;
mod totals;
mod trials;

pub use expression::Expression;
pub use roll::{RolledDie, Throw, Treatment};
pub use source::{Dice, Die, Fair, Purpose, Seed, Tray};
pub use trials::Trials;

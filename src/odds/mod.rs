//! Distributions, estimates and the best play. Knows no game, and rolls no dice.

mod arrays;
mod best_play;
mod budget;
mod dist;
mod down;
mod estimate;
mod plays;
mod states;

pub use arrays::add_scaled;
pub use best_play::Opening;
pub use budget::{Budget, Halt, TooCostly};
pub use dist::{Curve, Dist};
pub use down::{AttacksToDown, Depth, DownTally};
pub use estimate::{Basis, Estimate, Moments, tidy_chance};
pub use plays::{Branches, Plays};
pub use states::States;

//! Distributions, estimates and the best play. Knows no game, and rolls no dice.

#[allow(dead_code)]
mod best_play;
#[allow(dead_code)]
mod budget;
mod dist;
mod down;
mod estimate;
mod plays;
mod states;

#[allow(unused_imports)]
pub use best_play::{BestPlay, Opening};
pub use budget::{Budget, TooCostly};
pub use dist::{Curve, Dist, add_scaled};
pub use down::{AttacksToDown, DownTally};
pub use estimate::{Basis, Estimate, Moments, tidy_chance};
pub use plays::{Branches, Plays};
pub use states::States;

//! Questions about odds: one roll's or a whole fight's, a comparison, or a sweep over ranges.

mod compare;
mod fight;
mod house_rule;
mod lineup;
mod range;
mod roster;
mod sweep;
mod versus;

pub use compare::{Comparison, OddsAnswer};
pub use fight::{Danger, FightOdds, Start};
pub use house_rule::RuleSwitch;
pub use sweep::Sweep;
pub use versus::{Label, Variable};

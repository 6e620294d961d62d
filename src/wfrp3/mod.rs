//! WFRP 3rd edition pools and action cards.
//!
//! `dice`, `menu` and `spend` hold the rules. `roll` draws dice and feeds them to those rules, `exact`
//! enumerates dice and does the same, and `odds` simulates by calling `roll`.

mod card;
mod check;
mod dice;
mod exact;
mod menu;
mod odds;
mod pool;
mod roll;
mod rules;
mod spend;
mod target;
#[cfg(test)]
mod tests;

pub use card::{Card, Currency, Line, Side};
pub use check::{Action, Check, Weapon};
pub use dice::{Colour, Symbols};
pub use menu::Source;
pub use odds::CheckOdds;
pub use pool::{Difficulty, Pool, Stance};
pub use roll::Roll;
pub use rules::{ChaosStar, Exertion, Rules, Severities};
pub use spend::{Effects, Spend};
pub use target::Target;

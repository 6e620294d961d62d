//! A Deathwatch attack or test as a page.

mod attack;
mod attempt;
mod dice;
mod fight;
mod hidden;
mod hit;
mod reference;
mod remarks;
mod setup;
mod test;
mod verdict;
mod words;

pub use attack::attack;
pub use fight::{board_line, event, standing};
pub use hidden::hidden_attack;
pub use reference::{sheet, weapon};
pub use setup::{attack_name, attacker_name, conditions, named, target_name, understood, unit, weighed};
pub use test::{opposed, opposed_name, opposed_needs, test, test_name, test_needs};

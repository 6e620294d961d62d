//! A Deathwatch attack or test as a page.

mod attack;
mod attempt;
mod dice;
#[allow(dead_code)]
mod fight;
mod hit;
mod reference;
mod setup;
mod test;
mod veiled;
mod words;

pub use attack::attack;
#[allow(unused_imports)]
pub use fight::{board_line, event, standing};
#[allow(unused_imports)]
pub use reference::{sheet, unapplied, weapon};
pub use setup::{attack_name, attacker_name, conditions, named, target_name, understood, unit};
pub use test::{opposed, opposed_name, opposed_needs, test, test_name, test_needs};
pub use veiled::veiled_attack;

//! A result as a Discord message, terminal text, JSON or a chart. All escaping and fitting is here.

mod character;
pub mod chart;
pub mod counter;
mod deathwatch;
mod differences;
mod effect;
pub mod fight;
mod glance;
mod group;
pub mod help;
pub mod json;
mod markdown;
mod names;
mod number;
mod odds;
mod page;
mod parts;
mod reference;
mod roll;
pub mod server;
mod terminal;
mod wfrp3;

pub use character::{character, characters, deleted};
pub use glance::at_a_glance;
pub use group::group;
pub use markdown::{Message, escaped, split_up};
pub use odds::odds;
pub use page::{Detail, Page, Paging};
pub use reference::{profile, reference, refusal};
pub use roll::roll;

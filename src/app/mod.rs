//! The use cases: a [`Gesture`] comes in, and replies go out.
//!
//! Each starts from a loaded table (`here`), has `table` resolve the gesture, stores what changed, and has `render` word it.

mod advice;
mod asker;
mod button_id;
mod characters;
mod commands;
mod config;
mod context;
mod counters;
mod deathwatch;
mod edits;
mod fight;
mod fight_buttons;
mod fight_id;
mod fight_panel;
mod foes;
mod forms;
mod gesture;
mod group;
mod here;
mod joining;
mod kept;
mod odds;
mod press;
mod presses;
mod queue;
mod reply;
mod roll_buttons;
mod rolls;
mod rule_effects;
mod stars;
mod turn;
mod turn_rows;
mod waiting;
mod wfrp3;

pub use asker::{Asker, Deferral};
#[cfg(test)]
pub use button_id::ButtonId;
pub use context::App;
pub use forms::MessageCommand;
pub use gesture::Gesture;
pub use press::Press;
pub use queue::Queue;
pub use reply::{Audience, Button, File, Form, Menu, Reply, Response, Row, Style};
pub use stars::Stars;

//! The `fight` commands.

mod commands;
mod joining;
mod suggest;

pub use commands::Sight;

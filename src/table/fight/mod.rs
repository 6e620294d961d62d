//! The `fight` commands.

mod commands;
mod joining;
mod newcomers;
mod suggest;

//! A Discord dice-and-odds bot for Deathwatch and WFRP 3rd edition.
//!
//! The library is the program: its whole interface is [`run`]. `ARCHITECTURE.md` maps the modules.

mod app;
mod cli;
mod deathwatch;
mod dice;
mod discord;
mod effect;
mod failure;
mod fight;
#[cfg(test)]
mod fuzz;
mod limits;
mod odds;
mod refusal;
mod render;
mod rulebook;
mod store;
mod table;
#[cfg(test)]
mod testing;
mod text;
mod wfrp3;

pub use cli::run;

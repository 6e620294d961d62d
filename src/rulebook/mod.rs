//! Presets and the catalogue, with a server's own laid over them.

mod binder;
mod catalogue;
mod changes;
mod deathwatch;
mod file;
mod guess;
mod house_rules;
mod memo;
mod presets;
mod profile;
mod shelf;
mod slips;
#[cfg(test)]
mod tests;
mod wfrp3;

pub use binder::{Binder, Homebrew};
pub use catalogue::{Catalogue, Listing, Source};
pub use changes::Change;
pub use file::RulesFile;
pub use guess::Marks;
pub use house_rules::{HouseRules, RuleOption, assignments};
pub use presets::{DEFAULT_PRESET, Preset};
pub use profile::{AnyProfile, Kind, Named, Profile, System, Title};
pub use shelf::Shelf;

//! Presets and the catalogue, with a server's own laid over them.

mod binder;
mod catalogue;
mod changes;
mod file;
mod house_rules;
mod profiles;
#[cfg(test)]
mod tests;

pub use binder::{Binder, Homebrew, Kind, checked_name};
pub use catalogue::{DEFAULT_PRESET, Listing, Preset};
pub use changes::Change;
pub use file::RulesFile;
pub use house_rules::{HouseRules, RuleOption, assignments};
pub use profiles::{Named, Profile, Title};

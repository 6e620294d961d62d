//! Presets and the catalogue, with a server's own laid over them.

mod catalogue;
mod changes;
mod deathwatch;
mod effects;
mod file;
mod guess;
mod house_rules;
mod library;
mod memo;
mod presets;
mod profile;
mod server_rules;
mod slips;
#[cfg(test)]
mod tests;
mod wfrp3;

pub use catalogue::{Catalogue, Entry, Notes, Source};
pub use changes::Change;
pub use effects::HasEffects;
pub use file::RulesFile;
pub use guess::Marks;
pub use house_rules::{HiddenDice, HouseRules, RuleOption, Star, assignments};
pub use library::Library;
pub use presets::{DEFAULT_PRESET, Preset};
pub use profile::{AnyProfile, Identity, Kind, Named, Profile, System};
pub use server_rules::ServerRules;

//! What the options of every command are made of.

mod kind;
mod parameter;
mod reading;
mod saved;
mod values;

pub use kind::OptionKind;
pub use parameter::Parameter;
pub use reading::{out_of_date, read};
pub use saved::Saved;
pub use values::{number, one_of, one_of_or, stance, yes_or_no};

use clap::Args;
use serde::Deserialize;

#[derive(Args, Clone, Default, Deserialize)]
pub struct RulesChoice {
    /// A preset, this once
    #[arg(long, value_name = OptionKind::Preset)]
    pub rules: Option<String>,
    /// Changes: rule=value
    #[arg(long, value_name = OptionKind::Changes)]
    pub with: Option<String>,
}

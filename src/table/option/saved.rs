//! The options that a character can hold.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use clap::{Args, Command};
use serde::Deserialize;

use super::{OptionKind, Parameter, number, one_of, read, stance};
use crate::deathwatch::Ammo;
use crate::limits;
use crate::refusal::Refusal;
use crate::wfrp3::{Side, Stance};

/// What a character holds. The values are checked here, and stored as the words that were typed.
#[derive(Args, Default, Deserialize)]
pub struct Saved {
    /// A name with changes, as in space-marine bs 52, or a whole sheet. Later, just the changes
    #[arg(long, value_name = OptionKind::AnySheet)]
    pub sheet: Option<String>,
    /// Deathwatch: the usual weapon
    #[arg(long, value_name = OptionKind::Weapon)]
    pub weapon: Option<String>,
    /// Deathwatch: Ballistic Skill
    #[arg(long, value_parser = number(0..=200))]
    pub bs: Option<i32>,
    /// Deathwatch: the rounds in the usual weapon
    #[arg(long, value_parser = one_of::<Ammo>())]
    pub ammo: Option<Ammo>,
    /// WFRP3: the characteristic you attack with
    #[arg(long, value_parser = number(0..=limits::POOL_DICE))]
    pub characteristic: Option<i32>,
    /// WFRP3: the usual stance: c2, r1 or neutral
    #[arg(long, value_name = OptionKind::Stance, value_parser = Stance::read)]
    #[serde(deserialize_with = "stance")]
    pub stance: Option<Stance>,
    /// WFRP3: yellow expertise dice
    #[arg(long, value_parser = number(0..=limits::POOL_DICE))]
    pub training: Option<i32>,
    /// WFRP3: the usual action card
    #[arg(long, value_name = OptionKind::Card)]
    pub card: Option<String>,
    /// WFRP3: characteristic plus the weapon's damage rating
    #[arg(long, value_parser = number(0..=500))]
    pub damage: Option<i32>,
    /// WFRP3: the weapon's critical rating
    #[arg(long, value_parser = number(1..=20))]
    pub cr: Option<i32>,
    /// WFRP3: soak that the weapon ignores
    #[arg(long, value_parser = number(0..=100))]
    pub pierce: Option<i32>,
    /// WFRP3: the card side you use in a neutral stance
    #[arg(long, value_parser = one_of::<Side>())]
    pub side: Option<Side>,
}

impl Saved {
    pub fn read(words: &BTreeMap<String, String>) -> Result<Self, Refusal> {
        static ALONE: LazyLock<Command> = LazyLock::new(|| Saved::augment_args(Command::new("")));
        static DECLARED: LazyLock<Vec<Parameter>> =
            LazyLock::new(|| ALONE.get_arguments().map(Parameter::of).collect());
        read("", &DECLARED, words)
    }
}

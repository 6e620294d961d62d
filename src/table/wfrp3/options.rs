//! The options of WFRP3's rolls, which their odds share.

use clap::Args;
use serde::Deserialize;

use crate::limits;
use crate::table::option::{OptionKind, number, one_of, stance, yes_or_no};
use crate::wfrp3::{Difficulty, Side, Stance};

#[derive(Args, Deserialize)]
pub struct Wfrp {
    #[command(flatten)]
    pub action: CardOptions,
    /// c2, r1 or neutral
    #[arg(long, value_name = OptionKind::Stance, value_parser = Stance::read)]
    #[serde(deserialize_with = "stance")]
    pub stance: Option<Stance>,
    /// The whole pool, as in 3b2r1y1p
    #[arg(long, value_name = OptionKind::Pool)]
    pub pool: Option<String>,
    #[command(flatten)]
    pub dice: PoolOptions,
    /// The card's side, with no stance dice
    #[arg(long, value_parser = one_of::<Side>())]
    pub side: Option<Side>,
}

#[derive(Args, Deserialize)]
pub struct SkillCheck {
    /// A skill, characteristic, specialisation or fear 2
    #[arg(long, value_name = OptionKind::Wfrp3Skill)]
    pub skill: Option<String>,
    /// Whom First Aid heals
    #[arg(long, value_name = OptionKind::Wfrp3Sheet)]
    pub patient: Option<String>,
    /// Opposed by a number, or: orc athletics
    #[arg(long, value_name = OptionKind::Wfrp3Sheet)]
    pub against: Option<String>,
    /// The opponent's training
    #[arg(long, value_parser = number(0..=limits::POOL_DICE))]
    pub against_training: Option<i32>,
    /// c2, r1 or neutral
    #[arg(long, value_name = OptionKind::Stance, value_parser = Stance::read)]
    #[serde(deserialize_with = "stance")]
    pub stance: Option<Stance>,
    #[command(flatten)]
    pub dice: PoolOptions,
    /// Stress in place of fatigue
    #[arg(long, num_args = 0..=1, default_missing_value = "true", value_parser = yes_or_no)]
    pub mental: Option<bool>,
    /// Whose sheet to use
    #[arg(id = "as", long = "as", value_name = OptionKind::Wfrp3Actor)]
    #[serde(rename = "as")]
    pub acting_as: Option<String>,
}

#[derive(Args, Deserialize)]
pub struct StancesOptions {
    #[command(flatten)]
    pub action: CardOptions,
    #[command(flatten)]
    pub dice: PoolOptions,
}

#[derive(Args, Clone, Deserialize)]
pub struct PoolOptions {
    /// Purple dice; an attack is easy
    #[arg(long, value_parser = one_of::<Difficulty>())]
    pub difficulty: Option<Difficulty>,
    #[command(flatten)]
    pub own: OwnDice,
    /// More black dice
    #[arg(long, value_parser = number(0..=limits::POOL_DICE))]
    pub misfortune: Option<i32>,
    /// More dice; in a fight, 1w costs a point
    #[arg(long)]
    pub extra: Option<String>,
}

#[derive(Args, Clone, Deserialize)]
pub struct OwnDice {
    /// Blue dice
    #[arg(long, value_parser = number(0..=limits::POOL_DICE))]
    pub characteristic: Option<i32>,
    /// Yellow dice
    #[arg(long, value_parser = number(0..=limits::POOL_DICE))]
    pub training: Option<i32>,
    /// Free white dice
    #[arg(long, value_parser = number(0..=limits::POOL_DICE))]
    pub fortune: Option<i32>,
}

#[derive(Args, Clone, Deserialize)]
pub struct CardOptions {
    /// A name, or: toughness 4 soak 2 threshold 12
    #[arg(long, value_name = OptionKind::Wfrp3Sheet)]
    pub target: Option<String>,
    /// A name, none, or lines: 1S +0; 2B +1 critical
    #[arg(long, value_name = OptionKind::Card)]
    pub card: Option<String>,
    /// Whose sheet to use
    #[arg(id = "as", long = "as", value_name = OptionKind::Wfrp3Actor)]
    #[serde(rename = "as")]
    pub acting_as: Option<String>,
    /// The target's dodge, parry or block
    #[arg(long, value_name = OptionKind::Wfrp3Defences)]
    pub defend: Option<String>,
    #[command(flatten)]
    pub arms: Arms,
    /// False leaves out the card's own dice
    #[arg(long, num_args = 0..=1, default_missing_value = "true", value_parser = yes_or_no)]
    pub card_dice: Option<bool>,
    /// Stress in place of fatigue
    #[arg(long, num_args = 0..=1, default_missing_value = "true", value_parser = yes_or_no)]
    pub mental: Option<bool>,
}

#[derive(Args, Clone, Deserialize)]
pub struct Arms {
    /// A name, or: 5/3 ranged
    #[arg(long, value_name = OptionKind::Wfrp3Weapon)]
    pub weapon: Option<String>,
    /// Characteristic plus weapon rating
    #[arg(long, value_parser = number(0..=500))]
    pub damage: Option<i32>,
    /// Critical rating
    #[arg(long, value_parser = number(1..=20))]
    pub cr: Option<i32>,
    /// Soak ignored
    #[arg(long, value_parser = number(0..=100))]
    pub pierce: Option<i32>,
}

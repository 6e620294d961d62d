//! The options of WFRP3's rolls, which their odds share.

use clap::Args;

use crate::app::request::{Holds, number, one_of, yes_or_no};
use crate::limits;
use crate::wfrp3::{Difficulty, Side, Stance};

#[derive(Args)]
pub struct Wfrp {
    /// The whole pool, as in 3b2r1y1p or 3 blue, 2 red
    #[arg(long, value_name = Holds::Pool)]
    pub pool: Option<String>,
    /// Turns blue dice green or red: c2, r1 or neutral
    #[arg(long, value_name = Holds::Stance, value_parser = Stance::read)]
    pub stance: Option<Stance>,
    #[command(flatten)]
    pub dice: PoolOptions,
    #[command(flatten)]
    pub action: CardOptions,
    /// The card's side, when no stance dice decide
    #[arg(long, value_parser = one_of::<Side>())]
    pub side: Option<Side>,
}

#[derive(Args)]
pub struct Stances {
    #[command(flatten)]
    pub action: CardOptions,
    #[command(flatten)]
    pub dice: PoolOptions,
}

#[derive(Args, Clone)]
pub struct PoolOptions {
    /// Build the pool from this many blue dice
    #[arg(long, value_parser = number(0..=limits::POOL_DICE))]
    pub characteristic: Option<i32>,
    /// Yellow expertise dice
    #[arg(long, value_parser = number(0..=limits::POOL_DICE))]
    pub training: Option<i32>,
    /// White fortune dice
    #[arg(long, value_parser = number(0..=limits::POOL_DICE))]
    pub fortune: Option<i32>,
    /// Purple dice, from simple (0) to heroic (5); an attack is easy
    #[arg(long, value_parser = one_of::<Difficulty>())]
    pub difficulty: Option<Difficulty>,
    /// Black dice, beyond the card's and the target's
    #[arg(long, value_parser = number(0..=limits::POOL_DICE))]
    pub misfortune: Option<i32>,
    /// False leaves out the dice that the card adds
    #[arg(long, num_args = 0..=1, default_missing_value = "true", value_parser = yes_or_no)]
    pub card_dice: Option<bool>,
    /// Further dice of any colour, as in 1w1k
    #[arg(long)]
    pub extra: Option<String>,
}

#[derive(Args, Clone)]
pub struct CardOptions {
    /// A name, none, or lines: 1S +0; 3S +2; 2B +1 critical
    #[arg(long, value_name = Holds::Card)]
    pub card: Option<String>,
    /// Your characteristic plus the weapon's damage rating
    #[arg(long, value_parser = number(0..=500))]
    pub damage: Option<i32>,
    /// The weapon's critical rating
    #[arg(long, value_parser = number(1..=20))]
    pub cr: Option<i32>,
    /// Soak that the weapon ignores
    #[arg(long, value_parser = number(0..=100))]
    pub pierce: Option<i32>,
    /// A name, or: toughness 4 soak 2 threshold 12
    #[arg(long, value_name = Holds::Wfrp3Sheet)]
    pub target: Option<String>,
    /// A mental check: stress in place of fatigue
    #[arg(long, num_args = 0..=1, default_missing_value = "true", value_parser = yes_or_no)]
    pub mental: Option<bool>,
}

//! The options of each game's rolls, which their odds share.

use clap::Args;

use super::values::{number, one_of, yes_or_no};
use crate::deathwatch::{Aim, Ammo, Location, Mode, Range};
use crate::limits;
use crate::text::choice;
use crate::wfrp3::{Difficulty, Side, Stance};

#[derive(Args)]
pub struct Shoot {
    /// A name, or: 2d10+5 pen 5 rof S/2/4 bolt tearing
    #[arg(long)]
    pub weapon: Option<String>,
    /// A name, or: armour 8 tb 8 wounds 20. Leave it out for the GM to apply the damage
    #[arg(long)]
    pub target: Option<String>,
    /// Your Ballistic Skill
    #[arg(long, value_parser = number(0..=200))]
    pub bs: Option<i32>,
    /// Fire mode; the weapon's first if left out
    #[arg(long, value_parser = one_of::<Mode>())]
    pub mode: Option<Mode>,
    /// Any other bonus or penalty, such as -20
    #[arg(long, allow_negative_numbers = true, value_parser = number(-200..=200))]
    pub modifier: Option<i32>,
    /// How far away the target is
    #[arg(long, value_parser = one_of::<Range>())]
    pub range: Option<Range>,
    /// The action spent aiming
    #[arg(long, value_parser = one_of::<Aim>())]
    pub aim: Option<Aim>,
    /// A called shot at this location: -20, single shot only
    #[arg(long, value_parser = one_of::<Location>())]
    pub called: Option<Location>,
    /// Special bolt rounds
    #[arg(long, value_parser = one_of::<Ammo>())]
    pub ammo: Option<Ammo>,
    /// Deal the hits out among this many like targets
    #[arg(long, value_parser = number(1..=limits::TARGETS))]
    pub targets: Option<i32>,
    /// What the target needs to Dodge, if it tries
    #[arg(long, value_parser = number(0..=200))]
    pub dodge: Option<i32>,
    /// Armour that cover adds to body and legs
    #[arg(long, value_parser = number(0..=100))]
    pub cover: Option<i32>,
}

#[derive(Args)]
pub struct Damage {
    /// A name, or: 2d10+5 pen 5 bolt tearing
    #[arg(long)]
    pub weapon: Option<String>,
    /// A name, or: armour 8 tb 8 wounds 20. Leave it out for the GM to apply the damage
    #[arg(long)]
    pub target: Option<String>,
    /// How many hits landed (1)
    #[arg(long, value_parser = number(1..=limits::HITS))]
    pub hits: Option<i32>,
    /// Where they land; rolled for each if left out
    #[arg(long, value_parser = one_of::<Location>())]
    pub location: Option<Location>,
    /// Ballistic Skill, only to confirm Righteous Fury (50)
    #[arg(long, value_parser = number(0..=200))]
    pub bs: Option<i32>,
    /// Special bolt rounds
    #[arg(long, value_parser = one_of::<Ammo>())]
    pub ammo: Option<Ammo>,
}

#[derive(Args)]
pub struct Test {
    /// The characteristic or skill to roll under
    #[arg(long, value_parser = number(0..=200))]
    pub value: i32,
    /// A bonus or penalty, such as -20
    #[arg(long, allow_negative_numbers = true, value_parser = number(-200..=200))]
    pub modifier: Option<i32>,
}

#[derive(Args)]
pub struct Tabletop {
    /// How many hits landed
    #[arg(long, value_parser = number(1..=limits::HITS))]
    pub hits: i32,
    /// The d6 roll needed to wound
    #[arg(long, value_parser = number(1..=6))]
    pub wound: i32,
    /// The d6 roll needed to save; 7 for no save
    #[arg(long, value_parser = number(1..=7))]
    pub save: i32,
}

#[derive(Args)]
pub struct Matrix {
    /// Names parted by commas; all built-in ones if left out
    #[arg(long)]
    pub weapons: Option<String>,
    /// Names parted by commas; all built-in ones if left out
    #[arg(long)]
    pub targets: Option<String>,
    /// The shooter's Ballistic Skill (50)
    #[arg(long, value_parser = number(0..=200))]
    pub bs: Option<i32>,
    /// What each square shows (mean-wounds)
    #[arg(long, value_parser = one_of::<Metric>())]
    pub metric: Option<Metric>,
}

choice! {
    pub enum Metric {
        MeanWounds = "mean-wounds",
        Wound = "wound",
        Down = "down",
        AttacksToDown = "attacks-to-down",
    }
}

#[derive(Args)]
pub struct Wfrp {
    /// The whole pool, as in 3b2r1y1p or 3 blue, 2 red
    #[arg(long)]
    pub pool: Option<String>,
    /// Turns blue dice green or red: c2, r1 or neutral
    #[arg(long, value_parser = Stance::read)]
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
    #[arg(long)]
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
    #[arg(long)]
    pub target: Option<String>,
    /// A mental check: stress in place of fatigue
    #[arg(long, num_args = 0..=1, default_missing_value = "true", value_parser = yes_or_no)]
    pub mental: Option<bool>,
}

#[derive(Args)]
pub struct PlainDice {
    /// Dice, as in 2d10+5, 4d6kh3 or 1d100<=45
    #[arg(allow_hyphen_values = true)]
    pub expression: String,
}

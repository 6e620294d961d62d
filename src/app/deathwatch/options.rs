//! The options of Deathwatch's rolls, which their odds share.

use clap::Args;

use crate::app::request::{Holds, number, one_of};
use crate::deathwatch::{Aim, Ammo, Location, Mode, Range};
use crate::limits;

#[derive(Args)]
pub struct Shoot {
    /// A name, or: 2d10+5 pen 5 rof S/2/4 bolt tearing
    #[arg(long, value_name = Holds::Weapon)]
    pub weapon: Option<String>,
    /// A name, or: armour 8 tb 8 wounds 20. Leave it out for the GM to apply the damage
    #[arg(long, value_name = Holds::Sheet)]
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
    #[arg(long, value_name = Holds::Ammo, value_parser = one_of::<Ammo>())]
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
    #[arg(long, value_name = Holds::Weapon)]
    pub weapon: Option<String>,
    /// A name, or: armour 8 tb 8 wounds 20. Leave it out for the GM to apply the damage
    #[arg(long, value_name = Holds::Sheet)]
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
    #[arg(long, value_name = Holds::Ammo, value_parser = one_of::<Ammo>())]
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

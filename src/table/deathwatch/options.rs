//! The options of Deathwatch's rolls, which their odds share.

use clap::Args;
use serde::Deserialize;

use super::manner::{Firing, MeleeAction};
use crate::deathwatch::{Aim, Ammo, Defend, Location, MOST_FEAR, Range};
use crate::limits;
use crate::table::option::{OptionKind, number, one_of, yes_or_no};
use crate::text::choice;

#[derive(Args, Default, Deserialize)]
pub struct Acting {
    /// Who acts, if not you
    #[arg(id = "as", long = "as", value_name = OptionKind::Actor)]
    #[serde(rename = "as")]
    pub sheet: Option<String>,
    /// More talents or effects, or no and one
    #[arg(long, value_name = OptionKind::Talents)]
    pub talents: Option<String>,
}

#[derive(Args, Default, Deserialize)]
pub struct FateOption {
    /// Spend Fate for +10
    #[arg(long, num_args = 0..=1, default_missing_value = "true", value_parser = yes_or_no)]
    pub fate: Option<bool>,
}

#[derive(Args, Deserialize)]
pub struct Shoot {
    /// A name, or: 2d10+5 pen 5 rof S/2/4 bolt
    #[arg(long, value_name = OptionKind::Gun)]
    pub weapon: Option<String>,
    /// A name, or: armour 8 tb 8 wounds 20. Leave it out for the GM to apply the damage
    #[arg(long, value_name = OptionKind::Sheet)]
    pub target: Option<String>,
    /// Your Ballistic Skill
    #[arg(long, value_parser = number(0..=200))]
    pub bs: Option<i32>,
    /// Fire mode (the weapon's first)
    #[arg(long, value_parser = one_of::<Firing>())]
    pub mode: Option<Firing>,
    /// Any other bonus or penalty
    #[arg(long, allow_negative_numbers = true, value_parser = number(-200..=200))]
    pub modifier: Option<i32>,
    /// How far the target is
    #[arg(long, value_parser = one_of::<Range>())]
    pub range: Option<Range>,
    /// The action spent aiming
    #[arg(long, value_parser = one_of::<Aim>())]
    pub aim: Option<Aim>,
    /// One shot at this location, at -20
    #[arg(long, value_parser = one_of::<Location>())]
    pub called: Option<Location>,
    /// Special rounds
    #[arg(long, value_name = OptionKind::Ammo, value_parser = one_of::<Ammo>())]
    pub ammo: Option<Ammo>,
    /// How many like targets share the hits
    #[arg(long, value_parser = number(1..=limits::TARGETS))]
    pub targets: Option<i32>,
    /// What the target needs to Dodge
    #[arg(long, value_parser = number(0..=200))]
    pub dodge: Option<i32>,
    /// Armour that cover adds to body and legs
    #[arg(long, value_parser = number(0..=100))]
    pub cover: Option<i32>,
    /// The target's Reaction, from its sheet
    #[arg(long, value_parser = one_of::<Defend>())]
    pub defend: Option<Defend>,
    #[command(flatten)]
    pub acting: Acting,
    #[command(flatten)]
    pub boost: FateOption,
}

#[derive(Args, Deserialize)]
pub struct Melee {
    /// A name, or: 1d10+3 pen 4 tearing
    #[arg(long, value_name = OptionKind::MeleeWeapon)]
    pub weapon: Option<String>,
    /// A name, or: armour 8 tb 8 wounds 20. Leave it out for the GM to apply the damage
    #[arg(long, value_name = OptionKind::Sheet)]
    pub target: Option<String>,
    /// Your Weapon Skill
    #[arg(long, value_parser = number(0..=200))]
    pub ws: Option<i32>,
    /// Your Strength Bonus
    #[arg(long, value_parser = number(0..=100))]
    pub sb: Option<i32>,
    /// How you attack (standard)
    #[arg(long, value_parser = one_of::<MeleeAction>())]
    pub action: Option<MeleeAction>,
    /// Any other bonus or penalty
    #[arg(long, allow_negative_numbers = true, value_parser = number(-200..=200))]
    pub modifier: Option<i32>,
    /// The action spent aiming
    #[arg(long, value_parser = one_of::<Aim>())]
    pub aim: Option<Aim>,
    /// Strike this location, at -20
    #[arg(long, value_parser = one_of::<Location>())]
    pub called: Option<Location>,
    /// A second weapon, or a pistol
    #[arg(long, value_name = OptionKind::MeleeWeapon)]
    pub off_hand: Option<String>,
    /// Ballistic Skill, for that pistol
    #[arg(long, value_parser = number(0..=200))]
    pub bs: Option<i32>,
    /// What the target needs to Dodge
    #[arg(long, value_parser = number(0..=200))]
    pub dodge: Option<i32>,
    /// What the target needs to Parry
    #[arg(long, value_parser = number(0..=200))]
    pub parry: Option<i32>,
    /// The target's Reaction, from its sheet
    #[arg(long, value_parser = one_of::<Defend>())]
    pub defend: Option<Defend>,
    #[command(flatten)]
    pub acting: Acting,
    #[command(flatten)]
    pub boost: FateOption,
}

#[derive(Args, Deserialize)]
pub struct Damage {
    /// A name, or: 2d10+5 pen 5 bolt tearing
    #[arg(long, value_name = OptionKind::Weapon)]
    pub weapon: Option<String>,
    /// A name, or: armour 8 tb 8 wounds 20. Leave it out for the GM to apply the damage
    #[arg(long, value_name = OptionKind::Sheet)]
    pub target: Option<String>,
    /// How many hits landed (1)
    #[arg(long, value_parser = number(1..=limits::HITS))]
    pub hits: Option<i32>,
    /// Where they land (rolled for each)
    #[arg(long, value_parser = one_of::<Location>())]
    pub location: Option<Location>,
    /// The skill that confirms Fury (50)
    #[arg(long, value_parser = number(0..=200))]
    pub bs: Option<i32>,
    /// Special rounds
    #[arg(long, value_name = OptionKind::Ammo, value_parser = one_of::<Ammo>())]
    pub ammo: Option<Ammo>,
    #[command(flatten)]
    pub acting: Acting,
}

#[derive(Args, Deserialize)]
pub struct TestOptions {
    /// A skill or characteristic on your sheet
    #[arg(long, value_name = OptionKind::Skill)]
    pub skill: Option<String>,
    /// The number to roll under
    #[arg(long, value_parser = number(0..=200))]
    pub value: Option<i32>,
    /// A bonus or penalty
    #[arg(long, allow_negative_numbers = true, value_parser = number(-200..=200))]
    pub modifier: Option<i32>,
    /// A number, or a sheet and its skill: genestealer agility
    #[arg(long, value_name = OptionKind::Sheet)]
    pub against: Option<String>,
    /// Face Fear of this rating
    #[arg(long, value_parser = number(1..=MOST_FEAR))]
    pub fear: Option<i32>,
    /// Who acts, if not you
    #[arg(id = "as", long = "as", value_name = OptionKind::Actor)]
    #[serde(rename = "as")]
    pub sheet: Option<String>,
    #[command(flatten)]
    pub boost: FateOption,
}

#[derive(Args, Deserialize)]
pub struct AidOptions {
    /// The patient, if not you
    #[arg(long, value_name = OptionKind::Sheet)]
    pub target: Option<String>,
    /// A bonus or penalty
    #[arg(long, allow_negative_numbers = true, value_parser = number(-200..=200))]
    pub modifier: Option<i32>,
    /// Who acts, if not you
    #[arg(id = "as", long = "as", value_name = OptionKind::Actor)]
    #[serde(rename = "as")]
    pub sheet: Option<String>,
    #[command(flatten)]
    pub boost: FateOption,
}

#[derive(Args, Deserialize)]
pub struct TabletopOptions {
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

#[derive(Args, Deserialize)]
pub struct MatrixOptions {
    /// Names, parted by commas
    #[arg(long, value_name = OptionKind::Weapons)]
    pub weapons: Option<String>,
    /// Names, parted by commas
    #[arg(long, value_name = OptionKind::Sheets)]
    pub targets: Option<String>,
    /// The shooter's Ballistic Skill (50)
    #[arg(long, value_parser = number(0..=200))]
    pub bs: Option<i32>,
    /// How far away the targets are
    #[arg(long, value_parser = one_of::<Range>())]
    pub range: Option<Range>,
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

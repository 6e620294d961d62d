//! The command grammar, declared once. The terminal and the slash commands are both built from it.
//!
//! clap declares each command, and serde reads a call into the same types. Users see the doc comments of these types. Discord allows each 100 characters, and a
//! top-level command 8,000 in all.

mod fight;
mod grammar;
mod server;

pub use fight::{Add, FightCommand, Sides};
pub use grammar::GRAMMAR;
pub use server::{
    CharacterCommand, ConfigCommand, CounterOptions, HomebrewCommand, Save, ServerCommand, Topic,
};

use clap::{Args, Parser, Subcommand};
use serde::Deserialize;

use crate::table::deathwatch::{
    AidOptions, Damage, MatrixOptions, Melee, PowerOptions, Shoot, SquadOptions, TabletopOptions,
    TestOptions, WeaponsOptions,
};
use crate::table::dice::PlainDice;
use crate::table::figures::OddsOptions;
use crate::table::option::{OptionKind, RulesChoice, number, one_of};
use crate::table::prepared::{Advise, Prepare};
use crate::table::wfrp3::{HandOptions, SkillCheck, StancesOptions, Wfrp};
use crate::text::choice;

#[derive(Parser)]
#[command(disable_help_subcommand = true)]
pub enum Commands {
    #[command(flatten)]
    Table(Box<TableCommand>),
    #[command(flatten)]
    Server(ServerCommand),
}

/// The commands that need no server, and so work in the terminal too.
#[derive(Subcommand, Deserialize)]
pub enum TableCommand {
    /// Roll for Deathwatch
    #[command(subcommand)]
    Dw(Dw),
    /// Roll for WFRP 3rd edition
    #[command(subcommand)]
    Wfrp(WfrpRoll),
    /// Roll plain dice, such as 2d10+5 or 4d6kh3
    Roll(Rolling<PlainDice>),
    /// Work out exact odds, and compare choices or house rules
    #[command(subcommand)]
    Odds(OddsCommand),
    /// Find the play that downs a target soonest
    #[command(subcommand)]
    Advise(AdviseCommand),
    /// See the house-rule presets
    #[command(subcommand)]
    Rules(RulesCommand),
    /// Look up a weapon, sheet, power, card or the like
    Lookup {
        /// What to look up; leave it out for a list
        #[arg(long, value_name = OptionKind::Entry)]
        name: Option<String>,
        #[command(flatten)]
        rules: RulesChoice,
    },
}

#[derive(Subcommand, Deserialize)]
pub enum Dw {
    /// Fire a weapon: the attack roll, hits, Dodge, damage and Wounds
    Shoot(Rolling<Shoot>),
    /// Attack in melee: the attack rolls, Parry or Dodge, damage and Wounds
    Melee(Rolling<Melee>),
    /// Roll damage for hits that have already landed
    Damage(Rolling<Damage>),
    /// Make a d100 test, plain or opposed, with degrees of success
    Test(Rolling<TestOptions>),
    /// Give First Aid, or stop Blood Loss, with Medicae
    Aid(Rolling<AidOptions>),
    /// Use a psychic power: Focus Power, Phenomena, Perils and what it does
    Power(Rolling<PowerOptions>),
    /// Use a squad or solo ability, and pay its Cohesion
    Squad(Rolling<SquadOptions>),
}

#[derive(Subcommand, Deserialize)]
pub enum WfrpRoll {
    /// Roll a pool, and spend its symbols on an action card
    Roll(Rolling<Wfrp>),
    /// Make a skill check, plain or opposed
    Check(Rolling<SkillCheck>),
}

#[derive(Subcommand, Deserialize)]
pub enum OddsCommand {
    /// Deathwatch: odds of a whole attack
    #[command(mut_arg("target", needed))]
    Shoot(Asking<Shoot>),
    /// Deathwatch: odds of a melee action
    #[command(mut_arg("target", needed))]
    Melee(Asking<Melee>),
    /// Deathwatch: odds of hits that have landed
    #[command(mut_arg("target", needed))]
    Damage(Asking<Damage>),
    /// Deathwatch: odds of a d100 test
    Test(Asking<TestOptions>),
    /// Deathwatch: odds of a psychic power
    Power(Asking<PowerOptions>),
    /// WFRP3: odds of a pool and a card
    Wfrp(Asking<Wfrp>),
    /// WFRP3: odds of a skill check
    Check(Asking<SkillCheck>),
    /// The odds of plain dice
    Roll(Asking<PlainDice>),
    /// Deathwatch: weapons against targets, as a heat map
    Matrix(Surveying<MatrixOptions>),
    /// WFRP3: a card's best stance at each difficulty
    Stances(Surveying<StancesOptions>),
    /// The tabletop wargame's odds, as a yardstick
    Tabletop(Asking<TabletopOptions>),
}

#[derive(Subcommand, Deserialize)]
pub enum AdviseCommand {
    /// Deathwatch: the best weapon, and how to attack with it
    Dw(Advising<WeaponsOptions>),
    /// WFRP3: the best card and stance, or with cards:all, which card to buy
    Wfrp(Advising<HandOptions>),
}

fn needed(target: clap::Arg) -> clap::Arg {
    target.required(true).help("A name, or: armour 8 tb 8 wounds 20")
}

#[derive(Subcommand, Deserialize)]
pub enum RulesCommand {
    /// List the presets, and which is in use
    List {
        /// Which page of a long list
        #[arg(long, value_parser = number(1..=1000))]
        page: Option<i32>,
        #[command(flatten)]
        rules: RulesChoice,
    },
    /// Explain a preset, and mark what differs from the book
    Show {
        /// The preset; leave it out for the one in use
        #[arg(long, value_name = OptionKind::Preset)]
        name: Option<String>,
        #[command(flatten)]
        rules: RulesChoice,
    },
    /// See what a house rule does: the odds without it and with it
    Effect(RuleQuestion),
}

#[derive(Args, Deserialize)]
pub struct RuleQuestion {
    /// A rule, as in mass-reactive or fury=off, or a preset
    #[arg(value_name = OptionKind::Rule)]
    pub rule: String,
    /// Deathwatch: only these weapons
    #[arg(long, value_name = OptionKind::Weapons)]
    pub weapons: Option<String>,
    /// Deathwatch: only these targets
    #[arg(long, value_name = OptionKind::Sheets)]
    pub targets: Option<String>,
    #[command(flatten)]
    pub rules: RulesChoice,
}

#[derive(Args, Deserialize)]
#[group(skip)]
pub struct Rolling<T: Args> {
    #[command(flatten)]
    what: T,
    #[command(flatten)]
    options: RollOptions,
}

#[derive(Args, Deserialize)]
pub struct RollOptions {
    /// A note to show with the roll
    #[arg(long, allow_hyphen_values = true)]
    pub label: Option<String>,
    /// Hide the result: from all but you, or from all but you and the GM
    #[arg(long, value_parser = one_of::<Secret>())]
    pub secret: Option<Secret>,
    /// Faces you rolled at a real table, in order: 2,7,3,1
    #[arg(long)]
    pub dice: Option<String>,
    #[command(flatten)]
    pub rules: RulesChoice,
}

#[derive(Args, Deserialize)]
#[group(skip)]
pub struct Asking<T: Args> {
    #[command(flatten)]
    what: T,
    #[command(flatten)]
    options: OddsOptions,
    /// A range's aim: down=40%
    #[arg(long, value_name = OptionKind::Goal)]
    goal: Option<String>,
}

/// A question whose answer is a grid, and so has no ranges and no goal.
#[derive(Args, Deserialize)]
#[group(skip)]
pub struct Surveying<T: Args> {
    #[command(flatten)]
    what: T,
    #[command(flatten)]
    options: OddsOptions,
}

#[derive(Args, Deserialize)]
#[group(skip)]
pub struct Advising<T: Args> {
    #[command(flatten)]
    what: T,
    /// What if? As in strength=6 | rules=core
    #[arg(long, value_name = OptionKind::Versus)]
    versus: Option<String>,
    #[command(flatten)]
    rules: RulesChoice,
}

choice! {
    pub enum Secret {
        Me = "me",
        Gm = "gm",
    }
}

/// A command, sorted by what is done with it rather than by where it is in the menu.
pub enum Request {
    Roll(RollRequest),
    Odds(OddsQuestion, OddsOptions),
    Reference(Lookup, RulesChoice),
    Server(ServerCommand),
}

pub struct RollRequest {
    pub what: Box<dyn Prepare>,
    pub options: RollOptions,
}

pub enum OddsQuestion {
    Roll(Box<dyn Prepare>),
    Matrix(MatrixOptions),
    Stances(StancesOptions),
    Advice(Box<dyn Advise>),
    Fight(Sides),
    HouseRule(RuleQuestion),
}

pub enum Lookup {
    Presets { page: i32 },
    Preset(Option<String>),
    Entry(Option<String>),
}

impl<T: Args + Prepare + 'static> From<Rolling<T>> for Request {
    fn from(roll: Rolling<T>) -> Self {
        Self::Roll(RollRequest { what: Box::new(roll.what), options: roll.options })
    }
}

impl<T: Args + Prepare + 'static> From<Asking<T>> for Request {
    fn from(ask: Asking<T>) -> Self {
        Self::Odds(OddsQuestion::Roll(Box::new(ask.what)), OddsOptions { goal: ask.goal, ..ask.options })
    }
}

impl<T: Args + Advise + 'static> From<Advising<T>> for Request {
    fn from(ask: Advising<T>) -> Self {
        Self::Odds(
            OddsQuestion::Advice(Box::new(ask.what)),
            OddsOptions { versus: ask.versus, ..ask.rules.into() },
        )
    }
}

impl From<ServerCommand> for Request {
    fn from(command: ServerCommand) -> Self {
        match command {
            ServerCommand::Fight(FightCommand::Odds(ask)) => ask.into(),
            command => Self::Server(command),
        }
    }
}

impl From<TableCommand> for Request {
    fn from(command: TableCommand) -> Self {
        match command {
            TableCommand::Dw(Dw::Shoot(roll)) => roll.into(),
            TableCommand::Dw(Dw::Melee(roll)) => roll.into(),
            TableCommand::Dw(Dw::Damage(roll)) => roll.into(),
            TableCommand::Dw(Dw::Test(roll)) => roll.into(),
            TableCommand::Dw(Dw::Power(roll)) => roll.into(),
            TableCommand::Dw(Dw::Squad(roll)) => roll.into(),
            TableCommand::Dw(Dw::Aid(roll)) => roll.into(),
            TableCommand::Wfrp(WfrpRoll::Roll(roll)) => roll.into(),
            TableCommand::Wfrp(WfrpRoll::Check(roll)) => roll.into(),
            TableCommand::Roll(roll) => roll.into(),
            TableCommand::Odds(odds) => match odds {
                OddsCommand::Shoot(ask) => ask.into(),
                OddsCommand::Melee(ask) => ask.into(),
                OddsCommand::Damage(ask) => ask.into(),
                OddsCommand::Test(ask) => ask.into(),
                OddsCommand::Power(ask) => ask.into(),
                OddsCommand::Wfrp(ask) => ask.into(),
                OddsCommand::Check(ask) => ask.into(),
                OddsCommand::Roll(ask) => ask.into(),
                OddsCommand::Tabletop(ask) => ask.into(),
                OddsCommand::Matrix(ask) => Self::Odds(OddsQuestion::Matrix(ask.what), ask.options),
                OddsCommand::Stances(ask) => Self::Odds(OddsQuestion::Stances(ask.what), ask.options),
            },
            TableCommand::Advise(AdviseCommand::Dw(ask)) => ask.into(),
            TableCommand::Advise(AdviseCommand::Wfrp(ask)) => ask.into(),
            TableCommand::Rules(RulesCommand::List { page, rules }) => {
                Self::Reference(Lookup::Presets { page: page.unwrap_or(1) }, rules)
            }
            TableCommand::Rules(RulesCommand::Show { name, rules }) => {
                Self::Reference(Lookup::Preset(name), rules)
            }
            TableCommand::Rules(RulesCommand::Effect(ask)) => {
                let options = ask.rules.clone().into();
                Self::Odds(OddsQuestion::HouseRule(ask), options)
            }
            TableCommand::Lookup { name, rules } => Self::Reference(Lookup::Entry(name), rules),
        }
    }
}

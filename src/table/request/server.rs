//! The commands that need the bot's database.

use clap::{Args, Subcommand};
use serde::Deserialize;

use super::fight::FightCommand;
use crate::fight::Rest;
use crate::rulebook::Kind;
use crate::table::option::{OptionKind, Saved, number, one_of, one_of_or, yes_or_no};
use crate::text::choice;

#[derive(Subcommand, Deserialize)]
pub enum ServerCommand {
    /// Set this server's house rules
    #[command(subcommand)]
    Config(ConfigCommand),
    /// This server's own weapons, targets and cards
    #[command(subcommand)]
    Homebrew(HomebrewCommand),
    /// Keep a fight: turns, Wounds, ammunition and recharge
    #[command(subcommand)]
    Fight(FightCommand),
    /// Save your sheet or your usual options, so that a turn takes less typing
    #[command(subcommand)]
    Character(CharacterCommand),
    /// Keep a named number in this channel, such as tension or progress. With no options, list them
    Counter(CounterOptions),
    /// Recent rolls in this channel, and how a player's dice have been running
    History {
        /// Whose rolls to show; everyone's if left out
        #[arg(long, value_name = OptionKind::User)]
        player: Option<u64>,
    },
    /// How to start, with examples
    Help {
        /// What you want to do
        #[arg(long, value_parser = one_of::<Topic>())]
        topic: Option<Topic>,
    },
    /// Delete your characters, rolls, fights and counters in every server, at once and for good
    ForgetMe,
}

#[derive(Args, Deserialize)]
pub struct CounterOptions {
    /// Which counter. A new name makes one
    #[arg(long, value_name = OptionKind::Counter)]
    pub name: Option<String>,
    /// +1, -2, a new number, a number and its top as in 0/10, or remove
    #[arg(long, value_name = OptionKind::CounterChange)]
    pub change: Option<String>,
    /// What to say when it gets there, as in: 4 guards wake, 8 alarm
    #[arg(long)]
    pub marks: Option<String>,
    /// GM: keep it to yourself
    #[arg(long, value_parser = yes_or_no)]
    pub secret: Option<bool>,
}

choice! {
    pub enum Topic {
        Start = "start",
        Deathwatch = "deathwatch",
        Wfrp = "wfrp",
        Fight = "fight",
        DeathwatchFight = "deathwatch-fight",
        DeathwatchWeapons = "deathwatch-weapons",
        DeathwatchPowers = "deathwatch-powers",
        DeathwatchSquad = "deathwatch-squad",
        WfrpFight = "wfrp-fight",
        WfrpEffects = "wfrp-effects",
        Dice = "dice",
        Odds = "odds",
        Gm = "gm",
    }
}

#[derive(Subcommand, Deserialize)]
pub enum ConfigCommand {
    /// Choose the preset for the server, or for one channel
    Use {
        /// The preset, or default to drop the choice
        #[arg(long, value_name = OptionKind::PresetOrDefault)]
        name: String,
        /// Only this channel and its threads
        #[arg(long, value_name = OptionKind::Channel)]
        channel: Option<u64>,
    },
    /// Make a preset of your own
    Create {
        /// What to call it
        #[arg(long)]
        name: String,
        /// The preset to start from; the one in use if left out
        #[arg(long, value_name = OptionKind::Preset)]
        from: Option<String>,
        /// What to change: fury=off tearing=off
        #[arg(long, value_name = OptionKind::Changes)]
        with: Option<String>,
    },
    /// Change one of your presets
    Set {
        /// What to change: fury=off tearing=off
        #[arg(long, value_name = OptionKind::Changes)]
        with: String,
        /// The preset; the one in use if left out
        #[arg(long, value_name = OptionKind::OwnPreset)]
        name: Option<String>,
    },
    /// Delete one of your presets
    Delete {
        /// The preset
        #[arg(long, value_name = OptionKind::OwnPreset)]
        name: String,
    },
    /// See who changed what, and when
    History {
        /// Which page of a long list
        #[arg(long, value_parser = number(1..=1000))]
        page: Option<i32>,
    },
    /// Take back the last change to presets, homebrew or the GM role
    Undo,
    /// Download this server's presets and homebrew as a file
    Export,
    /// Add the presets and homebrew from an exported file
    Import {
        /// A TOML file from config export
        #[arg(long, value_name = OptionKind::File)]
        file: u64,
    },
    /// Choose the role that may change rules and see secrets
    Gm {
        /// The GM role; leave it out to allow only Manage Server
        #[arg(long, value_name = OptionKind::Role)]
        role: Option<u64>,
    },
    /// Delete all that the bot holds on this server, after a confirmation
    Forget,
}

#[derive(Subcommand, Deserialize)]
pub enum HomebrewCommand {
    /// Add a weapon, sheet, card, armour or effect, or replace one of the same name
    Add {
        /// What it is
        #[arg(long, value_parser = one_of_or::<Kind>(&["sheet", "talent"]))]
        kind: Kind,
        /// What to call it
        #[arg(long)]
        name: String,
        /// Typed as in a roll: boltgun pen 6, or armour 8 tb 8 wounds 20. Leave it out for a form
        #[arg(long, default_value = "")]
        profile: String,
        /// For a target: players see outcomes, but never its numbers
        #[arg(long, value_parser = yes_or_no)]
        hidden: Option<bool>,
    },
    /// Remove a weapon, sheet, card, armour or effect
    Remove {
        /// Its name
        #[arg(long, value_name = OptionKind::Homebrew)]
        name: String,
        /// What it is, if two kinds share the name
        #[arg(long, value_parser = one_of_or::<Kind>(&["sheet", "talent"]))]
        kind: Option<Kind>,
    },
    /// List this server's homebrew
    List {
        /// Only this kind
        #[arg(long, value_parser = one_of_or::<Kind>(&["sheet", "talent"]))]
        kind: Option<Kind>,
        /// Which page of a long list
        #[arg(long, value_parser = number(1..=1000))]
        page: Option<i32>,
    },
}

#[derive(Subcommand, Deserialize)]
pub enum CharacterCommand {
    /// Save a character, or change some of its options, and play as it
    Save(Box<Save>),
    /// Play as one of your characters
    Use {
        /// The character, or none
        #[arg(long, value_name = OptionKind::CharacterOrNone)]
        name: String,
    },
    /// See a character's sheet and saved options
    Show {
        /// The character; the one you play if left out
        #[arg(long, value_name = OptionKind::Character)]
        name: Option<String>,
    },
    /// Change how a character stands, in a fight or not: your own, or as the GM, anyone's
    Set {
        /// The words of fight set: wounds -5, fate -1, stress 2, an effect, or no and its name
        #[arg(long, value_name = OptionKind::CharacterChange)]
        change: String,
        /// A character, several parted by commas, or party; the one you play if left out
        #[arg(long, value_name = OptionKind::Characters)]
        who: Option<String>,
    },
    /// Get back what a character has lost or spent
    Rest {
        /// full: everything (the default). session: Fate and fortune. night: sleep. resupply: grenades
        #[arg(long, value_parser = one_of::<Rest>())]
        kind: Option<Rest>,
        /// A character, several parted by commas, or party; the one you play if left out
        #[arg(long, value_name = OptionKind::Characters)]
        who: Option<String>,
    },
    /// List your characters here
    List {
        /// Which page of a long list
        #[arg(long, value_parser = number(1..=1000))]
        page: Option<i32>,
    },
    /// Delete one of your characters
    Delete {
        /// The character
        #[arg(long, value_name = OptionKind::Character)]
        name: String,
    },
}

#[derive(Args, Deserialize)]
pub struct Save {
    /// The character's name. With nothing else, a form opens
    #[arg(long, value_name = OptionKind::Character, default_value = "")]
    pub name: String,
    /// The sheet comes from a form, and so is not just changes.
    #[arg(skip)]
    #[serde(skip)]
    pub is_whole: bool,
    #[command(flatten)]
    pub options: Saved,
    /// Saved options to drop, as in: ammo card
    #[arg(long)]
    pub clear: Option<String>,
}

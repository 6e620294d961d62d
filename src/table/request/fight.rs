//! The commands that keep a fight.

use clap::{Args, Subcommand};
use serde::Deserialize;

use super::{OddsQuestion, Request};
use crate::fight::Team;
use crate::limits;
use crate::table::figures::OddsOptions;
use crate::table::option::{OptionKind, RulesChoice, number, one_of, yes_or_no};

#[derive(Subcommand, Deserialize)]
pub enum FightCommand {
    /// Start a fight in this channel, as its GM
    Start {
        /// What to call it
        #[arg(long)]
        name: Option<String>,
    },
    /// GM: bring creatures into the fight
    Add(Add),
    /// Bring your character into the fight
    Join {
        /// Which of your characters; the one you play if left out
        #[arg(long, value_name = OptionKind::Character)]
        character: Option<String>,
        /// In place of a roll
        #[arg(long, value_parser = number(-100..=200))]
        initiative: Option<i32>,
    },
    /// End this turn and begin the next, or begin round 1
    Next {
        /// WFRP3: who takes the slot
        #[arg(long, value_name = OptionKind::Taker)]
        who: Option<String>,
    },
    /// Show the board, or one combatant in full
    Show {
        /// A combatant
        #[arg(long, value_name = OptionKind::Combatant)]
        who: Option<String>,
    },
    /// Change how a combatant stands: your own, or as the GM, anyone
    Set {
        /// Such as: wounds -5, cover 4, initiative 9, stance r2, stunned 2 rounds, no stunned
        #[arg(long, value_name = OptionKind::Change)]
        change: String,
        /// A combatant, or several parted by commas; your own if left out
        #[arg(long, value_name = OptionKind::Combatant)]
        who: Option<String>,
    },
    /// Deathwatch: reload a weapon, or clear its jam
    Reload {
        /// A combatant; your own if left out
        #[arg(long, value_name = OptionKind::Combatant)]
        who: Option<String>,
        /// Which weapon, if more than one needs it
        #[arg(long, value_name = OptionKind::Weapon)]
        weapon: Option<String>,
    },
    /// WFRP3, GM: take a rally step
    Rally,
    /// Take a combatant out of the fight
    Remove {
        /// A combatant, or several parted by commas
        #[arg(long, value_name = OptionKind::Combatant)]
        who: String,
    },
    /// GM: take back the last step, whatever it was
    Undo,
    /// GM: end the fight, with a summary
    End,
    /// Is it fair? Play out this fight, or party against foes, many times
    Odds(WholeFight),
}

#[derive(Args, Default, Deserialize)]
pub struct Add {
    /// A name, a name with changes, or a whole sheet or stat block
    #[arg(long, value_name = OptionKind::AnySheet)]
    pub sheet: String,
    /// How many copies
    #[arg(long, value_parser = number(1..=limits::COMBATANTS as i32))]
    pub count: Option<i32>,
    /// What to call it
    #[arg(long)]
    pub name: Option<String>,
    /// In place of a roll
    #[arg(long, value_parser = number(-100..=200))]
    pub initiative: Option<i32>,
    /// Players see how hurt it is, but never its numbers
    #[arg(long, value_parser = yes_or_no)]
    pub hidden: Option<bool>,
    /// Whom it fights for; the foes if left out
    #[arg(long, value_parser = one_of::<Team>())]
    pub side: Option<Team>,
}

#[derive(Args, Deserialize)]
pub struct Sides {
    /// As in: space-marine x4. Leave it out to use this channel's fight, or the party of its last
    #[arg(long, value_name = OptionKind::AnySheets)]
    pub party: Option<String>,
    /// As in: ork-boy x6, or with a goal, ork-boy x2..12. With no party, they meet this channel's
    #[arg(long, value_name = OptionKind::AnySheets)]
    pub foes: Option<String>,
    /// Deathwatch: the rounds of shooting before melee (1)
    #[arg(long, value_parser = number(0..=100))]
    pub contact: Option<i32>,
}

/// A fight is always simulated, so it has no `method`.
#[derive(Args, Deserialize)]
pub struct WholeFight {
    #[command(flatten)]
    sides: Sides,
    /// Fights to play (10,000)
    #[arg(long, value_parser = number(1..=limits::TRIALS))]
    trials: Option<i32>,
    /// As in: rules=core | foes=ork-boy x6, or a range: foes=ork-boy x2..8
    #[arg(long, value_name = OptionKind::Versus)]
    versus: Option<String>,
    /// With a range in foes or versus, the result to aim for: party-wins=75%
    #[arg(long, value_name = OptionKind::Goal)]
    goal: Option<String>,
    #[command(flatten)]
    rules: RulesChoice,
}

impl From<WholeFight> for Request {
    fn from(WholeFight { sides, trials, versus, goal, rules }: WholeFight) -> Self {
        Self::Odds(OddsQuestion::Fight(sides), OddsOptions { versus, rules, method: None, trials, goal })
    }
}

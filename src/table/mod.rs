//! What is asked at one table, resolved: names are looked up, a game is called, and data comes back.
//!
//! Each line uses only those above it:
//!
//! - `call`, `option`, `viewer`, `question`: a command's words, what options hold, who asks, and what is asked back.
//! - `tracker`, `character`, `state`: a channel's fight, a player's character, and the [`Table`] that has them.
//! - `edits`, `past`: changes outside a fight, and the way back from them; what histories list.
//! - `scene`, `figures`, `controls`: finding who is in a roll; working out and reporting odds; what a turn offers.
//! - `deathwatch`, `wfrp3`, `dice`: each game's options, and from those to its rolls.
//! - `prepared`, `request`: any game's roll; the grammar of all commands.
//! - `roll`, `fight`, `turn`, `odds`, `saving`, `between_fights`, `counter`, `reference`, `suggest`: what the commands do.

mod between_fights;
mod call;
mod character;
mod controls;
mod counter;
mod deathwatch;
mod dice;
mod edits;
mod fight;
mod figures;
mod odds;
mod option;
mod past;
mod prepared;
mod question;
mod reference;
mod request;
mod roll;
mod saving;
mod scene;
mod state;
mod suggest;
mod tracker;
mod turn;
mod viewer;
mod wfrp3;

pub use call::Call;
pub use character::{Character, CharacterSheet};
pub use controls::{Action, Setting};
pub use counter::{CounterQuery, counter_tag};
pub use deathwatch::{
    AbilitySetup, AttackSetup, Cell, DeathwatchRoll, DeathwatchSetup, Matrix, OpposedSetup, PowerSetup,
    Shift, Struggle, TestSetup, Treatment, Wounding, burn_fate, dying, most_feared,
};
pub use dice::DiceRoll;
pub use edits::{Changes, CharacterEdit, Done, Edits};
pub use figures::{Calculator, Candidate, Cost, Figures, Measure, Measured, Offer, Scale, best_of};
pub use odds::{Comparison, Danger, FightOdds, Label, OddsAnswer, RuleSwitch, Start, Sweep, Variable};
pub use option::{OptionKind, Parameter};
pub use past::{PastChange, PastChanges, RollLine};
pub use prepared::{Advice, Odds, Prepared, Rolled};
pub use question::{Amendment, Asked, Field, MenuItem, Question};
pub use reference::{LookedUp, Reference};
pub use request::{
    Add, CharacterCommand, ConfigCommand, CounterOptions, FightCommand, GRAMMAR, HomebrewCommand, Request,
    RollRequest, Secret, ServerCommand, TableCommand, Topic,
};
pub use roll::{Applied, Claim, DieKind, FightChange, Group, Luck, Remark, Resolution, StoredInputs};
pub use saving::Remarks;
pub use state::{RulesUsed, Table};
pub use suggest::Suggestion;
pub(crate) use tracker::each_game;
pub use tracker::{
    AnyChanged, AnyFight, Carried, Changed, CharacterChange, FORGOTTEN, FightHeader, Movement, Played,
    SheetSnapshot, Tracker,
};
pub use turn::{Code, Controls, DrawnAt, Picks, PossibleChanges, StarQuestion};
pub use viewer::{Hiding, Viewer};
pub use wfrp3::{CheckRoll, CheckSetup, StanceOdds, Stances, delayed, fortune_to_share, place_delay_of};

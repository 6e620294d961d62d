//! Typed state in, typed results out: look names up, call a game, and return data.

mod advice;
mod amend;
mod call;
mod character;
mod claim;
mod deathwatch;
mod dice;
mod fight;
mod given;
mod luck;
mod odds;
mod reference;
pub mod request;
mod roll;
mod saving;
mod scene;
mod subject;
mod suggest;
mod table;
mod targets;
mod tuning;
mod viewer;
mod wfrp3;

pub use advice::{Advice, Candidate, Cost, Offer, Weighed};
pub use amend::{Amendment, Prompt, Replay};
pub use call::{Call, GRAMMAR};
pub use character::{Character, CharacterSheet};
pub use claim::Claim;
pub use deathwatch::{AttackSetup, OpposedSetup, TestSetup};
pub(crate) use fight::each_game;
pub use fight::{
    Aftermath, AnyFight, Applied, Aside, Carried, CharacterChange, Events, FORGOTTEN, KeptSheet, Movement,
    Particulars, Played, Sight, Tracker,
};
pub use luck::{DieKind, Luck};
pub use odds::{
    Cell, Comparison, FightOdds, Figures, Knob, Lab, Label, Matrix, Measure, Measured, Odds, OddsAnswer,
    Outset, Scale, Shift, Sweep, Wounding, best_of,
};
pub use reference::{Article, Reference};
pub use roll::Resolution;
pub use saving::Remarks;
use scene::Scene;
use subject::Rollable;
pub use subject::{Steps, Subject};
pub use table::{RulesUsed, Table};
pub use viewer::{Secrecy, Viewer};
pub use wfrp3::{CheckSetup, StanceOdds, Stances};

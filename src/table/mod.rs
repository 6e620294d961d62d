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
mod prepared;
mod reference;
pub mod request;
mod roll;
mod saving;
mod scene;
mod suggest;
mod table;
mod targets;
mod tuning;
mod viewer;
mod wfrp3;

pub use advice::{Advice, Candidate, Cost, Offer, Weighed};
pub use amend::{Amendment, Prompt, StoredInputs};
pub use call::{Call, GRAMMAR};
pub use character::{Character, CharacterSheet};
pub use claim::Claim;
pub use deathwatch::{AttackSetup, OpposedSetup, TestSetup};
pub(crate) use fight::each_game;
pub use fight::{
    AnyFight, Applied, Carried, CharacterChange, Events, FORGOTTEN, FightChange, FightHeader, Movement,
    Played, Remark, SheetSnapshot, Sight, Tracker,
};
pub use luck::{DieKind, Luck};
pub use odds::{
    Calculator, Cell, Comparison, FightOdds, Figures, Label, Matrix, Measure, Measured, Odds, OddsAnswer,
    Scale, Shift, Start, Sweep, Variable, Wounding, best_of,
};
use prepared::Rollable;
pub use prepared::{Prepared, Rolled};
pub use reference::{Article, Reference};
pub use roll::Resolution;
pub use saving::Remarks;
use scene::Scene;
pub use table::{RulesUsed, Table};
pub use viewer::{Hiding, Viewer};
pub use wfrp3::{CheckSetup, StanceOdds, Stances};

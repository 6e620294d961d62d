//! WFRP 3rd edition: sheets, pools and action cards.
//!
//! A `Sheet` says what someone is, and a `CombatState` how they stand. An `Order` turns those and the typed
//! options into a `Check`. `dice`, `menu`, `spend` and `recharge` hold the rules for reading one: `roll`
//! draws dice and feeds them to those rules, `exact` enumerates dice and does the same, and `odds`
//! simulates by running `roll`. `turns` and `change` are the game's side of the fight tracker, and `advice`
//! and `tactics` choose what to play.

mod advice;
mod card;
mod change;
mod check;
mod dice;
mod effect;
mod exact;
mod figure;
mod gear;
mod grid;
mod menu;
mod notes;
mod odds;
mod order;
mod play;
mod points;
mod pool;
mod recharge;
mod rest;
mod roll;
mod rules;
mod search;
mod sheet;
mod skill;
mod spend;
mod stance;
mod state;
mod target;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod turns;
pub mod words;

pub use advice::Move;
pub use card::{Card, Currency, Effect, Harm, Line, Side};
pub use check::{Cause, Check, Note, Play, Strike};
pub use dice::{Colour, Symbols};
pub use gear::{Armour, Quality, Weapon};
pub use menu::Provider;
pub use odds::CheckOdds;
pub use order::{BASIC_CARDS, Opponent, Order};
pub use play::Tactics;
pub use points::{Points, Resource};
pub use pool::{Difficulty, Pool};
pub use recharge::{DEFENCE_TOKENS, DELAY_TOKENS};
pub use roll::Roll;
pub use rules::{ChaosStar, Exertion, Rules, Severities};
pub use sheet::{Finder, Item, Likeness, Sheet};
pub use skill::{Ability, Characteristic, Defence, DefenceKind, Skill};
pub use spend::{Effects, Spend};
pub use stance::{Stance, Track};
pub use state::{CombatState, Counter, DefencePlan, Event, Fighter, Harms, Out};
pub use target::Target;
pub use turns::Wfrp3;

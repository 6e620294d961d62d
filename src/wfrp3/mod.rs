//! WFRP 3rd edition: sheets, pools and action cards.
//!
//! A `Sheet` says what someone is, and a `CombatState` how they stand. An `Order` turns those and the typed
//! options into a `Check`, in which `sums` has made plain numbers of all effects.
//! `dice`, `menu`, `spend` and `recharge` hold the rules for reading one: `roll`
//! draws dice and feeds them to those rules, `exact` enumerates dice and does the same, and `odds`
//! simulates by running `roll`. `turns` and `change` are the game's side of the fight tracker, and `advice`
//! and `play` choose what to play.

mod advice;
mod card;
mod change;
mod check;
mod critical;
mod dice;
mod effect;
mod events;
mod exact;
mod fighter;
mod figure;
mod gear;
mod grid;
mod harm;
mod healing;
mod magic;
mod menu;
mod notes;
mod odds;
mod order;
mod play;
mod points;
mod pool;
mod recharge;
mod roll;
mod rules;
mod search;
mod sheet;
mod skill;
mod spend;
mod stance;
mod state;
mod sums;
mod target;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
mod turns;
pub mod words;

pub use advice::Move;
pub use card::{Card, Currency, Harm, Line, LineEffect, Side};
pub use check::{Cause, Check, Note, Play, Sequel, Strike};
pub use critical::{Critical, CriticalDeck, DrawnCritical};
pub use dice::{Colour, Symbols};
pub use effect::{Ban, Change, Effect, Stat};
pub use fighter::{Fighter, Out};
pub use gear::{Armour, Quality, Weapon};
pub use harm::{Fear, Frailty, Harms, Strain};
pub use healing::treated;
pub use magic::{Blessing, Counter, Price};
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
pub use spend::{Outcome, Spend};
pub use stance::{Stance, Track};
pub use state::{CombatState, DefencePlan, Event, ThisTurn};
pub use sums::Modifier;
pub use target::Target;
pub use turns::Wfrp3;

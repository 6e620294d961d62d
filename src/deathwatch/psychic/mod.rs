//! Psychic powers: their words, the Focus Power test, Phenomena and Perils, and sustaining them.
//!
//! A [`Casting`] is all that a power does but its damage. For one that has damage, an
//! [`Attack`](super::Attack) takes over from the hits on.

mod casting;
mod focus;
mod mishap;
mod odds;
mod power;
mod reading;
mod roll;
mod sustained;

pub use casting::{Casting, PowerOrder};
pub use focus::{Focus, Level};
pub use mishap::{Mishap, MishapOdds};
pub use odds::CastOdds;
pub use power::{Multiplier, Power, PowerDamage, RatedPower, Resistance};
pub use roll::CastRoll;
pub use sustained::Sustained;
pub(super) use sustained::follows;

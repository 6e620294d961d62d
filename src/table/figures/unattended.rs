//! What `fight odds` needs of a game.

use crate::fight::{Fighter, Player};
use crate::refusal::Refusal;
use crate::table::scene::Scene;
use crate::table::tracker::Played;

/// A game whose fights can be played out.
pub trait Unattended: Played {
    /// What a sheet needs for anyone to be able to down it.
    const LIFE: &str;

    /// How to list the party, and the foes.
    const EXAMPLES: [&str; 2];

    /// The rounds of shooting before melee, unless they are given. `None` if everyone starts in reach.
    const CONTACT: Option<i32>;

    /// Who plays everyone's turns.
    fn player(scene: &Scene) -> Result<impl Player<Self>, Refusal>;

    fn can_fall(fighter: Fighter<'_, Self>) -> bool;

    /// What a sheet that stands for many is called, after its name.
    fn crowd(sheet: &Self::Sheet) -> Option<&'static str>;
}

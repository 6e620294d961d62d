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

    /// Who plays everyone's turns, and the rounds of shooting before melee if the game has any.
    fn player(scene: &Scene, contact: Option<i32>) -> Result<(impl Player<Self>, Option<i32>), Refusal>;

    fn can_fall(fighter: Fighter<'_, Self>) -> bool;

    /// What a sheet that stands for many is called, after its name.
    fn crowd(sheet: &Self::Sheet) -> Option<&'static str>;

    /// Takes out a combatant who would fight on at the table, but not here.
    fn stop(_: Fighter<'_, Self>) -> Option<Self::Event> {
        None
    }
}

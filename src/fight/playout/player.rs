//! What a game supplies for its fights to play themselves.

use crate::dice::Dice;
use crate::fight::{Fighter, Game, Who};
use crate::refusal::Refusal;

/// Takes everyone's turns. All that it does is events, which the tracker applies as it does a real roll's.
pub trait Player<G: Game> {
    /// One sheet's attacks on another, ranked. That costs far more than a fight does, so it is done once.
    type Ranking;

    /// Of two who are rested, with the mean wounds of the best. Refuses a sheet that could make no attack at all.
    fn rank(
        &mut self,
        actor: Fighter<'_, G>,
        target: Fighter<'_, G>,
    ) -> Result<(Self::Ranking, f64), Refusal>;

    /// What a point would do for `actor` before it acts, if that is worth one. Asked again until it is nothing.
    fn recover(_actor: Fighter<'_, G>, _: &mut impl Dice) -> Result<Vec<G::Event>, Refusal> {
        Ok(Vec::new())
    }

    /// Puts what the actor does to the target, and to itself, in `events`, which is empty.
    fn play(
        &mut self,
        ranking: &Self::Ranking,
        exchange: &Exchange<'_, G>,
        dice: &mut impl Dice,
        events: &mut Vec<(Who, G::Event)>,
    ) -> Result<(), Refusal>;

    fn wounds_left(fighter: Fighter<'_, G>) -> i32;

    /// Its Fate or fortune.
    fn points(fighter: Fighter<'_, G>) -> i32;

    /// The share of its rested self's harm that it still does, as a thinned horde does less.
    fn strength(_: Fighter<'_, G>) -> f64 {
        1.0
    }
}

/// One combatant's turn.
pub struct Exchange<'a, G: Game> {
    pub actor: Fighter<'a, G>,
    pub target: Fighter<'a, G>,
    /// The two sides have closed to melee.
    pub is_in_contact: bool,
    pub may_spend: bool,
}

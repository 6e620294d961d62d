//! What the tracker needs to know of a game.

use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::dice::Dice;
use crate::refusal::Refusal;

pub trait Game: Clone + Debug + PartialEq + Sized + 'static {
    /// What a combatant is. It never changes.
    type Sheet: Clone + Debug + PartialEq;
    /// How it stands. Stored as JSON: a new field needs a default, and none may change its meaning.
    type State: Clone + Debug + PartialEq + Serialize + DeserializeOwned;
    /// Something that happens to one combatant. It may carry the dice that decided it, to be shown.
    type Event: Clone + Debug;

    const TURNS: Turns;

    /// How the sheet stands before anything has happened to it.
    fn rested(sheet: &Self::Sheet) -> Self::State;

    /// The only way in which a condition changes.
    fn apply(sheet: &Self::Sheet, state: &mut Self::State, event: &Self::Event);

    /// How a character starts a fight, having left its last as `carried`. Its sheet may have changed since.
    fn returning(sheet: &Self::Sheet, carried: &Self::State) -> Self::State;

    /// How an attack that waited finds `who`, so that what has been shown of it cannot change.
    fn resumed(_: Who, _then: Self::State, now: &Self::State) -> Self::State {
        now.clone()
    }

    fn health(fighter: Fighter<'_, Self>) -> Health;

    /// Rolls it, or with a `typed` score, only what breaks ties.
    fn initiative(
        sheet: &Self::Sheet,
        typed: Option<i32>,
        dice: &mut impl Dice,
    ) -> Result<Initiative, Refusal>;

    /// What the passing of time does to one combatant.
    fn at(
        moment: Moment,
        fighter: Fighter<'_, Self>,
        dice: &mut impl Dice,
    ) -> Result<Vec<Self::Event>, Refusal>;

    /// Reads a change as `fight set` takes it, such as `wounds -5`. The tracker reads `initiative` itself.
    fn change(
        fighter: Fighter<'_, Self>,
        typed: &str,
        dice: &mut impl Dice,
    ) -> Result<Vec<Self::Event>, Refusal>;

    fn reload(
        fighter: Fighter<'_, Self>,
        weapon: Option<&str>,
        dice: &mut impl Dice,
    ) -> Result<Vec<Self::Event>, Refusal>;

    /// Refuses an `event` that would take a state past its limits, as every step copies it.
    fn check_room(_: Fighter<'_, Self>, _: &Self::Event) -> Result<(), Refusal> {
        Ok(())
    }

    /// Whether `event` changes something that the copies of a creature hold in common.
    fn is_shared(_: &Self::Event) -> bool {
        false
    }

    /// Brings what a `copy` holds in common with `other` into line with it.
    fn share(_other: &Self::State, _copy: &mut Self::State) {}

    /// Whether `event` also moves its combatant's slot one place down the order.
    fn drops_slot(_: &Self::Event) -> bool {
        false
    }
}

/// One combatant, as a game's rules see it.
pub struct Fighter<'a, G: Game> {
    pub sheet: &'a G::Sheet,
    pub state: &'a G::State,
    /// A player's character, rather than a creature.
    pub is_character: bool,
}

#[expect(clippy::expl_impl_clone_on_copy, reason = "deriving would ask the same of sheets")]
impl<G: Game> Clone for Fighter<'_, G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Fighter<'_, G> {}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Turns {
    /// Each combatant has its own place in the order, and copies share one roll for it.
    Own,
    /// A place belongs to a side, and any member who has not acted may take it.
    Slots,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Moment {
    RoundBegins,
    /// Its own turn.
    TurnBegins,
    TurnEnds,
    /// Another's turn.
    OthersTurnEnds,
    Rally,
}

/// All that is shown of a hidden combatant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Health {
    Unhurt,
    Hurt,
    /// Half its Wounds or more are gone.
    BadlyHurt,
    /// It takes no more turns: down, dead, broken or passed out.
    Down,
}

/// The higher acts first. Heroes win what is still tied.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Initiative {
    pub score: i32,
    /// What breaks ties, such as Agility and then a roll-off.
    pub ties: [i32; 2],
}

/// Whom an event of a roll happens to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Who {
    Actor,
    /// By its place among the roll's targets.
    Target(usize),
}

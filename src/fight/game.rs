//! What the tracker needs to know of a game.

use std::fmt::Debug;
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Event, Fight, Id};
use crate::dice::Dice;
use crate::effect::{Effect, EffectEvent, Effects, InPlay, Terms};
use crate::refusal::Refusal;
use crate::text::{Cursor, choice};

pub trait Game: Terms {
    /// What a combatant is. It never changes.
    type Sheet: Clone + Debug + PartialEq;
    /// How it stands. Stored as JSON: a new field needs a default, and none may change its meaning.
    type State: Clone + Debug + PartialEq + Serialize + DeserializeOwned;
    /// Something that happens to one combatant. It may carry the dice that decided it, to be shown.
    type Event: Clone + Debug + From<EffectEvent<Self>>;
    /// Its part of the house rules.
    type Rules;

    const TURNS: Turns;

    /// How the sheet stands before anything has happened to it.
    fn rested(sheet: &Self::Sheet) -> Self::State;

    /// The only way in which a state changes.
    fn apply(sheet: &Self::Sheet, state: &mut Self::State, event: &Self::Event);

    fn apply_all(sheet: &Self::Sheet, state: &mut Self::State, events: &[Self::Event]) {
        for event in events {
            Self::apply(sheet, state, event);
        }
    }

    fn in_play(state: &Self::State) -> &InPlay<Self>;

    /// The talents, traits and other effects that the sheet always has.
    fn own_effects(_: &Self::Sheet) -> impl Iterator<Item = &Arc<Effect<Self>>> {
        [].into_iter()
    }

    /// How a character starts a fight, having left its last as `carried`. Its sheet may have changed since.
    fn returning(sheet: &Self::Sheet, carried: &Self::State) -> Self::State;

    /// What of `state` a character keeps between fights, with `effects` on it. Unlike
    /// [`returning`](Self::returning), it lets no time pass.
    fn between_fights(sheet: &Self::Sheet, state: &Self::State, effects: InPlay<Self>) -> Self::State;

    /// What a rest does to a character. After a full one it is then [`fully_rested`](Self::fully_rested).
    fn rest(
        kind: Rest,
        fighter: Fighter<'_, Self>,
        rules: &Self::Rules,
        dice: &mut impl Dice,
    ) -> Result<Vec<Self::Event>, Refusal>;

    fn fully_rested(sheet: &Self::Sheet, _: &Self::State) -> Self::State {
        Self::rested(sheet)
    }

    /// How `fighter` stands for the moment, if that depends on the others of its `side`.
    fn among<'a>(
        _fighter: Fighter<'_, Self>,
        _side: impl Iterator<Item = Fighter<'a, Self>>,
    ) -> Option<Self::State> {
        None
    }

    /// Brings a `state` into line with a `new` sheet, keeping what it has lost or spent.
    fn refit(old: &Self::Sheet, new: &Self::Sheet, state: &mut Self::State);

    /// What `event` spends and the fighter has too little of, such as `Fate`.
    fn lacks(fighter: Fighter<'_, Self>, event: &Self::Event) -> Option<&'static str>;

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

    /// What the effects in play add to its initiative, for as long as they last.
    fn initiative_added(_: Fighter<'_, Self>) -> i32 {
        0
    }

    /// False if [`at`](Self::at) would surely find nothing. Everyone is asked at every turn, so it must be quick.
    fn heeds(moment: Moment, fighter: Fighter<'_, Self>) -> bool;

    /// What the passing of time does to one combatant.
    fn at(
        moment: Moment,
        fighter: Fighter<'_, Self>,
        dice: &mut impl Dice,
    ) -> Result<Vec<Self::Event>, Refusal>;

    /// Reads one part of a change, such as `wounds -5`. `None` if its first word is not one of [`Self::change_words`]
    /// or of the sheet's: the tracker reads effects and `initiative` itself.
    fn change(
        fighter: Fighter<'_, Self>,
        text: &mut Cursor<'_>,
        dice: &mut impl Dice,
    ) -> Result<Option<Vec<Self::Event>>, Refusal>;

    /// The words that start a change, and an example.
    fn change_words() -> (impl Iterator<Item = &'static str>, &'static str);

    /// What follows from all the parts of a change together, such as the critical for being knocked out.
    fn after_change(
        _before: Fighter<'_, Self>,
        _: &[Self::Event],
        _: &impl Effects<Self>,
        _: &Self::Rules,
        _: &mut impl Dice,
    ) -> Result<Vec<Self::Event>, Refusal> {
        Ok(Vec::new())
    }

    fn reload(fighter: Fighter<'_, Self>, weapon: Option<&str>) -> Result<Vec<Self::Event>, Refusal>;

    /// False if it surely leaves [`health`](Self::health) and initiative as they were, as most of a turn's events do.
    fn may_change_health(_: &Self::Event) -> bool {
        true
    }

    /// Whether anything can [follow](Self::follows) from it, for one who is still standing. It is asked of every event.
    fn may_lead_on(_: &Self::Event) -> bool {
        false
    }

    /// What an `event` that has just happened does to others, as a psyker's fall does to those whom it shields.
    /// It is asked when someone leaves, when a counter moves, and of what befalls the fallen or may lead on.
    fn follows(_: &Fight<Self>, _event: &Event<Self>) -> Vec<Event<Self>> {
        Vec::new()
    }

    /// Refuses a change by hand that the rest of its fight does not allow, or that needs a fight and has none.
    fn check_among(_: Option<(&Fight<Self>, Id)>, _: &Self::Event) -> Result<(), Refusal> {
        Ok(())
    }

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

choice! {
    pub enum Rest {
        Full = "full",
        Session = "session",
        Night = "night",
        Resupply = "resupply",
    }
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
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Who {
    Actor,
    /// By its place among the roll's targets.
    Target(usize),
}

//! The games that a fight can be of.

use crate::deathwatch::Deathwatch;
use crate::fight::{Fight, Fighter, Game, Who};
use crate::rulebook::{HasEffects, HouseRules, Profile, System};
use crate::wfrp3::Wfrp3;

/// A fight with nobody in it is of no game yet, whichever of these it is.
#[derive(Clone)]
pub enum AnyFight {
    Deathwatch(Fight<Deathwatch>),
    Wfrp3(Fight<Wfrp3>),
}

/// What a roll does to those in it.
pub enum Events {
    None,
    Deathwatch(Vec<(Who, <Deathwatch as Game>::Event)>),
    Wfrp3(Vec<(Who, <Wfrp3 as Game>::Event)>),
}

/// Evaluates the same code for whichever game an [`AnyFight`] is of.
macro_rules! each_game {
    ($any:expr, $fight:ident => $body:expr) => {
        match $any {
            $crate::table::AnyFight::Deathwatch($fight) => $body,
            $crate::table::AnyFight::Wfrp3($fight) => $body,
        }
    };
}
pub(crate) use each_game;

/// A game whose sheets are in the library.
pub trait Played: Game<Sheet: Profile> + HasEffects {
    fn rules(all: &HouseRules) -> &Self::Rules;

    fn wrap(fight: Fight<Self>) -> AnyFight;

    fn fight_in(any: &AnyFight) -> Option<&Fight<Self>>;

    fn events_in(events: Events) -> Vec<(Who, Self::Event)>;

    /// What autocomplete offers for `fight set`.
    fn usual_changes(fighter: Fighter<'_, Self>) -> Vec<String>;
}

macro_rules! played {
    ($($game:ident in $rules:ident),+) => {$(
        impl Played for $game {
            fn rules(all: &HouseRules) -> &Self::Rules {
                &all.$rules
            }

            fn wrap(fight: Fight<Self>) -> AnyFight {
                AnyFight::$game(fight)
            }

            fn fight_in(any: &AnyFight) -> Option<&Fight<Self>> {
                if let AnyFight::$game(fight) = any { Some(fight) } else { None }
            }

            fn events_in(events: Events) -> Vec<(Who, Self::Event)> {
                if let Events::$game(events) = events { events } else { Vec::new() }
            }

            fn usual_changes(fighter: Fighter<'_, Self>) -> Vec<String> {
                Self::changes(fighter)
            }
        }
    )+};
}
played!(Deathwatch in deathwatch, Wfrp3 in wfrp3);

impl Default for AnyFight {
    fn default() -> Self {
        Self::Deathwatch(Fight::default())
    }
}

impl AnyFight {
    /// `None` until the first sheet decides it.
    pub fn system(&self) -> Option<System> {
        fn of<G: Played>(fight: &Fight<G>) -> Option<System> {
            fight.position().seats().next().map(|_| G::Sheet::SYSTEM)
        }
        each_game!(self, fight => of(fight))
    }
}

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

/// A character that something has happened to, outside any fight.
pub struct Changed<G: Game> {
    pub name: String,
    pub sheet: G::Sheet,
    /// Afterwards.
    pub state: G::State,
    pub events: Vec<G::Event>,
}

impl<G: Game> Changed<G> {
    pub fn fighter(&self) -> Fighter<'_, G> {
        Fighter { sheet: &self.sheet, state: &self.state, is_character: true }
    }

    pub fn befall(&mut self, events: impl IntoIterator<Item = G::Event>) {
        for event in events {
            G::apply(&self.sheet, &mut self.state, &event);
            self.events.push(event);
        }
    }
}

pub enum AnyChanged {
    Deathwatch(Box<Changed<Deathwatch>>),
    Wfrp3(Box<Changed<Wfrp3>>),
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

/// Evaluates the same code with `$game` as the type of a [`System`]'s game.
macro_rules! in_game {
    ($system:expr, $game:ident => $body:expr) => {
        match $system {
            $crate::rulebook::System::Deathwatch => {
                type $game = $crate::deathwatch::Deathwatch;
                $body
            }
            $crate::rulebook::System::Wfrp3 => {
                type $game = $crate::wfrp3::Wfrp3;
                $body
            }
        }
    };
}
pub(crate) use in_game;

/// A game whose sheets are in the library.
pub trait Played: Game<Sheet: Profile> + HasEffects {
    fn rules(all: &HouseRules) -> &Self::Rules;

    fn wrap(fight: Fight<Self>) -> AnyFight;

    fn wrap_changed(changed: Changed<Self>) -> AnyChanged;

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

            fn wrap_changed(changed: Changed<Self>) -> AnyChanged {
                AnyChanged::$game(changed.into())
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

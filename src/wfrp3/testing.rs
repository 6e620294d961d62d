//! What this game's tests share.

use super::{Card, Check, CombatState, Event, Fighter, Finder, Item, Order, Sheet, Wfrp3};
use crate::dice::Fair;
use crate::fight::{Game, Moment, Who};
use crate::refusal::Refusal;
pub use crate::testing::library;
use crate::testing::{profile, with_faces};

pub fn sheet(typed: &str) -> Result<Sheet, Refusal> {
    profile(typed)
}

pub fn card(typed: &str) -> Item<Card> {
    library().card(typed).unwrap()
}

pub struct Someone {
    pub sheet: Sheet,
    pub state: CombatState,
    is_character: bool,
}

impl Someone {
    pub fn creature(typed: &str) -> Self {
        let sheet = sheet(typed).unwrap();
        Self { state: CombatState::rested(&sheet), sheet, is_character: false }
    }

    pub fn character(typed: &str) -> Self {
        Self { is_character: true, ..Self::creature(typed) }
    }

    pub fn fighter(&self) -> Fighter<'_> {
        Fighter { sheet: &self.sheet, state: &self.state, is_character: self.is_character }
    }

    pub fn apply(&mut self, events: &[Event]) {
        Wfrp3::apply_all(&self.sheet, &mut self.state, events);
    }

    /// Takes all of a roll's events, whomever they were for.
    pub fn undergo(&mut self, events: Vec<(Who, Event)>) {
        self.apply(&events.into_iter().map(|(_, event)| event).collect::<Vec<_>>());
    }

    pub fn pass(&mut self, moment: Moment) {
        self.apply(&Wfrp3::at(moment, self.fighter(), &mut Fair::new(Some(1))).unwrap());
    }

    pub fn order(&self) -> Order<'_> {
        Order { actor: Some(self.fighter()), ..Order::default() }
    }

    pub fn changed_by(&self, typed: &str) -> Result<Vec<Event>, Refusal> {
        self.fighter().changed_by(typed, &library(), &super::Rules::default(), &mut Fair::new(Some(1)))
    }

    #[track_caller]
    pub fn set(&mut self, typed: &str) {
        self.apply(&self.changed_by(typed).unwrap());
    }
}

#[expect(clippy::large_types_passed_by_value, reason = "tests write it out in the call")]
pub fn check(order: Order<'_>) -> Check {
    order.check(&super::Rules::default()).unwrap()
}

pub fn entered(check: &Check, faces: &str) -> super::Roll {
    with_faces(faces, |tray| check.roll(tray, None))
}

//! What this game's tests share.

use std::sync::LazyLock;

use super::{Card, Check, CombatState, Event, Fighter, Finder, Item, Order, Sheet, Wfrp3};
use crate::deathwatch::Profiles;
use crate::dice::{Fair, Tray};
use crate::fight::Game;
use crate::refusal::Refusal;
use crate::rulebook::{Library, ServerRules};

pub fn library() -> Library<'static> {
    static NOTHING: LazyLock<ServerRules> = LazyLock::new(ServerRules::default);
    NOTHING.library(Profiles::Core)
}

pub fn sheet(typed: &str) -> Result<Sheet, Refusal> {
    library().find(typed).map(|named| named.profile)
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
    let mut tray = Tray::new(Fair::new(Some(1)), Vec::new());
    tray.enter(faces).unwrap();
    let roll = check.roll(&mut tray, None).unwrap();
    tray.finish().unwrap();
    roll
}

//! Power and favour: what spells and blessings cost, holding power, and a blessing that waits.

use serde::{Deserialize, Serialize};

use super::dice::Net;
use super::{Card, Characteristic, CombatState, Event, Fighter, Harm, Harms, Item, Sheet, Side, Skill};
use crate::text::{Choice, choice};

choice! {
    pub enum Counter {
        Power = "power",
        Favour = "favour" | "favor",
    }
}

/// What a spell or a blessing costs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Price {
    pub counter: Counter,
    pub amount: i32,
}

/// One that has succeeded, and waits on its card for favour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Blessing {
    pub card: String,
    pub cost: i32,
    /// Whom it was meant for.
    pub target: Option<String>,
    pub side: Side,
    /// What its dice showed, which is spent once it is paid for.
    pub(super) net: Net,
}

impl Counter {
    /// The card with which anyone gathers it.
    pub fn basic_card(self) -> &'static str {
        match self {
            Self::Power => "channel-power",
            Self::Favour => "curry-favour",
        }
    }

    /// What a card that costs it tests, unless it says otherwise.
    pub(super) fn skill(self) -> Skill {
        match self {
            Self::Power => Skill::Spellcraft,
            Self::Favour => Skill::Invocation,
        }
    }

    /// One step toward Willpower, at the end of a turn.
    pub(super) fn drifted(count: i32, willpower: i32) -> i32 {
        count + (willpower - count).signum()
    }
}

impl Price {
    /// Power is paid before the roll. A blessing rolls first, and loses 1 favour if it fails.
    pub(super) fn paid(self, success: bool) -> i32 {
        if success || self.counter == Counter::Power { self.amount } else { 1 }
    }
}

impl Sheet {
    /// What it starts a fight with: its own figure, or else Willpower if a card of its has a use for any.
    pub(super) fn at_rest(&self, counter: Counter) -> Option<i32> {
        let is_used = || {
            let mut cards = self.cards.iter().map(|card| &card.profile);
            cards
                .any(|card| card.price.map(|price| price.counter).or_else(|| card.gathers()) == Some(counter))
        };
        let own = match counter {
            Counter::Power => self.power,
            Counter::Favour => self.favour,
        };
        own.or_else(|| is_used().then(|| self.or_average(Characteristic::Willpower)))
    }

    /// Its own card for gathering `counter` turn after turn, if it has one.
    pub(super) fn card_to_gather(&self, counter: Counter) -> Option<&Item<Card>> {
        let never_rests =
            |card: &Card| Side::ALL.iter().all(|&side| card.side(side).recharge.unwrap_or(0) == 0);
        self.cards.iter().find(|card| card.profile.gathers() == Some(counter) && never_rests(&card.profile))
    }
}

impl CombatState {
    /// One who has not used any yet has as much as its Willpower.
    pub fn held(&self, sheet: &Sheet, counter: Counter) -> i32 {
        self.counter(counter).unwrap_or_else(|| sheet.or_average(Characteristic::Willpower))
    }
}

impl Fighter<'_> {
    pub fn held(self, counter: Counter) -> i32 {
        self.state.held(self.sheet, counter)
    }

    /// What stops its power from drifting this turn. `None` if none would drift away.
    pub fn holding_power(self) -> Option<Vec<Event>> {
        let (power, willpower) = (self.state.power?, self.sheet.or_average(Characteristic::Willpower));
        (power > willpower && !self.state.turn.is_holding).then(|| {
            let stress = self.suffering(Harms::of(Harm::Stress, i32::from(power > 2 * willpower)));
            self.manoeuvre(false).into_iter().chain([Event::HeldPower]).chain(stress.events()).collect()
        })
    }
}

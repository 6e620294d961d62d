//! The Focus Power test: the Psy Rating at each level, the number needed, and when it brings Phenomena.

use crate::deathwatch::{Bearer, Characteristic, Contender, Test, ToHit};
use crate::dice::Purpose;
use crate::limits;
use crate::text::choice;

choice! {
    /// How hard a psyker draws on the warp.
    pub enum Level {
        /// Half the rating, and no Phenomena
        Fettered = "fettered",
        /// The whole rating, and Phenomena on doubles
        Unfettered = "unfettered",
        /// Rating +3, and always Phenomena
        Push = "push" | "pushed",
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Focus {
    /// The rating counts among its changes to Willpower, which the limit on modifiers does not hold.
    pub to_hit: ToHit,
    pub level: Level,
    /// As it is used.
    pub rating: i32,
    /// How many powers the psyker sustains, with this one if it is to be.
    pub sustained: i32,
    /// The Willpower Bonus and its Unnatural multiplier, for an opposed test.
    pub(super) bonus: i32,
    pub(super) unnatural: i32,
}

/// What sustaining `count` powers at once takes from the rating of each.
fn strain(count: i32) -> i32 {
    if count >= 2 { count } else { 0 }
}

/// What is left of `rating` to one of `count` sustained powers.
pub(super) fn strained(rating: i32, count: i32) -> i32 {
    (rating - strain(count)).max(1)
}

fn is_double(roll: i32) -> bool {
    roll % 11 == 0 || roll == 100
}

impl Bearer<'_> {
    /// A Psy Rating of `psy`, with what Unnatural Willpower adds.
    pub(super) fn rating_from(self, psy: i32) -> i32 {
        psy + Some(self.unnatural(Characteristic::Wp)).filter(|&times| times > 1).unwrap_or(0)
    }

    /// `None` for one who is no psyker.
    pub fn psy_rating(self) -> Option<i32> {
        self.sheet.psy.map(|psy| self.rating_from(psy))
    }
}

impl Level {
    pub fn rating(self, own: i32) -> i32 {
        let rating = match self {
            Self::Fettered => (own + 1) / 2,
            Self::Unfettered => own,
            Self::Push => own + 3,
        };
        rating.min(limits::RATING_USED)
    }
}

impl Focus {
    pub const PURPOSE: Purpose = Purpose::new("the Focus Power test");
    pub const FAILS_FROM: i32 = 91;
    /// What each point of Psy Rating adds to Willpower.
    pub(super) const A_RATING: i32 = 5;

    pub fn test(&self) -> Test {
        self.to_hit.test
    }

    pub fn contender(&self) -> Contender {
        Contender { test: self.test(), bonus: self.bonus, unnatural: self.unnatural }
    }

    /// The highest roll that passes.
    pub fn highest(&self) -> i32 {
        if self.to_hit.barred_by.is_some() { 0 } else { self.test().needed().clamp(0, Self::FAILS_FROM - 1) }
    }

    pub fn passes(&self, roll: i32) -> bool {
        roll <= self.highest()
    }

    /// Whether `roll` brings Phenomena, pass or fail.
    pub fn stirs(&self, roll: i32) -> bool {
        match self.level {
            Level::Fettered => false,
            Level::Unfettered => is_double(roll),
            Level::Push => true,
        }
    }

    pub fn tires(&self, roll: i32) -> bool {
        self.level == Level::Push && is_double(roll)
    }

    /// What is added to the roll for Phenomena.
    pub fn phenomena_bonus(&self) -> i32 {
        10 * strain(self.sustained)
    }
}

//! What can follow `when`.

use crate::text::choice;

choice! {
    pub enum Fact {
        Melee = "melee",
        Ranged = "ranged",
        Bolt = "bolt",
        Heavy = "heavy",
        Flame = "flame",
        Toxic = "toxic",
        Called = "called",
        Charge = "charge" | "charging",
        Aimed = "aimed",
        Burst = "burst",
        Suppress = "suppress" | "suppressing",
        TwoWeapons = "two-weapons",
        Grapple = "grapple" | "knock-down",
        Psychic = "psychic",
        Fear = "fear",
        Pinning = "pinning",
        /// The Reaction is one that an effect added.
        Extra = "extra",
        /// The damage is a creature's printed total, which already counts the talents on its sheet.
        InTotal = "in-total",
        /// Under `profiles=errata`.
        Errata = "errata",
        Solo = "solo" | "solo-mode",
        Squad = "squad" | "squad-mode",
        /// The bearer is no horde.
        Alone = "alone",
        Horde = "horde",
        /// The bearer is a horde of Magnitude 20 or more.
        LargeHorde = "large-horde",
    }
}

/// All that is true of one roll.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Facts(u32);

impl Fact {
    /// Whether it tells of the bearer, and not of the roll.
    pub fn is_of_bearer(self) -> bool {
        matches!(self, Self::Solo | Self::Squad | Self::Alone | Self::Horde | Self::LargeHorde)
    }
}

impl Facts {
    pub fn of(facts: impl IntoIterator<Item = Fact>) -> Self {
        facts.into_iter().fold(Self::default(), |all, fact| all.with(fact, true))
    }

    #[must_use]
    pub fn with(self, fact: Fact, holds: bool) -> Self {
        Self(self.0 & !(1 << fact as u32) | u32::from(holds) << fact as u32)
    }

    #[must_use]
    pub fn and(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    pub fn has(self, fact: Fact) -> bool {
        self.0 & 1 << fact as u32 != 0
    }
}

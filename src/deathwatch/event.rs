//! All that can happen to a creature.

use std::sync::Arc;

use super::{
    Amount, Characteristic, Consequence, Deathwatch, Defend, Out, Reaction, SquadEvent, Status, Sustained,
};
use crate::effect::EffectEvent;
use crate::text::choice;

/// Something that happens to one creature.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Effect(EffectEvent<Deathwatch>),
    Squad(SquadEvent),
    Sustains(Sustained),
    /// It sustains the power of this name no longer.
    Stops(String),
    /// A change to an effect that follows from another event, and needs no word of its own.
    Realigned(EffectEvent<Deathwatch>),
    /// It loses `wounds`, down to 0, and takes `critical` more critical damage.
    Harmed {
        wounds: i32,
        critical: i32,
    },
    /// Its cover loses this much armour.
    CoverWorn(i32),
    Fired {
        weapon: Arc<str>,
        rounds: i32,
        maximal: bool,
    },
    Jammed {
        weapon: Arc<str>,
    },
    /// A turn of a reload that takes more.
    Reloading {
        weapon: Arc<str>,
    },
    /// A full clip, and no jam.
    Reloaded {
        weapon: Arc<str>,
    },
    Reacted(Reaction),
    FateSpent,
    /// It lives, down and with no Wounds.
    FateBurnt,
    /// It now has `left` of a counted grenade, with `thrown` gone.
    Stocked {
        weapon: Arc<str>,
        thrown: i32,
        left: i32,
    },
    Treated,
    /// Its field overloads, or is set again.
    Overloaded(bool),
    FacedFear(i32),
    /// The next Fear is new to it.
    FearPassed,
    Becomes {
        status: Status,
        rounds: Option<i32>,
    },
    Falls(Out),
    /// It is in the fight again, having been this.
    Rises(Out),
    /// More levels of Fatigue, or below 0, fewer.
    Tired(i32),
    /// Damage is healed, the critical first.
    Mended {
        critical: i32,
        wounds: i32,
    },
    /// The table says that a number is now this.
    Set(Stat, i32),
    /// The table says what is left in a weapon. That clears no jam.
    Loaded {
        weapon: Arc<str>,
        spent: i32,
        left: i32,
    },
    Unjammed {
        weapon: Arc<str>,
    },
    /// `None` goes back to what its sheet says.
    Defends(Option<Defend>),
    ReactionsBack,
    /// Its guns cool, and it has had its turn if an effect `waits` for the round's end.
    TurnEnded {
        waits: bool,
    },
    RoundEnded,
    /// A turn is over, and with it a horde's count of its losses.
    LossesCounted {
        shakes: bool,
    },
    /// A shaken horde's turn has come. With no Willpower on its sheet, the table makes the test.
    Steadied {
        modifier: i32,
        is_left_to_table: bool,
    },
    /// A test that the bot rolled for it. What follows from it is another event.
    Tested {
        characteristic: Characteristic,
        needed: i32,
        roll: i32,
    },
    /// A test that is left to the table, as its sheet lacks the characteristic.
    MustTest(Consequence),
    /// Dice that the bot rolled for it, of which its armour and Toughness took `less`.
    Rolled {
        cause: Arc<str>,
        amount: Amount,
        total: i32,
        less: i32,
    },
    Risked {
        cause: Arc<str>,
        percent: i32,
        roll: i32,
    },
    /// It has failed the test that would end the effect of this name.
    Persists(Arc<str>),
    /// The row of a critical table from which the next events come.
    Critical(Arc<str>),
    /// A Fate point's d10, of which `wounds` were needed.
    Healed {
        roll: i32,
        wounds: i32,
    },
}

choice! {
    /// A number in a [`super::CombatState`].
    pub enum Stat {
        Wounds = "wounds" | "wound" | "integrity" | "structural-integrity",
        Magnitude = "magnitude" | "horde",
        Critical = "critical" | "critical-damage",
        Cover = "cover",
        Fate = "fate" | "fate-points",
        Fatigue = "fatigue",
        Burnt = "burnt-fate" | "burnt",
    }
}

impl From<EffectEvent<Deathwatch>> for Event {
    fn from(event: EffectEvent<Deathwatch>) -> Self {
        Self::Effect(event)
    }
}

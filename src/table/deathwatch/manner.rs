//! The values of `mode` and `action`: the ways to attack, and those that do something else instead.

use serde::{Deserialize, Deserializer};

use crate::deathwatch::{Manoeuvre, Mode};
use crate::text::Choice;

/// They are not about Wounds, so `mode=*` and `action=*` leave them out.
pub const NOT_COMPARED: [&str; 4] = ["suppress", "grapple", "knock-down", "escape"];

#[derive(Clone, Copy, PartialEq)]
pub enum Firing {
    At(Mode),
    Suppress,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MeleeAction {
    Attack(Manoeuvre),
    KnockDown,
    Escape,
}

impl Firing {
    pub fn mode(self) -> Mode {
        if let Self::At(mode) = self { mode } else { Mode::Full }
    }
}

impl<'de> Deserialize<'de> for Firing {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read_from(deserializer)
    }
}

impl Choice for Firing {
    const ALL: &'static [Self] =
        &[Self::At(Mode::Single), Self::At(Mode::Semi), Self::At(Mode::Full), Self::Suppress];

    fn spellings(self) -> &'static [&'static str] {
        if let Self::At(mode) = self { mode.spellings() } else { &["suppress", "suppressing"] }
    }

    fn help(self) -> &'static str {
        if let Self::At(mode) = self { mode.help() } else { "Full auto at -20; its targets may be pinned" }
    }
}

impl<'de> Deserialize<'de> for MeleeAction {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::read_from(deserializer)
    }
}

impl Choice for MeleeAction {
    const ALL: &'static [Self] = &[
        Self::Attack(Manoeuvre::Standard),
        Self::Attack(Manoeuvre::Charge),
        Self::Attack(Manoeuvre::AllOut),
        Self::Attack(Manoeuvre::Guarded),
        Self::Attack(Manoeuvre::Multiple),
        Self::Attack(Manoeuvre::Grapple),
        Self::KnockDown,
        Self::Escape,
    ];

    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Attack(manoeuvre) => manoeuvre.spellings(),
            Self::KnockDown => &["knock-down"],
            Self::Escape => &["escape"],
        }
    }

    fn help(self) -> &'static str {
        match self {
            Self::Attack(manoeuvre) => manoeuvre.help(),
            Self::KnockDown => "Opposed Strength, for prone",
            Self::Escape => "Opposed Strength, to end a grapple",
        }
    }
}

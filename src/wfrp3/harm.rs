//! Fatigue, stress and wounds: how much is taken, and what too much does.

use std::fmt;
use std::ops::Add;

use super::{Characteristic, Event, Fighter, Harm};
use crate::refusal::Refusal;
use crate::text::{Choice, Cursor};

/// So much of each [`Harm`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Harms {
    pub fatigue: i32,
    pub stress: i32,
    pub wounds: i32,
}

/// How someone's effects change the harm that they take.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Frailty {
    /// Each time that any of that kind is taken.
    pub more: Harms,
    pub when_wounded: Harms,
    pub keeps_stress: bool,
}

/// A character's fatigue and stress, beside what it can bear.
#[derive(Clone, Copy, Debug)]
pub struct Strain {
    has: Harms,
    /// Its lowest physical characteristic, and its lowest mental one.
    bears: Harms,
    willpower: i32,
}

/// A Discipline check against Fear or Terror.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fear {
    pub rating: i32,
    pub is_terror: bool,
}

impl Harm {
    /// What exertion and the lines on every check are counted in.
    pub fn strain(is_mental: bool) -> Self {
        if is_mental { Self::Stress } else { Self::Fatigue }
    }
}

impl Harms {
    pub fn of(harm: Harm, count: i32) -> Self {
        let amount = |kind| if kind == harm { count } else { 0 };
        Self { fatigue: amount(Harm::Fatigue), stress: amount(Harm::Stress), wounds: amount(Harm::Wound) }
    }

    /// All that `events` bring, before any recovery.
    pub(super) fn brought_by<'e>(events: impl IntoIterator<Item = &'e Event>) -> Self {
        events.into_iter().fold(Self::default(), |all, event| match *event {
            Event::Harmed(harm, count @ 1..) | Event::Triggered(_, harm, count @ 1..) => {
                all + Self::of(harm, count)
            }
            _ => all,
        })
    }

    /// Those of which there are any.
    pub fn iter(self) -> impl Iterator<Item = (Harm, i32)> {
        Harm::ALL
            .iter()
            .copied()
            .zip([self.fatigue, self.stress, self.wounds])
            .filter(|&(_, count)| count != 0)
    }

    pub(super) fn events(self) -> impl Iterator<Item = Event> {
        self.iter().map(|(harm, count)| Event::Harmed(harm, count))
    }

    pub fn strain(self) -> i32 {
        self.fatigue + self.stress
    }

    /// An ordinary creature takes fatigue and stress as wounds.
    pub fn taken(self, tracks_strain: bool) -> Self {
        if tracks_strain { self } else { Self::of(Harm::Wound, self.wounds + self.strain()) }
    }
}

impl Add for Harms {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            fatigue: self.fatigue + other.fatigue,
            stress: self.stress + other.stress,
            wounds: self.wounds + other.wounds,
        }
    }
}

impl Frailty {
    /// What `harms` come to. A hit wounds beside them.
    #[inline]
    pub fn suffered(&self, harms: Harms, is_hit: bool) -> Harms {
        let harms = if is_hit || harms.wounds > 0 { harms + self.when_wounded } else { harms };
        let more = |count: i32, more: i32| if count > 0 { count + more } else { 0 };
        Harms {
            fatigue: more(harms.fatigue, self.more.fatigue),
            stress: more(harms.stress, self.more.stress),
            ..harms
        }
    }

    pub fn recovers(&self, harm: Harm) -> bool {
        !(self.keeps_stress && harm == Harm::Stress)
    }
}

impl Fighter<'_> {
    /// `None` for a creature that takes fatigue and stress as wounds.
    pub fn strain(self) -> Option<Strain> {
        let lowest = |is_mental| {
            let kind = Characteristic::ALL.iter().filter(|which| which.is_mental() == is_mental);
            kind.filter_map(|&which| self.sheet.characteristic(which))
                .min()
                .unwrap_or(Characteristic::AVERAGE)
        };
        self.tracks_strain().then(|| Strain {
            has: Harms { fatigue: self.state.fatigue, stress: self.state.stress, wounds: 0 },
            bears: Harms { fatigue: lowest(false), stress: lowest(true), wounds: 0 },
            willpower: self.sheet.or_average(Characteristic::Willpower),
        })
    }

    /// What it takes of `harms` that a rule brings outside a roll.
    pub(super) fn suffering(self, harms: Harms) -> Harms {
        self.sums().frailty().suffered(harms, false).taken(self.tracks_strain())
    }

    pub(super) fn insanity_after(self, events: &[Event]) -> Option<Event> {
        let more = Harms::brought_by(events);
        (self.is_character && more.strain() > 0 && self.strain()?.draws_insanity(more))
            .then_some(Event::Insanity)
    }
}

impl Strain {
    fn is_past(self) -> (bool, bool) {
        (self.has.fatigue > self.bears.fatigue, self.has.stress > self.bears.stress)
    }

    pub fn word(self) -> Option<&'static str> {
        match self.is_past() {
            (true, true) => Some("strained"),
            (true, false) => Some("fatigued"),
            (false, true) => Some("distressed"),
            (false, false) => None,
        }
    }

    pub fn draws_insanity(self, more: Harms) -> bool {
        let passes_willpower = (self.has.stress..self.has.stress + more.stress).contains(&self.willpower);
        passes_willpower || self.is_past() == (true, true) && more.strain() > 0
    }
}

impl Fear {
    /// `fear 2` or `terror 1`. `None` if `typed` is anything else.
    pub fn read(typed: &str) -> Option<Result<Self, Refusal>> {
        let mut text = Cursor::new(typed);
        let is_terror = text.longest([("fear", false), ("terror", true)])?;
        let (at, rating) = (text.clone(), text.digits());
        let rating = at.bounded(if is_terror { "Terror" } else { "Fear" }, rating, 1..=10);
        text.is_done().then(|| rating.map(|rating| Self { rating, is_terror }))
    }

    pub fn on_failure(self) -> Harms {
        Harms { stress: self.rating, fatigue: if self.is_terror { self.rating } else { 0 }, wounds: 0 }
    }
}

impl fmt::Display for Fear {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.is_terror { "Terror" } else { "Fear" }, self.rating)
    }
}

//! The dice of one damage roll: Tearing, Proven, the floor, and which of them cause Fury.

use crate::deathwatch::{DamageDie, Fury};

/// What one damage roll is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DamageDice {
    /// The dice that can tear and cause Fury, with those that will be dropped.
    pub dice: i32,
    /// How many of them, from the first, are d5s.
    pub halved: i32,
    /// How many of the lowest are dropped: one for Tearing, two with Flesh Render.
    pub drops: usize,
    /// Accurate's dice, which neither tear nor cause Fury.
    pub accurate: i32,
    /// How many of them, from the first, count `times` over, as a power's do.
    pub multiplied: i32,
    pub times: i32,
    pub bonus: i32,
    pub proven: i32,
    /// What the degrees of success raise the lowest kept die to.
    pub floor: i32,
    pub fury_from: i32,
    pub most_furies: i32,
}

/// A die, as Tearing ranks it: by what it adds, then by whether it causes Fury.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Rank(u8);

/// All that the rules need to know of the dice rolled so far. Exact odds merge rolls on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DiceSoFar {
    sum: i32,
    /// The lowest kept die, or the floor while none is below it.
    lowest: i32,
    /// The dice that would be dropped, lowest first.
    spares: [Rank; 2],
    pub furies: i32,
}

/// A die as the rules treated it.
#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub natural: i32,
    /// What it counts for when it is a d5.
    pub halved: Option<i32>,
    pub raised: Option<(Raise, i32)>,
    pub dropped: bool,
    pub accurate: bool,
    /// What its value is multiplied by.
    pub times: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Raise {
    Proven,
    Degrees,
}

impl Rank {
    /// Above any die, so that the first to be rolled takes its place.
    const UNROLLED: Self = Self(u8::MAX);
    /// Below any die, so that none takes its place.
    const NO_SPARE: Self = Self(0);

    fn value(self) -> i32 {
        (self.0 / 2).into()
    }

    fn furies(self) -> i32 {
        (self.0 % 2).into()
    }
}

impl Face {
    /// Before anything raises it.
    pub fn rolled(self) -> i32 {
        self.halved.unwrap_or(self.natural)
    }

    pub fn value(self) -> i32 {
        self.raised.map_or(self.rolled(), |(_, value)| value)
    }
}

impl DamageDice {
    pub fn count(&self) -> i32 {
        self.dice + self.accurate
    }

    pub fn empty_hand(&self) -> DiceSoFar {
        let spares = [0, 1].map(|place| if place < self.drops { Rank::UNROLLED } else { Rank::NO_SPARE });
        DiceSoFar { sum: 0, lowest: self.floor, spares, furies: 0 }
    }

    fn weight(&self, index: i32) -> i32 {
        if index < self.multiplied { self.times } else { 1 }
    }

    fn rank(&self, index: i32, face: i32) -> Rank {
        let value = if index < self.halved { DamageDie::D5.value(face) } else { face };
        Rank(2 * value as u8 + u8::from(index < self.dice && face >= self.fury_from))
    }

    /// The hand after die number `index` (from 0) shows `face`.
    #[inline]
    pub fn take(&self, mut hand: DiceSoFar, index: i32, face: i32) -> DiceSoFar {
        let mut kept = self.rank(index, face);
        for spare in &mut hand.spares {
            (*spare, kept) = (kept.min(*spare), kept.max(*spare));
        }
        if kept == Rank::UNROLLED {
            return hand;
        }
        let value = kept.value().max(self.proven);
        DiceSoFar {
            sum: hand.sum + value * self.weight(index),
            lowest: hand.lowest.min(value),
            furies: (hand.furies + kept.furies()).min(self.most_furies),
            // Once the last die that can tear is in, hands that differ only in what they dropped are one.
            spares: if index + 1 < self.dice { hand.spares } else { [Rank::NO_SPARE; 2] },
        }
    }

    pub fn total(&self, hand: DiceSoFar) -> i32 {
        hand.sum + (self.floor - hand.lowest) + self.bonus
    }

    /// Marks the dice that were dropped or raised on the way to `hand`.
    pub fn explain(&self, hand: DiceSoFar, naturals: &[i32]) -> Vec<Face> {
        let rank = |index: i32| self.rank(index, naturals[index as usize]);
        let mut lowest_first: Vec<_> = (0..self.dice).rev().collect();
        lowest_first.sort_by_key(|&index| rank(index));
        let is_dropped = |index| lowest_first[..self.drops].contains(&index);
        let is_floored =
            |&index: &i32| !is_dropped(index) && rank(index).value().max(self.proven) == hand.lowest;
        let floored = (0..self.count()).find(is_floored).filter(|_| hand.lowest < self.floor);
        let face = |(index, &natural): (i32, &i32)| {
            let (value, dropped) = (rank(index).value(), is_dropped(index));
            let proven = (value < self.proven && !dropped).then_some((Raise::Proven, self.proven));
            Face {
                natural,
                halved: (index < self.halved).then_some(value),
                raised: if Some(index) == floored { Some((Raise::Degrees, self.floor)) } else { proven },
                dropped,
                accurate: index >= self.dice,
                times: self.weight(index),
            }
        };
        (0..).zip(naturals).map(face).collect()
    }

    /// What a confirmed Fury adds, and adds again while that shows a Fury of its own.
    pub fn fury_dice(&self, fury: Fury) -> Option<Self> {
        let again = Self { accurate: 0, multiplied: 0, times: 1, floor: 0, most_furies: 1, ..*self };
        match fury {
            // A d5 that causes Fury is worth only 5, and Fury must never take damage away.
            Fury::ExtraRoll if self.halved > 0 => Some(Self { bonus: self.bonus.max(-5), ..again }),
            Fury::ExtraRoll => Some(Self { bonus: self.bonus.max(-self.fury_from), ..again }),
            Fury::ExtraDie => Some(Self { dice: 1, halved: 0, drops: 0, bonus: 0, ..again }),
            Fury::Critical | Fury::Off => None,
        }
    }
}

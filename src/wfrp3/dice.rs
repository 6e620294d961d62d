//! The seven dice and their symbols.

use std::ops::Add;

use serde::{Deserialize, Serialize};

use super::ChaosStar;
use crate::text::{Choice, choice};

choice! {
    /// In the order in which dice are rolled.
    pub enum Colour {
        /// characteristic
        Blue = "blue" | "characteristic",
        /// conservative
        Green = "green" | "conservative",
        /// reckless
        Red = "red" | "reckless",
        /// expertise
        Yellow = "yellow" | "expertise",
        /// fortune
        White = "white" | "fortune",
        /// challenge
        Purple = "purple" | "challenge",
        /// misfortune
        Black = "black" | "misfortune",
    }
}

/// What a face or a whole roll shows, before anything cancels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Symbols {
    pub successes: i32,
    /// Those of the successes that roll another die.
    pub righteous: i32,
    pub challenges: i32,
    pub boons: i32,
    pub banes: i32,
    pub comets: i32,
    pub stars: i32,
    pub delays: i32,
    pub exertions: i32,
}

/// What is left to spend once symbols have cancelled. Banes are negative boons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Net {
    pub successes: i32,
    pub boons: i32,
    pub comets: i32,
    pub stars: i32,
}

const BLANK: Symbols = Symbols {
    successes: 0,
    righteous: 0,
    challenges: 0,
    boons: 0,
    banes: 0,
    comets: 0,
    stars: 0,
    delays: 0,
    exertions: 0,
};
const SUCCESS: Symbols = Symbols { successes: 1, ..BLANK };
const BOON: Symbols = Symbols { boons: 1, ..BLANK };
const CHALLENGE: Symbols = Symbols { challenges: 1, ..BLANK };
const BANE: Symbols = Symbols { banes: 1, ..BLANK };
const SUCCESSES: Symbols = Symbols { successes: 2, ..BLANK };
const BOONS: Symbols = Symbols { boons: 2, ..BLANK };
const CHALLENGES: Symbols = Symbols { challenges: 2, ..BLANK };
const BANES: Symbols = Symbols { banes: 2, ..BLANK };
const WITH_BOON: Symbols = Symbols { boons: 1, ..SUCCESS };
const DELAYED: Symbols = Symbols { delays: 1, ..SUCCESS };
const EXERTED: Symbols = Symbols { exertions: 1, ..SUCCESS };
const RIGHTEOUS: Symbols = Symbols { righteous: 1, ..SUCCESS };
const COMET: Symbols = Symbols { comets: 1, ..BLANK };
const STAR: Symbols = Symbols { stars: 1, ..BLANK };

impl Colour {
    pub fn faces(self) -> &'static [Symbols] {
        match self {
            Self::Blue => &[SUCCESS, SUCCESS, SUCCESS, SUCCESS, BOON, BOON, BLANK, BLANK],
            Self::Green => {
                &[SUCCESS, SUCCESS, SUCCESS, SUCCESS, BOON, BOON, WITH_BOON, DELAYED, DELAYED, BLANK]
            }
            Self::Red => {
                &[SUCCESSES, SUCCESSES, WITH_BOON, BOONS, EXERTED, EXERTED, BANE, BANE, BLANK, BLANK]
            }
            Self::Yellow => &[SUCCESS, RIGHTEOUS, BOON, BOON, COMET, BLANK],
            Self::White => &[SUCCESS, SUCCESS, BOON, BLANK, BLANK, BLANK],
            Self::Purple => &[CHALLENGE, CHALLENGE, CHALLENGES, CHALLENGES, BANE, BANES, STAR, BLANK],
            Self::Black => &[CHALLENGE, CHALLENGE, BANE, BLANK, BLANK, BLANK],
        }
    }

    pub fn sides(self) -> i32 {
        self.faces().len() as i32
    }

    /// Face `number`, from 1.
    pub fn face(self, number: i32) -> Symbols {
        self.faces()[number as usize - 1]
    }

    /// Its letter in a pool, then the one that other tools use.
    pub fn letters(self) -> &'static str {
        match self {
            Self::Blue => "ba",
            Self::Green => "g",
            Self::Red => "r",
            Self::Yellow => "ye",
            Self::White => "wf",
            Self::Purple => "px",
            Self::Black => "km",
        }
    }

    /// What its rolls are stored under.
    pub fn purpose(self) -> &'static str {
        match self {
            Self::Blue => "a blue die",
            Self::Green => "a green die",
            Self::Red => "a red die",
            Self::Yellow => "a yellow die",
            Self::White => "a white die",
            Self::Purple => "a purple die",
            Self::Black => "a black die",
        }
    }

    pub fn from_purpose(purpose: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|colour| colour.purpose() == purpose)
    }
}

impl Symbols {
    pub fn net(self) -> Net {
        Net {
            successes: self.successes - self.challenges,
            boons: self.boons - self.banes,
            comets: self.comets,
            stars: self.stars,
        }
    }
}

impl From<Net> for Symbols {
    fn from(Net { successes, boons, comets, stars }: Net) -> Self {
        let (challenges, banes) = ((-successes).max(0), (-boons).max(0));
        Self { successes: successes.max(0), challenges, boons: boons.max(0), banes, comets, stars, ..BLANK }
    }
}

impl Add for Symbols {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            successes: self.successes + other.successes,
            righteous: self.righteous + other.righteous,
            challenges: self.challenges + other.challenges,
            boons: self.boons + other.boons,
            banes: self.banes + other.banes,
            comets: self.comets + other.comets,
            stars: self.stars + other.stars,
            delays: self.delays + other.delays,
            exertions: self.exertions + other.exertions,
        }
    }
}

impl Add for Net {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            successes: self.successes + other.successes,
            boons: self.boons + other.boons,
            comets: self.comets + other.comets,
            stars: self.stars + other.stars,
        }
    }
}

impl Net {
    /// Turns the chaos stars past those that lines have `used` into what the rules make of them.
    pub fn settled(self, used: i32, rule: ChaosStar) -> Self {
        let spare = (self.stars - used).max(0);
        let challenges = if rule == ChaosStar::ChallengeAndBane { spare } else { 0 };
        Self {
            successes: self.successes - challenges,
            boons: self.boons - spare,
            stars: self.stars - spare,
            ..self
        }
    }
}

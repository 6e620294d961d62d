//! A check that is ready to roll.

use std::sync::Arc;

use super::card::{BaseDamage, CardSide};
use super::{
    Ability, Blessing, Characteristic, CriticalDeck, Defence, Difficulty, Event, Fear, Frailty, Harm,
    Modifier, Pool, Price, Resource, Rules, Side, Stance, Strain, Symbols, Target, Track,
};
use crate::fight::Who;

#[derive(Clone, Debug)]
pub struct Check {
    pub pool: Pool,
    /// The pool before effects, by where its dice came from.
    pub shares: Vec<(Cause, Pool)>,
    /// The pool as it would be if nobody opposed it.
    pub(super) own_pool: Pool,
    /// Those that count as if they had been rolled.
    pub symbols: Symbols,
    /// The clauses of effects that count, to be named.
    pub modifiers: Vec<Modifier>,
    /// Each clause that counts only against something which a hidden target may or may not be.
    pub unsure: Vec<(Arc<str>, String)>,
    pub rules: Rules,
    /// What is tested, if anything names it.
    pub ability: Option<Ability>,
    /// The costs that every check has are stress, in place of fatigue.
    pub mental: bool,
    /// `None` for a plain check.
    pub play: Option<Play>,
    pub notes: Vec<Note>,
    /// What making the check does, whatever the dice show.
    pub upfront: Vec<(Who, Event)>,
    /// The wounds that would knock out each character of a fight who takes part.
    pub knockouts: Vec<(Who, i32)>,
    /// What further dice are bought with, and how much of it is left.
    pub prices: Vec<(Resource, i32)>,
    /// Whoever makes it does not take fatigue and stress as wounds.
    pub tracks_strain: bool,
    pub frailty: Frailty,
    /// The further tokens that effects take off the actor's fullest card each turn.
    pub(super) tokens_off: i32,
    /// That of each character who takes part.
    pub strains: Vec<(Who, Strain)>,
    /// What names its criticals.
    pub deck: CriticalDeck,
    pub fear: Option<Fear>,
    /// The one that adds its die.
    pub specialisation: Option<String>,
    /// With none, those that the player could say apply.
    pub specialisations: Vec<String>,
    /// What the opposing creature pays for one more black die, and how much of it is left.
    pub hindrance: Option<(Resource, i32)>,
}

/// How a card's play follows from an earlier one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sequel {
    /// A spell, in the turn in which power was channelled.
    Channelled,
    /// The same card, once more.
    Repeat,
    /// A blessing that waited is paid for. It rolls no dice.
    Paid,
}

/// A card being played.
#[derive(Clone, Debug)]
pub struct Play {
    pub title: String,
    pub side: Side,
    pub card: CardSide,
    pub is_ranged: bool,
    /// The tokens already on the card.
    pub tokens: i32,
    /// `None` when the card is no attack.
    pub strike: Option<Strike>,
    pub target: Option<Target>,
    /// An effect heals or harms the target each turn, which no figure counts.
    pub is_target_changing: bool,
    pub price: Option<Price>,
    pub sequel: Option<Sequel>,
    /// What a success leaves on the card, as there is too little favour to pay for it.
    pub waits_as: Option<Box<Blessing>>,
    /// The basic attack made while the card recharges. Only a question about downing a target has one.
    pub(super) stand_in: Option<Box<Check>>,
}

/// What an attack hits with.
#[derive(Clone, Debug)]
pub struct Strike {
    pub weapon: Option<String>,
    /// The characteristic and the weapon's rating together.
    pub damage: i32,
    /// What the actor's effects add.
    pub bonus: i32,
    /// The characteristic in `damage`, unless that was typed whole.
    pub from: Option<Characteristic>,
    /// What lines mean by the weapon's rating, and by each characteristic.
    pub rating: i32,
    pub characteristics: [i32; 6],
    pub critical_rating: Option<i32>,
    pub pierce: i32,
    pub is_fast: bool,
    pub is_slow: bool,
}

/// Why dice are in the pool.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    /// The whole pool was typed.
    Typed,
    Characteristic(Option<Characteristic>, Stance),
    Training,
    Specialisation,
    Fortune,
    /// The other members of a group of henchmen.
    Henchmen,
    Points(Resource),
    Difficulty(Difficulty),
    Misfortune,
    /// Fatigue or stress above the characteristic.
    Overstrain(Harm),
    Fear(Fear),
    Card,
    Sequel(Sequel),
    Extra,
    Defence,
    ActiveDefence(Defence),
    /// The opponent's characteristic and its value, against the actor's.
    Opposition(Option<Characteristic>, i32),
    OpposingTraining,
    /// The opposing creature spent these points.
    Hindrance(Resource),
}

/// Something about the set-up that whoever rolls should know.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// A typed pool is complete, so these dice were not added.
    LeftOut(Cause, Pool),
    /// The stance dice chose another side than `side` did.
    SideOverruled,
    OffTrack(Track),
    /// So advice weighs only this stance.
    NoTrack(Stance),
    /// The `fortune` option was used by one who has points to spend.
    FreeFortune(Resource),
    /// The card is opposed, and nobody was named.
    Unopposed(Ability),
    /// The opponent's sheet lacks it, so it was taken as average.
    Assumed(Characteristic),
    /// It was asked for, and is recharging.
    DefenceNotReady(Defence),
    ThresholdOnHenchmen,
    /// Of the weapon, and for the table to apply.
    Unapplied(Vec<super::Quality>),
    /// Notes on a sheet that speak of rules.
    OwnNotes(Vec<String>),
    OpponentsNotes(Vec<String>),
}

impl Strike {
    /// What a line's whole damage comes to.
    pub fn total(&self, whole: BaseDamage) -> i32 {
        whole.rating + whole.plus.map_or(0, |which| self.characteristics[which as usize])
    }
}

impl Cause {
    /// Whether the dice tell of the target's or the opponent's numbers.
    pub fn is_opponents(self) -> bool {
        matches!(
            self,
            Self::Defence
                | Self::ActiveDefence(_)
                | Self::Opposition(..)
                | Self::OpposingTraining
                | Self::Hindrance(_)
        )
    }
}

impl Note {
    /// Whether it tells of the target's or the opponent's sheet.
    pub fn is_opponents(&self) -> bool {
        match self {
            Self::LeftOut(cause, _) => cause.is_opponents(),
            Self::Assumed(_)
            | Self::DefenceNotReady(_)
            | Self::ThresholdOnHenchmen
            | Self::OpponentsNotes(_) => true,
            Self::SideOverruled
            | Self::OffTrack(_)
            | Self::NoTrack(_)
            | Self::FreeFortune(_)
            | Self::Unopposed(_)
            | Self::OwnNotes(_)
            | Self::Unapplied(_) => false,
        }
    }
}

impl Check {
    pub fn strike(&self) -> Option<&Strike> {
        self.play.as_ref()?.strike.as_ref()
    }

    pub fn target(&self) -> Option<Target> {
        self.play.as_ref()?.target
    }

    pub fn stand_in(&self) -> Option<&Self> {
        self.play.as_ref()?.stand_in.as_deref()
    }

    pub fn strain(&self) -> Harm {
        Harm::strain(self.mental)
    }

    pub fn is_typed(&self) -> bool {
        self.has_dice_for(Cause::Typed)
    }

    pub fn has_dice_for(&self, wanted: Cause) -> bool {
        self.shares.iter().any(|&(cause, _)| cause == wanted)
    }

    pub fn is_opposed(&self) -> bool {
        self.shares.iter().any(|(cause, _)| matches!(cause, Cause::Opposition(..)))
    }

    /// Whether it meets an active defence.
    pub fn is_defended(&self) -> bool {
        self.shares.iter().any(|(cause, _)| matches!(cause, Cause::ActiveDefence(_)))
    }
}

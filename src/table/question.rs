//! What a roll or a fight asks back, and the amendments by which a roll is answered or changed.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

use crate::fight::Seat;
use crate::refusal::Refusal;
use crate::table::call::Call;
use crate::text::{Choice, choice};

pub enum Question {
    Menu {
        text: &'static str,
        /// Shown while nothing is chosen.
        placeholder: &'static str,
        items: Vec<MenuItem>,
    },
    Form {
        title: String,
        fields: Vec<Field>,
    },
    /// The roll has stopped for the player of its target at this place, who presses one of `choices`.
    Defence {
        target: usize,
        choices: Vec<Amendment>,
    },
}

#[derive(Default)]
pub struct Field {
    pub label: String,
    pub example: &'static str,
    /// What it starts with.
    pub text: String,
    /// It has many lines, and room for a sheet.
    pub is_long: bool,
    pub is_optional: bool,
}

pub struct MenuItem {
    pub label: String,
    pub description: String,
    /// What comes back if it is chosen.
    pub value: String,
}

impl Question {
    pub fn menu(text: &'static str, items: impl IntoIterator<Item = MenuItem>) -> Self {
        Self::Menu { text, placeholder: "", items: items.into_iter().collect() }
    }

    /// A form with one field.
    pub fn form(title: &str, label: String, example: &'static str) -> Self {
        Self::Form { title: title.to_owned(), fields: vec![Field { label, example, ..Field::default() }] }
    }
}

impl MenuItem {
    pub fn new(label: impl Into<String>, value: impl Display) -> Self {
        Self { label: label.into(), description: String::new(), value: value.to_string() }
    }

    pub fn of_seat(seat: &Seat) -> Self {
        Self::new(&seat.name, seat.id.0)
    }

    pub fn described(self, description: impl Into<String>) -> Self {
        Self { description: description.into(), ..self }
    }
}

pub enum Asked<T> {
    /// The same thing is asked for again, with the answer to this.
    First(Question),
    Done(T),
}

/// The decisions to roll with, and what to say has changed.
pub type Amended = Asked<(Decisions, String)>;

choice! {
    /// Buttons carry the names, and show the doc comments.
    pub enum Amendment {
        /// Fate
        Fate = "fate",
        /// Dodge
        Dodge = "dodge",
        /// Parry
        Parry = "parry",
        /// Block
        Block = "block",
        /// Several
        Several = "several",
        /// Take it
        TakeIt = "take",
        /// Fate for the Reaction
        FateReaction = "reaction",
        /// Add a die
        AddDie = "add",
        /// Change spend
        ChangeSpend = "spend",
        /// Specialisation
        Specialisation = "special",
        /// GM: A/C/E
        Hinder = "hinder",
    }
}

/// A call, and all that has been settled about its roll. Stored as JSON, within a [`StoredInputs`].
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Decisions {
    pub call: Call,
    /// The purpose, sides and face of each die that stands.
    pub dice: Vec<(String, i32, i32)>,
    /// The key of a WFRP3 spend to make in place of the best.
    pub spend: Option<String>,
    /// The WFRP3 specialisation that its player says applies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub specialisation: Option<String>,
    /// The black dice that the opposing WFRP3 creature has bought.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hindrance: Option<i32>,
    /// The player entered the faces.
    pub is_entered: bool,
    pub is_fated: bool,
    /// The places of the targets who reroll a Reaction with Fate.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub fated_targets: Vec<usize>,
    /// What each defender that was asked has answered, by its place among the targets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<(usize, String)>,
    /// Next finished it, so no defender is waited for.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_hurried: bool,
}

impl Amendment {
    /// Whether it is the target's to make, as well as the roller's.
    pub fn is_defence(self) -> bool {
        matches!(
            self,
            Self::Dodge | Self::Parry | Self::Block | Self::Several | Self::TakeIt | Self::FateReaction
        )
    }

    pub fn unfit(self) -> Refusal {
        Refusal::new(format!("{} does not apply to this roll.", self.help()))
    }
}

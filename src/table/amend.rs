//! Changing a roll after it has fallen, by making it again with its dice standing.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::fight::{Cast, InFight};
use super::scene::Mode;
use super::{Call, Character, Hiding, Resolution, Table, wfrp3};
use crate::deathwatch::Reaction;
use crate::dice::Fair;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Catalogue, HouseRules, Preset, RulesFile, ServerRules};
use crate::text::{self, Choice, choice};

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
        /// Add a die
        AddDie = "add",
        /// Change spend
        ChangeSpend = "spend",
    }
}

pub enum Amended {
    /// The amendment needs an answer first.
    Ask(Prompt),
    /// The draft to make, and what to say has changed.
    Redo(Decisions, String),
}

pub enum Prompt {
    /// What the target needs.
    Needed(Reaction),
    /// With what some dice cost, and how much of that is left.
    Colour(Vec<(crate::wfrp3::Resource, i32)>),
    Defences(Vec<wfrp3::amend::Combination>),
    Spends(wfrp3::amend::Spends),
    /// With the cards that it could go on.
    Delay(Vec<String>),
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
    /// The player entered the faces.
    pub is_entered: bool,
    pub is_fated: bool,
    /// What each defender that was asked has answered, by its place among the targets.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub answers: Vec<(usize, String)>,
    /// Next finished it, so no defender is waited for.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_hurried: bool,
}

/// All that it takes to make a roll again as it was, whatever has changed since.
/// Stored as JSON: a new field needs a default, and none may change its meaning.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct StoredInputs {
    /// The call before any amendment, which is what Again repeats.
    pub first_call: Call,
    #[serde(flatten)]
    pub decisions: Decisions,
    /// The character's name, if anything was taken from it.
    pub character: Option<String>,
    pub(super) kept: Option<Snapshot>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) in_fight: Option<InFight>,
    /// In place of `kept`, database 1 has a rules file, and the character's options in its calls.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(super) rules: String,
    #[serde(rename = "is_hidden")]
    pub(super) was_hidden: bool,
}

/// The numbers that a roll used.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Snapshot {
    pub preset: String,
    /// The preset's changes to the books' rules.
    pub changes: String,
    pub listings: Catalogue,
    pub roller: u64,
    pub saved: BTreeMap<String, String>,
    #[serde(rename = "secrecy")]
    pub hiding: Hiding,
    pub defenders: Vec<u64>,
}

impl Amendment {
    /// Whether it is the target's to make, as well as the roller's.
    pub fn is_defence(self) -> bool {
        matches!(self, Self::Dodge | Self::Parry | Self::Block | Self::Several | Self::TakeIt)
    }

    pub(super) fn unfit(self) -> Refusal {
        Refusal::new(format!("{} does not apply to this roll.", self.help()))
    }
}

impl StoredInputs {
    pub fn hiding(&self) -> Hiding {
        self.kept.as_ref().map_or(Hiding::hidden_if(self.was_hidden), |kept| kept.hiding)
    }

    pub fn is_waiting(&self) -> bool {
        self.in_fight.as_ref().is_some_and(|part| part.is_waiting)
    }

    /// What amends a revealed roll is not secret either.
    pub fn revealed(mut self) -> Self {
        self.decisions.call = self.decisions.call.without(&["secret"]);
        self
    }

    fn character(&self) -> Option<Character> {
        let (name, kept) = self.character.clone().zip(self.kept.as_ref())?;
        Some(Character { player: kept.roller, name, defaults: kept.saved.clone(), carried: None })
    }
}

impl Table {
    /// The table as `past` found it, with the rights of whoever asks now.
    pub fn as_it_was(&self, past: &StoredInputs) -> Result<Self, Refusal> {
        let (server_rules, catalogue) = if let Some(kept) = &past.kept {
            let rules = HouseRules::default().with(&kept.changes)?;
            let preset = Preset { name: kept.preset.clone(), about: None, rules };
            let (presets, in_use) =
                ([(text::key(&kept.preset), preset)].into(), [(None, kept.preset.clone())].into());
            (ServerRules { presets, in_use, ..ServerRules::default() }, Arc::new(kept.listings.clone()))
        } else {
            (RulesFile(past.rules.clone()).alone()?, Catalogue::first_release().clone())
        };
        let part = past.in_fight.as_ref();
        Ok(Self {
            catalogue,
            character: past.character(),
            fight: part.map(|part| self.fight_before(part)).transpose()?.map(Arc::new),
            cast: part.map(|part| part.cast.clone()),
            ..Self::new(self.viewer, Arc::new(server_rules), [])
        })
    }

    /// A roll that waited, finished with no defence.
    pub fn hurry(&self, past: &StoredInputs, fair: Fair) -> Result<Resolution, Refusal> {
        let decisions = Decisions { is_hurried: true, ..past.decisions.clone() };
        self.as_it_was(past)?.redo(past, decisions, "Nobody defended".to_owned(), fair)
    }

    fn redo(
        &self,
        past: &StoredInputs,
        decisions: Decisions,
        change: String,
        fair: Fair,
    ) -> Result<Resolution, Refusal> {
        let mut resolution = self.resolve_again(decisions, Mode::Amend, fair)?;
        resolution.inputs.first_call.clone_from(&past.first_call);
        resolution.inputs.character.clone_from(&past.character);
        Ok(Resolution { change: Some(change), ..resolution })
    }

    /// A new roll of the same call, under the rules of today.
    pub fn again(&self, past: &StoredInputs, fair: Fair) -> Result<Resolution, Refusal> {
        let character = past.character();
        let cast = match (&past.in_fight, self.running_fight()) {
            (Some(part), Some(tracker)) if part.fight == tracker.header.id => {
                Some(tracker.cast_again(&part.cast))
            }
            (Some(_), _) => refuse!("The fight that this roll was in is over. Type the command again."),
            (None, tracker) => tracker.map(|tracker| Cast {
                actor: character.as_ref().and_then(|own| Some(tracker.seat_of(own)?.id)),
                ..Cast::default()
            }),
        };
        let table = Self { character, cast, ..self.clone() };
        let decisions =
            Decisions { call: past.first_call.clone().without(&["dice"]), ..Decisions::default() };
        let mut resolution = table.resolve_again(decisions, Mode::Roll, fair)?;
        resolution.inputs.character.clone_from(&past.character);
        Ok(Resolution { change: Some("Rolled again".to_owned()), ..resolution })
    }

    /// The amended roll, or what must be asked first.
    pub fn amend(
        &self,
        past: &StoredInputs,
        amendment: Amendment,
        input: Option<&str>,
        fair: impl Fn() -> Fair,
    ) -> Result<Result<Resolution, Prompt>, Refusal> {
        past.in_fight.iter().try_for_each(|part| self.check_can_replace(part, amendment))?;
        let table = self.as_it_was(past)?;
        let decisions =
            Decisions { call: past.decisions.call.clone().without(&["dice"]), ..past.decisions.clone() };
        let before = table.resolve_again(decisions, Mode::Amend, fair())?;
        Ok(match before.steps.amend(amendment, input, before.inputs.decisions)? {
            Amended::Ask(prompt) => Err(prompt),
            Amended::Redo(decisions, change) => Ok(table.redo(past, decisions, change, fair())?),
        })
    }
}

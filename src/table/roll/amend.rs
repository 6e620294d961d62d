//! Changing a roll after it has fallen, by making it again with its dice standing.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Resolution;
use super::fight::InFight;
use super::outside::Found;
use crate::dice::Fair;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Catalogue, HouseRules, Preset, ServerRules, System};
use crate::table::call::Call;
use crate::table::character::Character;
use crate::table::deathwatch::force_strike;
use crate::table::question::{Amendment, Asked, Decisions};
use crate::table::scene::Mode;
use crate::table::state::Table;
use crate::table::tracker::{Participants, Tracker};
use crate::table::viewer::Hiding;
use crate::text::{self};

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
    pub snapshot: Snapshot,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_fight: Option<InFight>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub found: Vec<Found>,
    /// A roll that a button under this one makes, once its level is chosen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub follow_up: Option<Call>,
}

/// The numbers that a roll used.
#[derive(Clone, Default, Deserialize, Serialize)]
#[serde(default)]
pub struct Snapshot {
    pub preset: String,
    /// The preset's changes to the books' rules.
    pub changes: String,
    pub entries: Catalogue,
    pub roller: u64,
    pub saved: BTreeMap<String, String>,
    /// That of the sheet among `saved`.
    pub game: Option<System>,
    #[serde(rename = "secrecy")]
    pub hiding: Hiding,
    pub defenders: Vec<u64>,
}

impl StoredInputs {
    pub fn hiding(&self) -> Hiding {
        self.snapshot.hiding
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
        let Snapshot { roller, saved, game, .. } = &self.snapshot;
        Some(Character {
            player: *roller,
            name: self.character.clone()?,
            defaults: saved.clone(),
            game: *game,
            ..Character::default()
        })
    }
}

impl Table {
    /// The table as `past` found it, with the rights of whoever asks now.
    pub fn as_it_was(&self, past: &StoredInputs) -> Result<Self, Refusal> {
        let Snapshot { preset: name, changes, entries, .. } = &past.snapshot;
        let preset = Preset { name: name.clone(), about: None, rules: HouseRules::default().with(changes)? };
        let (presets, in_use) = ([(text::key(name), preset)].into(), [(None, name.clone())].into());
        let (server_rules, catalogue) =
            (ServerRules { presets, in_use, ..ServerRules::default() }, Arc::new(entries.clone()));
        let part = past.in_fight.as_ref();
        let fight = part.map(|part| self.fight_before(part)).transpose()?;
        Ok(Self {
            catalogue,
            character: past.character(),
            roster: past.found.iter().map(Found::character).collect(),
            counters: fight.as_ref().map_or(&self.counters, Tracker::counters).clone(),
            fight: fight.map(Arc::new),
            participants: part.map(|part| part.participants.clone()),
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
        let participants = match (&past.in_fight, self.running_fight()) {
            (Some(part), Some(tracker)) if part.fight == tracker.header.id => {
                Some(tracker.participants_again(&part.participants))
            }
            (Some(_), _) => refuse!("The fight that this roll was in is over. Type the command again."),
            (None, tracker) => tracker.map(|tracker| Participants {
                actor: character.as_ref().and_then(|own| Some(own.seat_in(tracker)?.id)),
                ..Participants::default()
            }),
        };
        let table = Self { character, participants, ..self.clone() };
        let decisions =
            Decisions { call: past.first_call.clone().without(&["dice"]), ..Decisions::default() };
        let mut resolution = table.resolve_again(decisions, Mode::Roll, fair)?;
        resolution.inputs.character.clone_from(&past.character);
        self.applied_outside(Resolution { change: Some("Rolled again".to_owned()), ..resolution }, &[])
    }

    /// The roll that follows from `past` at its roller's wish. It is a new one, with the table as it stands now.
    pub fn follow_up(
        &self,
        past: &StoredInputs,
        answer: Option<&str>,
        fair: Fair,
    ) -> Result<Asked<Resolution>, Refusal> {
        let Some(call) = past.follow_up.clone() else { refuse!("Nothing follows from that roll.") };
        let is_in_time = |part: &InFight| self.fight_of(part).is_some_and(|now| part.is_recent(now));
        Ok(match force_strike(call, past.in_fight.iter().all(is_in_time), answer)? {
            Asked::First(question) => Asked::First(question),
            Asked::Done(call) => Asked::Done(self.roll_call(&call, fair)?),
        })
    }

    /// The amended roll, or what must be asked first.
    pub fn amend(
        &self,
        past: &StoredInputs,
        amendment: Amendment,
        input: Option<&str>,
        fair: impl Fn() -> Fair,
    ) -> Result<Asked<Resolution>, Refusal> {
        past.in_fight.iter().try_for_each(|part| self.check_can_replace(part, amendment))?;
        let table = self.as_it_was(past)?;
        let decisions =
            Decisions { call: past.decisions.call.clone().without(&["dice"]), ..past.decisions.clone() };
        let before = table.resolve_again(decisions, Mode::Amend, fair())?;
        Ok(match before.rolled.game().amend(amendment, input, before.inputs.decisions)? {
            Asked::First(question) => Asked::First(question),
            Asked::Done((decisions, change)) => {
                Asked::Done(self.applied_outside(table.redo(past, decisions, change, fair())?, &past.found)?)
            }
        })
    }
}

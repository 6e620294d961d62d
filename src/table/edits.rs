//! What is changed outside any fight, and the way back from it.
//!
//! All of it is stored: a new field needs a default, and none may change its meaning.

use serde::{Deserialize, Serialize};

use crate::fight::{CounterEdit, Counters};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::table::character::Character;
use crate::table::state::Table;
use crate::table::tracker::{AnyChanged, Carried, Changed, Played, Tracker, in_game};

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Edits {
    pub characters: Vec<CharacterEdit>,
    pub counters: Vec<CounterEdit>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct CharacterEdit {
    pub player: u64,
    pub name: String,
    pub before: Option<Carried>,
    pub after: Option<Carried>,
    /// It is also taken out of this fight's hands.
    #[serde(skip)]
    pub fight: Option<i64>,
}

/// [`Edits`], with what is to be said of them.
#[derive(Default)]
pub struct Changes {
    pub edits: Edits,
    pub characters: Vec<AnyChanged>,
    pub notes: Vec<String>,
}

/// Where a command took effect.
pub enum Done {
    /// The fight after it, as a step.
    InFight(Box<Tracker>),
    Outside(Changes),
}

impl Edits {
    pub fn is_empty(&self) -> bool {
        self.characters.is_empty() && self.counters.is_empty()
    }

    /// Adds what a `later` roll did to characters.
    pub fn then(&mut self, later: &Self) {
        for edit in &later.characters {
            match self.characters.iter_mut().find(|own| (own.player, &own.name) == (edit.player, &edit.name))
            {
                Some(own) => own.after.clone_from(&edit.after),
                None => self.characters.push(edit.clone()),
            }
        }
    }

    pub fn counters_after(&self, before: &Counters) -> Counters {
        let mut counters = before.clone();
        self.counters.iter().for_each(|edit| counters.edit(edit));
        counters
    }
}

impl CharacterEdit {
    pub fn new(Character { player, name, carried, fight, .. }: &Character, after: Option<Carried>) -> Self {
        Self { player: *player, name: name.clone(), before: carried.clone(), after, fight: *fight }
    }
}

impl Changes {
    pub fn record<G: Played>(&mut self, character: &Character, after: Changed<G>) {
        self.leave(character, Some(Carried::between_fights::<G>(&after.sheet, &after.state)));
        self.characters.push(G::wrap_changed(after));
    }

    /// Leaves `character` in no fight, and as `carried`.
    pub fn leave(&mut self, character: &Character, carried: Option<Carried>) {
        if carried != character.carried || character.fight.is_some() {
            self.edits.characters.push(CharacterEdit::new(character, carried));
        }
    }
}

impl Table {
    /// `character` as it stands outside a fight, with nothing done to it yet.
    pub fn unchanged<G: Played>(&self, character: &Character) -> Result<Changed<G>, Refusal> {
        let entry = character.entry().ok_or_else(|| character.has_no_sheet())?;
        let sheet = self.library(self.profiles()).read(&entry)?;
        let state = character.state::<G>(&sheet);
        Ok(Changed { name: character.name.clone(), sheet, state, events: Vec::new() })
    }

    /// Whether the viewer has a say over all that `past` changed, whoever changed it.
    pub fn may_undo(&self, past: &Edits) -> bool {
        let has_say = |edit: &CharacterEdit| {
            self.character_of(edit.player, &edit.name).is_some_and(|each| self.may_change(each))
        };
        past.counters.is_empty() && past.characters.iter().all(has_say)
    }

    /// What takes `past` back, which it can only while nothing else has built on it.
    pub fn way_back(&self, past: &Edits) -> Result<Changes, Refusal> {
        let mut changes = Changes::default();
        for edit in &past.characters {
            let name = &edit.name;
            let Some(now) = self.character_of(edit.player, name) else { continue };
            if now.fight.is_some() || now.carried != edit.after {
                refuse!("More has happened to {name} since. Undo that first, or use character set.");
            }
            let back = Character { carried: edit.before.clone(), ..now.clone() };
            if let Some(system) = back.game {
                changes.characters.push(in_game!(system, G => G::wrap_changed(self.unchanged(&back)?)));
            }
            changes.edits.characters.push(CharacterEdit::new(now, back.carried));
        }
        for edit in &past.counters {
            let is_free = |before| {
                edit.after.as_ref().is_some_and(|after| after.is(before))
                    || self.counters.now(before).is_none()
            };
            if self.counters.now(edit.counter()) != edit.after.as_ref() || !edit.before.iter().all(is_free) {
                refuse!("That counter has changed since. Put it right with the counter command.");
            }
            if edit.after.is_none() {
                self.check_room_for_counter()?;
            }
            changes.edits.counters.push(edit.reversed());
        }
        Ok(changes)
    }

    pub fn check_room_for_counter(&self) -> Result<(), Refusal> {
        if self.counters.all().len() >= limits::COUNTERS {
            refuse!("The limit is {} counters a channel. Make room with change:remove.", limits::COUNTERS);
        }
        Ok(())
    }
}

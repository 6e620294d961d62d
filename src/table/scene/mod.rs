//! A table under one call's rules. Every name and default that a roll or its odds use comes through here.

mod given;
mod parties;
mod people;
mod targets;
mod tuning;

pub use given::{Defaults, Given};
pub use parties::{Parties, WhoDecides};
pub use people::{Party, Role};
pub use tuning::{Owner, ProfileNumber, Tuning};

use std::collections::BTreeSet;

use crate::odds::Halt;
use crate::refusal::{Blame, Refusal};
use crate::rulebook::{Catalogue, HouseRules, Library, Named, Notes, Profile, RuleOption, System};
use crate::table::call::Call;
use crate::table::character::Character;
use crate::table::option::{RulesChoice, Saved};
use crate::table::question::{Amended, Amendment, Decisions, Question};
use crate::table::state::{RulesUsed, Table};
use crate::table::tracker::{Events, Tracker};
use crate::text::Reading;

/// Why a scene is set, which decides what a hidden sheet may be used for.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Roll,
    /// A stored call, whose words were allowed when it was first rolled.
    Amend,
    Odds,
}

/// No answer of a scene depends on what it was asked before.
pub struct Scene {
    pub table: Table,
    pub used_rules: RulesUsed,
    pub mode: Mode,
    /// What has been settled about the roll.
    pub decisions: Decisions,
    pub is_secret: bool,
    /// What is hidden from the viewer has a stand-in's numbers, so no refusal can depend on the real ones.
    pub has_stand_ins: bool,
    /// The options that `versus` changed.
    pub varied: BTreeSet<String>,
    pub tuning: Tuning,
    /// One question can look up thousands of names, so each look-up heeds it.
    pub halt: Halt,
    pub saved: Saved,
    pub notes: Notes,
}

/// A command's options. Its roll and its odds both start here.
pub trait Rollable: Send + Sync {
    type Setup;

    fn set_up(&self, scene: &Scene) -> Result<(Self::Setup, Parties), Refusal>;
}

/// A game's plain test, which several can make at once, or one after another has.
pub struct TestCommand {
    pub command: &'static str,
    /// The option in which someone with no sheet gives their number, what to ask them, and an example.
    pub number: [&'static str; 3],
    /// The options that are about whoever makes it, and not about what is tested.
    pub personal: &'static [&'static str],
    /// Those that spend their points.
    pub spending: &'static [&'static str],
    /// Those that say what to test, so that a sheet can give the number.
    pub subjects: &'static [&'static str],
    /// Those that mean nothing without a sheet.
    pub need_sheet: &'static [&'static str],
}

/// A roll whose dice have fallen, or that has stopped for a defender.
pub trait GameRoll {
    /// What it has stopped for.
    fn question(&self) -> Option<Question> {
        None
    }

    /// Beside the answers to its question.
    fn amendments(&self) -> Vec<Amendment> {
        Vec::new()
    }

    /// `input` answers the question that the same amendment asked without one.
    fn amend(&self, amendment: Amendment, _input: Option<&str>, _: Decisions) -> Result<Amended, Refusal> {
        Err(amendment.unfit())
    }

    /// The Force Strike that its roller may now add. `call` is its own.
    fn follow_up(&self, _call: &Call) -> Option<Call> {
        None
    }

    /// All that it does to those in it. An amendment's events take the place of these.
    fn events(&self) -> Events {
        Events::None
    }

    /// Whether a test is passed. `None` for any other roll.
    fn passes(&self) -> Option<bool> {
        None
    }

    /// Whether it is help, such as first aid, which reaches a character that is its target outside a fight too.
    fn helps_targets(&self) -> bool {
        false
    }

    /// Whether it is what one does with a turn, rather than a test that can come at any time.
    fn is_action(&self) -> bool {
        false
    }

    /// Whether it is part of an action that has been rolled already, as a spell is after channelling.
    fn continues_action(&self) -> bool {
        false
    }

    /// Whether `option` had a say in this result.
    fn turns_on(&self, _option: RuleOption) -> bool {
        false
    }

    fn has_odds(&self) -> bool {
        true
    }
}

impl Scene {
    pub fn new(
        table: &Table,
        system: Option<System>,
        choice: &RulesChoice,
        mode: Mode,
    ) -> Result<Self, Refusal> {
        let (table, used_rules) = table.under(choice, system)?;
        let character = table.character.as_ref().filter(|_| system.is_some());
        let saved = character.map(Character::saved).transpose()?.unwrap_or_default();
        let (decisions, is_secret, has_stand_ins, varied, tuning, halt, notes) = Default::default();
        Ok(Self {
            table,
            used_rules,
            mode,
            decisions,
            is_secret,
            has_stand_ins,
            varied,
            tuning,
            halt,
            saved,
            notes,
        })
    }

    pub fn rules(&self) -> &HouseRules {
        &self.used_rules.rules
    }

    pub fn library(&self) -> Library<'_> {
        let reading = if self.mode == Mode::Amend { Reading::Imported } else { Reading::Typed };
        let library =
            self.table.library(self.rules().deathwatch.profiles).reading(reading).halted_by(&self.halt);
        // Odds are never stored.
        if self.mode == Mode::Odds { library } else { library.noting_in(&self.notes) }
    }

    /// Every entry that its library has read, for the stored roll to keep.
    pub fn into_entries(self) -> Catalogue {
        self.notes.into_entries()
    }

    /// A weapon or a card.
    pub fn find<T: Profile>(&self, option: &str, typed: &str) -> Result<Named<T>, Refusal> {
        self.halt.check()?;
        self.library().find(typed).blame(option)
    }

    /// The channel's fight, if it is of this call's game.
    pub fn tracker(&self) -> Option<&Tracker> {
        let system = self.used_rules.system?;
        self.table.running_fight().filter(|tracker| tracker.fight.system() == Some(system))
    }
}

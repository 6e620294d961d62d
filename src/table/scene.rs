//! A table under one call's rules. Every name and default that a roll or its odds use comes through here.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;

use super::amend::Decisions;
use super::fight::Cast;
use super::given::{Given, Origin};
use super::request::{RulesChoice, Saved};
use super::tuning::Tuning;
use super::{Call, Character, Hiding, RulesUsed, Table};
use crate::deathwatch::Reading;
use crate::fight::Id;
use crate::odds::Halt;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Catalogue, HouseRules, Identity, Kind, Library, Listing, Named, Profile};
use crate::text;

/// Why a scene is set, which decides what a hidden sheet may be used for.
#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Roll,
    /// A stored call, whose words were allowed when it was first rolled.
    Amend,
    Odds,
}

pub struct Scene {
    pub(super) table: Table,
    pub(super) used_rules: RulesUsed,
    pub(super) mode: Mode,
    decisions: Decisions,
    pub(super) is_secret: bool,
    /// What is hidden from the viewer has a stand-in's numbers, so no refusal can depend on the real ones.
    pub(super) has_stand_ins: bool,
    /// The options that `versus` changed.
    varied: BTreeSet<String>,
    pub(super) tuning: Tuning,
    saved: Saved,
    /// One question can look up thousands of names, so each look-up heeds it.
    pub(super) halt: Halt,
    pub(super) drawn: Drawn,
}

/// What a call has drawn on.
#[derive(Default)]
pub struct Drawn {
    pub listings: RefCell<Catalogue>,
    pub saved_options: RefCell<BTreeSet<&'static str>>,
    pub hiding: Cell<Hiding>,
    /// A hidden sheet's numbers are among the call's words.
    pub has_hidden_words: Cell<bool>,
    /// The players whose characters are targets.
    pub defenders: RefCell<BTreeSet<u64>>,
    pub cast: RefCell<Cast>,
    /// Each target in the order asked for, if it is a combatant.
    pub targets: RefCell<Vec<Option<Id>>>,
    pub has_outside_target: Cell<bool>,
}

/// Whoever makes a roll.
pub struct Actor<'s, T> {
    pub sheet: Option<Named<T>>,
    /// The options saved on the roller's character. With `as`, there are none.
    pub saved: &'s Saved,
}

impl Scene {
    pub(super) fn new(table: &Table, call: &Call, choice: &RulesChoice, mode: Mode) -> Result<Self, Refusal> {
        let (table, used_rules) = table.under(choice, call.system())?;
        let character = table.character.as_ref().filter(|_| used_rules.system.is_some());
        let saved = character.map(Character::saved).transpose()?.unwrap_or_default();
        let (decisions, varied, tuning, drawn) = Default::default();
        Ok(Self {
            table,
            used_rules,
            mode,
            decisions,
            is_secret: false,
            has_stand_ins: false,
            varied,
            tuning,
            saved,
            halt: Halt::default(),
            drawn,
        })
    }

    pub(super) fn rolling(self, decisions: Decisions, is_secret: bool) -> Self {
        Self { decisions, is_secret, ..self }
    }

    /// What has been settled about the roll.
    pub fn decisions(&self) -> &Decisions {
        &self.decisions
    }

    pub(super) fn varying(self, varied: BTreeSet<String>, tuning: Tuning) -> Self {
        Self { varied, tuning, ..self }
    }

    pub(super) fn halted_by(self, halt: Halt) -> Self {
        Self { halt, ..self }
    }

    pub(super) fn with_stand_ins(self, has_stand_ins: bool) -> Self {
        Self { has_stand_ins, drawn: Drawn::default(), ..self }
    }

    pub fn rules(&self) -> &HouseRules {
        &self.used_rules.rules
    }

    pub fn library(&self) -> Library<'_> {
        let reading = if self.mode == Mode::Amend { Reading::Imported } else { Reading::Typed };
        self.table
            .library(self.rules().deathwatch.profiles)
            .reading(reading)
            .noting_in(&self.drawn.listings)
            .halted_by(&self.halt)
    }

    /// The value that the call has for `option`, ready to fall back on others.
    pub fn given<T>(&self, option: &'static str, value: Option<T>) -> Given<'_, T> {
        let origin = match value {
            _ if self.varied.contains(option) => Origin::Versus,
            Some(_) => Origin::Typed,
            None => Origin::Open,
        };
        Given { value, origin, option, taken: &self.drawn.saved_options }
    }

    /// Whether a sheet that has been drawn on is hidden from the viewer, so that no refusal may depend on it.
    pub fn hides_numbers(&self) -> bool {
        !self.table.viewer.sees(self.drawn.hiding.get())
    }

    /// A weapon or a card.
    pub fn find<T: Profile>(&self, option: &str, typed: &str) -> Result<Named<T>, Refusal> {
        self.library().find(typed).blame(option)
    }

    /// The sheet that `as` names, or else the roller's combatant, or their character if it is of this game.
    pub fn actor<T: Profile>(&self, acting_as: Option<&str>) -> Result<Actor<'_, T>, Refusal> {
        static NOTHING: std::sync::LazyLock<Saved> = std::sync::LazyLock::new(Saved::default);
        if let Some(typed) = acting_as {
            return Ok(Actor { sheet: Some(self.sheet("as", typed, true)?), saved: &NOTHING });
        }
        if let Some(seat) = self.acting_combatant()? {
            let own_seat = self
                .tracker()
                .zip(self.table.character.as_ref())
                .and_then(|(tracker, own)| tracker.seat_of(own));
            let saved = if own_seat == Some(seat) { &self.saved } else { &NOTHING };
            return Ok(Actor { sheet: Some(self.combatant_sheet(seat, "", true).blame("as")?), saved });
        }
        let own = self.table.character.as_ref().and_then(Character::listing);
        let own = own.filter(|&own| self.library().system(own) == T::SYSTEM);
        let read = |own: Listing<'_>| {
            self.drawn.saved_options.borrow_mut().insert("sheet");
            let identity = Identity {
                name: Some(own.name.to_owned()),
                player: self.table.character.as_ref().map(|own| own.player),
                ..Identity::default()
            };
            Ok(Named { profile: self.library().read(own)?, identity })
        };
        Ok(Actor { sheet: own.map(read).transpose()?, saved: &self.saved })
    }

    /// A sheet that is attacked or opposed.
    pub fn target<T: Profile>(&self, option: &str, typed: &str) -> Result<Named<T>, Refusal> {
        self.aim_at(option, self.sheet(option, typed, false)?)
    }

    /// As [`target`](Self::target), but a sheet's whole name means that sheet, whichever copies are in the fight.
    pub fn kind_of_target<T: Profile>(&self, option: &str, typed: &str) -> Result<Named<T>, Refusal> {
        let key = text::key(typed);
        if self.library().listings(T::KIND).flat_map(Listing::names).any(|name| text::has_key(name, &key)) {
            self.aim_at(option, self.shelved_sheet(option, typed, false)?)
        } else {
            self.target(option, typed)
        }
    }

    fn aim_at<T: Profile>(&self, option: &str, target: Named<T>) -> Result<Named<T>, Refusal> {
        let drawn = &self.drawn;
        drawn.defenders.borrow_mut().extend(target.identity.player);
        drawn.targets.borrow_mut().push(target.identity.combatant);
        // One who merely opposes a test need not be in the fight.
        drawn
            .has_outside_target
            .update(|has| has || option == "target" && target.identity.combatant.is_none());
        self.tuning.target(target, self.library())
    }

    pub(super) fn sheet<T: Profile>(
        &self,
        option: &str,
        typed: &str,
        acts: bool,
    ) -> Result<Named<T>, Refusal> {
        debug_assert_eq!(T::KIND, Kind::Sheet);
        if let Some((seat, changes)) = self.named_combatant(typed).blame(option)? {
            return self.combatant_sheet(seat, &changes, acts).blame(option);
        }
        self.shelved_sheet(option, typed, acts)
    }

    fn shelved_sheet<T: Profile>(&self, option: &str, typed: &str, acts: bool) -> Result<Named<T>, Refusal> {
        let mut hides_numbers = false;
        let may_read = |listing: Listing<'_>, is_adjusted| {
            hides_numbers = self.admit(Hiding::hidden_if(listing.hidden), is_adjusted, acts)?;
            Ok(())
        };
        let (mut named, _) = self.library().find_checked::<T>(typed, may_read).blame(option)?;
        if hides_numbers && self.has_stand_ins && !acts {
            named.profile = self.library().find(T::STAND_IN)?.profile;
        }
        Ok(named)
    }

    /// Decides whether a sheet may be used, before any of it is read. Returns whether it is veiled from the viewer.
    pub(super) fn admit(&self, hiding: Hiding, is_adjusted: bool, acts: bool) -> Result<bool, Refusal> {
        let drawn = &self.drawn;
        drawn.hiding.set(drawn.hiding.get().and(hiding));
        drawn.has_hidden_words.update(|has| has || hiding.is_hidden() && (is_adjusted || acts));
        match self.mode {
            _ if self.table.viewer.sees(hiding) => Ok(false),
            Mode::Odds => {
                refuse!("That target is hidden, and its odds would give its numbers away. Ask the GM.")
            }
            Mode::Roll if acts => refuse!("Only the GM can act as a hidden sheet."),
            Mode::Roll if is_adjusted => {
                refuse!("Only the GM can adjust a hidden target. Give its name alone.")
            }
            Mode::Roll | Mode::Amend => Ok(true),
        }
    }

    /// The roller's character, if anything was taken from it.
    pub(super) fn character_used(&self) -> Option<&Character> {
        self.table.character.as_ref().filter(|_| !self.drawn.saved_options.borrow().is_empty())
    }

    /// The words that gave `option` its value.
    pub(super) fn words<'a>(&'a self, call: &'a Call, option: &str) -> Option<&'a str> {
        let character =
            self.table.character.as_ref().filter(|_| self.drawn.saved_options.borrow().contains(option));
        call.get(option).or_else(|| Some(character?.defaults.get(option)?.as_str()))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::sync::atomic::AtomicBool;

    use super::*;
    use crate::deathwatch::{Profiles, Sheet};
    use crate::rulebook::ServerRules;

    #[test]
    fn a_halt_ends_the_look_ups_within_a_sheet() {
        let reads = |is_halted| {
            let (server_rules, halt) =
                (ServerRules::default(), Halt::from(Arc::new(AtomicBool::new(is_halted))));
            server_rules
                .library(Profiles::Core)
                .halted_by(&halt)
                .find::<Sheet>("ws 40; weapons: knife")
                .is_ok()
        };
        assert_eq!([false, true].map(reads), [true, false]);
    }
}

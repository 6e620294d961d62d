//! Who is in a roll, and all that follows from that: whether it is hidden, and whether a fight records it.

use std::collections::BTreeSet;

use super::{Mode, Scene};
use crate::fight::Id;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::Identity;
use crate::table::character::Character;
use crate::table::tracker::Participants;
use crate::table::viewer::Hiding;

#[derive(Clone, Default)]
pub struct Parties {
    /// With no name for someone who has no sheet.
    pub actor: Identity,
    pub targets: Vec<Identity>,
    /// One who opposes a test, and need not be in the fight.
    pub opponent: Option<Identity>,
    /// Any others whose sheets were read.
    pub others: Vec<Identity>,
    /// The options that were taken from the roller's character.
    pub saved: BTreeSet<&'static str>,
}

/// What a target does when neither the roll nor its sheet says how it defends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WhoDecides {
    Undefended,
    /// As a creature in a fight does.
    Unasked,
    /// The roll waits for its player.
    Ask,
}

impl Parties {
    /// In the order in which a roll's events count them.
    pub fn opposition(&self) -> impl Iterator<Item = &Identity> {
        self.targets.iter().chain(&self.opponent)
    }

    fn all(&self) -> impl Iterator<Item = &Identity> {
        [&self.actor].into_iter().chain(self.opposition()).chain(&self.others)
    }

    pub fn has_combatants(&self) -> bool {
        self.all().any(|who| who.combatant.is_some())
    }

    pub fn has_outside_target(&self) -> bool {
        self.targets.iter().any(|target| target.combatant.is_none())
    }

    /// Whether a hidden sheet's numbers are among the call's words.
    pub fn has_hidden_words(&self) -> bool {
        self.actor.hidden || self.all().any(|who| who.hidden && who.is_adjusted)
    }

    pub fn participants(&self) -> Participants {
        let named = self.all().filter_map(|who| who.named_by.clone().zip(who.combatant));
        Participants { actor: self.actor.combatant, named: named.collect(), found: Vec::new() }
    }
}

impl Scene {
    pub fn hiding(&self, parties: &Parties) -> Hiding {
        let of_seat =
            |id: Id| self.table.running_fight().and_then(|tracker| Some(tracker.hiding(tracker.seat(id)?)));
        let each =
            parties.all().map(|who| who.combatant.and_then(of_seat).unwrap_or(Hiding::hidden_if(who.hidden)));
        each.fold(Hiding::Open, Hiding::and)
    }

    /// Whether one of them is hidden from the viewer, so that no refusal may depend on it.
    pub fn hides_numbers(&self, parties: &Parties) -> bool {
        !self.table.viewer.sees(self.hiding(parties))
    }

    /// Whether what the roll does will be applied to the fight.
    pub fn is_tracked(&self, parties: &Parties) -> bool {
        self.mode != Mode::Odds && parties.has_combatants() && !parties.has_outside_target()
    }

    /// The character that `who` is, if it is not in the fight here and has a state to keep.
    pub fn kept_character(&self, who: &Identity) -> Option<&Character> {
        let character = self.table.character_of(who.player?, who.name.as_deref()?)?;
        Some(character).filter(|_| who.combatant.is_none() && !who.is_adjusted && character.carried.is_some())
    }

    /// Whether the points that the actor spends are counted, in a fight or outside one.
    pub fn actor_pays(&self, parties: &Parties) -> bool {
        if parties.has_combatants() {
            return parties.actor.combatant.is_some() && self.is_tracked(parties);
        }
        self.mode != Mode::Odds && self.kept_character(&parties.actor).is_some()
    }

    /// The roller's character, if anything was taken from it.
    pub fn character_used(&self, parties: &Parties) -> Option<&Character> {
        self.table.character.as_ref().filter(|_| !parties.saved.is_empty())
    }

    /// Whether it is a combatant that the viewer neither plays nor is the GM of.
    pub fn is_anothers(&self, who: &Identity) -> bool {
        let seat = self.tracker().and_then(|tracker| Some((tracker, tracker.seat(who.combatant?)?)));
        seat.is_some_and(|(tracker, seat)| !tracker.is_played_by(seat, self.table.viewer))
    }

    /// For an `option` that says how `target` defends.
    pub fn check_may_defend(&self, option: &str, target: &Identity) -> Result<(), Refusal> {
        if self.mode == Mode::Roll && target.player.is_some() && self.is_anothers(target) {
            let name = target.name.as_deref().unwrap_or_default();
            refuse!(option => "That is for the player of {name} to decide, or the GM. Leave {option} out.");
        }
        Ok(())
    }

    pub fn who_decides(&self, target: &Identity) -> WhoDecides {
        match (target.combatant, target.player) {
            (None, _) => WhoDecides::Undefended,
            _ if self.decisions.is_entered => WhoDecides::Undefended,
            // Nobody can be asked about dice that they may not see.
            (_, None) => WhoDecides::Unasked,
            _ if self.mode == Mode::Odds || self.is_secret => WhoDecides::Unasked,
            _ if self.decisions.is_hurried => WhoDecides::Undefended,
            _ => WhoDecides::Ask,
        }
    }
}

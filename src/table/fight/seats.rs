//! Finding a roll's actor and targets among the combatants.

use serde::Deserialize;

use super::{Played, Tracker, each_game};
use crate::fight::{Id, Seat, Who};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Identity, Named, Profile};
use crate::table::scene::Mode;
use crate::table::{Character, Scene, Table};
use crate::text::{self, Cursor};

/// What a target does when neither the roll nor its sheet says how it defends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WhoDecides {
    Undefended,
    /// As a creature in a fight does.
    Unasked,
    /// The roll waits for its player.
    Ask,
}

impl Tracker {
    pub fn seat_of(&self, character: &Character) -> Option<&Seat> {
        self.seats().into_iter().find(|seat| {
            self.sheets[&seat.sheet].character.as_ref().is_some_and(|owner| {
                owner.player == character.player && text::key(&owner.name) == text::key(&character.name)
            })
        })
    }
}

impl Table {
    /// Of the viewer's characters in the fight: the one that is acting, the one that they play, or the first.
    pub(super) fn own_combatant<'t>(&self, tracker: &'t Tracker) -> Option<&'t Seat> {
        let is_own = |seat: &&Seat| seat.player == Some(self.viewer.user());
        (tracker.acting().filter(is_own))
            .or_else(|| tracker.seat_of(self.character.as_ref()?))
            .or_else(|| tracker.seats().into_iter().find(is_own))
    }

    /// Whom the viewer acts as without saying.
    pub(super) fn usual_actor<'t>(&self, tracker: &'t Tracker) -> Option<&'t Seat> {
        let own = self.own_combatant(tracker);
        // One who manages the server may well be a player in another's fight.
        let is_gm =
            tracker.header.gm == self.viewer.user() || own.is_none() && tracker.is_run_by(self.viewer);
        tracker.acting().filter(|acting| is_gm && acting.player.is_none()).or(own)
    }
}

impl Scene {
    /// The channel's fight, if it is of this call's game.
    pub(in crate::table) fn tracker(&self) -> Option<&Tracker> {
        let system = self.used_rules.system?;
        self.table.running_fight().filter(|tracker| tracker.fight.system() == Some(system))
    }

    /// The combatant that acts when `as` names nobody.
    pub(in crate::table) fn acting_combatant(&self) -> Result<Option<&Seat>, Refusal> {
        let Some(tracker) = self.tracker() else { return Ok(None) };
        match &self.table.cast {
            Some(cast) => cast.actor.map(|id| tracker.seat(id).ok_or_else(has_left)).transpose(),
            None => Ok(self.table.usual_actor(tracker)),
        }
    }

    /// The combatant that `typed` names, and any changes that follow its name.
    pub(in crate::table) fn named_combatant(&self, typed: &str) -> Result<Option<(&Seat, String)>, Refusal> {
        let Some(tracker) = self.tracker() else { return Ok(None) };
        let typed = text::plain(typed);
        let found = match self.table.cast.as_ref().and_then(|cast| cast.named.get(&typed)) {
            Some(&id) => Some(tracker.seat(id).ok_or_else(has_left)?),
            None if self.mode == Mode::Amend => None,
            None => each_game!(&tracker.fight, fight => fight.find_target(&typed)?.map(|id| fight.seat(id))),
        };
        if let Some(seat) = found {
            self.drawn.cast.borrow_mut().named.insert(typed, seat.id);
            return Ok(Some((seat, String::new())));
        }
        // A roll with changes is against some other of its kind, but odds may ask "what if".
        let mut changes = Cursor::new(&typed);
        let named = changes.longest(tracker.seats().into_iter().map(|seat| (seat.name.as_str(), seat)));
        Ok(named.filter(|_| self.mode == Mode::Odds).map(|seat| (seat, changes.rest().to_owned())))
    }

    pub(in crate::table) fn combatant_sheet<T: Profile>(
        &self,
        seat: &Seat,
        changes: &str,
        acts: bool,
    ) -> Result<Named<T>, Refusal> {
        let tracker = self.tracker().expect("the combatant is of this fight");
        if acts && self.mode == Mode::Roll && !tracker.is_played_by(seat, self.table.viewer) {
            refuse!("{} is not your character. Only the GM can act for it.", seat.name);
        }
        let (snapshot, is_adjusted) = (&tracker.sheets[&seat.sheet], !changes.is_empty());
        let profile = match self.admit(tracker.hiding(seat), is_adjusted, acts)? {
            true if self.has_stand_ins && !acts => self.library().find(T::STAND_IN)?.profile,
            _ if is_adjusted => snapshot.changed(changes, self.library())?,
            _ => snapshot.read(self.rules().deathwatch.profiles)?,
        };
        if acts {
            self.drawn.cast.borrow_mut().actor = Some(seat.id);
        }
        let identity = Identity {
            name: Some(seat.name.clone()),
            is_adjusted,
            hidden: seat.is_hidden(),
            player: seat.player,
            combatant: Some(seat.id),
            ..Identity::default()
        };
        Ok(Named { profile, identity })
    }

    /// One target, or several combatants parted by commas.
    pub fn targets<T: Profile>(&self, option: &str, typed: &str) -> Result<Vec<Named<T>>, Refusal> {
        let names: Vec<_> = typed.split(',').map(str::trim).filter(|name| !name.is_empty()).collect();
        let id = |name: &str| {
            let found = self.named_combatant(name).blame(option)?;
            Ok(found.filter(|(_, changes)| changes.is_empty()).map(|(seat, _)| seat.id))
        };
        let ids = names.iter().filter(|_| names.len() > 1).map(|name| id(name));
        let ids = ids.collect::<Result<Vec<_>, Refusal>>()?;
        // Commas also part the words of one sheet.
        if ids.iter().flatten().count() < 2 {
            return Ok(vec![self.target(option, typed)?]);
        }
        for (place, (name, id)) in names.iter().zip(&ids).enumerate() {
            if id.is_none() || ids[..place].contains(id) {
                refuse!(option => "{} is not in the fight, or is named twice. Name each target once.", text::quoted(name));
            }
        }
        names.into_iter().map(|name| self.target(option, name)).collect()
    }

    /// How a sheet stands: as it does in the fight, or else rested.
    pub fn state<G: Played>(&self, identity: &Identity, sheet: &G::Sheet) -> G::State {
        let standing = || {
            let (tracker, id) = self.tracker().zip(identity.combatant)?;
            let fighter = G::fight_in(&tracker.fight)?.fighter(id);
            let hides_numbers = !self.table.viewer.sees(tracker.hiding(tracker.seat(id)?));
            let is_stand_in =
                hides_numbers && self.has_stand_ins && self.drawn.cast.borrow().actor != Some(id);
            // Odds that change its Wounds ask about a fresh one.
            let is_remade = identity.is_adjusted && G::rested(sheet) != G::rested(fighter.sheet);
            (!is_stand_in && !is_remade).then(|| self.as_first_found::<G>(id, fighter.state))
        };
        standing().unwrap_or_else(|| G::rested(sheet))
    }

    fn as_first_found<G: Played>(&self, id: Id, now: &G::State) -> G::State {
        let then = || {
            let cast = self.table.cast.as_ref().filter(|_| self.mode == Mode::Amend)?;
            let who = if cast.actor == Some(id) { Who::Actor } else { Who::Target(0) };
            let (_, then) = cast.found.iter().find(|(other, _)| *other == id)?;
            Some(G::resumed(who, G::State::deserialize(then).ok()?, now))
        };
        then().unwrap_or_else(|| now.clone())
    }

    /// Whether what the roll does will be applied. It is known once the targets have been asked for.
    pub fn is_tracked(&self) -> bool {
        let (cast, drawn) = (self.drawn.cast.borrow(), &self.drawn);
        let has_combatants = cast.actor.is_some() || !cast.named.is_empty();
        self.mode != Mode::Odds && has_combatants && !drawn.has_outside_target.get()
    }

    pub fn who_decides(&self, target: &Identity) -> WhoDecides {
        let decisions = self.decisions();
        match (target.combatant, target.player) {
            (None, _) => WhoDecides::Undefended,
            _ if decisions.is_entered => WhoDecides::Undefended,
            // Nobody can be asked about dice that they may not see.
            (_, None) => WhoDecides::Unasked,
            _ if self.mode == Mode::Odds || self.is_secret => WhoDecides::Unasked,
            _ if decisions.is_hurried => WhoDecides::Undefended,
            _ => WhoDecides::Ask,
        }
    }
}

fn has_left() -> Refusal {
    Refusal::new("Someone in that roll has left the fight. Nothing has changed.")
}

//! Finding someone: among the combatants, and then the characters, homebrew and the catalogue.

use serde::Deserialize;

use super::given::Defaults;
use super::{Mode, Owner, Scene};
use crate::fight::{Fighter, Id, Seat, Who};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Entry, Identity, Kind, Named, Profile};
use crate::table::character::Character;
use crate::table::tracker::{Played, each_game};
use crate::table::viewer::Hiding;
use crate::text::{self, Cursor};

/// A sheet, with its name and how it stands.
pub struct Party<G: Played> {
    pub identity: Identity,
    pub sheet: G::Sheet,
    pub state: G::State,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Acts,
    IsActedOn,
}

impl<G: Played> Party<G> {
    fn rested(Named { profile: sheet, identity }: Named<G::Sheet>) -> Self {
        Self { state: G::rested(&sheet), identity, sheet }
    }
}

impl Scene {
    /// Whom `as` names, or else the roller's combatant, or their character if it is of this game. With the
    /// options saved on that character, which nobody else has.
    pub fn actor<G: Played>(
        &self,
        acting_as: Option<&str>,
    ) -> Result<(Option<Party<G>>, Defaults<'_>), Refusal> {
        let (mut actor, defaults) = self.untuned_actor::<G>(acting_as)?;
        self.tuning.check_each_has_a_place(|owner| owner != Owner::Actor || actor.is_some())?;
        if let Some(actor) = &mut actor
            && let Some(sheet) = self.tuning.sheet(Owner::Actor, &actor.sheet, self.library())?
        {
            actor.sheet = sheet;
        }
        Ok((actor, defaults))
    }

    fn untuned_actor<G: Played>(
        &self,
        acting_as: Option<&str>,
    ) -> Result<(Option<Party<G>>, Defaults<'_>), Refusal> {
        let own = self.table.character.as_ref();
        if let Some(typed) = acting_as {
            if text::has_key(typed, "party") {
                refuse!("as" => "The party rolls together only in dw test and wfrp check. Name one of them.");
            }
            return Ok((Some(self.party("as", typed, Role::Acts)?), self.defaults(false)));
        }
        if let Some((tracker, seat)) = self.tracker().zip(self.acting_combatant()?) {
            let is_own = own.and_then(|own| own.seat_in(tracker)) == Some(seat);
            return Ok((Some(self.combatant(seat, "", Role::Acts).blame("as")?), self.defaults(is_own)));
        }
        let mut defaults = self.defaults(true);
        let Some(entry) = own.and_then(Character::entry).filter(|own| own.is_of(G::Sheet::SYSTEM)) else {
            return Ok((None, defaults));
        };
        defaults.taken.insert("sheet");
        let own = Named { profile: self.library().read(&entry)?, identity: Identity::of(&entry, false) };
        Ok((Some(self.as_it_stands(own)), defaults))
    }

    /// One who is attacked or opposed. `option` is blamed for a refusal.
    pub fn target<G: Played>(&self, option: &str, typed: &str) -> Result<Party<G>, Refusal> {
        self.tuned(self.party(option, typed, Role::IsActedOn)?)
    }

    /// As [`target`](Self::target), but a sheet's whole name means that sheet, whichever copies are in the fight.
    pub fn kind_of_target<G: Played>(&self, option: &str, typed: &str) -> Result<Party<G>, Refusal> {
        let key = text::key(typed);
        if self.library().entries(Kind::Sheet).flat_map(Entry::names).any(|name| text::has_key(name, &key)) {
            self.listed_target(option, typed)
        } else {
            self.target(option, typed)
        }
    }

    /// As [`target`](Self::target), but never a combatant.
    pub fn listed_target<G: Played>(&self, option: &str, typed: &str) -> Result<Party<G>, Refusal> {
        self.tuned(self.listed(typed, Role::IsActedOn).blame(option)?)
    }

    fn tuned<G: Played>(&self, mut party: Party<G>) -> Result<Party<G>, Refusal> {
        if let Some(sheet) = self.tuning.sheet(Owner::Target, &party.sheet, self.library())? {
            party.identity.is_adjusted |= party.identity.combatant.is_some();
            // Odds that change its Wounds ask about a fresh one.
            if G::rested(&sheet) != G::rested(&party.sheet) {
                party.state = G::rested(&sheet);
            }
            party.sheet = sheet;
        }
        Ok(party)
    }

    pub fn party<G: Played>(&self, option: &str, typed: &str, role: Role) -> Result<Party<G>, Refusal> {
        let Some((seat, changes)) = self.named_combatant(typed).blame(option)? else {
            return self.listed(typed, role).blame(option);
        };
        let mut party = self.combatant::<G>(seat, &changes, role).blame(option)?;
        party.identity.named_by = changes.is_empty().then(|| text::plain(typed));
        Ok(party)
    }

    fn listed<G: Played>(&self, typed: &str, role: Role) -> Result<Party<G>, Refusal> {
        self.halt.check()?;
        let may_read = |entry: &Entry, is_adjusted| {
            self.check_may_use(Hiding::hidden_if(entry.hidden), is_adjusted, role)
        };
        let (mut named, _) = self.library().find_checked::<G::Sheet>(typed, may_read)?;
        if self.is_stood_in_for(Hiding::hidden_if(named.identity.hidden), role) {
            named.profile = self.library().find(G::Sheet::STAND_IN)?.profile;
        }
        Ok(self.as_it_stands(named))
    }

    /// Outside a fight, only a character is ever less than rested.
    fn as_it_stands<G: Played>(&self, named: Named<G::Sheet>) -> Party<G> {
        match self.kept_character(&named.identity) {
            Some(character) => Party {
                state: character.state::<G>(&named.profile),
                identity: named.identity,
                sheet: named.profile,
            },
            None => Party::rested(named),
        }
    }

    /// Decides whether a sheet may be used, before any of it is read.
    pub fn check_may_use(&self, hiding: Hiding, is_adjusted: bool, role: Role) -> Result<(), Refusal> {
        match self.mode {
            _ if self.table.viewer.sees(hiding) => Ok(()),
            Mode::Odds => {
                refuse!("That target is hidden, and its odds would give its numbers away. Ask the GM.")
            }
            Mode::Roll if role == Role::Acts => refuse!("Only the GM can act as a hidden sheet."),
            Mode::Roll if is_adjusted => {
                refuse!("Only the GM can adjust a hidden target. Give its name alone.")
            }
            Mode::Roll | Mode::Amend => Ok(()),
        }
    }

    fn is_stood_in_for(&self, hiding: Hiding, role: Role) -> bool {
        self.has_stand_ins && role == Role::IsActedOn && !self.table.viewer.sees(hiding)
    }

    /// The combatant that acts when `as` names nobody.
    fn acting_combatant(&self) -> Result<Option<&Seat>, Refusal> {
        let Some(tracker) = self.tracker() else { return Ok(None) };
        match &self.table.participants {
            Some(participants) => {
                participants.actor.map(|id| tracker.seat(id).ok_or_else(has_left)).transpose()
            }
            None => Ok(self.table.usual_actor(tracker)),
        }
    }

    /// The combatant that `typed` names, and any changes that follow its name.
    pub fn named_combatant(&self, typed: &str) -> Result<Option<(&Seat, String)>, Refusal> {
        let Some(tracker) = self.tracker() else { return Ok(None) };
        let typed = text::plain(typed);
        let found =
            match self.table.participants.as_ref().and_then(|participants| participants.named.get(&typed)) {
                Some(&id) => Some(tracker.seat(id).ok_or_else(has_left)?),
                None if self.mode == Mode::Amend => None,
                None => {
                    each_game!(&tracker.fight, fight => fight.find_target(&typed)?.map(|id| fight.seat(id)))
                }
            };
        if let Some(seat) = found {
            return Ok(Some((seat, String::new())));
        }
        // A roll with changes is against some other of its kind, but odds may ask "what if".
        let mut changes = Cursor::new(&typed);
        let named = changes.longest(tracker.seats().into_iter().map(|seat| (seat.name.as_str(), seat)));
        Ok(named.filter(|_| self.mode == Mode::Odds).map(|seat| (seat, changes.rest().to_owned())))
    }

    fn combatant<G: Played>(&self, seat: &Seat, changes: &str, role: Role) -> Result<Party<G>, Refusal> {
        let tracker = self.tracker().expect("the combatant is of this fight");
        let may_act = tracker.is_played_by(seat, self.table.viewer)
            || self.table.is_group_test && seat.player.is_some();
        if role == Role::Acts && self.mode == Mode::Roll && !may_act {
            refuse!("{} is not your character. Only the GM can act for it.", seat.name);
        }
        let identity = Identity { is_adjusted: !changes.is_empty(), ..seat.into() };
        self.check_may_use(tracker.hiding(seat), identity.is_adjusted, role)?;
        if self.is_stood_in_for(tracker.hiding(seat), role) {
            return Ok(Party::rested(Named { identity, ..self.library().find(G::Sheet::STAND_IN)? }));
        }
        let fight = G::fight_in(&tracker.fight).expect("the fight is of this game");
        let now = Fighter { state: &*fight.state_among_side(seat.id), ..fight.fighter(seat.id) };
        let snapshot = &tracker.sheets[&seat.sheet];
        let sheet = if identity.is_adjusted {
            snapshot.changed(changes, self.library())?
        } else {
            snapshot.read(self.rules().deathwatch.profiles)?
        };
        // Odds that change its Wounds ask about a fresh one.
        let is_remade = identity.is_adjusted && G::rested(&sheet) != G::rested(now.sheet);
        let state = if is_remade { G::rested(&sheet) } else { self.as_first_found::<G>(seat.id, now.state) };
        Ok(Party { identity, sheet, state })
    }

    fn as_first_found<G: Played>(&self, id: Id, now: &G::State) -> G::State {
        let then = || {
            let participants = self.table.participants.as_ref().filter(|_| self.mode == Mode::Amend)?;
            let who = if participants.actor == Some(id) { Who::Actor } else { Who::Target(0) };
            let (_, then) = participants.found.iter().find(|(other, _)| *other == id)?;
            Some(G::resumed(who, G::State::deserialize(then).ok()?, now))
        };
        then().unwrap_or_else(|| now.clone())
    }
}

fn has_left() -> Refusal {
    Refusal::new("Someone in that roll has left the fight. Nothing has changed.")
}

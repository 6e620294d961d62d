//! A fight: who is in it, whose turn it is, and how each stands. It is pure, and the same for both games.

mod change;
mod combatant;
mod counter;
mod game;
mod member;
mod names;
mod order;
mod playout;
mod position;
#[cfg(test)]
mod tests;
mod turns;

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

pub use combatant::{Arrival, Combatant, Habit, HiddenBy, Id, Seat, Team};
pub use counter::{Access, Counter, CounterChange, CounterEdit, Counters};
pub use game::{Fighter, Game, Health, Initiative, Moment, Rest, Turns, Who};
pub use order::{Clock, Pending, Slot, Turn};
pub use playout::{Conduct, Endings, Exchange, HeroCost, Pairings, Player, Playout, WhatIf};
pub use position::{Position, Undo};

use self::member::Member;
use crate::dice::Dice;
use crate::limits;
use crate::refusal::{Refusal, refuse};

#[derive(Clone, Debug)]
pub struct Fight<G: Game> {
    /// By the numbers that combatants know them by. Copies share one.
    sheets: BTreeMap<i32, Arc<G::Sheet>>,
    position: Position<G::State>,
    /// One for each of the position's combatants, in their order.
    members: Vec<Member<G>>,
    /// How many of them stand, by [`Team`].
    on_their_feet: [i32; 2],
    /// Its channel's, which are stored apart from it.
    counters: Counters,
    counters_when_forked: Counters,
    /// What has happened since it was forked. A playout, which shows nothing, keeps none.
    log: Option<Vec<Event<G>>>,
}

/// The only way in which a fight changes.
#[derive(Clone, Debug)]
pub enum Event<G: Game> {
    Joined(Box<Combatant<G::State>>, Initiative),
    Left(Seat),
    Befell(Id, G::Event),
    /// What a roll did is taken back, for its amendment to take its place.
    Restored(Id, Box<G::State>),
    /// Its character has been saved with the sheet of this number.
    Refitted(Id, i32),
    Counted(CounterChange),
    Reordered(Id, Initiative),
    Hidden(Id, HiddenBy),
    RoundBegan,
    /// Nobody could take this slot.
    SlotPassed(Id),
    TurnBegan(Turn),
    /// The turn that has begun is this combatant's.
    SlotTaken(Id),
    /// The turn's action is rolled.
    TurnSpent,
    /// Something was done with the turn, which puts its controls out of date.
    Acted,
    Chose(Id, Habit),
    Awaited(Pending),
    /// This roll waits no longer.
    Settled(i64),
    Ended,
}

impl<G: Game> Default for Fight<G> {
    fn default() -> Self {
        Self::of(BTreeMap::new(), Position::default(), Counters::default())
    }
}

impl<G: Game> Fight<G> {
    fn of(sheets: BTreeMap<i32, Arc<G::Sheet>>, position: Position<G::State>, counters: Counters) -> Self {
        let (members, on_their_feet, log) = (Vec::new(), [0; 2], Some(Vec::new()));
        let mut fight = Self {
            sheets,
            position,
            members,
            on_their_feet,
            counters_when_forked: counters.clone(),
            counters,
            log,
        };
        fight.count_members();
        fight
    }

    fn count_members(&mut self) {
        self.sheets.retain(|&number, _| self.position.seats().any(|seat| seat.sheet == number));
        let member = |each: &Combatant<_>| Member::new(Arc::clone(&self.sheets[&each.seat.sheet]), each);
        self.members = self.position.combatants().iter().map(member).collect();
        self.on_their_feet = [Team::Heroes, Team::Foes].map(|team| self.standing(team).count() as i32);
    }

    /// The fight that stands as `position`. `sheet` gives the sheet of each number.
    pub fn resumed<E>(
        position: Position<G::State>,
        mut sheet: impl FnMut(i32) -> Result<G::Sheet, E>,
    ) -> Result<Self, E> {
        let sheets =
            position.sheet_numbers().into_iter().map(|number| Ok((number, Arc::new(sheet(number)?))));
        Ok(Self::of(sheets.collect::<Result<_, E>>()?, position, Counters::default()))
    }

    /// Takes over the clock of a fight that nobody is in.
    pub fn unpeopled(position: Position<G::State>, counters: Counters) -> Self {
        Self::of(BTreeMap::new(), position, counters)
    }

    /// A copy on which to take a step, so that a refusal half way leaves nothing changed.
    pub fn fork(&self) -> Self {
        self.with_counters(self.counters.clone())
    }

    /// A [`fork`](Self::fork) in a channel that has `counters`.
    pub fn with_counters(&self, counters: Counters) -> Self {
        Self::of(self.sheets.clone(), self.position.clone(), counters)
    }

    pub fn counters(&self) -> &Counters {
        &self.counters
    }

    /// What has happened to them since it was forked.
    pub fn counter_edits(&self) -> Vec<CounterEdit> {
        self.counters.edits_since(&self.counters_when_forked)
    }

    pub fn position(&self) -> &Position<G::State> {
        &self.position
    }

    pub fn log(&self) -> &[Event<G>] {
        self.log.as_deref().unwrap_or_default()
    }

    pub fn seat(&self, id: Id) -> &Seat {
        &self.position[id].seat
    }

    #[inline]
    pub fn fighter(&self, id: Id) -> Fighter<'_, G> {
        let place = self.position.place_of(id);
        self.members[place].fighter(&self.position.combatants()[place])
    }

    /// How it stands, with whatever the others of its side do for it.
    pub fn state_among_side(&self, id: Id) -> Cow<'_, G::State> {
        let (fighter, team) = (self.fighter(id), self.seat(id).team);
        let all = self.position.combatants().iter().zip(&self.members);
        let side = all.filter(|(each, _)| each.seat.team == team).map(|(each, member)| member.fighter(each));
        G::among(fighter, side).map_or(Cow::Borrowed(fighter.state), Cow::Owned)
    }

    #[inline]
    pub fn health(&self, id: Id) -> Health {
        self.members[self.position.place_of(id)].health
    }

    pub fn is_standing(&self, id: Id) -> bool {
        self.health(id) != Health::Down
    }

    /// In the order in which they joined.
    pub fn standing(&self, team: Team) -> impl Iterator<Item = Id> {
        self.members
            .iter()
            .filter(move |member| member.team == team && member.is_standing())
            .map(|member| member.id)
    }

    pub fn happen(&mut self, event: Event<G>) {
        match event {
            Event::Befell(id, event) => self.happen_to(id, event),
            Event::Left(_) | Event::Counted(_) => {
                self.apply(&event);
                self.follow_up(event);
            }
            _ => self.happen_alone(event),
        }
    }

    /// For an event from which nothing follows.
    #[expect(clippy::inline_always, reason = "every turn has some, whose kind is known where they are made")]
    #[inline(always)]
    fn happen_alone(&mut self, event: Event<G>) {
        self.apply(&event);
        if let Some(log) = &mut self.log {
            log.push(event);
        }
    }

    #[inline]
    fn happen_to(&mut self, id: Id, event: G::Event) {
        if self.apply_to(id, &event) == Health::Down || G::may_lead_on(&event) {
            self.follow_up(Event::Befell(id, event));
        } else if let Some(log) = &mut self.log {
            log.push(Event::Befell(id, event));
            debug_assert!(
                self.log().last().is_some_and(|event| G::follows(self, event).is_empty()),
                "it led on"
            );
        }
    }

    fn follow_up(&mut self, event: Event<G>) {
        let follows = G::follows(self, &event);
        if let Some(log) = &mut self.log {
            log.push(event);
        }
        for event in follows {
            self.happen(event);
        }
    }

    /// Returns the combatant's health after it.
    #[inline]
    fn apply_to(&mut self, id: Id, event: &G::Event) -> Health {
        let place = self.position.place_of(id);
        G::apply(&self.members[place].sheet, self.position.state_at(place), event);
        if G::drops_slot(event) {
            self.position.drop_slot(id);
        }
        if G::is_shared(event) {
            self.share(id);
        }
        if G::may_change_health(event) {
            self.keep_up(place);
        }
        debug_assert!(self.members[place].is_up_with(&self.position[id]), "{event:?} changed it");
        self.members[place].health
    }

    /// After the state of the combatant at `place` has changed.
    fn keep_up(&mut self, place: usize) {
        let combatant = &self.position.combatants()[place];
        let member = &mut self.members[place];
        let (stood, by) = (member.is_standing(), member.keep_up(combatant));
        self.on_their_feet[member.team as usize] += i32::from(member.is_standing()) - i32::from(stood);
        self.position.move_initiative(member.id, by);
    }

    #[expect(clippy::inline_always, reason = "as for `happen_alone`")]
    #[inline(always)]
    fn apply(&mut self, event: &Event<G>) {
        let position = &mut self.position;
        match event {
            Event::Joined(combatant, initiative) => {
                position.enter((**combatant).clone(), *initiative);
                let member = Member::new(Arc::clone(&self.sheets[&combatant.seat.sheet]), combatant);
                position.move_initiative(combatant.seat.id, member.initiative_added);
                self.on_their_feet[member.team as usize] += i32::from(member.is_standing());
                self.members.push(member);
            }
            Event::Left(seat) => {
                position.leave(seat.id, G::TURNS);
                self.count_members();
            }
            Event::Befell(id, event) => _ = self.apply_to(*id, event),
            Event::Restored(id, state) => {
                position[*id].state.clone_from(state);
                self.share(*id);
                self.keep_up(self.position.place_of(*id));
            }
            Event::Refitted(id, number) => {
                let Combatant { seat, state } = &mut position[*id];
                G::refit(&self.sheets[&seat.sheet], &self.sheets[number], state);
                seat.sheet = *number;
                self.count_members();
            }
            Event::Counted(change) => self.counters.change(change),
            Event::Reordered(id, initiative) => position.reorder(*id, *initiative),
            Event::Hidden(id, hidden_by) => position[*id].seat.hidden_by = *hidden_by,
            Event::RoundBegan => position.clock.begin_round(),
            Event::SlotPassed(slot) => position.clock.used.push(*slot),
            Event::TurnBegan(turn) => position.clock.begin_turn(*turn),
            Event::SlotTaken(id) => position.clock.hand_turn_to(*id),
            Event::TurnSpent => position.clock.turn.iter_mut().for_each(|turn| turn.is_spent = true),
            Event::Acted => position.clock.actions += 1,
            Event::Chose(id, habit) => position[*id].seat.habit = Some(habit.clone().into()),
            Event::Awaited(attack) => position.clock.waiting.push(*attack),
            Event::Settled(roll) => position.clock.waiting.retain(|attack| attack.roll != *roll),
            Event::Ended => position.clock.is_over = true,
        }
    }

    /// The creatures on its side that have its sheet, itself among them, in the order in which they joined.
    fn copies(&self, id: Id) -> impl Iterator<Item = Id> {
        let own = self.seat(id);
        // An open creature must not show what a hidden one's sheet is.
        let is_alike = move |other: &Seat| {
            other.sheet == own.sheet
                || other.hidden_by == own.hidden_by && self.sheets[&other.sheet] == self.sheets[&own.sheet]
        };
        let is_copy = move |other: &&Seat| {
            own.player.or(other.player).is_none() && other.team == own.team && is_alike(other)
        };
        self.position.seats().filter(is_copy).map(|seat| seat.id)
    }

    /// A character's own, or the latest among a creature's copies.
    pub fn habit(&self, id: Id) -> Option<&Habit> {
        let habits = self.copies(id).chain([id]).filter_map(|id| self.seat(id).habit.as_deref());
        habits.max_by_key(|habit| habit.turn)
    }

    fn share(&mut self, id: Id) {
        let state = self.position[id].state.clone();
        for copy in self.copies(id).collect::<Vec<_>>() {
            G::share(&state, &mut self.position[copy].state);
        }
    }

    pub fn befall(&mut self, id: Id, events: impl IntoIterator<Item = G::Event>) {
        for event in events {
            self.happen_to(id, event);
        }
    }

    /// Gives a combatant another sheet, known by a new `number`. It keeps the harm that it has taken.
    pub fn refit(&mut self, id: Id, sheet: G::Sheet, number: i32) {
        self.sheets.insert(number, Arc::new(sheet));
        self.happen(Event::Refitted(id, number));
    }

    /// Adds the copies of a sheet, which are known by `number`: one that no other sheet here has had.
    pub fn add(&mut self, arrival: &Arrival<G>, number: i32, dice: &mut impl Dice) -> Result<(), Refusal> {
        if self.position.seats().count() + arrival.count > limits::COMBATANTS {
            refuse!(
                "The limit is {} combatants a fight. Make room with fight remove, or add many as one horde or group of henchmen.",
                limits::COMBATANTS
            );
        }
        self.add_as(self.position.free_names(&arrival.name, arrival.count), arrival, number, dice)?;
        // Latecomers find what they share as it stands.
        let latest = self.position.seats().last().map(|seat| seat.id);
        if let Some(first) = latest.and_then(|id| self.copies(id).next()) {
            self.share(first);
        }
        Ok(())
    }

    fn add_as(
        &mut self,
        names: impl IntoIterator<Item = String>,
        arrival: &Arrival<G>,
        number: i32,
        dice: &mut impl Dice,
    ) -> Result<(), Refusal> {
        let Arrival { ref sheet, team, player, hidden_by, .. } = *arrival;
        self.sheets.insert(number, sheet.clone());
        let state = arrival.carried.clone().unwrap_or_else(|| G::rested(sheet));
        for (name, initiative) in names.into_iter().zip(arrival.initiatives(dice)) {
            let id = self.position.clock.next_id();
            let seat = Seat { id, name, sheet: number, team, player, hidden_by, habit: None };
            self.happen(Event::Joined(Combatant { seat, state: state.clone() }.into(), initiative?));
        }
        Ok(())
    }
}

//! A fight: who is in it, whose turn it is, and how each stands. It is pure, and the same for both games.

mod combatant;
mod game;
mod names;
mod order;
mod playout;
mod state;
#[cfg(test)]
mod tests;
mod turns;

use std::collections::BTreeMap;
use std::sync::Arc;

pub use combatant::{Arrival, Combatant, Entry, Id, Team, Veil};
pub use game::{Fighter, Game, Health, Initiative, Moment, Turns, Who};
pub use order::{Clock, Pending, Slot, Turn};
pub use playout::{Player, Playout};
pub use state::{State, Undo};

use crate::dice::Dice;
use crate::limits;
use crate::refusal::{Refusal, refuse};

#[derive(Clone, Debug)]
pub struct Fight<G: Game> {
    /// By the numbers that combatants know them by. Copies share one.
    sheets: BTreeMap<i32, Arc<G::Sheet>>,
    state: State<G::Condition>,
    /// What has happened since it was forked.
    log: Vec<Event<G>>,
}

/// The only way in which a fight changes.
#[derive(Clone, Debug)]
pub enum Event<G: Game> {
    Joined(Combatant<G::Condition>, Initiative),
    Left(Entry),
    Befell(Id, G::Event),
    /// What a roll did is taken back, for its amendment to take its place.
    Restored(Id, G::Condition),
    Reordered(Id, Initiative),
    Veiled(Id, Veil),
    RoundBegan,
    /// Nobody could take this slot.
    SlotPassed(Id),
    TurnBegan(Turn),
    /// The turn that has begun is this combatant's.
    SlotTaken(Id),
    /// The turn's action is rolled.
    TurnSpent,
    Awaited(Pending),
    /// This roll waits no longer.
    Settled(i64),
    Ended,
}

impl<G: Game> Default for Fight<G> {
    fn default() -> Self {
        Self { sheets: BTreeMap::new(), state: State::default(), log: Vec::new() }
    }
}

impl<G: Game> Fight<G> {
    /// The fight that stands as `state`. `sheet` gives the sheet of each number.
    pub fn resumed<E>(
        state: State<G::Condition>,
        mut sheet: impl FnMut(i32) -> Result<G::Sheet, E>,
    ) -> Result<Self, E> {
        let sheets = state.sheet_numbers().into_iter().map(|number| Ok((number, Arc::new(sheet(number)?))));
        Ok(Self { sheets: sheets.collect::<Result<_, E>>()?, state, log: Vec::new() })
    }

    /// Takes over the clock of a fight that nobody is in.
    pub fn unpeopled(state: State<G::Condition>) -> Self {
        Self { state, ..Self::default() }
    }

    /// A copy on which to take a step, so that a refusal half way leaves nothing changed.
    pub fn fork(&self) -> Self {
        Self { sheets: self.sheets.clone(), state: self.state.clone(), log: Vec::new() }
    }

    pub fn state(&self) -> &State<G::Condition> {
        &self.state
    }

    pub fn log(&self) -> &[Event<G>] {
        &self.log
    }

    pub fn entry(&self, id: Id) -> &Entry {
        &self.state[id].entry
    }

    pub fn fighter(&self, id: Id) -> Fighter<'_, G> {
        let Combatant { entry, condition } = &self.state[id];
        Fighter { sheet: &self.sheets[&entry.sheet], condition, is_character: entry.player.is_some() }
    }

    pub fn health(&self, id: Id) -> Health {
        G::health(self.fighter(id))
    }

    pub fn is_standing(&self, id: Id) -> bool {
        self.health(id) != Health::Down
    }

    /// In the order in which they joined.
    pub fn standing(&self, team: Team) -> impl Iterator<Item = Id> {
        let members = self.state.entries().filter(move |entry| entry.team == team);
        members.map(|entry| entry.id).filter(|&id| self.is_standing(id))
    }

    pub fn happen(&mut self, event: Event<G>) {
        let state = &mut self.state;
        match &event {
            Event::Joined(combatant, initiative) => state.seat(combatant.clone(), *initiative),
            Event::Left(entry) => {
                state.unseat(entry.id, G::TURNS);
                self.sheets.retain(|&number, _| state.entries().any(|entry| entry.sheet == number));
            }
            Event::Befell(id, event) => {
                let Combatant { entry, condition } = &mut state[*id];
                G::apply(&self.sheets[&entry.sheet], condition, event);
                if G::drops_slot(event) {
                    state.drop_slot(*id);
                }
            }
            Event::Restored(id, condition) => state[*id].condition = condition.clone(),
            Event::Reordered(id, initiative) => state.reorder(*id, *initiative),
            Event::Veiled(id, veil) => state[*id].entry.veil = *veil,
            Event::RoundBegan => state.clock.begin_round(),
            Event::SlotPassed(slot) => state.clock.used.push(*slot),
            Event::TurnBegan(turn) => state.clock.begin_turn(*turn),
            Event::SlotTaken(id) => state.clock.hand_turn_to(*id),
            Event::TurnSpent => state.clock.turn.iter_mut().for_each(|turn| turn.is_spent = true),
            Event::Awaited(attack) => state.clock.waiting.push(*attack),
            Event::Settled(roll) => state.clock.waiting.retain(|attack| attack.roll != *roll),
            Event::Ended => state.clock.is_over = true,
        }
        match &event {
            Event::Befell(id, event) if G::is_shared(event) => self.share(*id),
            Event::Restored(id, _) => self.share(*id),
            _ => {}
        }
        self.log.push(event);
    }

    /// The creatures on its side that have its sheet, itself among them, in the order in which they joined.
    fn copies(&self, id: Id) -> impl Iterator<Item = Id> {
        let own = self.entry(id);
        // An open creature must not show what a hidden one's sheet is.
        let is_alike = move |other: &Entry| {
            other.sheet == own.sheet
                || other.veil == own.veil && self.sheets[&other.sheet] == self.sheets[&own.sheet]
        };
        let is_copy = move |other: &&Entry| {
            own.player.or(other.player).is_none() && other.team == own.team && is_alike(other)
        };
        self.state.entries().filter(is_copy).map(|entry| entry.id)
    }

    fn share(&mut self, id: Id) {
        let condition = self.state[id].condition.clone();
        for copy in self.copies(id).collect::<Vec<_>>() {
            G::share(&condition, &mut self.state[copy].condition);
        }
    }

    pub fn befall(&mut self, id: Id, events: impl IntoIterator<Item = G::Event>) {
        for event in events {
            self.happen(Event::Befell(id, event));
        }
    }

    /// Adds the copies of a sheet, which are known by `number`: one that no other sheet here has had.
    pub fn add(&mut self, arrival: &Arrival<G>, number: i32, dice: &mut impl Dice) -> Result<(), Refusal> {
        if self.state.entries().count() + arrival.count > limits::COMBATANTS {
            refuse!(
                "The limit is {} combatants a fight. Make room with fight remove, or add many as one horde or group of henchmen.",
                limits::COMBATANTS
            );
        }
        self.add_as(self.state.free_names(&arrival.name, arrival.count), arrival, number, dice)?;
        // Latecomers find what they share as it stands.
        let latest = self.state.entries().last().map(|entry| entry.id);
        if let Some(first) = latest.and_then(|id| self.copies(id).next()) {
            self.share(first);
        }
        Ok(())
    }

    fn add_as(
        &mut self,
        names: Vec<String>,
        arrival: &Arrival<G>,
        number: i32,
        dice: &mut impl Dice,
    ) -> Result<(), Refusal> {
        let Arrival { sheet, team, player, veil, .. } = arrival;
        self.sheets.insert(number, sheet.clone());
        let condition =
            arrival.carried.as_ref().map_or_else(|| G::rested(sheet), |had| G::returning(sheet, had));
        let mut shared = None;
        for name in names {
            let initiative = shared.map_or_else(|| G::initiative(sheet, arrival.initiative, dice), Ok)?;
            shared = Some(initiative).filter(|_| G::TURNS == Turns::Own);
            let id = self.state.clock.next_id();
            let entry = Entry { id, name, sheet: number, team: *team, player: *player, veil: *veil };
            self.happen(Event::Joined(Combatant { entry, condition: condition.clone() }, initiative));
        }
        Ok(())
    }
}

//! Passing the turn on, and what that does to those in the fight.

use super::{Event, Fight, Fighter, Game, Id, Moment, Slot, Turn, Turns};
use crate::dice::Dice;
use crate::refusal::{Refusal, refuse};

impl<G: Game> Fight<G> {
    pub fn turn(&self) -> Option<Turn> {
        self.position.clock.turn
    }

    /// Ends the turn, and begins the next. `who` takes its slot, or else the one in progress if that is open.
    pub fn next(&mut self, who: Option<Id>, dice: &mut impl Dice) -> Result<(), Refusal> {
        if who.is_some() && G::TURNS == Turns::Own {
            refuse!("who" => "Turns go by initiative in this game. Leave who out, or change the order with fight set.");
        }
        if let Some(who) = who
            && self.take_slot(who, dice)?
        {
            return Ok(());
        }
        if !self.is_anyone_standing() {
            refuse!("Nobody is standing. Bring someone in with fight join or fight add.");
        }
        if let Some(turn) = self.turn() {
            let moment = |id| if id == turn.who { Moment::TurnEnds } else { Moment::OthersTurnEnds };
            self.let_pass(moment, dice)?;
            let in_play = G::in_play(&self.position[turn.who].state);
            if !in_play.is_empty() {
                let over: Vec<_> = in_play.turn_ends().map(G::Event::from).collect();
                self.befall(turn.who, over);
            }
        }
        self.begin_turn(dice)?;
        match who.zip(self.turn()) {
            Some((who, turn)) if !self.take_slot(who, dice)? => Err(self.why_not(who, turn)),
            _ => Ok(()),
        }
    }

    /// Those who may take the turn in progress: none, once it is someone's for good.
    pub fn open_to(&self) -> impl Iterator<Item = Id> {
        self.turn().into_iter().filter(|turn| turn.is_open).flat_map(move |turn| {
            let team = self.standing(self.seat(turn.who).team);
            team.filter(move |&id| id == turn.who || !self.position.clock.has_acted(id))
        })
    }

    /// Returns whether it was open to `who`.
    pub fn take_slot(&mut self, who: Id, dice: &mut impl Dice) -> Result<bool, Refusal> {
        let is_open = self.open_to().any(|id| id == who);
        if is_open {
            let was_offered = self.turn().is_some_and(|turn| turn.who == who);
            self.happen(Event::SlotTaken(who));
            if !was_offered {
                self.begin_turn_of(who, dice)?;
            }
        }
        Ok(is_open)
    }

    pub fn rally(&mut self, dice: &mut impl Dice) -> Result<(), Refusal> {
        self.let_pass(|_| Moment::Rally, dice)
    }

    /// If it was their turn, the next begins.
    pub fn remove(&mut self, ids: &[Id], dice: &mut impl Dice) -> Result<(), Refusal> {
        let had_turn = self.turn().is_some_and(|turn| ids.contains(&turn.who));
        for &id in ids {
            self.happen(Event::Left(self.seat(id).clone()));
        }
        if had_turn { self.begin_turn(dice) } else { Ok(()) }
    }

    /// The slots that are in play. A team has as many as it has members standing, so it loses its
    /// last when one drops; but one that drops after its turn costs nobody else theirs.
    pub fn live_slots(&self) -> impl Iterator<Item = &Slot> {
        let counts = |id| self.is_standing(id) || self.position.clock.has_acted(id);
        let mut left = [0, 0];
        for seat in self.position.seats().filter(|seat| counts(seat.id)) {
            left[seat.team as usize] += 1;
        }
        self.position.slots().iter().filter(move |slot| {
            left[slot.team as usize] -= 1;
            left[slot.team as usize] >= 0
        })
    }

    fn is_anyone_standing(&self) -> bool {
        self.on_their_feet != [0; 2]
    }

    fn begin_turn(&mut self, dice: &mut impl Dice) -> Result<(), Refusal> {
        while self.is_anyone_standing() {
            let Some(slot) = self.position.clock.next_slot(self.position.slots()) else {
                self.happen_alone(Event::RoundBegan);
                self.let_pass(|_| Moment::RoundBegins, dice)?;
                continue;
            };
            let Some(turn) = self.turn_in(slot) else {
                self.happen_alone(Event::SlotPassed(slot.id));
                continue;
            };
            self.happen_alone(Event::TurnBegan(turn));
            self.begin_turn_of(turn.who, dice)?;
            // A horde can break as its turn begins.
            if self.is_standing(turn.who) {
                break;
            }
        }
        Ok(())
    }

    #[inline]
    fn begin_turn_of(&mut self, who: Id, dice: &mut impl Dice) -> Result<(), Refusal> {
        // What happens each turn happens once a round, however many slots it is offered.
        if G::heeds(Moment::TurnBegins, self.fighter(who)) && !self.position.clock.gave_way.contains(&who) {
            self.heed(Moment::TurnBegins, who, dice)?;
        }
        if let Some(counts) = G::in_play(&self.position[who].state).turn_begins() {
            self.happen(Event::Befell(who, counts.into()));
        }
        Ok(())
    }

    /// Whom `slot` is offered to: its owner, or else the first of the team that has yet to act.
    fn turn_in(&self, slot: Slot) -> Option<Turn> {
        let is_ready = |&id: &Id| !self.position.clock.has_acted(id) && self.is_standing(id);
        let others = self.position.slots().iter().filter(|other| other.team == slot.team);
        let who = match G::TURNS {
            Turns::Own => Some(slot.owner).filter(|&id| self.is_standing(id)),
            Turns::Slots => [slot.owner].into_iter().chain(others.map(|other| other.owner)).find(is_ready),
        }?;
        Some(Turn { slot: slot.id, who, is_open: G::TURNS == Turns::Slots, is_spent: false })
    }

    /// For everyone in turn. `moment` says what it is to each, which to most is nothing.
    #[inline]
    fn let_pass(&mut self, moment: impl Fn(Id) -> Moment, dice: &mut impl Dice) -> Result<(), Refusal> {
        let mut place = 0;
        loop {
            let mut rest = self.members[place..].iter().zip(&self.position.combatants()[place..]);
            let heeding = rest.position(|(member, each)| G::heeds(moment(member.id), member.fighter(each)));
            let Some(passed) = heeding else { return Ok(()) };
            let id = self.members[place + passed].id;
            self.heed(moment(id), id, dice)?;
            place += passed + 1;
        }
    }

    fn heed(&mut self, moment: Moment, id: Id, dice: &mut impl Dice) -> Result<(), Refusal> {
        let events = G::at(moment, Fighter { state: &*self.state_among_side(id), ..self.fighter(id) }, dice)?;
        self.befall(id, events);
        Ok(())
    }

    fn why_not(&self, who: Id, turn: Turn) -> Refusal {
        let (seat, team) = (self.seat(who), self.seat(turn.who).team);
        let why = match () {
            () if !self.is_standing(who) => "is down".to_owned(),
            () if seat.team != team => format!("cannot take the next slot, which belongs to the {team}"),
            () => "has acted this round".to_owned(),
        };
        Refusal::new(format!("{} {why}. Name another, or leave who out.", seat.name)).of("who")
    }
}

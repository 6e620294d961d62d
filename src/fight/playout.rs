//! A whole fight, played out unattended again and again through the tracker's own steps.
//!
//! Heroes attack the first standing foe, and foes a standing hero at random. A game's [`Player`] says how.

use super::{Arrival, Event, Fight, Game, Id, Team, Who};
use crate::dice::{Dice, Fair, Purpose, Trials};
use crate::limits;
use crate::odds::{Dist, Halt};
use crate::refusal::Refusal;

/// Takes everyone's turns.
pub trait Player<G: Game> {
    /// What `actor` does to `target`, and to itself.
    fn play(
        &mut self,
        fight: &Fight<G>,
        actor: Id,
        target: Id,
        dice: &mut Fair,
    ) -> Result<Vec<(Who, G::Event)>, Refusal>;
}

pub struct Playout<G: Game> {
    /// As it stands. A turn in progress is still to be taken.
    pub fight: Fight<G>,
    /// They join it, and roll their initiative anew, in each trial.
    pub arrivals: Vec<Arrival<G>>,
    /// Looked at each turn, as the first of a pairing weighs its attacks, which can be slow.
    pub halt: Halt,
}

/// Shares of all the trials.
#[derive(Default)]
pub struct Endings {
    pub wins: f64,
    pub draws: f64,
    pub anyone_down: f64,
    /// For each hero who starts on their feet, in the order in which they joined.
    pub down: Vec<f64>,
    /// The one in progress counts.
    pub rounds: Dist,
    /// In a trial, on average.
    pub turns: f64,
}

struct Ending {
    /// `None` for a draw.
    winner: Option<Team>,
    rounds: i32,
}

impl<G: Game> Playout<G> {
    /// Each arrival, with the number of its sheet.
    fn numbered(&self) -> impl Iterator<Item = (&Arrival<G>, i32)> {
        self.arrivals.iter().zip(self.fight.sheets.keys().last().map_or(1, |taken| taken + 1)..)
    }

    /// With everyone in it, under initiatives that no trial uses.
    pub fn seated(&self) -> Result<Fight<G>, Refusal> {
        let (mut fight, mut dice) = (self.fight.fork(), Fair::new(Some(0)));
        for (arrival, number) in self.numbered() {
            fight.add(arrival, number, &mut dice)?;
        }
        Ok(fight)
    }

    pub fn simulate(&self, player: &mut impl Player<G>, trials: &mut Trials<'_>) -> Result<Endings, Refusal> {
        let (mut endings, mut heroes, share) = (Endings::default(), Vec::new(), trials.share());
        // Finding free names takes as long as a round, so it is done once.
        let seated = self.seated()?;
        trials.run(|dice| {
            let mut fight = self.fight.fork();
            for (arrival, number) in self.numbered() {
                let copies = seated.position.seats().filter(|seat| seat.sheet == number);
                fight.add_as(copies.map(|seat| seat.name.clone()).collect(), arrival, number, dice)?;
            }
            heroes.clear();
            heroes.extend(fight.standing(Team::Heroes));
            let Ending { winner, rounds } = self.finish(&mut fight, player, dice)?;

            endings.wins += f64::from(winner == Some(Team::Heroes));
            endings.draws += f64::from(winner.is_none());
            endings.anyone_down += f64::from(fight.standing(Team::Heroes).count() < heroes.len());
            endings.down.resize(heroes.len(), 0.0);
            for (down, &hero) in endings.down.iter_mut().zip(&heroes) {
                *down += f64::from(!fight.is_standing(hero));
            }
            endings.rounds.add(rounds, 1.0);
            endings.turns += f64::from(fight.position.clock.turns - self.fight.position.clock.turns);
            Ok(())
        })?;
        let Endings { wins, draws, anyone_down, down, rounds, turns } = &mut endings;
        [wins, draws, anyone_down, turns].into_iter().chain(down).for_each(|count| *count *= share);
        *rounds = rounds.scaled(share);
        Ok(endings)
    }

    fn finish(
        &self,
        fight: &mut Fight<G>,
        player: &mut impl Player<G>,
        dice: &mut Fair,
    ) -> Result<Ending, Refusal> {
        let before = (fight.position.clock.round - 1).max(0);
        let mut is_due = fight.turn().is_some_and(|turn| fight.is_standing(turn.who));
        loop {
            self.halt.check()?;
            fight.log.clear();
            if !std::mem::take(&mut is_due) {
                fight.next(None, dice)?;
            }
            let rounds = fight.position.clock.round - before;
            if let Some(winner) = fight.winner() {
                return Ok(Ending { winner: Some(winner), rounds: rounds - fight.rounds_since_rout() });
            }
            if rounds > limits::FIGHT_ROUNDS {
                return Ok(Ending { winner: None, rounds: limits::FIGHT_ROUNDS });
            }
            fight.log.clear();
            fight.play_turn(player, dice)?;
            if let Some(winner) = fight.winner() {
                return Ok(Ending { winner: Some(winner), rounds });
            }
        }
    }
}

impl<G: Game> Fight<G> {
    /// If what is in the log has decided it. If both sides fall together, the party has not won.
    fn winner(&self) -> Option<Team> {
        self.log.iter().find(|event| matches!(event, &&Event::Befell(id, _) if !self.is_standing(id)))?;
        let is_beaten = |team| self.standing(team).next().is_none();
        if is_beaten(Team::Heroes) { Some(Team::Foes) } else { is_beaten(Team::Foes).then_some(Team::Heroes) }
    }

    /// A horde breaks as its turn begins, and the turn passes on, perhaps into a round that is never fought.
    fn rounds_since_rout(&self) -> i32 {
        let is_rout =
            |event: &Event<G>| matches!(event, Event::TurnBegan(turn) if !self.is_standing(turn.who));
        let since = self.log.iter().rposition(is_rout).map_or(&[][..], |rout| &self.log[rout..]);
        since.iter().filter(|event| matches!(event, Event::RoundBegan)).count() as i32
    }

    fn play_turn(&mut self, player: &mut impl Player<G>, dice: &mut Fair) -> Result<(), Refusal> {
        let first_listed = self.open_to().next();
        first_listed.map(|who| self.take_slot(who, dice)).transpose()?;
        let actor = self.turn().expect("someone is standing").who;
        let target = match self.seat(actor).team {
            Team::Heroes => self.standing(Team::Foes).next(),
            Team::Foes => {
                let heroes = self.standing(Team::Heroes).count() as i32;
                self.standing(Team::Heroes).nth(dice.roll(heroes, Purpose::new("the target"))? as usize - 1)
            }
        };
        let target = target.expect("both sides are standing");
        let events = player.play(self, actor, target, dice);
        let named =
            |refusal: Refusal| Refusal::new(format!("{}: {}", self.seat(actor).name, refusal.message()));
        for (who, event) in events.map_err(named)? {
            self.happen(Event::Befell(if who == Who::Actor { actor } else { target }, event));
        }
        Ok(())
    }
}

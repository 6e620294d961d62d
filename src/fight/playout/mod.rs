//! A whole fight, played out unattended again and again through the tracker's own steps.
//!
//! This decides who attacks whom. A game's [`Player`] says how.

mod endings;
mod pairings;
mod player;

use endings::Ending;
pub use endings::{Endings, HeroCost};
pub use pairings::Pairings;
pub use player::{Exchange, Player};

use super::{Arrival, Fight, Game, Id, Team, Who};
use crate::dice::{Dice, Fair, Purpose, Trials};
use crate::limits;
use crate::refusal::Refusal;
use crate::text::choice;

choice! {
    /// A way in which a real table may play it otherwise.
    pub enum WhatIf {
        /// Melee a round sooner
        Sooner = "melee_sooner",
        /// Melee a round later
        Later = "melee_later",
        /// A careless party
        Careless = "careless_party",
        /// Foes who gang up
        Ruthless = "foes_gang_up",
    }
}

/// How everyone behaves. As a rule, heroes choose their targets and spend their points, and foes attack at random.
#[derive(Clone, Copy)]
pub struct Conduct {
    /// The rounds of shooting before melee.
    pub contact: i32,
    pub what_if: Option<WhatIf>,
}

impl Conduct {
    fn is_in_contact(self, round: i32) -> bool {
        let shift =
            i32::from(self.what_if == Some(WhatIf::Later)) - i32::from(self.what_if == Some(WhatIf::Sooner));
        round > self.contact + shift
    }

    fn chooses_targets(self, team: Team) -> bool {
        match team {
            Team::Heroes => self.what_if != Some(WhatIf::Careless),
            Team::Foes => self.what_if == Some(WhatIf::Ruthless),
        }
    }

    fn may_spend(self, team: Team) -> bool {
        team == Team::Foes || self.what_if != Some(WhatIf::Careless)
    }
}

pub struct Playout<G: Game> {
    /// As it stands. A turn whose action is not yet rolled is still to be taken.
    start: Fight<G>,
    /// In the order in which they joined.
    arrivals: Vec<Arrival<G>>,
    /// With everyone in it, under initiatives that no trial uses.
    seated: Fight<G>,
    /// Everyone, in the order in which they were listed.
    listed: Vec<Id>,
}

impl<G: Game> Playout<G> {
    /// `arrivals` join in the order of their sheets' `text`, so that the order of a list can settle no tie.
    pub fn new(
        start: Fight<G>,
        arrivals: Vec<Arrival<G>>,
        text: impl Fn(&G::Sheet) -> String,
    ) -> Result<Self, Refusal> {
        let first_free = start.sheets.keys().last().map_or(1, |taken| taken + 1);
        let mut arrivals: Vec<_> = arrivals.into_iter().zip(first_free..).collect();
        let (mut named, mut seated, mut dice) = (start.fork(), start.fork(), Fair::new(Some(0)));
        for (arrival, number) in &arrivals {
            named.add(arrival, *number, &mut dice)?;
        }
        arrivals.sort_by_cached_key(|(arrival, _)| (arrival.team, text(&arrival.sheet), arrival.count));
        for (arrival, number) in &arrivals {
            let copies = named.position.seats().filter(|seat| seat.sheet == *number);
            seated.add_as(copies.map(|seat| seat.name.clone()), arrival, *number, &mut dice)?;
        }
        let mut listed: Vec<_> = seated.position.seats().map(|seat| seat.id).collect();
        listed.sort_by_key(|&id| Some(seated.seat(id).sheet).filter(|&number| number >= first_free));
        Ok(Self {
            start,
            arrivals: arrivals.into_iter().map(|(arrival, _)| arrival).collect(),
            seated,
            listed,
        })
    }

    pub fn seated(&self) -> &Fight<G> {
        &self.seated
    }

    /// Those who start on their feet, as they were listed.
    pub fn side(&self, team: Team) -> impl Iterator<Item = Id> {
        self.listed
            .iter()
            .copied()
            .filter(move |&id| self.seated.seat(id).team == team && self.seated.is_standing(id))
    }

    /// Those who were not in the fight already.
    pub fn added(&self) -> &[Id] {
        &self.listed[self.start.position.combatants().len()..]
    }

    /// Those that could change this fight. `contact` is `None` in a game that has no closing.
    pub fn what_ifs(&self, contact: Option<i32>) -> Vec<WhatIf> {
        let round = self.start.position.clock.round.max(1);
        let each = [
            (WhatIf::Sooner, contact >= Some(round)),
            (WhatIf::Later, contact >= Some(round - 1)),
            (WhatIf::Careless, true),
            (WhatIf::Ruthless, self.side(Team::Heroes).count() > 1),
        ];
        each.into_iter().filter(|&(_, matters)| matters).map(|(what_if, _)| what_if).collect()
    }

    /// `pairings` are those of the [`seated`](Self::seated) fight.
    pub fn simulate<P: Player<G>>(
        &self,
        pairings: &mut Pairings<'_, G, P>,
        conduct: Conduct,
        trials: &mut Trials<'_>,
    ) -> Result<Endings, Refusal> {
        let mut endings = Endings::new::<G, P>(&self.seated, &self.side(Team::Heroes).collect::<Vec<_>>());
        let mut trial =
            Trial { fight: Fight { log: None, ..self.seated.fork() }, pairings, conduct, events: Vec::new() };
        trials.run(|dice| {
            self.restart(&mut trial.fight, dice)?;
            let ending = trial.finish(dice)?;
            endings.count::<G, P>(&trial.fight, &ending);
            Ok(())
        })?;
        Ok(endings.scaled(trials.share()))
    }

    /// Takes a fork of the seated fight back to the start, where the arrivals roll their initiative anew.
    fn restart(&self, fight: &mut Fight<G>, dice: &mut Fair) -> Result<(), Refusal> {
        fight.position.go_back_to(&self.seated.position, &self.start.position);
        fight.members.clone_from(&self.seated.members);
        fight.on_their_feet = self.seated.on_their_feet;
        fight.counters.clone_from(&self.seated.counters);
        let mut arrived = self.seated.members[self.start.members.len()..].iter();
        for arrival in &self.arrivals {
            for (initiative, member) in arrival.initiatives(dice).zip(&mut arrived) {
                fight.position.give_slot(member.id, initiative?);
                fight.position.move_initiative(member.id, member.initiative_added);
            }
        }
        Ok(())
    }
}

/// One playing of the fight.
struct Trial<'a, 'p, G: Game, P: Player<G>> {
    fight: Fight<G>,
    pairings: &'a mut Pairings<'p, G, P>,
    conduct: Conduct,
    /// Room for a turn's.
    events: Vec<(Who, G::Event)>,
}

impl<G: Game, P: Player<G>> Trial<'_, '_, G, P> {
    fn finish(&mut self, dice: &mut Fair) -> Result<Ending, Refusal> {
        let clock = &self.fight.position.clock;
        let (rounds_before, turns_before) = ((clock.round - 1).max(0), clock.turns);
        let mut is_due =
            self.fight.turn().is_some_and(|turn| !turn.is_spent && self.fight.is_standing(turn.who));
        let (winner, rounds) = loop {
            self.pairings.halt.check()?;
            let round_before = self.fight.position.clock.round;
            if !std::mem::take(&mut is_due) {
                self.fight.next(None, dice)?;
            }
            let rounds = self.fight.position.clock.round - rounds_before;
            if let Some(winner) = self.fight.winner() {
                break (Some(winner), rounds - i32::from(self.fight.is_unfought_since(round_before)));
            }
            if rounds > limits::FIGHT_ROUNDS {
                break (None, limits::FIGHT_ROUNDS);
            }
            let actor = self.fight.turn().expect("someone is standing").who;
            self.play_turn(actor, dice).map_err(|refusal| {
                Refusal::new(format!("{}: {}", self.pairings.fight.seat(actor).name, refusal.message()))
            })?;
            if let Some(winner) = self.fight.winner() {
                break (Some(winner), rounds);
            }
        };
        Ok(Ending { winner, rounds, turns: self.fight.position.clock.turns - turns_before })
    }

    fn target(&mut self, actor: Id, team: Team, dice: &mut Fair) -> Result<Id, Refusal> {
        let target = if self.conduct.chooses_targets(team) {
            self.pairings.first_target(&self.fight, actor)?
        } else {
            let count = self.fight.on_their_feet[team.other() as usize];
            self.fight.standing(team.other()).nth(dice.roll(count, Purpose::new("the target"))? as usize - 1)
        };
        Ok(target.expect("both sides are standing"))
    }

    fn play_turn(&mut self, actor: Id, dice: &mut Fair) -> Result<(), Refusal> {
        let team = self.fight.seat(actor).team;
        let may_spend = self.conduct.may_spend(team);
        while may_spend
            && let events = P::recover(self.fight.fighter(actor), dice)?
            && !events.is_empty()
        {
            self.fight.befall(actor, events);
        }
        let target = self.target(actor, team, dice)?;
        let (player, ranked) = self.pairings.ranked(actor, target);
        let (ranking, _) = ranked.as_ref().map_err(Refusal::clone)?;
        let exchange = Exchange {
            actor: self.fight.fighter(actor),
            target: self.fight.fighter(target),
            is_in_contact: self.conduct.is_in_contact(self.fight.position.clock.round),
            may_spend,
        };
        player.play(ranking, &exchange, dice, &mut self.events)?;
        for (who, event) in self.events.drain(..) {
            self.fight.happen_to(if who == Who::Actor { actor } else { target }, event);
        }
        Ok(())
    }
}

impl<G: Game> Fight<G> {
    /// If both sides fall together, the party has not won.
    fn winner(&self) -> Option<Team> {
        let is_beaten = |team| self.on_their_feet[team as usize] == 0;
        if is_beaten(Team::Heroes) { Some(Team::Foes) } else { is_beaten(Team::Foes).then_some(Team::Heroes) }
    }

    /// Whether the round has begun since `round`, and after the last fall. A horde breaks as its turn begins, and
    /// the turn passes on, perhaps into a round that is never fought.
    fn is_unfought_since(&self, round: i32) -> bool {
        let clock = &self.position.clock;
        clock.round > round.max(1) && clock.acted.iter().all(|&(who, _)| self.is_standing(who))
    }
}

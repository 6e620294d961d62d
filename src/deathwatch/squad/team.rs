//! The kill-team in a fight: what each of its members may do, and what that does to the others.

use super::ability::Figures;
use super::{Ability, COHESION, Order, SquadEvent};
use crate::deathwatch::{Deathwatch, Event, Facing, Fear, Sheet, Tracked};
use crate::effect::EffectEvent;
use crate::fight::{self, Counter, CounterChange, Fight, Id};
use crate::refusal::{Refusal, refuse};
use crate::text::{is_same_name, joined, key};

type FightEvent = fight::Event<Deathwatch>;

/// The side of one combatant, as that one sees it.
#[derive(Clone, Copy)]
pub struct KillTeam<'a> {
    fight: &'a Fight<Deathwatch>,
    id: Id,
}

fn befell(id: Id, event: impl Into<Event>) -> FightEvent {
    FightEvent::Befell(id, event.into())
}

fn cohesion_moves(by: i32) -> FightEvent {
    FightEvent::Counted(CounterChange::Move { name: COHESION.to_owned(), by })
}

impl Sheet {
    /// `None` is for all. A Chapter may be named in the singular.
    pub fn is_of_chapter(&self, wanted: Option<&str>) -> bool {
        let singular = |name: &str| key(name).trim_end_matches('s').to_owned();
        wanted
            .is_none_or(|wanted| self.chapter.as_deref().is_some_and(|own| singular(own) == singular(wanted)))
    }
}

impl<'a> KillTeam<'a> {
    pub fn of(fight: &'a Fight<Deathwatch>, id: Id) -> Self {
        Self { fight, id }
    }

    fn own(self) -> Tracked<'a> {
        self.fight.fighter(self.id)
    }

    fn all(self) -> impl Iterator<Item = (Id, Tracked<'a>)> {
        let team = self.fight.seat(self.id).team;
        let side = self.fight.position().seats().filter(move |seat| seat.team == team);
        side.map(move |seat| (seat.id, self.fight.fighter(seat.id)))
    }

    /// Those in Squad Mode.
    pub fn members(self) -> impl Iterator<Item = (Id, Tracked<'a>)> {
        self.all().filter(|(_, each)| each.state.is_in_squad)
    }

    /// `None` if there is none, or it is down.
    pub fn leader(self) -> Option<(Id, Tracked<'a>)> {
        self.all().find(|&(id, each)| each.state.squad.is_leader && self.fight.is_standing(id))
    }

    pub fn cohesion(self) -> Option<&'a Counter> {
        self.fight.counters().get(COHESION)
    }

    fn cohesion_left(self) -> i32 {
        self.cohesion().map_or(0, |counter| counter.value)
    }

    /// What `ability` would cost now.
    pub fn cost(self, ability: &Ability) -> i32 {
        let is_paid = ability.is_sustained
            && self.all().any(|(_, each)| each.state.squad.paid.contains(&key(&ability.name)));
        if is_paid { 0 } else { ability.cost }
    }

    pub fn allows(self, ability: &Ability) -> Result<(), Refusal> {
        let (own, name, cost, left) = (self.own(), &ability.name, self.cost(ability), self.cohesion_left());
        let who = &self.fight.seat(self.id).name;
        match &ability.chapter {
            _ if !self.fight.is_standing(self.id) => {
                refuse!("{who} is down. If that is wrong, put it right with fight set.")
            }
            Some(chapter) if !own.sheet.is_of_chapter(Some(chapter)) => {
                refuse!(
                    "{name} is for the {chapter}. If {who} is one of them, add to the sheet: chapter: {chapter}"
                )
            }
            _ if ability.is_solo && own.state.is_in_squad => {
                refuse!("{name} needs Solo Mode. Use fight set change:solo mode.")
            }
            _ if !ability.is_solo && !own.state.is_in_squad => {
                refuse!(
                    "{name} needs Squad Mode. Enter it with fight set change:squad mode, or change:challenge."
                )
            }
            _ if cost > left => refuse!(
                "{name} costs {cost} Cohesion, and the kill-team has {left}. A Fate point restores 1: fight set change:fate cohesion."
            ),
            _ => Ok(()),
        }
    }

    fn figures(self) -> Figures {
        Figures {
            rank: self.own().sheet.rank(),
            members: self.members().filter(|&(id, _)| self.fight.is_standing(id)).count() as i32,
            leader: self.leader().map_or(0, |(_, leader)| leader.fellowship_bonus()),
        }
    }

    /// What `ability` would do now, in its own words.
    pub fn words(self, ability: &Ability) -> String {
        joined(ability.filled(self.figures()).map(|part| part.replace('"', "")), "; ")
    }

    /// What happens to the combatant when it uses `ability`.
    pub fn using(self, ability: &Ability) -> Result<Event, Refusal> {
        self.allows(ability)?;
        let (figures, cost) = (self.figures(), self.cost(ability));
        Ok(if ability.is_solo {
            EffectEvent::Set(ability.active(figures)?).into()
        } else {
            SquadEvent::Calls(ability.order(figures, cost)?.into()).into()
        })
    }

    /// How the combatant meets Fear. The kill-team tests once a fight: its leader, or with none, its first member.
    pub fn facing(self) -> Facing {
        let first = self.members().find(|&(id, _)| self.fight.is_standing(id));
        let tester = first.and(self.leader()).or(first).map(|(id, _)| id);
        let is_due = self.all().all(|(_, each)| !each.state.squad.has_faced_fear);
        match self.own().effects().facing() {
            Facing::Solo if is_due && tester == Some(self.id) => Facing::Leads,
            Facing::Solo if self.own().state.is_in_squad => Facing::Led,
            own => own,
        }
    }

    /// The Fear that the combatant has faced weighs on it only in Solo Mode.
    fn fear_follows_mode(self) -> Option<FightEvent> {
        let (own, facing) = (self.own(), self.own().effects().facing());
        let fear = Some(Fear { rating: own.state.fear_faced, facing })
            .filter(|fear| fear.rating > 0 && facing == Facing::Solo)?;
        let event = if own.state.is_in_squad {
            EffectEvent::Ended(Fear::EFFECT.into())
        } else {
            fear.effect_when_solo()
        };
        Some(befell(self.id, Event::Realigned(event)))
    }

    fn spends_turn(self) -> Option<FightEvent> {
        self.fight.turn().filter(|turn| turn.who == self.id).map(|_| FightEvent::TurnSpent)
    }

    /// A new leader in the middle of a mission finds Cohesion as the old one left it.
    fn led(self) -> Vec<FightEvent> {
        let others = self.all().filter(|&(id, each)| id != self.id && each.state.squad.is_leader);
        let mut all: Vec<_> = others.map(|(id, _)| befell(id, SquadEvent::StandsDown)).collect();
        let top = self.own().cohesion();
        let value = self.cohesion().filter(|_| !all.is_empty()).map_or(top, |counter| counter.value.min(top));
        all.push(FightEvent::Counted(CounterChange::Start {
            name: COHESION.to_owned(),
            value,
            top: Some(top),
        }));
        all
    }

    /// One who enters is served by the sustained abilities that are under way.
    fn joined(self) -> Vec<FightEvent> {
        let (mut names, mut served) = (Vec::<&str>::new(), Vec::new());
        for (_, Tracked { state, .. }) in self.members() {
            for ability in &state.squad.serving {
                if self.own().sheet.is_of_chapter(ability.chapter.as_deref())
                    && !names.iter().any(|other| is_same_name(other, &ability.name))
                    && let Some(active) = state.effects.get(&ability.name)
                {
                    names.push(&ability.name);
                    served.push(befell(self.id, SquadEvent::Served(ability.clone(), active.clone())));
                }
            }
        }
        served
    }

    /// Paying comes last, as it may take everyone out of Squad Mode, and so end a sustained ability.
    fn called(self, Order { serving, active, cost, is_sustained, marks }: &Order) -> Vec<FightEvent> {
        let marked =
            self.fight.position().seats_where(|state| *marks && state.effects.get(Ability::MARKED).is_some());
        let unmarked = marked.map(|seat| befell(seat.id, EffectEvent::Ended(Ability::MARKED.into())));
        let served =
            self.members().filter(|(_, member)| member.sheet.is_of_chapter(serving.chapter.as_deref()));
        let served = served.map(|(id, _)| {
            if *is_sustained {
                befell(id, SquadEvent::Served(serving.clone(), active.clone()))
            } else {
                befell(id, EffectEvent::Set(active.clone()))
            }
        });
        unmarked.chain(served).chain((*cost > 0).then(|| cohesion_moves(-cost))).collect()
    }

    fn rattled(self, roll: i32) -> Vec<FightEvent> {
        let round = self.fight.position().clock().round;
        if !self.own().state.is_in_squad
            || self.all().any(|(_, each)| each.state.squad.rattled_in == Some(round))
        {
            return Vec::new();
        }
        let test = self.leader().and_then(|(id, leader)| Some((id, leader.leadership()?)));
        let holds = test.as_ref().is_some_and(|(_, (_, test))| test.passes(roll));
        let tested = test.map(|(id, (tested, test))| {
            befell(id, SquadEvent::Steadies { tested, needed: test.needed(), roll })
        });
        let lost = [befell(self.id, SquadEvent::CostsCohesion { round }), cohesion_moves(-1)];
        tested.into_iter().chain(lost.into_iter().filter(|_| !holds)).collect()
    }

    fn after(self, event: &SquadEvent) -> Vec<FightEvent> {
        match *event {
            SquadEvent::Leads => self.led(),
            SquadEvent::Enters { is_free } => self
                .joined()
                .into_iter()
                .chain(self.fear_follows_mode())
                .chain(self.spends_turn().filter(|_| !is_free))
                .collect(),
            SquadEvent::Challenges(roll) => {
                vec![befell(self.id, SquadEvent::Challenged { roll, cohesion: self.cohesion_left() })]
            }
            SquadEvent::Challenged { roll, cohesion } if roll <= cohesion => {
                vec![befell(self.id, SquadEvent::Enters { is_free: true })]
            }
            SquadEvent::Challenged { .. } => Vec::from_iter(self.spends_turn()),
            SquadEvent::GoesSolo => Vec::from_iter(self.fear_follows_mode()),
            SquadEvent::FacesFear { lost } => self
                .fear_follows_mode()
                .into_iter()
                .chain((lost > 0).then(|| cohesion_moves(-lost)))
                .collect(),
            SquadEvent::Rallies => vec![cohesion_moves(1)],
            SquadEvent::Calls(ref order) => self.called(order),
            SquadEvent::CallsOff(ref name) => {
                let served = self.members().filter(|(_, member)| member.state.effects.get(name).is_some());
                served.map(|(id, _)| befell(id, EffectEvent::Ended(name.as_str().into()))).collect()
            }
            SquadEvent::Rattled(roll) => self.rattled(roll),
            _ => Vec::new(),
        }
    }
}

/// Refuses what the kill-team's Cohesion does not allow.
pub(in crate::deathwatch) fn check(
    fight: &Fight<Deathwatch>,
    id: Id,
    event: &SquadEvent,
) -> Result<(), Refusal> {
    let team = KillTeam::of(fight, id);
    match (event, team.cohesion()) {
        (SquadEvent::Leads, Some(_)) if team.own().state.squad.is_leader => {
            refuse!("It leads already. To change Cohesion, use counter name:Cohesion.")
        }
        (SquadEvent::Enters { .. } | SquadEvent::Challenges(_) | SquadEvent::Rallies, None) => {
            refuse!(
                "The kill-team has no Cohesion until it has a leader. Name one with fight set change:leader."
            )
        }
        (SquadEvent::Enters { .. } | SquadEvent::Challenges(_), Some(Counter { value: 0, .. })) => {
            refuse!(
                "At Cohesion 0 nobody can be in Squad Mode. A Fate point restores 1: fight set change:fate cohesion."
            )
        }
        (SquadEvent::Rallies, Some(Counter { value, top: Some(top), .. })) if value >= top => {
            refuse!("Cohesion is full, so the Fate point is not spent.")
        }
        _ => Ok(()),
    }
}

/// What `event` does to the kill-team.
pub(in crate::deathwatch) fn follows(fight: &Fight<Deathwatch>, event: &FightEvent) -> Vec<FightEvent> {
    match event {
        FightEvent::Befell(id, Event::Squad(event)) => KillTeam::of(fight, *id).after(event),
        FightEvent::Counted(_) if fight.counters().get(COHESION).is_none_or(|counter| counter.value == 0) => {
            let members = fight.position().seats_where(|state| state.is_in_squad);
            members.map(|seat| befell(seat.id, SquadEvent::GoesSolo)).collect()
        }
        _ => Vec::new(),
    }
}

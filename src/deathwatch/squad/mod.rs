//! Squad Mode: who leads and who is in it, Cohesion, squad and solo abilities, and the Demeanour.

mod ability;
mod change;
mod cohesion;
mod team;

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use ability::{Ability, Order};
pub(super) use change::{Word, changes, part, stop};
use cohesion::COHESION;
pub(super) use cohesion::rattles;
pub use team::KillTeam;
pub(super) use team::{check, follows};

use super::{CombatState, Deathwatch, Event};
use crate::effect::{Active, EffectEvent, InPlay};
use crate::text::{is_same_name, key};

/// A Marine's part in its kill-team. It is stored.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct SquadState {
    pub is_leader: bool,
    pub has_used_demeanour: bool,
    /// The keys of the sustained abilities that it has paid for.
    paid: BTreeSet<String>,
    /// The sustained abilities that are among its effects.
    pub serving: Vec<Serving>,
    /// The last round in which a hit on it cost Cohesion.
    rattled_in: Option<i32>,
    /// It has made the kill-team's test against Fear in this fight.
    has_faced_fear: bool,
}

/// A squad ability that is under way.
#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
pub struct Serving {
    pub name: String,
    /// The only one that it serves.
    chapter: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum SquadEvent {
    Leads,
    StandsDown,
    /// As a Full Action, unless it `is_free`.
    Enters {
        is_free: bool,
    },
    GoesSolo,
    /// A d10, which the fight holds against Cohesion.
    Challenges(i32),
    Challenged {
        roll: i32,
        cohesion: i32,
    },
    /// It gives the kill-team a point of Cohesion back.
    Rallies,
    Demeanour,
    DemeanourBack,
    /// It starts an ability for all whom that serves.
    Calls(Box<Order>),
    Served(Serving, Active<Deathwatch>),
    /// It ends an ability for the whole kill-team.
    CallsOff(String),
    /// A hit on it threatens Cohesion. This is the d100 of its leader's test.
    Rattled(i32),
    /// Its test, as leader, to keep Cohesion.
    Steadies {
        tested: String,
        needed: i32,
        roll: i32,
    },
    CostsCohesion {
        round: i32,
    },
    /// It has tested against Fear for the kill-team, which loses this much Cohesion.
    FacesFear {
        lost: i32,
    },
}

impl From<SquadEvent> for Event {
    fn from(event: SquadEvent) -> Self {
        Self::Squad(event)
    }
}

impl SquadEvent {
    /// Whether it means anything only among a kill-team.
    pub(super) fn needs_fight(&self) -> bool {
        !matches!(self, Self::StandsDown | Self::Demeanour)
    }
}

impl SquadState {
    /// What a character keeps from one fight to the next.
    pub(super) fn lasting(&self) -> Self {
        let Self { is_leader, has_used_demeanour, .. } = *self;
        Self { is_leader, has_used_demeanour, paid: self.paid.clone(), ..Self::default() }
    }

    /// Forgets the abilities whose effects have ended.
    pub(super) fn keep_to(&mut self, effects: &InPlay<Deathwatch>) {
        self.serving.retain(|ability| effects.get(&ability.name).is_some());
    }
}

impl CombatState {
    /// The names of the powers and the squad abilities that it can stop.
    pub fn sustained(&self) -> impl Iterator<Item = &String> {
        self.sustains
            .iter()
            .map(|power| &power.name)
            .chain(self.squad.serving.iter().map(|ability| &ability.name))
    }

    pub(super) fn apply_squad(&mut self, event: &SquadEvent) {
        let squad = &mut self.squad;
        match event {
            SquadEvent::Leads | SquadEvent::StandsDown => squad.is_leader = *event == SquadEvent::Leads,
            SquadEvent::Enters { .. } => self.is_in_squad = true,
            SquadEvent::GoesSolo => {
                self.is_in_squad = false;
                for ability in std::mem::take(&mut squad.serving) {
                    self.effects.apply(&EffectEvent::Ended(ability.name.into()));
                }
            }
            SquadEvent::Demeanour => (squad.has_used_demeanour, self.fate) = (true, self.fate + 1),
            SquadEvent::DemeanourBack => squad.has_used_demeanour = false,
            SquadEvent::Calls(order) => {
                squad.paid.extend(order.is_sustained.then(|| key(&order.serving.name)));
            }
            SquadEvent::Served(ability, active) => {
                squad.serving.retain(|other| !is_same_name(&other.name, &ability.name));
                squad.serving.push(ability.clone());
                self.effects.apply(&EffectEvent::Set(active.clone()));
            }
            SquadEvent::CostsCohesion { round } => squad.rattled_in = Some(*round),
            SquadEvent::FacesFear { .. } => squad.has_faced_fear = true,
            SquadEvent::Challenges(_)
            | SquadEvent::Challenged { .. }
            | SquadEvent::Rallies
            | SquadEvent::CallsOff(_)
            | SquadEvent::Rattled(_)
            | SquadEvent::Steadies { .. } => {}
        }
    }
}

//! What the other side does about a check: active defences, and a creature's points.

use super::Order;
use crate::refusal::{Blame, Refusal, refuse};
use crate::text::Choice;
use crate::wfrp3::{Defence, Fighter, Note, Play, Resource, Sequel};

impl<'a> Order<'a> {
    /// The target, if active defences could meet this card.
    fn defender(&self) -> Option<Fighter<'a>> {
        let card = &self.card?.profile;
        self.target
            .filter(|_| self.is_attack(card) && card.against.is_none() && self.sequel() != Some(Sequel::Paid))
    }

    /// The target's ready defences, if nothing has settled which it uses.
    pub fn open_defences(&self) -> Vec<Defence> {
        let undecided =
            self.defender().filter(|target| self.defend.is_none() && target.settled_defences().is_none());
        undecided
            .zip(self.card)
            .map(|(target, card)| target.ready_defences(card.profile.ranged))
            .unwrap_or_default()
    }

    /// The active defences that meet this attack.
    pub(super) fn defences(
        &self,
        play: Option<&Play>,
        notes: &mut Vec<Note>,
    ) -> Result<Vec<Defence>, Refusal> {
        let Some(play) = play else { return Ok(Vec::new()) };
        let is_ready = |defence| self.target.is_none_or(|target| target.can_use(defence, play.is_ranged));
        let Some(asked) = self.defend else {
            let settled = self.defender().and_then(Fighter::settled_defences);
            return Ok(settled.into_iter().flatten().filter(|&defence| is_ready(defence)).collect());
        };
        for &defence in asked {
            let name = defence.kind.name();
            if !defence.kind.stops(play.is_ranged) {
                refuse!("defend" => "Nobody can {name} a ranged attack. Use dodge or block.");
            }
            if !is_ready(defence) {
                let fix = format!(
                    "The target cannot {name} now. Leave it out, or take its tokens off with fight set."
                );
                self.note_or_refuse(Note::DefenceNotReady(defence), &fix, notes).blame("defend")?;
            }
        }
        Ok(asked.iter().copied().filter(|&defence| is_ready(defence)).collect())
    }

    /// What an opposing creature pays for black dice on a character's check, and how much of it it has.
    pub(super) fn hindrance_funds(&self) -> Option<(Resource, i32)> {
        let creature = self.other_side().filter(|opponent| !opponent.is_character)?;
        let resource = if self.is_mental() { Resource::Cunning } else { Resource::Aggression };
        self.actor.filter(|actor| actor.is_character).map(|_| (resource, creature.state.points[resource]))
    }

    /// The points that it spends. Too many are not refused, as a hidden creature's stand-in has none.
    pub(super) fn hindrance_paid(&self) -> Option<(Resource, i32)> {
        let paid = self.hindrance_funds().map(|(resource, has)| (resource, self.hindrance.min(has)));
        paid.filter(|&(_, count)| count > 0)
    }
}

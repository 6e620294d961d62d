//! Whom `advise` is about when it is given no target.

use super::Unattended;
use crate::fight::{Event, Fight, Pairings};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::Identity;
use crate::table::scene::{Role, Scene};
use crate::table::tracker::{Played, Tracker};

/// The words for a target, and how it was come by.
pub struct AdviceTarget {
    pub words: String,
    /// `None` if it was typed.
    pub chosen: Option<ChosenTarget>,
    /// Everyone whose sheet the choice rests on.
    pub weighed: Vec<Identity>,
}

#[derive(Clone, Copy)]
pub struct ChosenTarget {
    /// How many foes it was chosen from.
    pub among: usize,
    /// Others stand, who are hidden from the viewer.
    pub passes_over_hidden: bool,
}

impl Scene {
    /// `fight`, with its sheets read under this call's rules.
    pub fn reread<G: Played>(&self, tracker: &Tracker, fight: &Fight<G>) -> Result<Fight<G>, Refusal> {
        let profiles = self.rules().deathwatch.profiles;
        let read = Fight::resumed(fight.position().clone(), |number| tracker.sheets[&number].read(profiles))?;
        Ok(read.with_counters(fight.counters().clone()))
    }

    /// The one that was `typed`, or else the foe whom a hero of `fight odds` would attack first.
    pub fn advice_target<G: Unattended>(
        &self,
        typed: Option<&str>,
        actor: &Identity,
    ) -> Result<AdviceTarget, Refusal> {
        if let Some(typed) = typed {
            return Ok(AdviceTarget { words: typed.to_owned(), chosen: None, weighed: Vec::new() });
        }
        let fight = self.tracker().and_then(|tracker| Some((tracker, G::fight_in(&tracker.fight)?)));
        let Some(((tracker, whole), actor)) = fight.zip(actor.combatant) else {
            refuse!("target" => "Name one. It is chosen for you only when whoever acts is in this channel's fight.");
        };
        let other_side = whole.seat(actor).team.other();
        let mut fight = whole.fork();
        for seat in whole.position().seats() {
            if self.check_may_use(tracker.hiding(seat), false, Role::IsActedOn).is_err() {
                fight.happen(Event::Left(seat.clone()));
            }
        }
        let among = fight.standing(other_side).count();
        let passes_over_hidden = among < whole.standing(other_side).count();
        let mut fight = self.reread(tracker, &fight)?;
        let endless: Vec<_> =
            fight.standing(other_side).filter(|&id| !G::can_fall(fight.fighter(id))).collect();
        for id in endless {
            fight.happen(Event::Left(fight.seat(id).clone()));
        }
        let Some(target) = Pairings::new(&fight, G::player(self)?, &self.halt).first_target(&fight, actor)?
        else {
            if passes_over_hidden {
                refuse!("target" => "The foes are hidden, and advice would give their numbers away. Ask the GM.");
            }
            refuse!("target" => "No foe that can be downed is standing. Name a target.");
        };
        let weighed = fight.position().seats().filter(|seat| among > 1 && fight.is_standing(seat.id));
        Ok(AdviceTarget {
            words: fight.seat(target).name.clone(),
            chosen: Some(ChosenTarget { among, passes_over_hidden }),
            weighed: weighed.map(Identity::from).collect(),
        })
    }
}

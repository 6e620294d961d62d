//! The party's fortune: a counter that is shared out once it holds a point for each character.

use crate::fight::{Counter, CounterChange, CounterEdit};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::System;
use crate::table::edits::{Changes, Done};
use crate::table::state::Table;
use crate::table::tracker::{AnyFight, Tracker};
use crate::wfrp3::{Event, Resource, Wfrp3};

const NAMES: [&str; 5] =
    ["Party fortune", "Party's fortune", "The party's fortune", "Fortune pool", "Fortune"];

/// The counter, if there is enough in it for the characters of `tracker`, which may be over.
pub fn fortune_to_share(tracker: &Tracker) -> Option<&Counter> {
    let counter = NAMES.iter().find_map(|name| tracker.counters().get(name))?;
    let is_enough = (1..=counter.value as usize).contains(&tracker.party().len());
    Some(counter).filter(|_| is_enough && tracker.fight.system() == Some(System::Wfrp3))
}

impl Table {
    pub fn share_fortune(&self) -> Result<Done, Refusal> {
        let Some((tracker, counter)) =
            self.fight.as_deref().and_then(|tracker| Some((tracker, fortune_to_share(tracker)?)))
        else {
            refuse!(
                "The party's fortune does not hold a point for each character now. It may have been shared already."
            );
        };
        let party = tracker.party();
        if !self.is_viewer_gm() && party.iter().all(|(_, owner)| owner.player != self.viewer.user()) {
            refuse!("That is for the party's players, or the GM.");
        }
        let edit = CounterEdit {
            before: Some(counter.clone()),
            after: Some(counter.at(counter.value - party.len() as i32)),
        };
        let gain = Event::Points(Resource::Fortune, 1);
        if self.running_fight().is_some() {
            let mut after = tracker.step()?;
            after.change_counter(CounterChange::Edit(edit.into()));
            if let AnyFight::Wfrp3(fight) = &mut after.fight {
                for (seat, _) in &party {
                    fight.befall(seat.id, [gain.clone()]);
                }
            }
            return Ok(Done::InFight(after.into()));
        }
        let mut changes = Changes::default();
        changes.edits.counters.push(edit);
        for character in self.party()? {
            if character.fight.is_some() {
                refuse!("{} is in a fight in another channel. Share it when that has ended.", character.name);
            }
            let mut after = self.unchanged::<Wfrp3>(character)?;
            after.befall([gain.clone()]);
            changes.record(character, after);
        }
        Ok(Done::Outside(changes))
    }
}

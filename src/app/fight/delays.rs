//! WFRP3's delays, which wait in the fight until they are placed.

use super::{AnyFight, Tracker};
use crate::app::request::FightCommand;
use crate::app::{Prompt, Table};
use crate::fight::{Entry, Id};
use crate::refusal::{Refusal, refuse};

impl Tracker {
    /// Those with a delay to place, as far as anyone may know.
    pub fn delayed(&self) -> impl Iterator<Item = &Entry> {
        let fight = if let AnyFight::Wfrp3(fight) = &self.fight { Some(fight) } else { None };
        let combatants = fight.into_iter().flat_map(|fight| fight.state().combatants());
        let delayed = combatants.filter(|combatant| combatant.condition.delays > 0);
        delayed
            .map(|combatant| &combatant.entry)
            .filter(|entry| !entry.is_hidden() && self.is_standing(entry.id))
    }
}

impl Table {
    /// The command that puts the delay of `who` in `place`, or with none, the question of where.
    pub fn place_delay(
        &self,
        fight: i64,
        who: Id,
        place: Option<&str>,
    ) -> Result<Result<FightCommand, Prompt>, Refusal> {
        let tracker = self.fight_in_progress()?;
        let entry = tracker.delayed().find(|entry| tracker.heading.id == fight && entry.id == who);
        let (Some(entry), AnyFight::Wfrp3(fight)) = (entry, &tracker.fight) else {
            refuse!("That delay has been placed already. See fight show.");
        };
        if !tracker.is_played_by(entry, self.viewer) {
            refuse!("The GM places a delay, or the player who suffers it.");
        }
        Ok(match place {
            Some(place) => {
                Ok(FightCommand::Set { who: Some(entry.name.clone()), change: format!("delay {place}") })
            }
            None => Err(Prompt::Delay(fight.fighter(who).card_titles())),
        })
    }
}

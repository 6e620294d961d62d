//! WFRP3's delays, which wait in the fight until they are placed.

use super::{AnyFight, Tracker};
use crate::fight::{Id, Seat};
use crate::refusal::{Refusal, refuse};
use crate::table::request::FightCommand;
use crate::table::{Prompt, Table};

impl Tracker {
    /// Those with a delay to place, as far as anyone may know.
    pub fn delayed(&self) -> impl Iterator<Item = &Seat> {
        let fight = if let AnyFight::Wfrp3(fight) = &self.fight { Some(fight) } else { None };
        let combatants = fight.into_iter().flat_map(|fight| fight.position().combatants());
        let delayed = combatants.filter(|combatant| combatant.state.delays > 0);
        delayed.map(|combatant| &combatant.seat).filter(|seat| !seat.is_hidden() && self.is_standing(seat.id))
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
        let seat = tracker.delayed().find(|seat| tracker.header.id == fight && seat.id == who);
        let (Some(seat), AnyFight::Wfrp3(fight)) = (seat, &tracker.fight) else {
            refuse!("That delay has been placed already. See fight show.");
        };
        if !tracker.is_played_by(seat, self.viewer) {
            refuse!("The GM places a delay, or the player who suffers it.");
        }
        Ok(match place {
            Some(place) => {
                Ok(FightCommand::Set { who: Some(seat.name.clone()), change: format!("delay {place}") })
            }
            None => Err(Prompt::Delay(fight.fighter(who).card_titles())),
        })
    }
}

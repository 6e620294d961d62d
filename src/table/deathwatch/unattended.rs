//! How its fights are played out for `fight odds`.

use crate::deathwatch::{self, Deathwatch, Status};
use crate::dice::Fair;
use crate::fight::{Fight, Fighter, Id, Player, Who};
use crate::refusal::Refusal;
use crate::table::figures::Unattended;
use crate::table::scene::Scene;

impl Unattended for Deathwatch {
    const LIFE: &str = "wounds";
    const EXAMPLES: [&str; 2] = ["space-marine x4", "tyranid-warrior x2"];

    fn player(scene: &Scene, contact: Option<i32>) -> Result<(impl Player<Self>, Option<i32>), Refusal> {
        let contact = contact.unwrap_or(1);
        Ok((
            Closing(deathwatch::Tactics::new(scene.rules().deathwatch, scene.halt.clone()), contact),
            Some(contact),
        ))
    }

    fn can_fall(fighter: Fighter<'_, Self>) -> bool {
        fighter.state.wounds.is_some()
    }

    fn crowd(sheet: &Self::Sheet) -> Option<&'static str> {
        sheet.is_horde().then_some("horde")
    }

    fn stop(fighter: Fighter<'_, Self>) -> Option<Self::Event> {
        let down = deathwatch::Event::Becomes { status: Status::Down, rounds: None };
        deathwatch::Tactics::has_dropped(fighter).then_some(down)
    }
}

/// Deathwatch's tactics, with the rounds of shooting that come before melee.
struct Closing(deathwatch::Tactics, i32);

impl Player<Deathwatch> for Closing {
    fn play(
        &mut self,
        fight: &Fight<Deathwatch>,
        actor: Id,
        target: Id,
        dice: &mut Fair,
    ) -> Result<Vec<(Who, deathwatch::Event)>, Refusal> {
        let Self(tactics, contact) = self;
        tactics.turn(
            fight.fighter(actor),
            fight.fighter(target),
            fight.position().clock().round > *contact,
            dice,
        )
    }
}

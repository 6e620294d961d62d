//! How its fights are played out for `fight odds`.

use crate::dice::Fair;
use crate::fight::{Fight, Fighter, Id, Player, Who};
use crate::refusal::{Refusal, refuse};
use crate::table::figures::Unattended;
use crate::table::scene::Scene;
use crate::wfrp3::{self, Wfrp3};

impl Unattended for Wfrp3 {
    const LIFE: &str = "threshold";
    const EXAMPLES: [&str; 2] = ["orc x2"; 2];

    fn player(scene: &Scene, contact: Option<i32>) -> Result<(impl Player<Self>, Option<i32>), Refusal> {
        if contact.is_some() {
            refuse!("contact" => "In a WFRP3 fight everyone is in reach from the start. Leave contact out.");
        }
        Ok((wfrp3::Tactics::new(&scene.rules().wfrp3, &scene.library(), scene.halt.clone())?, None))
    }

    fn can_fall(fighter: Fighter<'_, Self>) -> bool {
        fighter.target().wounds_to_down().is_some()
    }

    fn crowd(sheet: &Self::Sheet) -> Option<&'static str> {
        sheet.henchmen.map(|_| "henchmen")
    }
}

impl Player<Wfrp3> for wfrp3::Tactics {
    fn play(
        &mut self,
        fight: &Fight<Wfrp3>,
        actor: Id,
        target: Id,
        dice: &mut Fair,
    ) -> Result<Vec<(Who, wfrp3::Event)>, Refusal> {
        let sheets = [actor, target].map(|id| fight.seat(id).sheet as usize);
        self.attack(sheets, fight.fighter(actor), fight.fighter(target), dice)
    }
}

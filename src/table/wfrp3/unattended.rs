//! How its fights are played out for `fight odds`.

use crate::fight::{Fighter, Player};
use crate::refusal::Refusal;
use crate::table::figures::Unattended;
use crate::table::scene::Scene;
use crate::wfrp3::{Tactics, Wfrp3};

impl Unattended for Wfrp3 {
    const LIFE: &str = "threshold";
    const EXAMPLES: [&str; 2] = ["orc x2"; 2];
    const CONTACT: Option<i32> = None;

    fn player(scene: &Scene) -> Result<impl Player<Self>, Refusal> {
        Tactics::new(&scene.rules().wfrp3, &scene.library(), scene.halt.clone())
    }

    fn can_fall(fighter: Fighter<'_, Self>) -> bool {
        fighter.target().wounds_to_down().is_some()
    }

    fn crowd(sheet: &Self::Sheet) -> Option<&'static str> {
        sheet.henchmen.map(|_| "henchmen")
    }
}

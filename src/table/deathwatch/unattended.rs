//! How its fights are played out for `fight odds`.

use crate::deathwatch::{Deathwatch, Tactics};
use crate::fight::{Fighter, Player};
use crate::refusal::Refusal;
use crate::table::figures::Unattended;
use crate::table::scene::Scene;

impl Unattended for Deathwatch {
    const LIFE: &str = "wounds";
    const EXAMPLES: [&str; 2] = ["space-marine x4", "tyranid-warrior x2"];
    const CONTACT: Option<i32> = Some(1);

    fn player(scene: &Scene) -> Result<impl Player<Self>, Refusal> {
        Ok(Tactics::new(scene.rules().deathwatch, scene.halt.clone()))
    }

    fn can_fall(fighter: Fighter<'_, Self>) -> bool {
        fighter.state.wounds.is_some()
    }

    fn crowd(sheet: &Self::Sheet) -> Option<&'static str> {
        sheet.is_horde().then_some("horde")
    }
}

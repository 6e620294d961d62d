//! `dw test` with `fear`.

use super::options::TestOptions;
use super::test::TestSetup;
use crate::deathwatch::{Characteristic, Deathwatch, Facing, Fact, Facts, Fear, KillTeam};
use crate::refusal::{Blame, Refusal, refuse};
use crate::table::scene::Scene;
use crate::table::tracker::Played;
use crate::text::Choice;

impl TestSetup {
    /// Makes it a test of Willpower against Fear of this `rating`.
    pub(super) fn facing(
        mut self,
        rating: i32,
        options: &TestOptions,
        scene: &Scene,
    ) -> Result<Self, Refusal> {
        if options.against.is_some() {
            refuse!("against" => "Nobody opposes a Fear test. Leave against out.");
        }
        if options
            .skill
            .as_deref()
            .is_some_and(|skill| Characteristic::find(skill) != Some(Characteristic::Wp))
        {
            refuse!("skill" => "Fear is met with Willpower. Leave skill out.");
        }
        // One who gives a number means to test it.
        let fight = scene.tracker().and_then(|tracker| Deathwatch::fight_in(&tracker.fight));
        let facing = match (&self.fighter, fight.zip(self.who.combatant)) {
            (Some(_), Some((fight, id))) if options.value.is_none() => KillTeam::of(fight, id).facing(),
            (Some(fighter), None) if options.value.is_none() => fighter.effects().facing(),
            _ => Facing::Tests,
        };
        let fear = Fear { rating, facing };
        let has_willpower =
            self.fighter.iter().any(|fighter| fighter.sheet.characteristic(Characteristic::Wp).is_some());
        if has_willpower || (fear.is_tested() && options.value.is_none()) {
            self = self.testing("Willpower").blame("skill")?;
        }
        if !fear.is_tested() && options.boost.fate == Some(true) {
            refuse!("fate" => "A Marine who does not lead, or one who is Fearless, makes no test. Leave fate out.");
        }
        (self.facts, self.added, self.fear) = (Facts::of([Fact::Fear]), vec![fear.modifier()], Some(fear));
        Ok(self)
    }
}

//! `dw test` with `fear`.

use super::options::TestOptions;
use super::test::TestSetup;
use crate::deathwatch::{Characteristic, Facing, Fact, Facts, Fear};
use crate::refusal::{Blame, Refusal, refuse};
use crate::text::Choice;

impl TestSetup {
    /// Makes it a test of Willpower against Fear of this `rating`.
    pub(super) fn facing(mut self, rating: i32, options: &TestOptions) -> Result<Self, Refusal> {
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
        let facing = self
            .fighter
            .as_ref()
            .filter(|_| options.value.is_none())
            .map_or(Facing::Tests, |fighter| fighter.effects().facing());
        let fear = Fear { rating, facing };
        let has_willpower =
            self.fighter.iter().any(|fighter| fighter.sheet.characteristic(Characteristic::Wp).is_some());
        if has_willpower || (fear.is_tested() && options.value.is_none()) {
            self = self.testing("Willpower").blame("skill")?;
        }
        if !fear.is_tested() && options.boost.fate == Some(true) {
            refuse!("fate" => "A Marine on his own, or one who is Fearless, makes no test. Leave fate out.");
        }
        (self.facts, self.added, self.fear) = (Facts::of([Fact::Fear]), vec![fear.modifier()], Some(fear));
        Ok(self)
    }
}

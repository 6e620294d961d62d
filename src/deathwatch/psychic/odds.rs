//! The odds of a Focus Power test, and of what each target then suffers up to its hits.

use super::{Casting, MishapOdds};
use crate::dice::Trials;
use crate::odds::Dist;
use crate::refusal::Refusal;

/// For a power that is no attack.
#[derive(Default)]
pub struct CastOdds {
    /// The degrees of success, or -1 for a failure.
    pub degrees: Dist,
    /// That it reaches the first target.
    pub reaches: f64,
    pub mishaps: MishapOdds,
}

impl Casting {
    fn score(&self, roll: i32) -> i32 {
        if self.focus.passes(roll) { self.focus.test().degrees(roll) } else { -1 }
    }

    /// The chance that a power which goes off with `roll` beats the Willpower of the target at `place`.
    fn chance_to_beat(&self, place: usize, roll: i32) -> f64 {
        let wins = |will| (1..=100).filter(|&theirs| self.beats(will, [roll, theirs])).count() as f64 / 100.0;
        self.resisters[place].will.map_or(1.0, wins)
    }

    /// For such a power, each count of hits on that target, with whether they are halved, and its chance.
    pub fn hits_on(&self, place: usize, roll: i32) -> impl Iterator<Item = ((i32, bool), f64)> {
        let (resister, beaten) = (self.resisters[place], self.chance_to_beat(place, roll));
        let passed = resister.test.map_or(0.0, crate::deathwatch::Test::chance);
        let faces = resister.more_hits.map_or(0..=0, |sides| 1..=sides);
        let each = beaten / faces.clone().count() as f64;
        let tested = faces.flat_map(move |more| {
            [(true, passed), (false, 1.0 - passed)]
                .map(|(passes, chance)| (self.leaves(resister.hits + more, passes), each * chance))
        });
        tested.chain([((0, false), 1.0 - beaten)]).filter(|&(_, chance)| chance > 0.0)
    }

    pub fn exact(&self) -> CastOdds {
        let reaches =
            (1..=100).filter(|&roll| self.goes_off(roll)).map(|roll| self.chance_to_beat(0, roll) / 100.0);
        CastOdds {
            degrees: (1..=100).map(|roll| (self.score(roll), 0.01)).collect(),
            reaches: reaches.sum(),
            mishaps: self.focus.mishap_odds(),
        }
    }

    pub fn simulate(&self, trials: &mut Trials<'_>) -> Result<CastOdds, Refusal> {
        let (mut odds, share) = (CastOdds::default(), trials.share());
        trials.run(|dice| {
            let cast = self.roll(dice)?;
            odds.degrees.add(self.score(cast.roll), share);
            odds.reaches += cast.targets.first().filter(|target| target.hits > 0).map_or(0.0, |_| share);
            odds.mishaps.count(cast.mishaps, share);
            Ok(())
        })?;
        Ok(odds)
    }
}

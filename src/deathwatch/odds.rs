//! What the odds of an attack hold, and their simulation.

use super::{Attack, Target};
use crate::dice::Trials;
use crate::odds::{AttacksToDown, Dist, DownTally};
use crate::refusal::Refusal;

#[derive(Default)]
pub struct AttackOdds {
    pub jam: f64,
    /// Hits before Dodge and fields; 0 is a miss.
    pub hits: Dist,
    /// For each hit, when the attack starts from hits that have landed.
    pub deflected: f64,
    /// The Wounds of all targets together.
    pub total: Dist,
    pub each: Vec<Dist>,
    /// For the first target.
    pub attacks: Option<AttacksToDown>,
}

/// How much of an exact answer is wanted.
#[derive(Clone, Copy)]
pub enum Depth {
    /// The means and the chances to wound and to down, which need no curve past the target's Wounds.
    Headlines,
    Full,
}

impl Attack {
    pub fn simulate(&self, target: &Target, trials: &mut Trials<'_>) -> Result<AttackOdds, Refusal> {
        let mut counts =
            AttackOdds { each: vec![Dist::default(); self.targets as usize], ..AttackOdds::default() };
        let mut fights = target.wounds.map(DownTally::new);
        trials.run(|dice| {
            let outcome = self.trial(dice)?;
            counts.jam += f64::from(outcome.jam);
            counts.deflected += f64::from(outcome.deflections);
            counts.hits.add(outcome.volley.map_or(0, |volley| volley.hits), 1.0);
            counts.total.add(outcome.total(), 1.0);
            counts.each.iter_mut().zip(outcome.wounds).for_each(|(each, wounds)| each.add(wounds, 1.0));
            if let Some(fights) = &mut fights {
                fights.attack(outcome.wounds[0]);
            }
            Ok(())
        })?;
        let share = trials.share();
        Ok(AttackOdds {
            jam: counts.jam * share,
            deflected: counts.deflected / counts.hits.mean().max(1.0),
            hits: counts.hits.scaled(share),
            total: counts.total.scaled(share),
            each: counts.each.iter().map(|each| each.scaled(share)).collect(),
            attacks: fights.and_then(|fights| fights.attacks_to_down()),
        })
    }
}

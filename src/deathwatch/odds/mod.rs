//! What the odds of an attack hold, and their simulation.

mod attempt;
mod burst;
mod exact;
mod hit;
mod power;

use super::{Attack, MishapOdds, Outcome};
use crate::dice::Trials;
use crate::odds::{AttacksToDown, Dist, DownTally};
use crate::refusal::Refusal;

#[derive(Default)]
pub struct AttackOdds {
    /// That the first attempt hits.
    pub hit: f64,
    /// That any attempt jams.
    pub jam: f64,
    /// The hits of all attempts, before Reactions and fields.
    pub hits: Dist,
    /// For each hit, when the attack starts from hits that have landed.
    pub deflected: f64,
    /// The Wounds of all defenders together.
    pub total: Dist,
    pub each: Vec<Dist>,
    /// For the first defender.
    pub attacks: Option<AttacksToDown>,
    pub mishaps: MishapOdds,
}

impl Attack {
    pub fn simulate(&self, trials: &mut Trials<'_>) -> Result<AttackOdds, Refusal> {
        let mut counts =
            AttackOdds { each: vec![Dist::default(); self.defenders.len()], ..AttackOdds::default() };
        let mut fights = self.defenders[0].wounds_to_down().map(DownTally::new);
        let (mut outcome, share) = (Outcome::default(), trials.share());
        trials.run(|dice| {
            self.trial(dice, &mut outcome)?;
            counts.hit += f64::from(outcome.rolls[0].volley.is_some());
            counts.jam += f64::from(outcome.rolls.iter().any(|roll| roll.jam));
            counts.deflected += f64::from(outcome.deflections);
            counts
                .hits
                .add(outcome.rolls.iter().filter_map(|roll| Some(roll.volley?.hits)).sum::<i32>(), 1.0);
            counts.total.add(outcome.total(), 1.0);
            counts.each.iter_mut().zip(&outcome.harms).for_each(|(each, harm)| each.add(harm.wounds, 1.0));
            if let Some(cast) = &outcome.rolls[0].cast {
                counts.mishaps.count(cast.mishaps, share);
            }
            if let Some(fights) = &mut fights {
                fights.attack(outcome.harms[0].wounds);
            }
            Ok(())
        })?;
        Ok(AttackOdds {
            hit: counts.hit * share,
            jam: counts.jam * share,
            deflected: counts.deflected / counts.hits.mean().max(1.0),
            hits: counts.hits.scaled(share),
            total: counts.total.scaled(share),
            each: counts.each.iter().map(|each| each.scaled(share)).collect(),
            attacks: fights.and_then(|fights| fights.attacks_to_down()),
            mishaps: counts.mishaps,
        })
    }
}

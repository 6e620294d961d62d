//! The figures that odds report. Each one's name is its JSON key, and its doc comment its label.

use crate::odds::{Basis, Estimate};
use crate::text::{Choice, choice};

choice! {
    pub enum Measure {
        /// Hit
        Hit = "hit",
        /// Jam
        Jam = "jam",
        /// Mean hits
        MeanHits = "mean_hits",
        /// Deflected
        Deflected = "deflected",
        /// Any wound
        Wound = "wound",
        /// Each hit
        PerHit = "per_hit",
        /// Success
        Success = "success",
        /// Phenomena
        Phenomena = "phenomena",
        /// Perils
        Perils = "perils",
        /// Win
        Win = "win",
        /// Lose
        Lose = "lose",
        /// Stalemate
        Stalemate = "stalemate",
        /// Boons
        Boons = "boons",
        /// Banes
        Banes = "banes",
        /// Delay
        Delay = "delay",
        /// Exertion
        Exertion = "exertion",
        /// Mean damage
        MeanDamage = "mean_damage",
        /// Damage with extras
        MeanAdjusted = "mean_adjusted",
        /// Criticals
        MeanCriticals = "mean_criticals",
        /// Fatigue
        MeanFatigue = "mean_fatigue",
        /// Stress
        MeanStress = "mean_stress",
        /// Power
        MeanPower = "mean_power",
        /// Favour
        MeanFavour = "mean_favour",
        /// Miscast
        Miscast = "miscast",
        /// Healed
        MeanHealed = "mean_healed",
        /// You are wounded
        AttackerWound = "attacker_wound",
        /// Ignores armour
        IgnoreArmour = "ignore_armour",
        /// Comet line
        CometLine = "comet_line",
        /// Mean
        Mean = "mean",
        /// Mean wounds
        MeanWounds = "mean_wounds",
        /// Down in one
        Down = "down",
        /// Attacks to down
        AttacksToDown = "attacks_to_down",
        /// Party wins
        PartyWins = "party_wins",
        /// Draw
        Draw = "draw",
        /// Anyone down
        AnyoneDown = "anyone_down",
        /// Mean rounds
        MeanRounds = "mean_rounds",
        /// Heroes down
        MeanFallen = "mean_fallen",
        /// Wounds lost
        MeanWoundsLost = "mean_wounds_lost",
        /// Points spent
        MeanPointsSpent = "mean_points_spent",
    }
}

impl Measure {
    pub fn is_chance(self) -> bool {
        !self.name().starts_with("mean") && self != Self::AttacksToDown
    }

    /// A score on which more is better, for the measures that rank choices.
    pub fn merit(self, value: f64) -> f64 {
        if self == Self::AttacksToDown { -value } else { value }
    }
}

/// An answer that comes down to figures, and so can be ranked and swept.
pub trait Measured {
    /// What it takes as given moves it far more than sampling does, so its tables have no margins.
    const IS_ROUGH: bool = false;

    fn figures(&self) -> &Figures;

    /// The figure that answers the question, and by which choices are ranked.
    fn headline(&self) -> Measure;

    /// With whether an exact answer was wanted, and was too costly.
    fn method(&self) -> (Basis, bool);
}

/// In the order in which they are shown.
#[derive(Clone, Debug, Default)]
pub struct Figures(pub Vec<(Measure, Estimate)>);

impl Figures {
    pub fn add(&mut self, measure: Measure, estimate: impl Into<Option<Estimate>>) {
        let tidy = |estimate: Estimate| if measure.is_chance() { estimate.as_chance() } else { estimate };
        self.0.extend(estimate.into().map(|estimate| (measure, tidy(estimate))));
    }

    pub fn estimate(&self, wanted: Measure) -> Option<Estimate> {
        self.0.iter().find(|&&(measure, _)| measure == wanted).map(|&(_, estimate)| estimate)
    }

    pub fn get(&self, measure: Measure) -> Option<f64> {
        self.estimate(measure).map(|estimate| estimate.value)
    }
}

/// The place of the highest score, the first of those that tie to within rounding.
pub fn best_of(scores: impl IntoIterator<Item = f64>) -> usize {
    let scores = scores.into_iter().enumerate();
    scores.reduce(|best, next| if next.1 > best.1 + 1e-9 { next } else { best }).map_or(0, |(place, _)| place)
}

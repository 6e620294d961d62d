//! The figures that odds report. Each one's name is its JSON key, and its doc comment its label.

use crate::odds::Estimate;
use crate::text::choice;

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
        /// Wound
        Wound = "wound",
        /// Each hit
        PerHit = "per_hit",
        /// Success
        Success = "success",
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
        /// Adjusted
        MeanAdjusted = "mean_adjusted",
        /// Criticals
        MeanCriticals = "mean_criticals",
        /// Fatigue
        MeanFatigue = "mean_fatigue",
        /// Stress
        MeanStress = "mean_stress",
        /// You wounded
        AttackerWound = "attacker_wound",
        /// No armour
        IgnoreArmour = "ignore_armour",
        /// Comet line
        CometLine = "comet_line",
        /// Mean
        Mean = "mean",
        /// Mean wounds
        MeanWounds = "mean_wounds",
        /// Down
        Down = "down",
        /// Attacks
        AttacksToDown = "attacks_to_down",
    }
}

impl Measure {
    pub fn is_chance(self) -> bool {
        use Measure::{
            AttacksToDown, Mean, MeanAdjusted, MeanCriticals, MeanDamage, MeanFatigue, MeanHits, MeanWounds,
        };
        !matches!(
            self,
            MeanHits
                | MeanDamage
                | MeanAdjusted
                | MeanCriticals
                | MeanFatigue
                | Self::MeanStress
                | Mean
                | MeanWounds
                | AttacksToDown
        )
    }

    /// A score on which more is better, for the measures that rank choices.
    pub fn merit(self, value: f64) -> f64 {
        if self == Self::AttacksToDown { -value } else { value }
    }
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

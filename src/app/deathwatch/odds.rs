//! The figures that the odds of an attack report.

use super::AttackSetup;
use crate::app::odds::Solved;
use crate::app::{Figures, Measure, Odds, Scale, Subject};
use crate::deathwatch::{AttackOdds, Delivery, Target};
use crate::odds::Dist;

pub fn attack_odds(
    subject: &Subject,
    setup: &AttackSetup,
    target: &Target,
    solved: Solved<AttackOdds>,
) -> Odds {
    let scale = if target.is_horde() { Scale::Magnitude } else { Scale::Wounds };
    let mut odds = Odds::new(subject, &solved, scale, solved.odds.total.curve(0));
    let Solved { odds: found, basis, .. } = solved;
    let wound_figures = |figures: &mut Figures, wounds: &Dist, of_one_target: &Dist| {
        figures.add(Measure::Wound, basis.chance(wounds.at_least(1)));
        figures.add(Measure::MeanWounds, basis.mean(wounds));
        figures.add(
            Measure::Down,
            target.wounds.map(|total| basis.chance(of_one_target.at_least(total.into()))),
        );
    };
    if let Delivery::Landed(_) = setup.attack.delivery {
        odds.figures.add(Measure::Deflected, basis.chance(found.deflected));
    } else {
        odds.figures.add(Measure::Hit, basis.chance(found.hits.at_least(1)));
        odds.figures.add(Measure::Jam, basis.chance(found.jam));
        odds.figures.add(Measure::MeanHits, basis.mean(&found.hits));
    }
    wound_figures(&mut odds.figures, &found.total, &found.each[0]);
    odds.figures.add(Measure::AttacksToDown, found.attacks.as_ref().map(|attacks| attacks.mean));
    odds.down_by = found.attacks.map(|attacks| attacks.down_by);
    for wounds in found.each.iter().filter(|_| found.each.len() > 1) {
        let mut figures = Figures::default();
        wound_figures(&mut figures, wounds, wounds);
        odds.each.push(figures);
    }
    odds
}

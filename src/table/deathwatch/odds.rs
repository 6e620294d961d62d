//! The figures that the odds of an attack or an opposed test report.

use super::AttackSetup;
use crate::deathwatch::{AttackOdds, Defender, OpposedOdds};
use crate::odds::Dist;
use crate::table::odds::Solved;
use crate::table::{Figures, Measure, Odds, Prepared, Scale};

pub fn attack_odds(prepared: &Prepared, setup: &AttackSetup, solved: Solved<AttackOdds>) -> Odds {
    let (attack, defenders) = (&setup.attack, &setup.attack.defenders);
    let scale = if defenders[0].fighter.sheet.is_horde() { Scale::Magnitude } else { Scale::Wounds };
    let mut odds = Odds::new(prepared, &solved, scale, solved.odds.total.curve(0));
    let Solved { odds: found, basis, .. } = solved;
    let wound_figures = |figures: &mut Figures, wounds: &Dist, defender: &Defender, its_wounds: &Dist| {
        figures.add(Measure::Wound, basis.chance(wounds.at_least(1)));
        figures.add(Measure::MeanWounds, basis.mean(wounds));
        let down = defender.wounds_to_down().map(|needed| its_wounds.at_least(needed.into()));
        figures.add(Measure::Down, down.map(|chance| basis.chance(chance)));
    };
    if attack.has_landed() {
        odds.figures.add(Measure::Deflected, basis.chance(found.deflected));
    } else {
        let has_shots = attack.attempts.iter().any(|attempt| !attempt.is_melee);
        odds.figures.add(Measure::Hit, basis.chance(found.hit));
        odds.figures.add(Measure::Jam, has_shots.then(|| basis.chance(found.jam)));
        odds.figures.add(Measure::MeanHits, basis.mean(&found.hits));
    }
    wound_figures(&mut odds.figures, &found.total, &defenders[0], &found.each[0]);
    odds.figures.add(Measure::AttacksToDown, found.attacks.as_ref().map(|attacks| attacks.mean));
    odds.down_by = found.attacks.map(|attacks| attacks.down_by);
    for (defender, wounds) in defenders.iter().zip(&found.each).filter(|_| defenders.len() > 1) {
        let mut figures = Figures::default();
        wound_figures(&mut figures, wounds, defender, wounds);
        odds.each.push(figures);
    }
    odds
}

pub fn opposed_odds(prepared: &Prepared, solved: &Solved<OpposedOdds>) -> Odds {
    let OpposedOdds { lose, stalemate, margins } = &solved.odds;
    let mut odds = Odds::new(prepared, solved, Scale::Degrees, margins.curve(0));
    for (measure, chance) in
        [(Measure::Win, margins.at_least(0)), (Measure::Lose, *lose), (Measure::Stalemate, *stalemate)]
    {
        odds.figures.add(measure, solved.basis.chance(chance));
    }
    odds
}

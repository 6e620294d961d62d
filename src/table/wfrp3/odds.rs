//! The figures that the odds of a check report.

use super::check::CheckSetup;
use crate::odds::Depth;
use crate::refusal::Refusal;
use crate::table::figures::{Calculator, Figures, Measure, OddsOf, OddsOptions, Scale, Solved};
use crate::wfrp3::{CheckOdds, Counter, Play};

impl CheckSetup {
    pub fn odds(
        &self,
        calculator: &mut Calculator<'_>,
        options: &OddsOptions,
        depth: Depth,
    ) -> Result<OddsOf, Refusal> {
        let solved = calculator.solve(
            options,
            |budget| self.check.exact(depth, budget),
            |trials| self.check.simulate(trials),
        );
        Ok(check_odds(self, solved?))
    }
}

fn check_odds(setup: &CheckSetup, solved: Solved<CheckOdds>) -> OddsOf {
    let check = &setup.check;
    // A card that is no attack may have a target only to be opposed by it.
    let target = check.target().filter(|_| check.play.as_ref().is_some_and(Play::can_wound));
    let (scale, counted) = match (target, check.strike()) {
        (Some(_), _) => (Scale::Wounds, &solved.odds.wounds),
        (None, Some(_)) => (Scale::Damage, &solved.odds.damage),
        (None, None) => (Scale::Successes, &solved.odds.net_successes),
    };
    let odds = OddsOf::new(&solved, scale, counted.curve(0));
    let Solved { odds: found, basis, .. } = solved;
    let mut figures = Figures::default();
    figures.add(Measure::Success, basis.chance(found.success));
    if let Some(target) = target {
        figures.add(Measure::MeanWounds, basis.mean(&found.wounds));
        figures.add(
            Measure::Down,
            target.wounds_to_down().map(|needed| basis.chance(found.wounds.at_least(needed.into()))),
        );
        figures.add(Measure::AttacksToDown, found.attacks.as_ref().map(|attacks| attacks.mean));
    }
    if check.strike().is_some() {
        figures.add(Measure::MeanDamage, basis.mean(&found.damage));
        figures.add(
            Measure::MeanAdjusted,
            basis.mean(&found.adjusted).over(check.rules.severities.cards().into()),
        );
        figures.add(Measure::MeanCriticals, basis.mean(&found.criticals));
        figures.add(Measure::IgnoreArmour, basis.chance(found.ignore_armour));
    }
    if let Some(play) = &check.play {
        for (counter, measure) in
            [(Counter::Power, Measure::MeanPower), (Counter::Favour, Measure::MeanFavour)]
        {
            figures.add(measure, play.changes(counter).then(|| basis.mean(&found.gained[counter as usize])));
        }
        figures.add(Measure::Miscast, play.is_spell().then(|| basis.chance(found.star)));
        figures.add(Measure::MeanHealed, play.heals().then(|| basis.mean(&found.healing)));
        figures.add(Measure::CometLine, basis.chance(found.comet_line));
        figures.add(Measure::AttackerWound, basis.chance(found.attacker_wound));
    }
    figures.add(Measure::MeanFatigue, basis.mean(&found.fatigue));
    let is_all_stress = check.mental && (found.fatigue.mean() - found.stress.mean()).abs() < 1e-12;
    figures.add(Measure::MeanStress, (!is_all_stress).then(|| basis.mean(&found.stress)));
    figures.add(Measure::Delay, basis.chance(found.delay));
    figures.add(Measure::Exertion, basis.chance(found.exertion));
    figures.add(Measure::Boons, basis.chance(found.net_boons.at_least(1)));
    figures.add(Measure::Banes, basis.chance(found.net_boons.at_most(-1)));
    OddsOf {
        figures,
        down_by: found.attacks.map(|attacks| attacks.down_by),
        symbols: Some([found.net_successes, found.net_boons]),
        ..odds
    }
}

//! The odds of each kind of roll, and the figures that they report.

use super::attack::AttackSetup;
use super::roll::DeathwatchSetup;
use crate::deathwatch::{Attack, AttackOdds, CastOdds, Defender, MishapOdds, OpposedOdds};
use crate::odds::{Basis, Depth, Dist};
use crate::refusal::{Refusal, refuse};
use crate::table::figures::{Calculator, Figures, Measure, OddsOf, OddsOptions, Scale, Solved};

impl DeathwatchSetup {
    pub fn odds(
        &self,
        calculator: &mut Calculator<'_>,
        options: &OddsOptions,
        depth: Depth,
    ) -> Result<OddsOf, Refusal> {
        Ok(match self {
            Self::Attack(setup) => {
                let attack = &setup.attack;
                if !attack.defenders[0].is_known {
                    refuse!("target" => "Odds need a target, as in target:space-marine.");
                }
                if attack.first().seizes() {
                    return seizing_odds(attack, calculator, options);
                }
                attack_odds(
                    setup,
                    calculator.solve(
                        options,
                        |budget| attack.exact(depth, budget),
                        |trials| attack.simulate(trials),
                    )?,
                )
            }
            Self::Opposed(setup) => {
                let opposed = setup.opposed();
                opposed_odds(&calculator.solve(
                    options,
                    |_| Ok(opposed.exact()),
                    |trials| opposed.simulate(trials),
                )?)
            }
            Self::Test(setup) => {
                let test = setup.test();
                let solved =
                    calculator.solve(options, |_| Ok(test.exact()), |trials| test.simulate(trials))?;
                let mut odds = OddsOf::new(&solved, Scale::Degrees, solved.odds.curve(0));
                odds.figures.add(Measure::Success, solved.basis.chance(solved.odds.at_least(0)));
                odds
            }
            Self::Power(setup) => {
                let casting = &setup.casting;
                let solved =
                    calculator.solve(options, |_| Ok(casting.exact()), |trials| casting.simulate(trials))?;
                let (CastOdds { degrees, reaches, mishaps }, basis) = (&solved.odds, solved.basis);
                let mut odds = OddsOf::new(&solved, Scale::Degrees, degrees.curve(0));
                odds.figures.add(Measure::Win, casting.power.is_opposed.then(|| basis.chance(*reaches)));
                focus_figures(&mut odds.figures, basis, degrees.at_least(0), *mishaps);
                odds
            }
            Self::Ability(_) => refuse!("An ability rolls no dice, so it has no odds."),
            &Self::Tabletop(tabletop) => {
                let solved = calculator.solve(
                    options,
                    |budget| tabletop.exact(budget),
                    |trials| tabletop.simulate(trials),
                )?;
                let mut odds = OddsOf::new(&solved, Scale::Wounds, solved.odds.curve(0));
                odds.figures.add(Measure::PerHit, solved.basis.mean(&solved.odds).over(tabletop.hits.into()));
                odds.figures.add(Measure::Down, solved.basis.chance(solved.odds.at_least(1)));
                odds
            }
        })
    }
}

fn focus_figures(
    figures: &mut Figures,
    basis: Basis,
    success: f64,
    MishapOdds { phenomena, perils }: MishapOdds,
) {
    for (measure, chance) in
        [(Measure::Success, success), (Measure::Phenomena, phenomena), (Measure::Perils, perils)]
    {
        figures.add(measure, basis.chance(chance));
    }
}

fn attack_odds(setup: &AttackSetup, solved: Solved<AttackOdds>) -> OddsOf {
    let (attack, defenders) = (&setup.attack, &setup.attack.defenders);
    let scale = if defenders[0].fighter.sheet.is_horde() { Scale::Magnitude } else { Scale::Wounds };
    let mut odds = OddsOf::new(&solved, scale, solved.odds.total.curve(0));
    let Solved { odds: found, basis, .. } = solved;
    let wound_figures = |figures: &mut Figures, wounds: &Dist, defender: &Defender, its_wounds: &Dist| {
        figures.add(Measure::Wound, basis.chance(wounds.at_least(1)));
        figures.add(Measure::MeanWounds, basis.mean(wounds));
        let down = defender.wounds_to_down().map(|needed| its_wounds.at_least(needed.into()));
        figures.add(Measure::Down, down.map(|chance| basis.chance(chance)));
    };
    if attack.has_landed() {
        odds.figures.add(Measure::Deflected, basis.chance(found.deflected));
    } else if attack.casting().is_some() {
        focus_figures(&mut odds.figures, basis, found.hit, found.mishaps);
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

/// That the first target is grappled.
fn seizing_odds(
    attack: &Attack,
    calculator: &mut Calculator<'_>,
    options: &OddsOptions,
) -> Result<OddsOf, Refusal> {
    let solved = calculator.solve(
        options,
        |_| Ok(attack.exact_seizures()),
        |trials| attack.simulate_seizures(trials),
    )?;
    let mut odds = OddsOf::new(&solved, Scale::Degrees, solved.odds.curve(0));
    odds.figures.add(Measure::Success, solved.basis.chance(solved.odds.at_least(0)));
    Ok(odds)
}

fn opposed_odds(solved: &Solved<OpposedOdds>) -> OddsOf {
    let OpposedOdds { lose, stalemate, margins } = &solved.odds;
    let mut odds = OddsOf::new(solved, Scale::Degrees, margins.curve(0));
    for (measure, chance) in
        [(Measure::Win, margins.at_least(0)), (Measure::Lose, *lose), (Measure::Stalemate, *stalemate)]
    {
        odds.figures.add(measure, solved.basis.chance(chance));
    }
    odds
}

//! The exact odds of one hit.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::damage::{Blow, DamageRoll, Strike};
use super::{Attack, Defence, Location, Target};
use crate::odds::{Budget, Dist, States, TooCostly};
use crate::text::Choice;

#[derive(Default)]
pub struct HitOdds {
    /// The Wounds when the cover holds, and when the hit wears it down.
    pub wounds: [Dist; 2],
    pub deflected: f64,
}

/// A damage roll's total without Fury's critical, and with it.
type RollOdds = [Dist; 2];

/// Works out hits, and remembers them: a burst asks for the same few again and again.
pub struct Hits<'a> {
    attack: &'a Attack,
    target: &'a Target,
    /// Wounds from here up are merged.
    cap: i64,
    /// The damage that any hit needs to wound. Fury is followed past it, however unlikely that is.
    reach: i64,
    known: FxHashMap<(Strike, Option<Defence>), Rc<HitOdds>>,
    rolls: FxHashMap<DamageRoll, Rc<RollOdds>>,
    furies: FxHashMap<DamageRoll, Rc<Dist>>,
}

/// A roll's totals, by the number of Furies that it shows.
fn throws(roll: &DamageRoll, budget: &mut Budget) -> Result<Vec<Dist>, TooCostly> {
    let mut hands = States::certain(roll.empty_hand());
    for index in 0..roll.count() {
        hands.roll(10, budget, |hand, face| roll.take(hand, index, face))?;
    }
    let mut totals = vec![Dist::default(); 2];
    for (hand, chance) in hands.iter() {
        totals.resize_with(totals.len().max(hand.furies as usize + 1), Dist::default);
        totals[hand.furies as usize].add(roll.total(hand), chance);
    }
    Ok(totals)
}

impl<'a> Hits<'a> {
    pub fn new(attack: &'a Attack, target: &'a Target, cap: i64) -> Self {
        let defences = Location::ALL.iter().map(|&location| attack.defence(target, location, attack.cover));
        let reach = defences.map(|defence| defence.armour() + defence.toughness).max().unwrap_or(0).into();
        let (known, rolls, furies) = Default::default();
        Self { attack, target, cap, reach, known, rolls, furies }
    }

    /// With no `defence`, the hit rolls for its location.
    pub fn odds(
        &mut self,
        strike: Strike,
        defence: Option<Defence>,
        budget: &mut Budget,
    ) -> Result<Rc<HitOdds>, TooCostly> {
        if let Some(known) = self.known.get(&(strike, defence)) {
            return Ok(Rc::clone(known));
        }
        let odds = Rc::new(match defence {
            Some(defence) => self.against(strike, defence, budget)?,
            None => self.anywhere(strike, budget)?,
        });
        self.known.insert((strike, defence), Rc::clone(&odds));
        Ok(odds)
    }

    fn anywhere(&mut self, strike: Strike, budget: &mut Budget) -> Result<HitOdds, TooCostly> {
        let mut mixed = HitOdds::default();
        for &location in Location::ALL {
            let chance =
                (1..=100).filter(|&roll| Location::from_d100(roll) == location).count() as f64 / 100.0;
            let odds = self.odds(strike, Some(self.attack.defence(self.target, location, 0)), budget)?;
            mixed.wounds[0].mix(&odds.wounds[0], chance);
            mixed.deflected += odds.deflected * chance;
        }
        Ok(mixed)
    }

    fn against(
        &mut self,
        strike: Strike,
        defence: Defence,
        budget: &mut Budget,
    ) -> Result<HitOdds, TooCostly> {
        let (attack, target) = (self.attack, self.target);
        let mut odds = HitOdds::default();
        let mut land = |damage: i64, deflected, critical, chance| {
            let harm =
                attack.harm(target, defence, strike.pen, Blow { damage: damage as i32, deflected, critical });
            odds.wounds[usize::from(harm.wears_cover)].add(harm.wounds, chance);
            odds.deflected += if deflected { chance } else { 0.0 };
        };

        let mut pierced = RollOdds::default();
        if let Some(impact) = strike.impact {
            for (critical, totals) in self.roll(impact, budget)?.iter().enumerate() {
                for (total, chance) in totals.iter() {
                    if defence.deflects(attack.rules.mass_reactive, total as i32, strike.pen) {
                        land(total, true, critical == 1, chance);
                    } else {
                        pierced[critical].add(total, chance);
                    }
                }
            }
        } else {
            pierced[0] = Dist::certain(0);
        }
        let main = self.roll(strike.main, budget)?;
        for (first, second) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let damage = pierced[first].plus(&main[second], budget)?;
            budget.spend((damage.max() - damage.min() + 1) as usize * Budget::SLOW_STEP)?;
            damage.iter().for_each(|(damage, chance)| land(damage, false, first + second > 0, chance));
        }
        odds.wounds = odds.wounds.map(|wounds| wounds.trimmed(1).capped(self.cap));
        Ok(odds)
    }

    fn roll(&mut self, roll: DamageRoll, budget: &mut Budget) -> Result<Rc<RollOdds>, TooCostly> {
        if let Some(known) = self.rolls.get(&roll) {
            return Ok(Rc::clone(known));
        }
        let throws = throws(&roll, budget)?;
        let odds = match roll.fury_roll(self.attack.rules.fury).filter(|_| !throws[1].is_empty()) {
            None => [throws[0].clone(), throws[1].clone()],
            Some(extra) => {
                // Horner's rule: a throw with n Furies passes through n additions of one.
                let fury = self.fury(extra, budget)?;
                let mut total = Dist::default();
                for throw in throws.iter().rev() {
                    total = total.plus(&fury, budget)?.trimmed(self.reach);
                    total.mix(throw, 1.0);
                }
                [total, Dist::default()]
            }
        };
        Ok(Rc::clone(self.rolls.entry(roll).or_insert(Rc::new(odds))))
    }

    /// What one Fury adds, its confirmation included.
    fn fury(&mut self, extra: DamageRoll, budget: &mut Budget) -> Result<Rc<Dist>, TooCostly> {
        if let Some(known) = self.furies.get(&extra) {
            return Ok(Rc::clone(known));
        }
        let confirmed = (1..=100).filter(|&roll| self.attack.confirm.by(roll)).count() as f64 / 100.0;
        let throws = throws(&extra, budget)?;
        let mut added = Dist::chain(&throws[0], &throws[1], self.reach, budget)?.scaled(confirmed);
        added.mix(&Dist::certain(0), 1.0 - confirmed);
        Ok(Rc::clone(self.furies.entry(extra).or_insert(Rc::new(added))))
    }
}

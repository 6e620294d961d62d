//! The exact odds of one hit.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::deathwatch::attack::Matchup;
use crate::deathwatch::hit::{
    Blow, Confirm, DamageDice, DiceSoFar, HitRolls, Protection, SideEffect, TargetKind,
};
use crate::deathwatch::{Attack, Location, Rules, Test};
use crate::odds::{Budget, Dist, States, TooCostly};

#[derive(Default)]
pub struct HitOdds {
    /// The Wounds when the cover holds, and when the hit wears it down.
    pub wounds: [Dist; 2],
    pub deflected: f64,
}

/// A damage roll's total without Fury's critical, and with it.
type RollOdds = [Dist; 2];

/// Works out hits, and remembers them: a burst asks for the same few again and again.
pub struct Hits {
    rules: Rules,
    /// Wounds from here up are merged.
    cap: i64,
    /// The damage that any hit needs to wound. Fury is followed past it, however unlikely that is.
    reach: i64,
    known: FxHashMap<(HitRolls, Protection), Rc<HitOdds>>,
    anywhere: FxHashMap<(HitRolls, [Protection; 6]), Rc<HitOdds>>,
    rolls: FxHashMap<(DamageDice, Confirm), Rc<RollOdds>>,
    furies: FxHashMap<(DamageDice, Confirm), Rc<Dist>>,
}

/// A handful's totals, by the number of Furies that it shows.
fn handfuls(dice: &DamageDice, budget: &mut Budget) -> Result<Vec<Dist>, TooCostly> {
    let (mut hands, mut totals, last) =
        (States::certain(dice.empty_hand()), vec![Dist::default(); 2], dice.count() - 1);
    for index in 0..last {
        hands.roll(10, budget, |hand, face| dice.take(hand, index, face))?;
    }
    let mut count = |hand: DiceSoFar, chance| {
        if hand.furies as usize >= totals.len() {
            totals.resize_with(hand.furies as usize + 1, Dist::default);
        }
        totals[hand.furies as usize].add(dice.total(hand), chance);
    };
    if last < 0 {
        count(dice.empty_hand(), 1.0);
    } else {
        hands.roll_last(10, budget, |hand, face, chance| count(dice.take(hand, last, face), chance))?;
    }
    Ok(totals)
}

/// `wounds`, after the Toughness test that a Toxic weapon forces on a creature with this `toughness`.
fn poisoned(wounds: &Dist, toughness: Test) -> Dist {
    let mut after = Dist::default();
    for (wounds, chance) in wounds.iter() {
        let resisted =
            if wounds > 0 { SideEffect::toxic(wounds as i32).test(toughness).chance() } else { 1.0 };
        after.add(wounds, chance * resisted);
        (1..=10).for_each(|poison| after.add(wounds + poison, chance * (1.0 - resisted) / 10.0));
    }
    after
}

impl Hits {
    pub fn new(attack: &Attack, cap: i64) -> Self {
        let defences =
            attack.attempts.iter().flat_map(|attempt| &attempt.matchups).flat_map(|each| each.defences);
        let reach = defences.map(|defence| defence.armour() + defence.toughness).max().unwrap_or(0).into();
        let (known, anywhere, rolls, furies) = Default::default();
        Self { rules: attack.rules, cap, reach, known, anywhere, rolls, furies }
    }

    /// Once the cover has lost `worn` of its armour. With no `defence`, the hit rolls for its location.
    pub fn odds(
        &mut self,
        strike: HitRolls,
        matchup: &Matchup,
        defence: Option<Protection>,
        worn: i32,
        budget: &mut Budget,
    ) -> Result<Rc<HitOdds>, TooCostly> {
        match defence {
            Some(defence) => self.against(strike, defence.worn_by(worn), budget),
            None => self.against_any(strike, matchup.defences.map(|defence| defence.worn_by(worn)), budget),
        }
    }

    fn against_any(
        &mut self,
        strike: HitRolls,
        defences: [Protection; 6],
        budget: &mut Budget,
    ) -> Result<Rc<HitOdds>, TooCostly> {
        if let Some(known) = self.anywhere.get(&(strike, defences)) {
            return Ok(Rc::clone(known));
        }
        let mut mixed = HitOdds::default();
        for (place, defence) in defences.into_iter().enumerate() {
            let chance =
                (1..=100).filter(|&roll| Location::from_d100(roll) as usize == place).count() as f64 / 100.0;
            let odds = self.against(strike, defence, budget)?;
            mixed.wounds.iter_mut().zip(&odds.wounds).for_each(|(all, one)| all.mix(one, chance));
            mixed.deflected += odds.deflected * chance;
        }
        Ok(Rc::clone(self.anywhere.entry((strike, defences)).or_insert(Rc::new(mixed))))
    }

    fn against(
        &mut self,
        strike: HitRolls,
        defence: Protection,
        budget: &mut Budget,
    ) -> Result<Rc<HitOdds>, TooCostly> {
        if let Some(known) = self.known.get(&(strike, defence)) {
            return Ok(Rc::clone(known));
        }
        let main = self.roll(strike.main, strike.confirm, budget)?;
        let mut odds =
            HitOdds { wounds: [Dist::with_room(main[0].width()), Dist::default()], deflected: 0.0 };
        let mut land = |damage: i64, deflected, critical, chance| {
            let harm =
                strike.harm(defence, Blow { damage: strike.damage(damage as i32), deflected, critical });
            odds.wounds[usize::from(harm.wears_cover)].add(harm.wounds, chance);
            odds.deflected += if deflected { chance } else { 0.0 };
        };

        let mut pierced = RollOdds::default();
        if let Some(impact) = strike.impact {
            for (critical, totals) in self.roll(impact, strike.confirm, budget)?.iter().enumerate() {
                for (total, chance) in totals.iter() {
                    if defence.deflects(self.rules.mass_reactive, total as i32, strike.pen) {
                        land(total, true, critical == 1, chance);
                    } else {
                        pierced[critical].add(total, chance);
                    }
                }
            }
        } else {
            pierced[0] = Dist::certain(0);
        }
        for (first, second) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let damage = pierced[first].plus(&main[second], budget)?;
            budget.spend((damage.max() - damage.min() + 1) as usize * Budget::SLOW_STEP)?;
            damage.iter().for_each(|(damage, chance)| land(damage, false, first + second > 0, chance));
        }
        if let TargetKind::Flesh { resists_toxin: Some(toughness) } = strike.target_kind {
            odds.wounds = odds.wounds.map(|wounds| poisoned(&wounds, toughness));
        }
        odds.wounds = odds.wounds.map(|wounds| wounds.trimmed(1).capped(self.cap));
        Ok(Rc::clone(self.known.entry((strike, defence)).or_insert(Rc::new(odds))))
    }

    fn roll(
        &mut self,
        dice: DamageDice,
        confirm: Confirm,
        budget: &mut Budget,
    ) -> Result<Rc<RollOdds>, TooCostly> {
        if let Some(known) = self.rolls.get(&(dice, confirm)) {
            return Ok(Rc::clone(known));
        }
        let handfuls = handfuls(&dice, budget)?;
        let odds = match dice.fury_dice(self.rules.fury).filter(|_| !handfuls[1].is_empty()) {
            None => [handfuls[0].clone(), handfuls[1].clone()],
            Some(extra) => {
                // Horner's rule: a handful with n Furies passes through n additions of one.
                let fury = self.fury(extra, confirm, budget)?;
                let mut total = Dist::default();
                for handful in handfuls.iter().rev() {
                    total = total.plus_trimmed(&fury, self.reach, budget)?;
                    total.mix(handful, 1.0);
                }
                [total, Dist::default()]
            }
        };
        Ok(Rc::clone(self.rolls.entry((dice, confirm)).or_insert(Rc::new(odds))))
    }

    /// What one Fury adds, its confirmation included.
    fn fury(
        &mut self,
        extra: DamageDice,
        confirm: Confirm,
        budget: &mut Budget,
    ) -> Result<Rc<Dist>, TooCostly> {
        if let Some(known) = self.furies.get(&(extra, confirm)) {
            return Ok(Rc::clone(known));
        }
        let confirmed = (1..=100).filter(|&roll| confirm.by(roll)).count() as f64 / 100.0;
        let handfuls = handfuls(&extra, budget)?;
        let mut added = Dist::chain(&handfuls[0], &handfuls[1], self.reach, budget)?;
        if confirmed < 1.0 {
            added.scale(confirmed);
            added.add(0, 1.0 - confirmed);
        }
        Ok(Rc::clone(self.furies.entry((extra, confirm)).or_insert(Rc::new(added))))
    }
}

//! Rolls one hit that has landed: its location, damage and Fury, and the tests that it forces.

use super::outcome::FuryRoll;
use super::{DamageRoll, Handful, Hit, Roller, SideEffectRoll};
use crate::deathwatch::attack::{Matchup, Volley, sum};
use crate::deathwatch::hit::{
    Affliction, Blow, Confirm, Critical, DamageDice, HitRolls, SideEffect, TargetKind,
};
use crate::deathwatch::squad::rattles;
use crate::deathwatch::{Fury, Location};
use crate::dice::{Dice, Purpose};
use crate::refusal::Refusal;

impl<D: Dice, const RECORDS: bool> Roller<'_, D, RECORDS> {
    /// Hit `index` of the volley, on the matchup at `place`. Returns its Wounds.
    pub(super) fn hit(
        &mut self,
        volley: &Volley,
        index: i32,
        place: usize,
        is_first: bool,
    ) -> Result<i32, Refusal> {
        let (attempt, rules, degrees) = (self.attempt, &self.attack.rules, volley.degrees);
        let matchup = &attempt.matchups[place];
        let defender = matchup.defender;
        let strike = HitRolls { is_halved: volley.is_halved(place), ..matchup.strike(degrees, is_first) };
        let is_known = self.attack.defenders[defender].is_known;
        let (location, location_roll) = if let Some(location) = volley.location(index) {
            (location, None)
        } else {
            let roll = self.dice.roll(100, Purpose::nth("the location of hit", index))?;
            (Location::from_d100(roll), Some(roll))
        };
        let (defence, pen) = (matchup.defence(location, self.outcome.harms[defender].cover_worn), strike.pen);

        let purpose = self.purpose(["the damage of hit", "the damage of attack"], index);
        let (mut rolled, mut total, mut furies) = (Vec::new(), 0, 0);
        if let Some(dice) = &strike.impact {
            (total, furies) = self.damage(dice, strike.confirm, purpose, &mut rolled)?;
        }
        let deflected =
            is_known && strike.impact.is_some() && defence.deflects(rules.mass_reactive, total, pen);
        if !deflected {
            let (more, more_furies) = self.damage(&strike.main, strike.confirm, purpose, &mut rolled)?;
            (total, furies) = (total + more, furies + more_furies);
        }

        let is_critical = rules.fury == Fury::Critical && furies > 0;
        let blow = Blow { damage: strike.damage(total), deflected, critical: is_critical };
        let harm = strike.harm(defence, blow);
        let purpose = self.purpose(["the critical of hit", "the critical of attack"], index);
        let critical_roll = (is_critical && (harm.got_through || !is_known))
            .then(|| self.dice.roll(5, purpose))
            .transpose()?;

        let (mut side_effects, mut wounds) = (Vec::new(), harm.wounds);
        if matches!(strike.target_kind, TargetKind::Flesh { .. })
            && SideEffect::can_come_from(attempt.weapon())
        {
            let armour = self.attack.defenders[defender].fighter.sheet.armour(location);
            for side_effect in SideEffect::after(attempt.weapon(), harm.wounds, armour, degrees) {
                let roll = self.side_effect(side_effect, defender, index)?;
                wounds += roll.poison;
                Self::record(&mut side_effects, roll);
            }
        }
        let critical = self.suffer(matchup, wounds, location);
        let toll = &mut self.outcome.harms[defender];
        toll.cover_worn += i32::from(harm.wears_cover);
        toll.is_hit = true;
        toll.is_rattled |= rattles(&self.attack.defenders[defender].fighter, attempt.weapon(), blow.damage);
        self.outcome.deflections += i32::from(deflected);
        if RECORDS {
            let (main, impact) = (rolled.pop_if(|_| !deflected), rolled.pop());
            #[rustfmt::skip]
            self.roll.hits.push(Hit {
                index, place, defender, location, location_roll, degrees, pen, defence,
                impact, main, blow, harm, critical_roll, side_effects, wounds, critical,
            });
        }
        Ok(wounds)
    }

    /// Adds `wounds` to a defender's toll, and returns the critical damage that they cause.
    fn suffer(&mut self, matchup: &Matchup, wounds: i32, location: Location) -> Option<Critical> {
        let defender = matchup.defender;
        let (fighter, harm) = (&self.attack.defenders[defender].fighter, &mut self.outcome.harms[defender]);
        let excess = fighter.critical_damage(harm.wounds + wounds) - fighter.critical_damage(harm.wounds);
        harm.wounds += wounds;
        if excess == 0 {
            return None;
        }
        let (earlier, bonus) =
            (fighter.state.critical + harm.critical_damage, sum(&matchup.bonuses.critical));
        let critical = Critical::new(
            fighter.effects(),
            earlier,
            excess,
            bonus,
            location,
            self.attempt.weapon().damage_type,
        );
        harm.critical_damage += critical.amount;
        harm.is_killed |= critical.kills;
        harm.critical = Some(critical);
        harm.critical
    }

    fn side_effect(
        &mut self,
        side_effect: SideEffect,
        defender: usize,
        index: i32,
    ) -> Result<SideEffectRoll, Refusal> {
        let own = self.attack.effects_of(defender, self.attempt).test(side_effect.characteristic);
        let Some(test) = own.map(|own| side_effect.test(own.test)) else {
            return Ok(SideEffectRoll { side_effect, rolled: None, poison: 0 });
        };
        let purpose = self.purpose(["the target's test after hit", "the target's test after attack"], index);
        let (roll, harm, mut poison) = (self.dice.roll(100, purpose)?, &mut self.outcome.harms[defender], 0);
        match side_effect.affliction {
            _ if test.passes(roll) => {}
            Affliction::Poisoned => poison = self.dice.roll(10, purpose)?,
            Affliction::Stunned { rounds } => harm.stunned_rounds = harm.stunned_rounds.max(rounds),
            Affliction::Helpless => harm.is_snared = true,
        }
        Ok(SideEffectRoll { side_effect, rolled: Some((test, roll)), poison })
    }

    /// Returns its total, and the Furies that its first dice show.
    #[expect(
        clippy::inline_always,
        reason = "a trial then never builds or moves the records that it would drop"
    )]
    #[inline(always)]
    fn damage(
        &mut self,
        dice: &DamageDice,
        confirm: Confirm,
        purpose: Purpose,
        rolled: &mut Vec<DamageRoll>,
    ) -> Result<(i32, i32), Refusal> {
        let (handful, mut furies) = (self.handful(dice, purpose)?, Vec::new());
        let (mut total, shown) = (handful.total, handful.furies);
        for _ in 0..shown {
            let Some(extra) = dice.fury_dice(self.attack.rules.fury) else { break };
            let (added, fury) = self.fury(&extra, confirm, purpose)?;
            total += added;
            Self::record(&mut furies, fury);
        }
        if RECORDS {
            rolled.push(DamageRoll { handful, furies, total });
        }
        Ok((total, shown))
    }

    /// With what it adds.
    fn fury(
        &mut self,
        extra: &DamageDice,
        confirm: Confirm,
        purpose: Purpose,
    ) -> Result<(i32, FuryRoll), Refusal> {
        let confirmation =
            (confirm != Confirm::Automatic).then(|| self.dice.roll(100, purpose)).transpose()?;
        let (mut handfuls, mut added) = (Vec::new(), 0);
        let mut goes_on = confirmation.is_none_or(|roll| confirm.by(roll));
        while goes_on {
            let handful = self.handful(extra, purpose)?;
            added += handful.total;
            goes_on = handful.furies > 0;
            Self::record(&mut handfuls, handful);
        }
        Ok((added, FuryRoll { confirmation, handfuls }))
    }

    #[expect(clippy::inline_always, reason = "as for `damage`")]
    #[inline(always)]
    fn handful(&mut self, dice: &DamageDice, purpose: Purpose) -> Result<Handful, Refusal> {
        let (mut hand, mut naturals) = (dice.empty_hand(), Vec::new());
        for index in 0..dice.count() {
            let natural = self.dice.roll(10, purpose)?;
            hand = dice.take(hand, index, natural);
            Self::record(&mut naturals, natural);
        }
        let faces = if RECORDS { dice.explain(hand, &naturals) } else { Vec::new() };
        Ok(Handful { faces, bonus: dice.bonus, total: dice.total(hand), furies: hand.furies })
    }
}

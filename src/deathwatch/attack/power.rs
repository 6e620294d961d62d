//! A psychic power as an attack: its casting decides the hits, and from there it is like a shot.

use super::attempt::Plan;
use super::{Attack, Attacker, Defender, Delivery, Matchup, Range, Volley};
use crate::deathwatch::{
    Arm, CastRoll, Casting, Fact, Multiplier, Outcome, Power, PowerOrder, PsyDamage, Rules,
};
use crate::dice::Dice;
use crate::fight::Who;
use crate::limits;
use crate::refusal::{Refusal, refuse};

impl Attack {
    /// `power` must have damage.
    pub fn cast(
        attacker: &Attacker,
        power: &Power,
        defenders: Vec<Defender>,
        rules: Rules,
        order: &PowerOrder,
    ) -> Result<Self, Refusal> {
        let casting = Casting::new(&attacker.fighter, power, &defenders, order)?;
        let damage = casting.power.damage.as_ref().expect("an attack has damage");
        let mut weapon = damage.weapon.clone();
        if (damage.multiplier, rules.psy_damage) == (Some(Multiplier::Rating), PsyDamage::Dice) {
            weapon.dice *= casting.focus.rating;
        }
        if weapon.dice > limits::DAMAGE_DICE {
            refuse!("level" => "That is {} dice of damage, and the limit is {}. Use a lower level.", weapon.dice, limits::DAMAGE_DICE);
        }
        let facts = attacker
            .facts(&weapon, false, &rules)
            .with(Fact::Psychic, true)
            .with(Fact::Ranged, !casting.power.follows_blow);
        let arm = attacker.wielding(Arm::new(casting.name.clone(), weapon), facts);
        let (skill, delivery) = (casting.focus.highest(), Delivery::Power(casting.into()));
        let plan =
            Plan { arm, delivery, facts, skill, is_melee: false, manoeuvre: None, range: Range::Normal };
        let attempts = vec![plan.against(attacker, &defenders, 0..defenders.len(), &rules)];
        Self::new(attacker, attempts, defenders, rules)
    }

    /// `None` if it is no power.
    pub fn casting(&self) -> Option<&Casting> {
        if let Delivery::Power(casting) = &self.first().delivery { Some(casting) } else { None }
    }

    /// Rolls all else that a power does, to those who were hit and still stand, and to its psyker.
    pub(in crate::deathwatch) fn finish_casting(
        &self,
        outcome: &mut Outcome,
        dice: &mut impl Dice,
    ) -> Result<(), Refusal> {
        let Some((casting, cast)) = self.casting().zip(outcome.rolls[0].cast.as_mut()) else { return Ok(()) };
        let each = self.defenders.iter().zip(&outcome.harms).enumerate();
        let reached = each.filter(|(_, (defender, harm))| harm.is_hit && !defender.is_downed_by(harm));
        let reached = reached.map(|(place, (defender, _))| (Who::Target(place), defender.tracked()));
        casting.finish(cast, self.attacker.tracked(), reached, dice)
    }
}

impl Casting {
    /// What its own words change in a matchup that was made for its weapon.
    pub(super) fn adapt(&self, matchup: &mut Matchup, rules: &Rules) {
        let Some(damage) = &self.power.damage else { return };
        let is_multiplied =
            (damage.multiplier, rules.psy_damage) == (Some(Multiplier::Rating), PsyDamage::Multiply);
        let times = if is_multiplied { self.focus.rating } else { 1 };
        matchup.payload.make_psychic(
            damage.weapon.dice,
            times,
            damage.multiplier == Some(Multiplier::Degrees),
        );
        if damage.past_armour {
            (matchup.cover, matchup.cover_doubled_by, matchup.doubled_by) = (0, None, None);
            matchup.defences.iter_mut().for_each(|defence| (defence.worn, defence.cover) = (0, 0));
            matchup.added[0].clear();
        }
        if damage.past_toughness {
            matchup.defences.iter_mut().for_each(|defence| defence.toughness = 0);
            matchup.added[1].clear();
        }
        matchup.field.take_if(|_| self.power.follows_blow);
    }

    /// `None` if the Focus Power test failed.
    pub fn volley(&self, CastRoll { roll, targets, .. }: &CastRoll) -> Option<Volley> {
        let each = targets.iter().map(|target| (target.hits, target.is_halved));
        self.focus
            .passes(*roll)
            .then(|| Volley::all_on(self.location(*roll), self.focus.test().degrees(*roll), each))
    }
}

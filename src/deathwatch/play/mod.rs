//! Choosing an attack: the choices that someone has, the best of them, and the tactics of a fight that plays itself.

mod advice;
mod ranking;
mod tactics;
#[cfg(test)]
mod tests;

pub use advice::{Choices, Ranked};
pub use tactics::Tactics;

use std::sync::Arc;

use super::{
    Aim, Arm, Attack, Attacker, Characteristic, Class, Defender, FireOrder, Level, Manoeuvre, MeleeOrder,
    Mode, Power, PowerOrder, Quality, Range, Rules, USUAL_BS,
};
use crate::refusal::Refusal;

/// One way to spend a turn attacking.
#[derive(Clone, Debug)]
pub struct AttackChoice {
    pub arm: Arm,
    pub order: AttackOrder,
}

#[derive(Clone, Debug)]
pub enum AttackOrder {
    Fire(FireOrder),
    Melee(Box<MeleeOrder>),
    Power(Arc<Power>, PowerOrder),
}

/// What all of someone's gambits share. With no skill for a weapon, it gives none.
#[derive(Clone, Copy, Default)]
pub struct Circumstances {
    pub bs: Option<i32>,
    pub ws: Option<i32>,
    pub range: Option<Range>,
    pub modifier: i32,
}

/// One attack is a Half Action, which leaves the other half to aim.
fn half_aim(attacker: &Attacker) -> Option<Aim> {
    (!attacker.fighter.sheet.is_horde()).then_some(Aim::Half)
}

impl Circumstances {
    fn of(attacker: &Attacker) -> Self {
        let [bs, ws] = [Characteristic::Bs, Characteristic::Ws]
            .map(|skill| attacker.fighter.sheet.characteristic(skill));
        Self { bs, ws, ..Self::default() }
    }

    fn shots(self, attacker: &Attacker, arm: &Arm) -> Vec<FireOrder> {
        let Self { bs, range, modifier, .. } = self;
        match bs {
            _ if !arm.weapon.shoots() => Vec::new(),
            _ if arm.weapon.has(Quality::Flame) => vec![FireOrder::at(bs.unwrap_or(USUAL_BS))],
            None => Vec::new(),
            Some(bs) => {
                let aim = |mode| half_aim(attacker).filter(|_| mode == Mode::Single);
                let order = |mode| FireOrder {
                    bs,
                    mode: Some(mode),
                    modifier,
                    range,
                    aim: aim(mode),
                    ..FireOrder::default()
                };
                arm.weapon.modes().map(order).collect()
            }
        }
    }

    fn blows<'a>(
        self,
        attacker: &Attacker,
        arm: &Arm,
        others: impl Iterator<Item = &'a Arm>,
    ) -> Vec<MeleeOrder> {
        let Some(ws) = self.ws.filter(|_| arm.weapon.strikes()) else { return Vec::new() };
        let order = |manoeuvre| MeleeOrder {
            manoeuvre: Some(manoeuvre),
            modifier: self.modifier,
            ..MeleeOrder::at(ws)
        };
        let mut orders = vec![
            MeleeOrder { aim: half_aim(attacker), ..order(Manoeuvre::Standard) },
            order(Manoeuvre::AllOut),
        ];
        orders.extend(attacker.more_attacks().next().map(|_| order(Manoeuvre::Multiple)));
        for other in others.filter(|other| attacker.lacks_for(&other.weapon).is_none()) {
            let bs = self.bs.filter(|_| other.weapon.class() == Class::Pistol);
            if other.weapon.strikes() || bs.is_some() {
                orders.push(MeleeOrder { off_hand: Some(other.clone()), bs, ..order(Manoeuvre::Multiple) });
            }
        }
        orders
    }

    /// Made as they are asked for, since two hands can pair every weapon with every other.
    pub fn choices_of_attack(self, attacker: &Attacker, arms: &[Arm]) -> impl Iterator<Item = AttackChoice> {
        arms.iter().enumerate().flat_map(move |(place, arm)| {
            let others = arms[..place].iter().chain(&arms[place + 1..]);
            let shots = self.shots(attacker, arm).into_iter().map(AttackOrder::Fire);
            let blows =
                self.blows(attacker, arm, others).into_iter().map(|order| AttackOrder::Melee(order.into()));
            shots.chain(blows).map(|order| AttackChoice { arm: arm.clone(), order })
        })
    }

    /// Each attack power on its sheet, at each of `levels`.
    pub fn powers(self, attacker: &Attacker, levels: &[Level]) -> Vec<AttackChoice> {
        let (sheet, mut all) = (&attacker.fighter.sheet, Vec::new());
        let Some((wp, psy)) = sheet.characteristic(Characteristic::Wp).zip(sheet.psy) else { return all };
        for power in sheet.powers.iter().filter(|power| !power.least.follows_blow) {
            all.extend(levels.iter().filter_map(|&level| {
                let order = PowerOrder { wp, psy, level, modifier: self.modifier, source: None };
                Some(AttackChoice { arm: power.arm()?, order: AttackOrder::Power(power.clone(), order) })
            }));
        }
        all
    }
}

impl AttackChoice {
    fn against(&self, attacker: &Attacker, defender: Defender, rules: Rules) -> Result<Attack, Refusal> {
        match &self.order {
            AttackOrder::Fire(order) => Attack::fired(attacker, &self.arm, vec![defender], rules, order),
            AttackOrder::Melee(order) => Attack::fought(attacker, &self.arm, vec![defender], rules, order),
            AttackOrder::Power(power, order) => Attack::cast(attacker, power, vec![defender], rules, order),
        }
    }

    /// The weapon that it fires, in either hand.
    fn gun(&self) -> Option<&Arm> {
        match &self.order {
            AttackOrder::Fire(_) => Some(&self.arm),
            AttackOrder::Melee(order) => order.off_hand.as_ref().filter(|arm| !arm.weapon.strikes()),
            AttackOrder::Power(..) => None,
        }
    }

    fn is_melee(&self) -> bool {
        matches!(self.order, AttackOrder::Melee(_))
    }

    pub fn is_all_out(&self) -> bool {
        matches!(&self.order, AttackOrder::Melee(order) if order.manoeuvre == Some(Manoeuvre::AllOut))
    }
}

impl Attacker {
    /// With every weapon loaded and clear.
    fn reloaded(&self) -> Self {
        let mut reloaded = self.clone();
        reloaded.fighter.state.guns.reload_all();
        reloaded
    }
}

impl Attack {
    /// The name of the counted grenade that it throws, and how many there are before it does.
    pub fn grenade(&self) -> Option<(&str, i32)> {
        let (name, fighter) = (&self.first().arm.name, &self.attacker.fighter);
        Some((name, fighter.state.grenades_left(&fighter.sheet, name)?))
    }

    pub fn rounds_fired(&self) -> i32 {
        self.attempts.iter().filter_map(|attempt| attempt.rounds).map(|rounds| rounds.fired).sum()
    }
}

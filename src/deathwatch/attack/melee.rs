//! Melee: the five actions, and how many attacks each makes.

use super::attempt::Plan;
use super::to_hit::Aiming;
use super::{Aim, Attack, Attacker, Defender, Delivery, FireOrder, Range, Reason, aimed_at, sum};
use crate::deathwatch::{Arm, Class, FireModes, Location, Quality, Rules, Status, Talent, When};
use crate::refusal::{Refusal, refuse};
use crate::text::{Choice, choice};

choice! {
    /// The action with which a melee attack is made.
    pub enum Manoeuvre {
        /// May be aimed or called
        Standard = "standard",
        /// +10
        Charge = "charge",
        /// +20, and no Reaction
        AllOut = "all-out",
        /// -10; +10 to Reactions
        Guarded = "guarded",
        /// Every attack you have
        Multiple = "multiple",
    }
}

/// What someone in melee declares.
#[derive(Clone, Debug, Default)]
pub struct MeleeOrder {
    pub ws: i32,
    /// If `None`: multiple with an off-hand weapon, and otherwise standard.
    pub manoeuvre: Option<Manoeuvre>,
    pub modifier: i32,
    pub aim: Option<Aim>,
    pub called: Option<Location>,
    pub off_hand: Option<Arm>,
    /// For a pistol in the off hand.
    pub bs: Option<i32>,
}

impl Manoeuvre {
    /// How it leaves the attacker until their next turn.
    pub fn leaves(self) -> Option<Status> {
        match self {
            Self::AllOut => Some(Status::AllOut),
            Self::Guarded => Some(Status::Guarded),
            Self::Standard | Self::Charge | Self::Multiple => None,
        }
    }
}

impl Attacker {
    /// The talents that give more attacks with the main weapon in a multiple attack, with how many more.
    pub fn more_attacks(&self) -> impl Iterator<Item = (Reason, i32)> {
        let held = |&(talent, _): &(Talent, i32)| self.talents.has(talent);
        let speed = [(Talent::LightningAttack, 2), (Talent::SwiftAttack, 1)].into_iter().find(held);
        let all = speed.into_iter().chain(Some((Talent::MultipleArms, 1)).filter(held));
        all.map(|(talent, more)| (Reason::Talent(talent.name()), more))
    }
}

impl MeleeOrder {
    pub fn at(ws: i32) -> Self {
        Self { ws, ..Self::default() }
    }

    /// Refuses choices that contradict each other.
    fn check(&self, attacker: &Attacker, manoeuvre: Manoeuvre) -> Result<(), Refusal> {
        let aids = [("aim", self.aim.is_some()), ("called", self.called.is_some())];
        if let Some((option, _)) =
            aids.into_iter().find(|&(_, given)| given && manoeuvre != Manoeuvre::Standard)
        {
            refuse!(option => "Only a standard attack can be aimed or called. Change the action, or leave {option} out.");
        }
        if self.bs.is_some() && self.off_hand.as_ref().is_none_or(|arm| arm.weapon.strikes()) {
            refuse!("bs" => "In melee this is only for a pistol in the off hand. Did you mean ws?");
        }
        match &self.off_hand {
            None if manoeuvre == Manoeuvre::Multiple && attacker.more_attacks().next().is_none() => refuse!(
                "action" => "That makes only one attack. It needs Swift Attack, Lightning Attack or Multiple Arms in talents, or an off-hand weapon."
            ),
            Some(_) if manoeuvre != Manoeuvre::Multiple => {
                refuse!("off-hand" => "A second weapon attacks only in a multiple attack. Leave action out, or off-hand.")
            }
            Some(_)
                if !attacker.talents.has(Talent::TwoWeaponMelee)
                    && !attacker.talents.has(Talent::TwoWeaponBallistic) =>
            {
                refuse!("off-hand" => "A second weapon needs Two-Weapon Wielder. Add it to talents, or to the sheet.")
            }
            Some(arm) if !arm.weapon.strikes() && arm.weapon.class() != Class::Pistol => {
                refuse!("off-hand" => "{} is neither a melee weapon nor a pistol. Use one of those.", arm.name)
            }
            Some(arm) if let Some(half) = attacker.lacks_for(&arm.weapon) => {
                let pair = if arm.weapon.strikes() {
                    "A second melee weapon"
                } else {
                    "A pistol with a melee weapon"
                };
                refuse!("off-hand" => "{pair} needs {half} too. Add it to talents, or to the sheet.")
            }
            _ => Ok(()),
        }
    }

    fn two_weapons(&self, attacker: &Attacker) -> Vec<(Reason, i32)> {
        let eased = attacker
            .talents
            .has(Talent::Ambidextrous)
            .then_some((Reason::Talent(Talent::Ambidextrous.name()), 10));
        [(Reason::TwoWeapons, -20)].into_iter().chain(eased).filter(|_| self.off_hand.is_some()).collect()
    }

    fn plan(
        &self,
        attacker: &Attacker,
        arm: &Arm,
        defenders: &[Defender],
        manoeuvre: Manoeuvre,
        rule: FireModes,
    ) -> Result<Plan, Refusal> {
        let Self { ws: skill, modifier, called, .. } = *self;
        if !arm.weapon.strikes() {
            let Some(bs) = self.bs else {
                refuse!("bs" => "A pistol in the off hand is fired with Ballistic Skill. Add it, as in bs:45.")
            };
            let modifier = if arm.weapon.has(Quality::Flame) { 0 } else { modifier };
            let order = FireOrder { modifier, ..FireOrder::at(bs) };
            let plan = order.plan(attacker, arm.clone(), defenders, rule, &self.two_weapons(attacker))?;
            return Ok(Plan { manoeuvre: Some(manoeuvre), ..plan });
        }
        let facts = [(When::Called, called.is_some()), (When::Charge, manoeuvre == Manoeuvre::Charge)];
        let facts = &attacker.facts(&arm.weapon, true, &facts);
        let modifiers = [
            Some((Reason::Manoeuvre(manoeuvre), [0, 10, 20, -10, 0][manoeuvre as usize])),
            self.aim.map(Aim::modifier),
            arm.weapon.has(Quality::Defensive).then_some((Reason::Quality(Quality::Defensive), -10)),
        ];
        let to_hit = Aiming { attacker, defender: &defenders[0], facts, skill, called, modifier }
            .with(modifiers.into_iter().flatten().chain(self.two_weapons(attacker)));
        let (arm, delivery) = (arm.clone(), Delivery::Swing(to_hit));
        Ok(Plan { arm, delivery, skill, is_melee: true, manoeuvre: Some(manoeuvre), range: Range::Normal })
    }
}

impl Attack {
    pub fn fought(
        attacker: &Attacker,
        arm: &Arm,
        defenders: Vec<Defender>,
        rules: Rules,
        order: &MeleeOrder,
    ) -> Result<Self, Refusal> {
        arm.check_strikes()?;
        let usual = if order.off_hand.is_some() { Manoeuvre::Multiple } else { Manoeuvre::Standard };
        let manoeuvre = order.manoeuvre.unwrap_or(usual);
        order.check(attacker, manoeuvre)?;

        let more: Vec<_> = attacker.more_attacks().filter(|_| manoeuvre == Manoeuvre::Multiple).collect();
        let arms = std::iter::repeat_n(arm, 1 + sum(&more) as usize).chain(&order.off_hand);
        // A horde makes each of its attacks on every target.
        let times = if attacker.fighter.sheet.is_horde() { defenders.len() } else { 1 };
        let arms: Vec<_> = arms.flat_map(|arm| std::iter::repeat_n(arm, times)).collect();
        let attempt = |(index, arm): (usize, &&Arm)| {
            let places = aimed_at(index, arms.len(), &defenders);
            let plan = order.plan(attacker, arm, &defenders[places.clone()], manoeuvre, rules.fire_modes)?;
            Ok(plan.against(attacker, &defenders, places, &rules))
        };
        let attempts = arms.iter().enumerate().map(attempt).collect::<Result<_, Refusal>>()?;
        let second = order.off_hand.as_ref().map(|_| Reason::Talent(Talent::TwoWeaponWielder.name()));
        let repeated_by = more.into_iter().map(|(reason, _)| reason).chain(second).collect();
        Ok(Self {
            manoeuvre: Some(manoeuvre),
            repeated_by,
            ..Self::new(attacker, attempts, defenders, rules)?
        })
    }
}

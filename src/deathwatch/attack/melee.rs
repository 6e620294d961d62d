//! Melee: its actions, and how many attacks each makes.

use super::attempt::Plan;
use super::to_hit::Aiming;
use super::{Aim, Attack, Attacker, Attempt, Defender, Delivery, FireOrder, Range, Reason, aimed_at, sum};
use crate::deathwatch::talent::TWO_WEAPON_WIELDER;
use crate::deathwatch::{Arm, Class, Fact, Location, Number, Quality, Rules, Status, Talent};
use crate::refusal::{Refusal, refuse};
use crate::text::choice;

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
        /// A hit does no damage, and both are grappled
        Grapple = "grapple",
    }
}

/// The most attacks that effects add to an action.
const MOST_ADDED: i32 = 10;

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
    fn modifier(self) -> i32 {
        match self {
            Self::Standard | Self::Multiple | Self::Grapple => 0,
            Self::Charge => 10,
            Self::AllOut => 20,
            Self::Guarded => -10,
        }
    }

    /// How it leaves the attacker until their next turn.
    pub fn leaves(self) -> Option<Status> {
        match self {
            Self::AllOut => Some(Status::AllOut),
            Self::Guarded => Some(Status::Guarded),
            Self::Standard | Self::Charge | Self::Multiple | Self::Grapple => None,
        }
    }
}

impl Attacker {
    /// The effects that give more attacks with the main weapon in a multiple attack, with how many more.
    pub fn more_attacks(&self) -> impl Iterator<Item = (Reason, i32)> {
        let effects = self.fighter.effects();
        let has_more = effects.total(Number::Attacks) > 0;
        effects.added(Number::Attacks).filter(move |_| has_more)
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
            Some(_) if !attacker.has(Talent::TwoWeaponMelee) && !attacker.has(Talent::TwoWeaponBallistic) => {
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
                let kind = if half == Talent::TwoWeaponMelee { "Melee" } else { "Ballistic" };
                refuse!("off-hand" => "{pair} needs Two-Weapon Wielder ({kind}) too. Add it to talents, or to the sheet.")
            }
            _ => Ok(()),
        }
    }

    fn plan(
        &self,
        attacker: &Attacker,
        arm: &Arm,
        defenders: &[Defender],
        manoeuvre: Manoeuvre,
        rules: &Rules,
    ) -> Result<Plan, Refusal> {
        let Self { ws: skill, modifier, called, .. } = *self;
        if !arm.weapon.strikes() {
            let Some(bs) = self.bs else {
                refuse!("bs" => "A pistol in the off hand is fired with Ballistic Skill. Add it, as in bs:45.")
            };
            let modifier = if arm.weapon.has(Quality::Flame) { 0 } else { modifier };
            let order = FireOrder { modifier, ..FireOrder::at(bs) };
            let plan = order.plan(attacker, arm.clone(), defenders, rules, self.off_hand.is_some())?;
            return Ok(Plan { manoeuvre: Some(manoeuvre), ..plan });
        }
        let facts = (attacker.facts(&arm.weapon, true, rules))
            .with(Fact::Called, called.is_some())
            .with(Fact::Aimed, self.aim.is_some())
            .with(Fact::Grapple, manoeuvre == Manoeuvre::Grapple)
            .with(Fact::Charge, manoeuvre == Manoeuvre::Charge)
            .with(Fact::TwoWeapons, self.off_hand.is_some());
        let arm = attacker.wielding(arm.clone(), facts);
        let modifiers = [
            Some((Reason::Manoeuvre(manoeuvre), manoeuvre.modifier())),
            self.aim.map(Aim::modifier),
            arm.weapon.has(Quality::Defensive).then_some((Reason::Quality(Quality::Defensive), -10)),
        ];
        let aiming = Aiming { attacker, facts, skill, called, modifier };
        let delivery = Delivery::Swing(aiming.at(defenders, &modifiers.into_iter().flatten()));
        Ok(Plan {
            arm,
            delivery,
            facts,
            skill,
            is_melee: true,
            manoeuvre: Some(manoeuvre),
            range: Range::Normal,
        })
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
        let arms = std::iter::repeat_n(arm, 1 + sum(&more).min(MOST_ADDED) as usize).chain(&order.off_hand);
        // A horde makes each of its attacks on every target.
        let times = if attacker.fighter.sheet.is_horde() { defenders.len() } else { 1 };
        let arms: Vec<_> = arms.flat_map(|arm| std::iter::repeat_n(arm, times)).collect();
        let mut attempts = Vec::<Attempt>::with_capacity(arms.len());
        for (index, arm) in arms.iter().enumerate() {
            let places = aimed_at(index, arms.len(), &defenders);
            let is_repeat = index > 0 && std::ptr::eq(*arm, arms[index - 1]) && defenders.len() == 1;
            attempts.push(if is_repeat {
                attempts[index - 1].clone()
            } else {
                let plan = order.plan(attacker, arm, &defenders[places.clone()], manoeuvre, &rules)?;
                plan.against(attacker, &defenders, places, &rules)
            });
        }
        let second = order.off_hand.as_ref().map(|_| Reason::Effect(TWO_WEAPON_WIELDER.into()));
        let repeated_by = more.into_iter().map(|(reason, _)| reason).chain(second).collect();
        Ok(Self {
            manoeuvre: Some(manoeuvre),
            repeated_by,
            ..Self::new(attacker, attempts, defenders, rules)?
        })
    }
}

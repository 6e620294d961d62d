//! One sheet's attacks on another, from the most mean Wounds down, for a fight that plays itself.

use super::{AttackChoice, AttackOrder, Circumstances};
use crate::deathwatch::fighter::LARGE_HORDE;
use crate::deathwatch::{
    Attack, Attacker, Class, CombatState, Defender, Fighter, Level, ReactionPlan, Rules, Tracked,
};
use crate::dice::{Fair, Trials};
use crate::odds::{Budget, Depth};
use crate::refusal::{Refusal, refuse};

/// The trials that weigh a choice whose exact odds cost too much.
const WEIGHING_TRIALS: i32 = 500;

/// Each list has the best use of each gun, and the best choice that needs none.
#[derive(Default)]
pub struct Ranking {
    pub(super) at_range: Vec<RankedAttack>,
    /// Blows, pistols and powers. Empty for one who has no blow, and so shoots on.
    pub(super) in_melee: Vec<RankedAttack>,
}

#[derive(Clone)]
pub(super) struct RankedAttack {
    /// No other that the same tactics have ranked has it.
    pub number: u32,
    pub choice: AttackChoice,
    pub mean_wounds: f64,
    /// What it fires from a full clip.
    pub rounds: i32,
    /// A full clip, if its gun's rounds are counted.
    pub clip: Option<i32>,
}

impl RankedAttack {
    /// `None` if its gun is jammed or empty, and otherwise the counted rounds that it would fire now.
    #[inline]
    pub fn rounds_now(&self, state: &CombatState) -> Option<i32> {
        let gun = self.choice.gun().map(|gun| state.guns.get(&gun.name)).unwrap_or_default();
        let left = self.clip.map(|clip| clip - gun.spent);
        (!gun.jammed && left.is_none_or(|left| left > 0))
            .then(|| left.map_or(0, |left| left.min(self.rounds)))
    }
}

pub(super) fn attacker(actor: Tracked<'_>) -> Attacker {
    Attacker::new(actor.into(), actor.is_character)
}

pub(super) fn defender(target: Tracked<'_>, plan: ReactionPlan) -> Defender {
    Defender { is_character: target.is_character, is_in_fight: true, plan, ..Fighter::from(target).into() }
}

pub(super) fn mean_wounds(attack: &Attack, budget: &mut Budget) -> Result<f64, Refusal> {
    if let Ok(odds) = budget.allot(false, |budget| attack.exact_wounds(Depth::Headlines, budget)) {
        return Ok(odds.total.mean());
    }
    // The same dice for every choice, so that like ones tie and the best is the same in every run.
    let (mut dice, mut watch) = (Fair::new(Some(0)), |_, _| budget.halt.check());
    let mut trials = Trials::new(WEIGHING_TRIALS, &mut dice, &mut watch).of_any_length();
    Ok(attack.simulate(&mut trials)?.total.mean())
}

/// Puts `new` in its place, unless the list has a better use of its gun.
fn enter(list: &mut Vec<RankedAttack>, new: &RankedAttack) {
    let is_rival = |other: &RankedAttack| other.choice.gun() == new.choice.gun();
    if !list.iter().any(|other| is_rival(other) && other.mean_wounds >= new.mean_wounds) {
        list.retain(|other| !is_rival(other));
        list.insert(list.partition_point(|other| other.mean_wounds >= new.mean_wounds), new.clone());
    }
}

impl Ranking {
    /// Never all-out, a grenade or a pushed power. Its choices take their numbers from `numbers`.
    pub(super) fn new(
        actor: Tracked<'_>,
        target: Tracked<'_>,
        rules: Rules,
        numbers: &mut u32,
        budget: &mut Budget,
    ) -> Result<Self, Refusal> {
        let mut attacker = attacker(actor);
        // A larger horde only shoots more often, whichever its weapon.
        let state = &mut attacker.fighter.state;
        state.wounds =
            state.magnitude(actor.sheet).map(|magnitude| magnitude.min(LARGE_HORDE)).or(state.wounds);

        let (mut ranking, mut has_blow, circumstances) =
            (Self::default(), false, Circumstances::of(&attacker));
        let all = circumstances.choices_of_attack(&attacker, &actor.sheet.weapons);
        let all = all.chain(circumstances.powers(&attacker, &[Level::Unfettered]));
        for choice in all.filter(|choice| !choice.is_all_out() && choice.arm.weapon.class() != Class::Thrown)
        {
            budget.halt.check()?;
            let mut attack = choice.against(&attacker, defender(target, ReactionPlan::Open), rules)?;
            attack.objection(None)?;
            // The mean is the same whatever the Wounds left, and is soonest found with one.
            attack.defenders[0].fighter.state.wounds = Some(1);
            *numbers += 1;
            let (mean_wounds, rounds) = (mean_wounds(&attack, budget)?, attack.rounds_fired());
            let clip = choice.gun().and_then(|gun| attacker.fighter.rounds_left(gun));
            let weighed = RankedAttack { number: *numbers, choice, mean_wounds, rounds, clip };
            let is_shot = matches!(weighed.choice.order, AttackOrder::Fire(_));
            has_blow |= weighed.choice.is_melee();
            if !weighed.choice.is_melee() {
                enter(&mut ranking.at_range, &weighed);
            }
            if !is_shot || weighed.choice.arm.weapon.class() == Class::Pistol {
                enter(&mut ranking.in_melee, &weighed);
            }
        }
        if !has_blow {
            ranking.in_melee.clear();
        }
        if ranking.at_range.is_empty() && ranking.in_melee.is_empty() {
            refuse!(
                "The sheet has no attack to make. Give it a weapon and the skill for it, as in: ws 40; weapons: chainsword"
            );
        }
        Ok(ranking)
    }

    pub(super) fn most_wounds(&self) -> f64 {
        self.at_range.iter().chain(&self.in_melee).map(|weighed| weighed.mean_wounds).fold(0.0, f64::max)
    }
}

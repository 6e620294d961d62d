//! The rules by entered dice, and exact odds against the live roller.

mod melee;
mod odds;
mod powers;
mod shots;

use super::*;
use crate::odds::{Budget, Depth};
use crate::refusal::Refusal;
use crate::rulebook::HouseRules;
use crate::testing::{library, profile, with_faces};

/// All but the order: who attacks whom with what.
#[derive(Clone, Copy, Debug)]
struct Bout<'a> {
    /// What is on the sheet of the player's character who attacks.
    actor: &'a str,
    weapon: &'a str,
    ammo: Option<Ammo>,
    target: &'a str,
    targets: usize,
    plan: ReactionPlan,
    cover: i32,
    with: &'a str,
}

const BARE: &str = "armour 0 tb 0 wounds 99";

fn bout<'a>(weapon: &'a str, target: &'a str, with: &'a str) -> Bout<'a> {
    Bout { actor: "", weapon, ammo: None, target, targets: 1, plan: ReactionPlan::Open, cover: 0, with }
}

fn fighter(sheet: &str) -> Fighter {
    profile::<Sheet>(sheet).unwrap().into()
}

fn arm(weapon: &str) -> Arm {
    let found = library().find::<Weapon>(weapon).unwrap();
    Arm::new(found.identity.name.unwrap_or_default(), found.profile)
}

impl Bout<'_> {
    fn parts(self) -> Result<(Attacker, Arm, Vec<Defender>, Rules), Refusal> {
        let (mut arm, mut target) = (arm(self.weapon), fighter(self.target));
        arm.weapon = arm.weapon.loaded(self.ammo)?;
        target.state.cover = self.cover;
        let defenders = vec![Defender { plan: self.plan, ..target.into() }; self.targets];
        let rules = HouseRules::default().with(self.with).unwrap().deathwatch;
        Ok((Attacker::new(fighter(&format!("armour 0 {}", self.actor)), true), arm, defenders, rules))
    }

    fn fired(self, order: &FireOrder) -> Result<Attack, Refusal> {
        let (attacker, arm, defenders, rules) = self.parts()?;
        Attack::fired(&attacker, &arm, defenders, rules, order)
    }

    fn fought(self, order: &MeleeOrder) -> Result<Attack, Refusal> {
        let (attacker, arm, defenders, rules) = self.parts()?;
        Attack::fought(&attacker, &arm, defenders, rules, order)
    }
}

fn exact(attack: &Attack) -> AttackOdds {
    attack.exact(Depth::Full, &mut Budget::default()).unwrap()
}

#[track_caller]
fn rolled(attack: &Attack, faces: &str) -> Outcome {
    with_faces(faces, |tray| attack.roll(tray))
}

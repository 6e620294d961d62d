//! The rules by entered dice, and exact odds against the live roller.

mod melee;
mod odds;
mod powers;
mod shots;

use super::*;
use crate::dice::{Fair, Tray};
use crate::odds::{Budget, Depth};
use crate::refusal::Refusal;
use crate::rulebook::{HouseRules, ServerRules};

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
    ServerRules::default().find::<Sheet>(sheet, Profiles::Core).unwrap().profile.into()
}

fn arm(weapon: &str) -> Arm {
    let found = ServerRules::default().find::<Weapon>(weapon, Profiles::Core).unwrap();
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

/// The faces must be just those that the attack uses.
#[track_caller]
fn rolled(attack: &Attack, faces: &str) -> Outcome {
    let mut tray = Tray::new(Fair::new(Some(1)), Vec::new());
    tray.enter(faces).unwrap();
    let outcome = attack.roll(&mut tray).unwrap_or_else(|refusal| panic!("{faces}: {refusal}"));
    tray.finish().unwrap_or_else(|refusal| panic!("{faces}: {refusal}"));
    outcome
}

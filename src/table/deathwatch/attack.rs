//! From the options of `dw shoot`, `dw melee` and `dw damage` to an attack.

use super::fate::Fate;
use super::opposition::Opposition;
use super::options::{Damage, FateOption, Melee, Shoot};
use super::wielder::Wielder;
use crate::deathwatch::{
    Arm, Attack, Attacker, Class, Defender, FireOrder, Landed, MeleeOrder, Quality, Rules, USUAL_BS, Weapon,
};
use crate::refusal::{Blame, Refusal};
use crate::rulebook::{Identity, Named};
use crate::table::{Prepared, Rollable, Scene};

/// An attack, with what its people and its weapon are called.
#[derive(Clone)]
pub struct AttackSetup {
    pub attack: Attack,
    pub actor: Identity,
    pub weapon: Identity,
    /// One for each defender, or one for all when they are alike.
    pub targets: Vec<Identity>,
    /// Whoever asked for it may not see a hidden sheet in it.
    pub(super) hides_numbers: bool,
    pub(super) fate: Fate,
    pub(super) typed_cover: Option<i32>,
}

impl AttackSetup {
    /// By someone with no name, on one target that may be shown.
    pub fn plain(attack: Attack, weapon: Identity, target: Identity) -> Self {
        let (actor, hides_numbers, fate, typed_cover) = Default::default();
        Self { attack, actor, weapon, targets: vec![target], hides_numbers, fate, typed_cover }
    }

    /// Of the defender at `place`.
    pub fn identity_of(&self, place: usize) -> &Identity {
        self.targets.get(place).unwrap_or(&self.targets[0])
    }
}

/// Finds the `opposition`, and has `make` put the two sides together.
fn set_up(
    scene: &Scene,
    mut wielder: Wielder<'_>,
    (arm, off_hand): (Named<Arm>, Option<&Arm>),
    opposition: &Opposition<'_>,
    boost: &FateOption,
    make: impl FnOnce(&Attacker, &Arm, Vec<Defender>, Rules) -> Result<Attack, Refusal>,
) -> Result<Prepared, Refusal> {
    let (defenders, targets) = opposition.find(scene)?;
    wielder.ready(&[&arm.profile].into_iter().chain(off_hand).collect::<Vec<_>>());
    let mut attack = make(&wielder.attacker, &arm.profile, defenders, scene.rules().deathwatch)
        .blame(if opposition.count.is_some() { "targets" } else { "target" })?;
    let fate =
        Fate::of(scene, &wielder.identity, wielder.has_sheet.then_some(&wielder.attacker.fighter), boost)?;
    if fate.is_boosted {
        attack.boost_with_fate()?;
    }
    let hides_numbers = scene.hides_numbers();
    if !hides_numbers {
        attack.objection(opposition.defend)?;
    }
    let (actor, weapon, typed_cover) = (wielder.identity, arm.identity, opposition.cover);
    Ok(Prepared::Attack(Box::new(AttackSetup {
        attack,
        actor,
        weapon,
        targets,
        hides_numbers,
        fate,
        typed_cover,
    })))
}

impl Rollable for Shoot {
    fn set_up(&self, scene: &Scene) -> Result<Prepared, Refusal> {
        let Self { mode, range, aim, called, dodge, cover, defend, targets: count, .. } = *self;
        let wielder = Wielder::new(scene, &self.acting)?;
        let arm = wielder
            .loaded(wielder.main_arm(self.weapon.as_deref(), Weapon::shoots, "boltgun")?, self.ammo)?;
        arm.profile.check_shoots()?;
        let (bs, is_flame) = (wielder.bs(self.bs), arm.profile.weapon.has(Quality::Flame));
        let opposition =
            Opposition { target: self.target.as_deref(), count, cover, dodge, parry: None, defend };
        set_up(scene, wielder, (arm, None), &opposition, &self.boost, |attacker, arm, defenders, rules| {
            let bs = if is_flame { bs.value.unwrap_or(USUAL_BS) } else { bs.needed("45")? };
            let order = FireOrder { bs, mode, modifier: self.modifier.unwrap_or(0), range, aim, called };
            Attack::fired(attacker, arm, defenders, rules, &order)
        })
    }
}

impl Rollable for Melee {
    fn set_up(&self, scene: &Scene) -> Result<Prepared, Refusal> {
        let Self { action: manoeuvre, aim, called, dodge, parry, defend, .. } = *self;
        let mut wielder = Wielder::new(scene, &self.acting)?;
        wielder.attacker.sb = self.sb;
        let mut arm = wielder.main_arm(self.weapon.as_deref(), Weapon::strikes, "chainsword")?;
        arm.profile.weapon = scene.tuning.weapon(arm.profile.weapon);
        arm.profile.check_strikes()?;
        let off_hand = self.off_hand.as_deref().map(|typed| wielder.arm("off-hand", typed)).transpose()?;
        let off_hand = off_hand.map(|arm| arm.profile);
        let bs =
            off_hand.as_ref().filter(|arm| !arm.weapon.strikes()).and_then(|_| wielder.bs(self.bs).value);
        let (ws, modifier) = (wielder.ws(self.ws).needed("45")?, self.modifier.unwrap_or(0));
        let order = MeleeOrder { ws, manoeuvre, modifier, aim, called, off_hand, bs: bs.or(self.bs) };
        let opposition =
            Opposition { target: self.target.as_deref(), dodge, parry, defend, ..Opposition::default() };
        set_up(
            scene,
            wielder,
            (arm, order.off_hand.as_ref()),
            &opposition,
            &self.boost,
            |attacker, arm, defenders, rules| Attack::fought(attacker, arm, defenders, rules, &order),
        )
    }
}

impl Rollable for Damage {
    fn set_up(&self, scene: &Scene) -> Result<Prepared, Refusal> {
        let wielder = Wielder::new(scene, &self.acting)?;
        let arm =
            wielder.loaded(wielder.main_arm(self.weapon.as_deref(), |_| true, "boltgun")?, self.ammo)?;
        let skill = if arm.profile.weapon.class() == Class::Melee {
            wielder.ws(self.bs)
        } else {
            wielder.bs(self.bs)
        };
        let skill = skill.value.unwrap_or(USUAL_BS);
        let landed = Landed { hits: self.hits.unwrap_or(1), location: self.location, skill };
        let opposition = Opposition { target: self.target.as_deref(), ..Opposition::default() };
        set_up(
            scene,
            wielder,
            (arm, None),
            &opposition,
            &FateOption::default(),
            |attacker, arm, defenders, rules| Attack::landed(attacker, arm.clone(), defenders, rules, landed),
        )
    }
}

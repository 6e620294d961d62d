//! From the options of `dw shoot`, `dw melee` and `dw damage` to an attack.

use super::opposition::Opposition;
use super::options::{Damage, Melee, Shoot};
use super::wielder::Wielder;
use crate::app::{Rollable, Scene, Subject};
use crate::deathwatch::{Attack, Class, Defend, FireOrder, Landed, MeleeOrder, Quality, Weapon};
use crate::refusal::Refusal;
use crate::rulebook::Title;

/// The skill that confirms Fury when no attack roll needs the real one.
pub const USUAL_BS: i32 = 50;

/// An attack, with what its people and its weapon are called.
#[derive(Clone)]
pub struct AttackSetup {
    pub attack: Attack,
    pub actor: Title,
    pub weapon: Title,
    /// One for each defender, or one for all when they are alike.
    pub targets: Vec<Title>,
    /// Whoever asked for it may not see a hidden sheet in it.
    pub is_veiled: bool,
    pub is_in_fight: bool,
}

impl AttackSetup {
    /// By someone with no name, on one target that may be shown.
    pub fn plain(attack: Attack, weapon: Title, target: Title) -> Self {
        Self {
            attack,
            actor: Title::default(),
            weapon,
            targets: vec![target],
            is_veiled: false,
            is_in_fight: false,
        }
    }

    /// Of the defender at `place`.
    pub fn title_of(&self, place: usize) -> &Title {
        self.targets.get(place).unwrap_or(&self.targets[0])
    }

    fn checked(
        scene: &Scene,
        attack: Attack,
        (actor, weapon, targets): (Title, Title, Vec<Title>),
        defend: Option<Defend>,
    ) -> Result<Subject, Refusal> {
        let is_veiled = scene.is_veiled();
        if !is_veiled {
            attack.objection(defend)?;
        }
        Ok(Subject::Attack(Box::new(Self { attack, actor, weapon, targets, is_veiled, is_in_fight: false })))
    }
}

impl Rollable for Shoot {
    fn set_up(&self, scene: &Scene) -> Result<Subject, Refusal> {
        let Self { mode, range, aim, called, dodge, cover, defend, .. } = *self;
        let wielder = Wielder::new(scene, &self.acting)?;
        let arm = wielder
            .loaded(wielder.main_arm(self.weapon.as_deref(), Weapon::shoots, "boltgun")?, self.ammo)?;
        arm.profile.check_shoots()?;
        let (target, count) = (self.target.as_deref(), self.targets);
        let (defenders, targets) =
            Opposition { target, count, cover, dodge, parry: None, defend }.find(scene)?;
        let bs = wielder.bs(self.bs);
        let bs = if arm.profile.weapon.has(Quality::Flame) {
            bs.value.unwrap_or(USUAL_BS)
        } else {
            bs.needed("45")?
        };
        let order = FireOrder { bs, mode, modifier: self.modifier.unwrap_or(0), range, aim, called };
        let attack =
            Attack::fired(&wielder.attacker, &arm.profile, defenders, scene.rules().deathwatch, &order)?;
        AttackSetup::checked(scene, attack, (wielder.title, arm.title, targets), defend)
    }
}

impl Rollable for Melee {
    fn set_up(&self, scene: &Scene) -> Result<Subject, Refusal> {
        let Self { action: manoeuvre, aim, called, dodge, parry, defend, .. } = *self;
        let mut wielder = Wielder::new(scene, &self.acting)?;
        wielder.attacker.sb = self.sb;
        let arm = wielder.main_arm(self.weapon.as_deref(), Weapon::strikes, "chainsword")?;
        arm.profile.check_strikes()?;
        let off_hand = self.off_hand.as_deref().map(|typed| wielder.arm("off-hand", typed)).transpose()?;
        let off_hand = off_hand.map(|arm| arm.profile);
        let target = self.target.as_deref();
        let (defenders, targets) =
            Opposition { target, dodge, parry, defend, ..Opposition::default() }.find(scene)?;
        let bs =
            off_hand.as_ref().filter(|arm| !arm.weapon.strikes()).and_then(|_| wielder.bs(self.bs).value);
        let (ws, modifier) = (wielder.ws(self.ws).needed("45")?, self.modifier.unwrap_or(0));
        let order = MeleeOrder { ws, manoeuvre, modifier, aim, called, off_hand, bs: bs.or(self.bs) };
        let attack =
            Attack::fought(&wielder.attacker, &arm.profile, defenders, scene.rules().deathwatch, &order)?;
        AttackSetup::checked(scene, attack, (wielder.title, arm.title, targets), defend)
    }
}

impl Rollable for Damage {
    fn set_up(&self, scene: &Scene) -> Result<Subject, Refusal> {
        let wielder = Wielder::new(scene, &self.acting)?;
        let arm =
            wielder.loaded(wielder.main_arm(self.weapon.as_deref(), |_| true, "boltgun")?, self.ammo)?;
        let (defenders, targets) =
            Opposition { target: self.target.as_deref(), ..Opposition::default() }.find(scene)?;
        let skill = if arm.profile.weapon.class() == Class::Melee {
            wielder.ws(self.bs)
        } else {
            wielder.bs(self.bs)
        };
        let skill = skill.value.unwrap_or(USUAL_BS);
        let landed = Landed { hits: self.hits.unwrap_or(1), location: self.location, skill };
        let attack =
            Attack::landed(&wielder.attacker, arm.profile, defenders, scene.rules().deathwatch, landed)?;
        AttackSetup::checked(scene, attack, (wielder.title, arm.title, targets), None)
    }
}

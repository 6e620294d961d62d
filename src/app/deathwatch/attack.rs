//! From the options of `dw shoot` and `dw damage` to an attack.

use super::options::{Damage, Shoot};
use crate::app::{Rollable, Scene, Subject};
use crate::deathwatch::{Ammo, Attack, Order, Quality, Target, Weapon};
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{Named, Title};

/// The Ballistic Skill that confirms Fury when no attack roll needs the real one.
pub const USUAL_BS: i32 = 50;

#[derive(Clone)]
pub struct AttackSetup {
    pub attack: Attack,
    pub weapon: Title,
    pub target: Title,
    /// Cover was given, and the weapon ignores it.
    pub ignores_cover: bool,
}

fn loaded_weapon(scene: &Scene, typed: Option<&str>, ammo: Option<Ammo>) -> Result<Named<Weapon>, Refusal> {
    let saved = scene.saved();
    let typed = scene.given("weapon", typed).or_saved(saved.weapon.as_deref()).needed("boltgun")?;
    let Named { profile, title } = scene.find::<Weapon>("weapon", typed)?;
    // The saved rounds are in the saved weapon, or with none saved, in any that takes them.
    let is_loaded = |_: &Ammo| {
        let usual = saved.weapon.as_deref().and_then(|usual| scene.find::<Weapon>("weapon", usual).ok());
        profile.has(Quality::Bolt) && usual.is_none_or(|usual| usual.title.name == title.name)
    };
    let ammo = scene.given("ammo", ammo).or_saved(saved.ammo.filter(is_loaded)).value;
    Ok(Named { profile: profile.loaded(ammo)?, title })
}

fn target(scene: &Scene, typed: Option<&str>) -> Result<(Option<Target>, Title), Refusal> {
    let named = typed.map(|typed| scene.target("target", typed)).transpose()?;
    Ok(named.map_or((None, Title::default()), |named| (Some(named.profile), named.title)))
}

impl Rollable for Shoot {
    fn set_up(&self, scene: &Scene) -> Result<Subject, Refusal> {
        let weapon = loaded_weapon(scene, self.weapon.as_deref(), self.ammo)?;
        let (target, target_title) = target(scene, self.target.as_deref())?;
        let cover = self.cover.unwrap_or(0);
        if cover > 0 && target.is_none() {
            refuse!("cover" => "Cover adds to a target's armour. Name the target, or leave cover for the GM to apply.");
        }
        let bs = scene.given("bs", self.bs).or_saved(scene.saved().bs);
        let order = Order {
            bs: if weapon.profile.has(Quality::Flame) {
                bs.value.unwrap_or(USUAL_BS)
            } else {
                bs.needed("45")?
            },
            mode: self.mode,
            modifier: self.modifier.unwrap_or(0),
            range: self.range,
            aim: self.aim,
            called: self.called,
            targets: self.targets.unwrap_or(1),
            dodge: self.dodge,
            cover,
        };
        let attack = Attack::fired(weapon.profile, target, scene.rules().deathwatch, &order)?;
        let ignores_cover = attack.cover < cover;
        Ok(Subject::Attack(Box::new(AttackSetup {
            attack,
            weapon: weapon.title,
            target: target_title,
            ignores_cover,
        })))
    }
}

impl Rollable for Damage {
    fn set_up(&self, scene: &Scene) -> Result<Subject, Refusal> {
        let weapon = loaded_weapon(scene, self.weapon.as_deref(), self.ammo)?;
        let (target, target_title) = target(scene, self.target.as_deref())?;
        let bs = scene.given("bs", self.bs).or_saved(scene.saved().bs).value.unwrap_or(USUAL_BS);
        let (rules, hits) = (scene.rules().deathwatch, self.hits.unwrap_or(1));
        let attack = Attack::landed(weapon.profile, target, rules, hits, self.location, bs);
        Ok(Subject::Attack(Box::new(AttackSetup {
            attack,
            weapon: weapon.title,
            target: target_title,
            ignores_cover: false,
        })))
    }
}

//! Who attacks and with what: typed options first, then saved ones, then the sheet.

use super::options::Acting;
use crate::deathwatch::{Ammo, Arm, Attacker, Characteristic, Talents, Weapon};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Identity, Named};
use crate::table::Scene;
use crate::table::given::Given;
use crate::table::request::Saved;
use crate::table::scene::{Actor, Mode};
use crate::text;

pub struct Wielder<'s> {
    scene: &'s Scene,
    saved: &'s Saved,
    pub attacker: Attacker,
    pub identity: Identity,
    pub has_sheet: bool,
}

fn carried(arm: &Arm) -> Named<Arm> {
    Named { profile: arm.clone(), identity: Identity { name: Some(arm.name.clone()), ..Identity::default() } }
}

impl<'s> Wielder<'s> {
    pub fn new(scene: &'s Scene, acting: &Acting) -> Result<Self, Refusal> {
        let Actor { sheet, saved } = scene.actor(acting.sheet.as_deref())?;
        let has_sheet = sheet.is_some();
        let (mut attacker, identity) = sheet.map_or_else(Default::default, |sheet| {
            let Named { profile, identity } = scene.standing(sheet);
            (Attacker::new(profile, identity.player.is_some()), identity)
        });
        if let Some(typed) = &acting.talents {
            attacker.talents = attacker.talents.and(&Talents::read(typed).blame("talents")?);
        }
        Ok(Self { scene, saved, attacker, identity, has_sheet })
    }

    fn on_sheet(&self, characteristic: Characteristic) -> Option<i32> {
        self.attacker.fighter.sheet.characteristic(characteristic)
    }

    pub fn ws(&self, typed: Option<i32>) -> Given<'s, i32> {
        self.scene.given("ws", typed).or_sheet(self.on_sheet(Characteristic::Ws))
    }

    pub fn bs(&self, typed: Option<i32>) -> Given<'s, i32> {
        self.scene.given("bs", typed).or_saved(self.saved.bs).or_sheet(self.on_sheet(Characteristic::Bs))
    }

    /// The attacker's own weapon comes before the shelf's, unless `typed` is the whole name of that one alone.
    pub fn arm(&self, option: &str, typed: &str) -> Result<Named<Arm>, Refusal> {
        let weapons = &self.attacker.fighter.sheet.weapons;
        let own = |name: &str| weapons.iter().find(|arm| text::key(&arm.name) == text::key(name));
        if let Some(arm) = own(typed) {
            return Ok(carried(arm));
        }
        let found = self.scene.find::<Weapon>(option, typed);
        let identity =
            found.as_ref().ok().map(|found| &found.identity).filter(|identity| !identity.is_adjusted);
        let name = identity.and_then(|identity| identity.name.as_deref());
        let is_whole_name = name.is_some_and(|name| text::key(name) == text::key(typed));
        let in_part = self.attacker.fighter.sheet.carried(typed).filter(|_| !is_whole_name);
        if let Some(arm) = name.and_then(own).or(in_part) {
            return Ok(carried(arm));
        }
        found.map(|Named { profile, identity }| {
            let name = identity.name.clone().unwrap_or_else(|| profile.damage());
            Named { profile: Arm::new(name, profile), identity }
        })
    }

    /// The `weapon` option, or else the saved weapon or the first on the sheet, if it `fits`.
    pub fn main_arm(
        &self,
        typed: Option<&str>,
        fits: fn(&Weapon) -> bool,
        example: &str,
    ) -> Result<Named<Arm>, Refusal> {
        let is_usable =
            |saved: &&str| self.arm("weapon", saved).ok().is_none_or(|arm| fits(&arm.profile.weapon));
        let saved = self.saved.weapon.as_deref().filter(|saved| typed.is_none() && is_usable(saved));
        let first = self.attacker.fighter.sheet.weapons.iter().find(|arm| fits(&arm.weapon));
        let given = self.scene.given("weapon", typed).or_saved(saved);
        match (given.value, first) {
            (None, Some(arm)) => Ok(carried(arm)),
            (None, None) if self.has_sheet => {
                let who = self.identity.name.as_deref().unwrap_or("The sheet");
                let other = self.attacker.fighter.sheet.weapons.first();
                let instead = other.map(|arm| {
                    format!(
                        " For {}, use dw {}.",
                        arm.name,
                        if arm.weapon.shoots() { "shoot" } else { "melee" }
                    )
                });
                refuse!("weapon" => "{who} has no weapon for this. Name one, as in weapon:{example}.{}", instead.unwrap_or_default())
            }
            (None, None) if self.scene.tracker().is_some() => {
                refuse!("as" => "You have no character in this fight, and it is no creature's turn. Name the attacker, as in as:w1, or a weapon, as in weapon:{example}.")
            }
            _ => self.arm("weapon", given.needed(example)?),
        }
    }

    /// The saved weapon, and those on the sheet.
    pub fn own_arms(&self) -> Result<Vec<Named<Arm>>, Refusal> {
        let saved = self.scene.given("weapon", None).or_saved(self.saved.weapon.as_deref()).value;
        let saved = saved.map(|saved| self.arm("weapons", saved)).transpose()?;
        let others = self
            .attacker
            .fighter
            .sheet
            .weapons
            .iter()
            .filter(|&arm| saved.iter().all(|saved| saved.profile != *arm));
        let others: Vec<_> = others.map(carried).collect();
        Ok(saved.into_iter().chain(others).collect())
    }

    /// Only a new roll that the fight records can be stopped by a jam or an empty clip: one that waited
    /// has been fired already. Any other counts the rounds left in a weapon that can fire.
    /// Ask once the targets are known.
    pub fn ready(&mut self, arms: &[&Arm]) {
        let can_fire = arms.iter().all(|arm| self.attacker.can_fire(arm).is_ok());
        let stands = match self.scene.mode {
            Mode::Roll => self.scene.is_tracked(),
            Mode::Amend => self.scene.is_tracked() && can_fire,
            Mode::Odds => can_fire,
        };
        if !stands {
            self.attacker.fighter.state.guns.clear();
        }
    }

    /// The saved rounds are in the saved weapon, or with none saved, in any that takes them.
    pub fn loaded(&self, mut arm: Named<Arm>, ammo: Option<Ammo>) -> Result<Named<Arm>, Refusal> {
        let is_loaded = |&ammo: &Ammo| {
            let usual = self.saved.weapon.as_deref().and_then(|usual| self.arm("weapon", usual).ok());
            arm.profile.weapon.takes(ammo)
                && usual.is_none_or(|usual| usual.identity.name == arm.identity.name)
        };
        let ammo = self.scene.given("ammo", ammo).or_saved(self.saved.ammo.filter(is_loaded)).value;
        arm.profile.weapon = self.scene.tuning.weapon(arm.profile.weapon.loaded(ammo)?);
        Ok(arm)
    }
}

//! Who attacks and with what: typed options first, then saved ones, then the sheet.

use super::options::Acting;
use crate::deathwatch::{Ammo, Arm, Attacker, Characteristic, Deathwatch, Fighter, Weapon};
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Identity, Named};
use crate::table::scene::{Defaults, Given, Mode, Parties, ProfileNumber, Scene};
use crate::text;

pub struct Wielder<'s> {
    scene: &'s Scene,
    defaults: Defaults<'s>,
    pub attacker: Attacker,
    pub identity: Identity,
    pub has_sheet: bool,
}

pub fn carried(arm: &Arm) -> Named<Arm> {
    Named {
        profile: arm.clone(),
        identity: Identity { name: Some(arm.name.to_string()), ..Identity::default() },
    }
}

/// With the numbers that `versus` sets. It must be loaded already, so that its rounds cannot overrule them.
pub fn tuned(scene: &Scene, mut weapon: Weapon) -> Weapon {
    let value = |number, own| scene.tuning.value(number).unwrap_or(own);
    (weapon.pen, weapon.bonus) =
        (value(ProfileNumber::Pen, weapon.pen), value(ProfileNumber::Bonus, weapon.bonus));
    weapon
}

impl<'s> Wielder<'s> {
    pub fn new(scene: &'s Scene, acting: &Acting) -> Result<Self, Refusal> {
        let (sheet, defaults) = scene.actor::<Deathwatch>(acting.sheet.as_deref())?;
        let has_sheet = sheet.is_some();
        let (mut attacker, identity): (Attacker, Identity) = sheet.map_or_else(Default::default, |sheet| {
            let identity = sheet.identity.clone();
            (Attacker::new(sheet.into(), identity.player.is_some()), identity)
        });
        if let Some(typed) = &acting.talents {
            attacker.fighter.sheet =
                attacker.fighter.sheet.with_effects(typed, &scene.library()).blame("talents")?.into();
        }
        Ok(Self { scene, defaults, attacker, identity, has_sheet })
    }

    /// With nobody else in them yet.
    pub fn parties(&self) -> Parties {
        Parties { actor: self.identity.clone(), saved: self.defaults.taken.clone(), ..Parties::default() }
    }

    fn on_sheet(&self, characteristic: Characteristic) -> Option<i32> {
        self.attacker.fighter.sheet.characteristic(characteristic)
    }

    pub fn ws(&self, typed: Option<i32>) -> Given<i32> {
        self.scene.given("ws", typed).or_sheet(self.on_sheet(Characteristic::Ws))
    }

    pub fn bs(&mut self, typed: Option<i32>) -> Given<i32> {
        self.defaults.fill("bs", typed, self.defaults.saved.bs).or_sheet(self.on_sheet(Characteristic::Bs))
    }

    /// The attacker's own weapon comes before the library's, unless `typed` is the whole name of that one alone.
    pub fn arm(&self, option: &str, typed: &str) -> Result<Named<Arm>, Refusal> {
        let weapons = &self.attacker.fighter.sheet.weapons;
        let own = |name: &str| weapons.iter().find(|arm| text::has_key(&arm.name, &text::key(name)));
        if let Some(arm) = own(typed) {
            return Ok(carried(arm));
        }
        let found = self.scene.find::<Weapon>(option, typed);
        let identity =
            found.as_ref().ok().map(|found| &found.identity).filter(|identity| !identity.is_adjusted);
        let name = identity.and_then(|identity| identity.name.as_deref());
        let is_whole_name = name.is_some_and(|name| text::has_key(name, &text::key(typed)));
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
        &mut self,
        typed: Option<&str>,
        fits: fn(&Weapon) -> bool,
        example: &str,
    ) -> Result<Named<Arm>, Refusal> {
        let is_usable =
            |saved: &&str| self.arm("weapon", saved).ok().is_none_or(|arm| fits(&arm.profile.weapon));
        let saved = self.defaults.saved.weapon.as_deref().filter(|saved| typed.is_none() && is_usable(saved));
        let first = self.attacker.fighter.sheet.weapons.iter().find(|arm| fits(&arm.weapon));
        let given = self.defaults.fill("weapon", typed, saved);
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

    /// The saved weapon, and those on the sheet, each with the words that name it.
    pub fn own_arms(&mut self) -> Result<Vec<(Named<Arm>, String)>, Refusal> {
        let saved = self.defaults.fill("weapon", None, self.defaults.saved.weapon.as_deref()).value;
        let saved =
            saved.map(|saved| self.arm("weapons", saved).map(|arm| (arm, saved.to_owned()))).transpose()?;
        let others = self.attacker.fighter.sheet.weapons.iter();
        let others = others.filter(|&arm| saved.iter().all(|(saved, _)| saved.profile != *arm));
        let others: Vec<_> = others.map(|arm| (carried(arm), arm.name.to_string())).collect();
        Ok(saved.into_iter().chain(others).collect())
    }

    /// Only a new roll that the fight records can be stopped by a jam or an empty clip: one that waited
    /// has been fired already. Any other counts the rounds left in a weapon that can fire.
    pub fn ready(&mut self, parties: &Parties, arms: &[&Arm]) {
        let can_fire = arms.iter().all(|arm| self.attacker.can_fire(arm).is_ok());
        let stands = match self.scene.mode {
            Mode::Roll => self.scene.is_tracked(parties),
            Mode::Amend => self.scene.is_tracked(parties) && can_fire,
            Mode::Odds => can_fire,
        };
        if !stands {
            let Fighter { sheet, state } = &mut self.attacker.fighter;
            state.guns.reload_all();
            // With none left, it throws its last one again, so that its count stays at 0.
            for (name, thrown) in &mut state.thrown {
                let count = sheet.weapons.iter().find(|arm| *arm.name == **name).and_then(|arm| arm.count);
                *thrown = (*thrown).min(count.unwrap_or(0) - 1);
            }
        }
    }

    /// The saved rounds are in the saved weapon, or with none saved, in any that takes them.
    pub fn loaded(&mut self, mut arm: Named<Arm>, ammo: Option<Ammo>) -> Result<Named<Arm>, Refusal> {
        let is_loaded = |&ammo: &Ammo| {
            let usual =
                self.defaults.saved.weapon.as_deref().and_then(|usual| self.arm("weapon", usual).ok());
            arm.profile.weapon.takes(ammo)
                && usual.is_none_or(|usual| usual.identity.name == arm.identity.name)
        };
        let saved = self.defaults.saved.ammo.filter(is_loaded);
        let ammo = self.defaults.fill("ammo", ammo, saved).value;
        arm.profile.weapon = tuned(self.scene, arm.profile.weapon.loaded(ammo)?);
        Ok(arm)
    }
}

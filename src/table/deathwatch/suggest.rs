//! What to offer in a Deathwatch option, the actor's own first.

use std::sync::Arc;

use crate::deathwatch::{Arm, Class, Deathwatch, Sheet};
use crate::fight::Game;
use crate::rulebook::{AnyProfile, Kind};
use crate::table::option::OptionKind;
use crate::text::slug;

pub fn deathwatch_words(sheet: &Sheet, kind: OptionKind) -> Vec<String> {
    let fits = |Arm { weapon, .. }: &&Arm| match kind {
        OptionKind::Gun => weapon.shoots(),
        OptionKind::MeleeWeapon => weapon.strikes() || weapon.class() == Class::Pistol,
        _ => true,
    };
    match kind {
        OptionKind::Skill => sheet.testable().map(str::to_owned).collect(),
        OptionKind::Power => sheet.powers.iter().map(|power| slug(&power.name)).collect(),
        _ => {
            let mut arms: Vec<_> = sheet.weapons.iter().filter(fits).collect();
            arms.sort_by_key(|arm| kind == OptionKind::MeleeWeapon && !arm.weapon.strikes());
            arms.into_iter().map(|arm| slug(&arm.name)).collect()
        }
    }
}

/// What `lookup` can find on a sheet.
pub fn deathwatch_items(sheet: &Arc<Sheet>) -> Vec<(Kind, String, AnyProfile)> {
    let weapon = |arm: &Arm| {
        (Kind::Weapon, arm.name.to_string(), AnyProfile::DeathwatchWeapon(arm.weapon.clone().into()))
    };
    let effects = Deathwatch::own_effects(sheet).map(|effect| {
        (Kind::Effect, effect.name.to_string(), AnyProfile::DeathwatchEffect(Arc::clone(effect).into()))
    });
    let powers = sheet
        .powers
        .iter()
        .map(|power| (Kind::Power, power.name.to_string(), AnyProfile::Power(Arc::clone(power).into())));
    sheet.weapons.iter().map(weapon).chain(effects).chain(powers).collect()
}

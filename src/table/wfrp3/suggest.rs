//! What to offer in a WFRP3 option, the actor's own first.

use std::sync::Arc;

use crate::fight::Game;
use crate::rulebook::{AnyProfile, Kind};
use crate::table::option::OptionKind;
use crate::text::{Choice, slug};
use crate::wfrp3::{Ability, Item, Sheet, Wfrp3};

const DEFENCES: [&str; 8] =
    ["dodge", "parry", "block", "parry, dodge", "none", "improved dodge", "improved parry", "improved block"];

pub fn wfrp3_words(sheet: &Sheet, kind: OptionKind) -> Vec<String> {
    match kind {
        OptionKind::Card => sheet.cards.iter().map(|card| slug(card.title())).collect(),
        OptionKind::Wfrp3Weapon => {
            sheet.weapons.iter().filter_map(|weapon| weapon.name.as_deref().map(slug)).collect()
        }
        OptionKind::Wfrp3Skill => {
            let specialisations = sheet.specialisations.iter().map(|(_, name)| name.as_str());
            let mut words: Vec<_> = sheet.skills.keys().map(|skill| skill.name().to_owned()).collect();
            words.extend(specialisations.map(str::to_owned));
            words.extend(Ability::names().chain(["fear 1", "fear 2", "terror 1"]).map(str::to_owned));
            words
        }
        _ => DEFENCES.map(str::to_owned).into(),
    }
}

/// What `lookup` can find on a sheet.
pub fn wfrp3_items(sheet: &Sheet) -> Vec<(Kind, String, AnyProfile)> {
    fn named<T: Clone>(
        kind: Kind,
        items: &[Item<T>],
        any: fn(Box<T>) -> AnyProfile,
    ) -> Vec<(Kind, String, AnyProfile)> {
        items
            .iter()
            .filter_map(|item| Some((kind, item.name.clone()?, any(item.profile.clone().into()))))
            .collect()
    }
    let effects = Wfrp3::own_effects(sheet).map(|effect| {
        (Kind::Effect, effect.name.to_string(), AnyProfile::Wfrp3Effect(Arc::clone(effect).into()))
    });
    let gear = [
        named(Kind::Weapon, &sheet.weapons, AnyProfile::Wfrp3Weapon),
        named(Kind::Armour, &sheet.armour, AnyProfile::Armour),
        named(Kind::Card, &sheet.cards, AnyProfile::Card),
    ];
    gear.into_iter().flatten().chain(effects).collect()
}

//! The effects that count in a check, each beside its number.

use super::setup::Unseen;
use crate::render::parts::unless_empty;
use crate::table::CheckSetup;
use crate::text::joined;
use crate::wfrp3::{Ban, Change, Check, Harms, Modifier, Pool, Roll, Stat};

/// Whether it makes any difference to the check, or to what was rolled.
fn matters(Modifier { change, is_targets, .. }: &Modifier, check: &Check, roll: Option<&Roll>) -> bool {
    let has = |is_some: fn(Harms) -> bool| {
        roll.is_none_or(|roll| {
            is_some(if *is_targets { roll.spend.effects.inflicted } else { roll.suffered })
        })
    };
    let is_wounded = if *is_targets {
        roll.map_or(check.strike().is_some(), |roll| roll.wounds > Some(0))
    } else {
        roll.is_some_and(|roll| roll.suffered.wounds > 0)
    };
    let Change::Number(stat, _) = change else {
        let recovers = roll.is_some_and(|roll| !is_targets && roll.spend.effects.recovered.stress > 0);
        return *change != Change::No(Ban::StressRecovery) || recovers;
    };
    match stat {
        Stat::Damage | Stat::Pierce | Stat::Soak | Stat::Defence => check.strike().is_some(),
        Stat::Tokens => check.is_defended(),
        Stat::Stance | Stat::StanceDice | Stat::Challenges | Stat::Banes => true,
        Stat::Manoeuvres => false,
        Stat::TokensOff => roll.is_none() && !is_targets,
        Stat::FatigueTaken => has(|harms| harms.fatigue > 0),
        Stat::StressTaken => has(|harms| harms.stress > 0),
        Stat::FatigueWhenWounded | Stat::StressWhenWounded => is_wounded,
    }
}

fn is_seen(modifier: &Modifier, unseen: Unseen) -> bool {
    !(unseen.side(modifier.is_targets) || modifier.is_against && unseen.side(!modifier.is_targets))
}

/// The dice that effects add, each with the effect's name.
pub(super) fn dice(check: &Check, unseen: Unseen) -> impl Iterator<Item = (Pool, String)> {
    let seen = check.modifiers.iter().filter(move |each| !check.is_typed() && is_seen(each, unseen));
    seen.filter_map(|each| match each.change {
        Change::Dice(colour, count @ 1..) => Some((Pool::of(colour, count), each.name.to_string())),
        _ => None,
    })
}

/// One that was given with no name is called what it says.
fn beside(name: &str, changes: &str) -> String {
    if name.starts_with(char::is_alphabetic) && !name.contains(changes) {
        format!("{name} {changes}")
    } else {
        changes.to_owned()
    }
}

fn named(modifiers: &[&Modifier]) -> impl Iterator<Item = String> {
    let by_effect =
        modifiers.chunk_by(|one, other| (&one.name, one.is_targets) == (&other.name, other.is_targets));
    by_effect.map(|all| {
        let whose = if all[0].is_targets { "target " } else { "" };
        format!("{whose}{}", beside(&all[0].name, &joined(all.iter().map(|each| each.change), ", ")))
    })
}

/// `Effects: Inspired +1 white · target Exposed +1 white`, and those that a typed pool leaves out.
pub(super) fn lines(setup: &CheckSetup, roll: Option<&Roll>, unseen: Unseen) -> Vec<String> {
    let check = &setup.check;
    let is_seen = |each: &&Modifier| is_seen(each, unseen) && matters(each, check, roll);
    let (left_out, counted): (Vec<_>, Vec<_>) =
        check.modifiers.iter().filter(is_seen).partition(|each| check.is_typed() && each.change.is_of_dice());
    let unsure = check.unsure.iter().filter(|_| unseen.opponent && !unseen.actor);
    let unsure = unsure.map(|(name, clause)| format!("{}, if it is", beside(name, clause)));
    let counted =
        unless_empty(joined(named(&counted).chain(unsure), " · ")).map(|all| format!("Effects: {all}"));
    let left_out = unless_empty(joined(named(&left_out), " · "));
    counted.into_iter().chain(left_out.map(|all| format!("Not added to a typed pool: {all}"))).collect()
}

//! Who attacks whom with what, as the input was understood. Rolls and odds both show it.

use super::attempt::needs;
use super::power::{power_marks, power_name};
use super::reference::left_out;
use super::words::{effect_name, own_terms, quality_name, reason};
use crate::deathwatch::{
    Ammo, Attempt, Class, Defend, Defender, Delivery, Location, MassReactive, Matchup, Quality, ReactionPlan,
    Reason, Taken, Tearing,
};
use crate::render::names::named;
use crate::render::parts::{after, bracketed, numbered, positive, unless_empty};
use crate::rulebook::Identity;
use crate::table::AttackSetup;
use crate::text::{Choice, capitalised, counted, joined, listed};

/// The actor, or with none named, the weapon.
pub fn attacker_name(setup: &AttackSetup) -> String {
    match &setup.actor.name {
        _ if let Some(casting) = setup.attack.casting().filter(|_| !setup.actor.hidden) => {
            power_name(&setup.actor, casting)
        }
        Some(name)
            if setup.actor.is_adjusted
                && !setup.actor.hidden
                && setup.attack.attacker.fighter.sheet.is_horde() =>
        {
            format!("{name} horde")
        }
        Some(name) => name.clone(),
        None => capitalised(&named(&setup.weapon, "The weapon")),
    }
}

/// All the targets together.
pub fn target_name(setup: &AttackSetup) -> String {
    let (identity, is_horde) =
        (&setup.targets[0], setup.attack.defenders[0].fighter.sheet.is_horde() && !setup.targets[0].hidden);
    match (setup.attack.defenders.len(), &identity.name) {
        (count, _) if setup.targets.len() > 1 => {
            listed((0..count).filter_map(|place| defender_name(setup, place)), "and")
        }
        (1, Some(name)) if is_horde && identity.is_adjusted => format!("{name} horde"),
        (1, _) => named(identity, if is_horde { "the horde" } else { "the target" }),
        (count, None) => format!("{count} targets"),
        (count, Some(name)) => format!("{count} × {name}"),
    }
}

/// One of several targets; `None` when there is only one.
pub fn defender_name(setup: &AttackSetup, place: usize) -> Option<String> {
    let own = setup
        .targets
        .get(place)
        .and_then(|identity| identity.name.as_ref())
        .filter(|_| setup.targets.len() > 1);
    let namesakes =
        |identities: &[Identity]| identities.iter().filter(|identity| identity.name.as_ref() == own).count();
    (setup.attack.defenders.len() > 1).then(|| match own {
        None => format!("target {}", place + 1),
        Some(name) if namesakes(&setup.targets) == 1 => name.clone(),
        Some(name) => format!("{name} {}", namesakes(&setup.targets[..=place])),
    })
}

fn weapon_line(setup: &AttackSetup, attempt: &Attempt, is_named: bool, shows_name: bool) -> String {
    let (weapon, tearing) = (attempt.weapon(), setup.attack.rules.tearing);
    // The steps already show what these do, when they do anything.
    let is_told = |&quality: &Quality| match quality {
        Quality::Bolt | Quality::Natural | Quality::Maximal => !is_named,
        Quality::Tearing => tearing == Tearing::On,
        _ => true,
    };
    let name = |quality| match quality {
        Quality::Tearing if attempt.matchups[0].payload.main.drops == 0 && !setup.targets[0].hidden => {
            "Tearing (idle: Mass Reactive leaves it no die)".to_owned()
        }
        _ => {
            let giver =
                setup.attack.attacker.granted(attempt.facts).find(|(_, (given, _))| *given == quality);
            quality_name(quality)
                + &after(" ", quality.top_rating().map(|_| weapon.rating(quality)))
                + &bracketed([giver.map(|(why, _)| reason(&why))])
        }
    };
    let (applied, idle): (Vec<_>, Vec<_>) =
        weapon.qualities().filter(is_told).partition(|&each| attempt.applies(each));
    let rounds = weapon.ammo.map(|ammo| match ammo {
        Ammo::Hellfire => "hellfire rounds (no natural armour, Fury on 9)".to_owned(),
        Ammo::Maximal => "on maximal".to_owned(),
        _ => format!("{ammo} rounds"),
    });
    let [times, past] = power_marks(&setup.attack);
    let is_swung = attempt.is_melee && weapon.is_total;
    let profile = format!(
        "{}{}{times}{} Pen {}{}{past}",
        if shows_name { format!("{} ", capitalised(&attempt.arm.name)) } else { String::new() },
        weapon.damage(),
        if is_swung { " (SB included)" } else { "" },
        weapon.pen,
        after(" ", (!is_named && matches!(attempt.delivery, Delivery::Shot(_))).then(|| weapon.rates())),
    );
    let class = (!is_named && weapon.class() == Class::Heavy).then(|| "Heavy".to_owned());
    let parts = [profile].into_iter().chain(class).chain(applied.into_iter().map(name)).chain(rounds);
    let (parries, idle): (Vec<_>, Vec<_>) =
        idle.into_iter().partition(|quality| attempt.is_melee && quality.is_for_parry());
    let parries = unless_empty(joined(parries.into_iter().map(name), ", "));
    let idle = idle.into_iter().filter(|quality| quality.has_rule()).map(name).chain(weapon.never_applied());
    let idle = unless_empty(joined(idle, ", "));
    joined(parts, ", ") + &after("; for Parry: ", parries) + &after("; not applied: ", idle)
}

/// What a player might otherwise take for granted about the weapon.
fn weapon_notes(setup: &AttackSetup) -> impl Iterator<Item = String> {
    let first = setup.attack.first();
    let adds = |wanted: Reason| first.matchups[0].bonuses.damage.iter().any(|(reason, _)| *reason == wanted);
    let lacks_sb = first.is_melee && !first.weapon().is_total && !adds(Reason::Strength);
    let (weapon, splits_bolts) = (first.weapon(), setup.attack.rules.mass_reactive != MassReactive::Off);
    let notes = [
        (setup.weapon.is_label && weapon.has(Quality::Bolt)).then_some("Taken as a bolt weapon"),
        (splits_bolts && setup.weapon.name.is_none() && weapon.may_lack_bolt())
            .then_some("Mass Reactive needs a bolt weapon: if this is one, add bolt"),
        lacks_sb.then_some("No Strength Bonus is known, so none is added"),
        adds(Reason::MarinesFist)
            .then_some("The power fist takes the tens of Strength as a Marine's: (SB − 2) / 2"),
    ];
    notes.into_iter().flatten().map(str::to_owned)
}

/// The input as it was understood, less what is hidden if `hides_numbers`. A target that went by its name alone needs no more.
pub fn understood(setup: &AttackSetup, hides_numbers: bool) -> Vec<String> {
    // With no actor, the verdict names the weapon.
    input_lines(setup, hides_numbers, setup.actor.name.is_some())
}

/// As [`understood`]. `names_weapon` is for where the verdict does not.
pub fn input_lines(setup: &AttackSetup, hides_numbers: bool, names_weapon: bool) -> Vec<String> {
    let (attack, defender) = (&setup.attack, &setup.attack.defenders[0]);
    let typed = |(place, (identity, each)): (usize, (&Identity, &Defender))| {
        let is_typed = each.is_known && (identity.name.is_none() || identity.is_adjusted);
        let number = after(" ", (setup.targets.len() > 1).then_some(place + 1));
        (is_typed && !(hides_numbers && identity.hidden))
            .then(|| format!("Target{number}: {}", each.fighter.sheet.defences()))
    };
    let mut lines: Vec<_> =
        setup.targets.iter().zip(&attack.defenders).enumerate().filter_map(typed).collect();
    let targets =
        setup.targets.iter().zip(&attack.defenders).map(|(identity, each)| (identity, &each.fighter));
    for (identity, fighter) in targets.chain([(&setup.actor, &attack.attacker.fighter)]) {
        let line = left_out(identity, &fighter.sheet).filter(|line| !lines.contains(line));
        lines.extend(line);
    }
    if hides_numbers && setup.actor.hidden {
        return lines;
    }
    let ignores_cover = defender.fighter.state.cover > 0 && attack.first().weapon().has(Quality::Flame);
    lines.extend(ignores_cover.then(|| "Flame ignores cover".to_owned()));
    lines.extend(weapon_notes(setup));
    if hides_numbers {
        lines.extend(effects_on_damage(attack.first(), true));
    }
    let is_named = setup.weapon.name.is_some();
    lines.push(weapon_line(setup, attack.first(), is_named, is_named && names_weapon));
    let second = attack.attempts.last().filter(|last| last.arm != attack.first().arm);
    lines.extend(second.map(|second| weapon_line(setup, second, true, true)));
    lines
}

/// `+2 damage (Mighty Shot)`, where no hit's working shows it. If `hides_numbers`, only the attacker's own.
fn effects_on_damage(attempt: &Attempt, hides_numbers: bool) -> Vec<String> {
    let Matchup { bonuses, added, .. } = &attempt.matchups[0];
    let lists = [
        (&bonuses.damage, " damage"),
        (&bonuses.dice, "d10 damage"),
        (&bonuses.pen, " Pen"),
        (&added[0], " Armour"),
        (&added[1], " TB"),
    ];
    let is_effect =
        |why: &Reason| matches!(why, Reason::Effect(_) | Reason::EffectAgainst(_) | Reason::TargetEffect(_));
    let each =
        lists.into_iter().take(if hides_numbers { 3 } else { lists.len() }).flat_map(|(terms, what)| {
            let terms = if hides_numbers { own_terms(terms) } else { terms.clone() };
            let terms = terms.into_iter().filter(move |(why, by)| *by != 0 && is_effect(why));
            terms.map(move |(why, by)| format!("{by:+}{what} ({})", effect_name(&why)))
        });
    each.collect()
}

/// What a question about odds took as given: the attack rolls, the Reaction and the cover.
pub fn conditions(setup: &AttackSetup) -> String {
    let (attack, first) = (&setup.attack, setup.attack.first());
    let mut parts = match &first.delivery {
        Delivery::Landed { hits, location } => {
            vec![counted(*hits, "hit"), location.map_or("anywhere", Location::name).to_owned()]
        }
        Delivery::Flame => vec!["Flame".to_owned()],
        Delivery::Shot(_) | Delivery::Swing(_) | Delivery::Power(_) => Vec::from_iter(needs(attack, first)),
    };
    parts.extend(first.delivery.to_hit().and_then(|to_hit| Some(format!("at the {}", to_hit.called?))));
    parts.extend((attack.attempts.len() > 1).then(|| format!("{} attacks an action", attack.attempts.len())));
    let last_rounds = first.rounds.filter(|rounds| rounds.most_hits.is_some());
    parts.extend(last_rounds.map(|rounds| format!("only {} an attack", counted(rounds.fired, "round"))));
    parts.extend(effects_on_damage(first, false));
    let defender = &attack.defenders[0];
    parts.extend(match defender.response(first, Taken::default()) {
        Some(response) => Some(format!("{} {}", response.name(), response.needed)),
        None => (!matches!(defender.plan, ReactionPlan::Open | ReactionPlan::Sheet(Defend::None)))
            .then(|| "no Reaction possible".to_owned()),
    });
    parts.extend(numbered("cover", positive(first.matchups[0].cover)));
    joined(parts, ", ")
}

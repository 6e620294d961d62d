//! What the table must know or do after an attack, beyond its dice.

use super::power::Cast;
use super::words::reason;
use crate::deathwatch::{
    Aftermath, AftermathKind, Body, Deathwatch, Defend, Event, Manoeuvre, Outcome, Reaction, ReactionPlan,
    Taken,
};
use crate::render::fight::Worded;
use crate::render::names::named;
use crate::render::page::{Detail, Page};
use crate::table::AttackSetup;
use crate::text::{joined, possessive};

/// For the defender that the roll waits for.
fn choices(page: &mut Page, setup: &AttackSetup, outcome: &Outcome) {
    let Some(waiting) = &outcome.waiting else { return };
    let reflexes = setup.attack.defenders[waiting.defender].reflexes;
    let needs =
        |&reaction: &Reaction| Some(format!("{} needs {}", reaction.name(), reflexes.needs(reaction)?));
    if !setup.identity_of(waiting.defender).hidden {
        page.line(joined(waiting.reactions.iter().filter_map(needs), ", "));
    }
    let later = &setup.attack.attempts[outcome.rolls.len()..];
    if later.iter().any(|attempt| attempt.matchups[0].defender == waiting.defender) {
        page.line("More attacks follow, and the answer holds for them too");
    }
}

fn of_defender(page: &mut Page, setup: &AttackSetup, outcome: &Outcome, place: usize, detail: Detail) {
    let (identity, defender, harm) =
        (setup.identity_of(place), &setup.attack.defenders[place], &outcome.harms[place]);
    let (name, is_in_fight) = (named(identity, "The target"), identity.combatant.is_some());
    let would_react =
        is_in_fight && defender.is_character && defender.plan != ReactionPlan::Sheet(Defend::None);
    let struck_by = setup.attack.struck(outcome).find(|&(_, struck)| struck == place);
    if let Some((attempt, _)) = struck_by.filter(|(attempt, _)| {
        would_react && !setup.attack.has_landed() && defender.response(attempt, Taken::default()).is_none()
    }) {
        page.line(if attempt.is_irresistible && !setup.actor.hidden {
            "A horde's melee cannot be dodged or parried".to_owned()
        } else {
            format!("{name} has no Reaction to take")
        });
    }
    if harm.cover_worn > 0 && detail != Detail::Full {
        let cover = defender.fighter.state.cover;
        page.line(format!("{name}'s cover wears down from {cover} to {}", (cover - harm.cover_worn).max(0)));
    }
    let lives_with_it = defender.fighter.sheet.body == Body::Creature && !defender.is_downed_by(harm);
    if is_in_fight && lives_with_it && harm.critical.is_some_and(|critical| critical.damage_type.is_none()) {
        page.line(format!("Damage of no type has no critical row. Apply any to {name} with fight set"));
    }
    if harm.overloads {
        page.line(format!("{} field overloads", possessive(&name)));
    }
}

/// A line for what follows the hits on one defender. Only the full one has its dice, and never for one who `is_hidden`.
fn aftermath(
    name: &str,
    Aftermath { kind, events, .. }: &Aftermath,
    is_hidden: bool,
    detail: Detail,
) -> Option<String> {
    let is_told = |event: &&Event| match event {
        Event::Becomes { .. } => !is_hidden || *kind != AftermathKind::Critical,
        Event::Rolled { .. } | Event::Tested { .. } => !is_hidden && detail == Detail::Full,
        _ => !is_hidden,
    };
    if *kind == AftermathKind::Pinning && events.is_empty() && !is_hidden && detail == Detail::Full {
        return Some(format!("{name} cannot be pinned"));
    }
    let told = Deathwatch::events(events.iter().filter(is_told))?;
    Some(match kind {
        AftermathKind::Critical => format!("{name} {told}"),
        AftermathKind::Flame => format!("Fire: {name} {told}"),
        AftermathKind::Pinning => format!("Pinning: {name} {told}"),
    })
}

/// If `hides_numbers`, nothing is said of a hidden sheet.
pub fn remarks(page: &mut Page, setup: &AttackSetup, outcome: &Outcome, detail: Detail, hides_numbers: bool) {
    let attack = &setup.attack;
    choices(page, setup, outcome);
    if let Some(cast) = Cast::of(setup, outcome.rolls[0].cast.as_ref(), hides_numbers) {
        cast.results(page);
    }
    for place in (0..attack.defenders.len()).filter(|_| outcome.waiting.is_none()) {
        if !(hides_numbers && setup.identity_of(place).hidden) {
            of_defender(page, setup, outcome, place, if hides_numbers { Detail::Brief } else { detail });
        }
    }
    for each in &outcome.aftermath {
        let identity = setup.identity_of(each.defender);
        let is_hidden = hides_numbers && identity.hidden;
        page.lines(aftermath(&named(identity, "The target"), each, is_hidden, detail));
    }
    if attack.pins(outcome) && !attack.defenders[0].is_in_fight {
        page.line("Each target tests Willpower at −20, or is pinned");
    }
    if hides_numbers && setup.actor.hidden {
        return;
    }
    if let Some(why) = attack.attacker.fighter.effects().hindrance() {
        let name = named(&setup.actor, "The attacker");
        page.preface.push(format!("{name} is {}, and by the book cannot attack", reason(&why)));
    }
    match attack.manoeuvre {
        Some(Manoeuvre::AllOut) => page.line("All out: no Reaction until the attacker's next turn"),
        Some(Manoeuvre::Guarded) => {
            page.line("Guarded: +10 to Dodge and Parry until the attacker's next turn");
        }
        _ => {}
    }
}

//! The steps of one attack roll, up to the hits that land.

use super::power::focus_needs;
use super::setup::defender_name;
use super::words::{changed, degrees, held, place, quality_name, reason, terms};
use crate::deathwatch::{
    Attack, Attempt, AttemptRoll, Characteristic, Class, Delivery, Fact, Facts, Location, Manoeuvre, Matchup,
    Quality, Reaction, ReactionPlan, Reason, SaveKind, SaveRoll, Shot, Taken, Volley,
};
use crate::render::page::{Detail, Page};
use crate::render::parts::{after, bracketed};
use crate::table::AttackSetup;
use crate::text::counted;

/// The characteristic that `attempt` tests, and the way in which it is made.
pub fn manner(attack: &Attack, attempt: &Attempt) -> (&'static str, Reason) {
    match &attempt.delivery {
        Delivery::Shot(shot) if shot.is_suppressing => ("BS", Reason::Suppressing),
        Delivery::Shot(shot) => ("BS", Reason::Mode(shot.mode)),
        _ => ("WS", Reason::Manoeuvre(attack.manoeuvre.unwrap_or(Manoeuvre::Standard))),
    }
}

/// `None` without an attack roll.
pub fn needs(attack: &Attack, attempt: &Attempt) -> Option<String> {
    let (to_hit, (skill, manner)) = (attempt.delivery.to_hit()?, manner(attack, attempt));
    if let Some(why) = &to_hit.barred_by {
        return Some(format!("Cannot hit: {}", reason(why)));
    }
    if let Some(casting) = attack.casting() {
        return Some(focus_needs(&casting.focus));
    }
    let is_told = to_hit.modifiers.iter().any(|(reason, _)| *reason == manner)
        || attempt.weapon().class() == Class::Thrown;
    let (test, manner) = (to_hit.test, after(", ", (!is_told).then(|| reason(&manner))));
    Some(format!(
        "Needs {}: {skill} {}{}{}{manner}",
        test.needed(),
        changed(test.value, &to_hit.changes),
        terms(&to_hit.modifiers),
        held(test)
    ))
}

/// `Rolls`, or with several attempts, `Attack 2 rolls`.
pub fn rolls(attack: &Attack, number: usize) -> String {
    if attack.attempts.len() > 1 { format!("Attack {} rolls", number + 1) } else { "Rolls".to_owned() }
}

fn miss(attempt: &Attempt, rolled: &AttemptRoll) -> String {
    match (rolled.reliable_roll, rolled.stray, &attempt.delivery) {
        (Some(d10), ..) if rolled.jam => format!("; Reliable, but its d10 shows {d10}: a jam"),
        (Some(d10), ..) => format!("; Reliable, and its d10 shows {d10}: only a miss"),
        (_, _, Delivery::Shot(shot)) if rolled.jam => {
            let is_thrown = attempt.weapon().class() == Class::Thrown;
            format!(": {} or more {}", shot.jams_from, if is_thrown { "is a dud" } else { "jams" })
        }
        (_, Some([metres, direction]), _) => {
            format!(": a miss, which lands {metres} m away in direction {direction} (1d10)")
        }
        _ => ": a miss".to_owned(),
    }
}

/// How many hits the roll scored, and what changed their number.
fn score(attempt: &Attempt, volley: &Volley) -> String {
    let (weapon, hits) = (attempt.weapon(), counted(volley.hits, "hit"));
    let is_at_horde = attempt.matchups.iter().any(Matchup::is_horde);
    let limit = (volley.earned > volley.hits).then(|| "the limit".to_owned());
    let explosive = (is_at_horde && weapon.is_explosive()).then(|| "+ 1 for explosive".to_owned());
    let Delivery::Shot(shot) = &attempt.delivery else {
        let field = (is_at_horde && weapon.has(Quality::PowerField)).then(|| "1 for Power Field".to_owned());
        let whom = if is_at_horde { " on a horde" } else { "" };
        return format!("{hits}{whom}{}", bracketed([field, explosive, limit]));
    };
    let (scored, scattered) = (attempt.scored(shot, volley.degrees), shot.scattered(volley.degrees));
    let (rate, extra) = (weapon.rate_of_fire(shot.mode), shot.extra_hits(volley.degrees));
    let blast = weapon.rating(Quality::Blast);
    let notes = bracketed([
        (extra >= rate && !shot.quickened.is_empty())
            .then(|| format!("rate {rate}{}", terms(&shot.quickened))),
        weapon.has(Quality::Storm).then(|| "doubled by Storm".to_owned()),
        (Shot::twinned(weapon, volley.degrees) > 0)
            .then(|| format!("1 for {}", quality_name(Quality::TwinLinked))),
        (scattered > 0).then(|| format!("{scattered} for {}", quality_name(Quality::Scatter))),
        (scored < shot.hits(weapon, volley.degrees)).then(|| "its last rounds".to_owned()),
        (is_at_horde && blast > 1).then(|| format!("× {blast} for Blast")),
        explosive,
        limit,
    ]);
    match volley.hits {
        all if all > scored && is_at_horde => {
            format!("{}, which is {all} on a horde{notes}", counted(scored, "hit"))
        }
        all if all > scored => format!("and the Blast catches {} targets{notes}", attempt.matchups.len()),
        all if all < scored => format!("{hits}, one a target{notes}"),
        _ => format!("{hits}{notes}"),
    }
}

/// The roll and what it scored, and if it is the only one, where.
pub fn roll_steps(page: &mut Page, attack: &Attack, number: usize, rolled: &AttemptRoll) {
    let (attempt, rolls) = (&attack.attempts[number], rolls(attack, number));
    match (attempt.delivery.to_hit(), rolled.roll, rolled.volley) {
        (Some(_), Some(roll), None) => page.line(format!("{rolls} {roll}{}", miss(attempt, rolled))),
        (Some(to_hit), Some(roll), Some(volley)) => {
            let is_placed = attack.attempts.len() == 1
                && !attempt.seizes()
                && to_hit.called.is_none()
                && !attempt.matchups.iter().all(Matchup::is_horde);
            let location = is_placed
                .then(|| format!("{:02}: {}", Location::swapped(roll), place(to_hit.first_location(roll))));
            page.line(format!(
                "{rolls} {roll}: {}, {}{}",
                degrees(volley.degrees, "success"),
                score(attempt, &volley),
                after(". Location ", location)
            ));
        }
        (None, Some(d5), Some(volley)) => {
            page.line(format!(
                "Flame on a horde: a quarter of its range + {d5} (1d5) = {}",
                counted(volley.hits, "hit")
            ));
        }
        _ if attempt.delivery == Delivery::Flame => page.line("Flame needs no attack roll"),
        _ => {}
    }
}

/// What changes a Reaction that is taken from the sheet, or gives more of them.
fn reaction_notes(attack: &Attack, attempt: &Attempt, save: SaveRoll, hides_numbers: bool) -> String {
    let defender = &attack.defenders[save.defender];
    let SaveKind::Response(response) = save.kind else { return String::new() };
    if matches!(defender.plan, ReactionPlan::Typed(..)) {
        return String::new();
    }
    let mut effects = attack.effects_of(save.defender, attempt);
    let working = match response.reaction {
        Some(reaction) => {
            let is_extra = defender.reflexes.is_extra(reaction, Taken::default())
                && defender.reflexes.needs(reaction) == Some(response.needed);
            effects = effects.when(Facts::default().with(Fact::Extra, is_extra));
            effects.reaction(reaction)
        }
        None => effects.test(Characteristic::Ag),
    };
    let weapon = defender.fighter.sheet.parry().filter(|_| response.reaction == Some(Reaction::Parry));
    let balance =
        weapon.and_then(|(_, arm)| arm.weapon.balance()).map(|(quality, by)| (Reason::Quality(quality), by));
    let all = balance
        .into_iter()
        .chain(working.into_iter().flat_map(|each| [each.changes, each.modifiers].concat()));
    let all = all.filter(|(why, _)| !(hides_numbers && why.tells_of_target()));
    let more = response.reaction.into_iter().flat_map(|reaction| effects.added(reaction.count()));
    let notes =
        all.map(|(why, by)| format!("{by:+} {}", reason(&why))).chain(more.map(|(why, _)| reason(&why)));
    bracketed(notes.map(Some))
}

fn save_step(setup: &AttackSetup, attempt: &Attempt, save: SaveRoll, hides_numbers: bool) -> String {
    let who = after(" of ", defender_name(setup, save.defender));
    let (name, verb) = match save.kind {
        SaveKind::Response(response) => (format!("{}{who}", response.name()), "avoids"),
        SaveKind::Field => (format!("Field{who}"), "stops"),
        SaveKind::FieldAgainst(index) => (format!("Field on hit {}", index + 1), "stops"),
    };
    let is_shown = !(hides_numbers && setup.identity_of(save.defender).hidden);
    let notes = reaction_notes(&setup.attack, attempt, save, hides_numbers);
    let roll = after(", ", is_shown.then(|| format!("{} against {}{notes}", save.roll, save.needed)));
    let result = match save.kind {
        _ if save.cancelled == 0 => "fails".to_owned(),
        SaveKind::Response(response) if response.reaction == Some(Reaction::Parry) => {
            let sunders = !hides_numbers && setup.attack.defenders[save.defender].sunders(attempt);
            let field = sunders.then_some("its Power Field destroys the weapon on a d100 of 75 or less");
            format!("turns it aside{}", after(", and ", field))
        }
        _ => format!("{verb} {}", counted(save.cancelled, "hit")),
    };
    format!("{name}{roll}: {result}")
}

pub fn save_steps(
    page: &mut Page,
    setup: &AttackSetup,
    attempt: &Attempt,
    saves: &[SaveRoll],
    detail: Detail,
    hides_numbers: bool,
) {
    if detail == Detail::Full || saves.len() <= 2 {
        page.lines(saves.iter().map(|&save| save_step(setup, attempt, save, hides_numbers)));
    } else {
        let cancelled: i32 = saves.iter().map(|save| save.cancelled).sum();
        page.line(format!("Dodges and fields cancel {}", counted(cancelled, "hit")));
    }
}

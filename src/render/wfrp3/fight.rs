//! A WFRP3 combatant in a fight: its line on the board, how it stands in full, and what happens to it.

use crate::render::effect;
use crate::render::page::Page;
use crate::text::{Choice, counted, joined, listed};
use crate::wfrp3::{Counter, DefencePlan, Event, Fighter, Harm, Out, Resource};

fn body(fighter: Fighter<'_>) -> Option<String> {
    let (target, wounds) = (fighter.target(), fighter.state.wounds);
    match (fighter.out(), target.whole()) {
        (Some(Out::Down), _) => Some("down".to_owned()),
        (Some(Out::Dead), _) => Some("dead".to_owned()),
        (Some(Out::Unconscious), _) => Some("passed out".to_owned()),
        (None, Some(whole)) => {
            let heads = target.henchmen_after(0).map(|standing| format!(" ({standing} standing)"));
            let remark = heads.or_else(|| (wounds == whole).then(|| " (still up)".to_owned()));
            Some(format!("{}/{whole}{}", whole - wounds, remark.unwrap_or_default()))
        }
        (None, None) => (wounds > 0).then(|| counted(wounds, "wound")),
    }
}

fn strains(fighter: Fighter<'_>) -> impl Iterator<Item = String> {
    let strains = [Harm::Fatigue, Harm::Stress].map(|harm| (harm, fighter.state.harm(harm)));
    strains.into_iter().filter(|&(_, count)| count > 0).map(|(harm, count)| format!("{harm} {count}"))
}

fn resources(fighter: Fighter<'_>) -> impl Iterator<Item = String> {
    let (had, has) = (fighter.sheet.points, fighter.state.points);
    let matters =
        |resources: &[Resource]| resources.iter().any(|&resource| had[resource] + has[resource] > 0);
    let fortune = matters(&[Resource::Fortune]).then(|| format!("fortune {}", has[Resource::Fortune]));
    let ace = matters(&Resource::ACE)
        .then(|| format!("A/C/E {}", joined(Resource::ACE.map(|resource| has[resource]), "/")));
    let counter = move |&counter: &Counter| Some(format!("{counter} {}", fighter.state.counter(counter)?));
    fortune.into_iter().chain(ace).chain(Counter::ALL.iter().filter_map(counter))
}

fn tokens(fighter: Fighter<'_>) -> impl Iterator<Item = String> {
    fighter.state.tokens.iter().map(|(card, tokens)| format!("{card} ◷{tokens}"))
}

fn marks(fighter: Fighter<'_>) -> impl Iterator<Item = String> {
    let delays = Some(fighter.state.delays).filter(|&delays| delays > 0);
    let marks = fighter.state.marks.iter();
    let marks = marks.map(|(mark, turns)| turns.map_or(mark.clone(), |turns| format!("{mark} {turns}")));
    marks
        .chain(effect::labels(&fighter.state.effects))
        .chain(delays.map(|delays| format!("{} to place", counted(delays, "delay"))))
}

/// What follows its name on the board, the most telling first.
pub fn board_line(fighter: Fighter<'_>) -> Vec<String> {
    let state = fighter.state;
    if fighter.out().is_some() {
        return body(fighter).into_iter().collect();
    }
    let criticals = (!state.criticals.is_empty()).then(|| counted(state.criticals.len() as i64, "critical"));
    let stance = state.stance.side().filter(|_| fighter.is_character).map(|_| state.stance.to_string());
    let first = [body(fighter), criticals, stance].into_iter().flatten();
    first
        .chain(marks(fighter))
        .chain(strains(fighter))
        .chain(tokens(fighter))
        .chain(resources(fighter))
        .collect()
}

/// How it stands, in full.
pub fn standing(page: &mut Page, fighter: Fighter<'_>) {
    let state = fighter.state;
    let severities = state.criticals.iter().map(i32::to_string);
    let defends = match fighter.settled_defences().as_deref() {
        None if fighter.is_character => "asked each time".to_owned(),
        None | Some([]) => "none".to_owned(),
        Some(defences) => listed(defences, "and"),
    };
    let left = fighter.target().whole().filter(|_| fighter.out().is_some());
    let left = left.map(|whole| format!("{}/{whole}", whole - state.wounds));
    let lines = [
        ("Wounds", joined(left.into_iter().chain(body(fighter)), ", ")),
        ("Criticals, by severity", joined(severities, ", ")),
        ("Stance", state.stance.to_string()),
        ("Strain", joined(strains(fighter), ", ")),
        ("Recharging", joined(tokens(fighter), ", ")),
        ("To spend", joined(resources(fighter), ", ")),
        ("States", joined(marks(fighter), ", ")),
        ("Defences", defends),
    ];
    for (label, text) in lines.into_iter().filter(|(_, text)| !text.is_empty()) {
        page.line(format!("{label}: {text}"));
    }
}

/// What follows the combatant's name. `None` if it is not worth a word.
pub fn event(event: &Event) -> Option<String> {
    Some(match *event {
        Event::Effect(ref event) => return effect::event(event),
        Event::Harmed(_, 0) | Event::Tokens(_, 0) | Event::Points(_, 0) | Event::TurnEnded => return None,
        Event::Harmed(harm, count @ 1..) => format!("suffers {}", harm.counted(count)),
        Event::Harmed(harm, count) => format!("recovers {}", harm.counted(-count)),
        Event::Critical(severity) => format!("has a critical of severity {severity}"),
        Event::CriticalHealed => "loses a critical".to_owned(),
        Event::StanceMoved(stance) | Event::StanceSet(stance) => format!("moves to {stance}"),
        Event::Tokens(ref card, count @ 1..) => format!("puts {} on {card}", counted(count, "token")),
        Event::Tokens(ref card, count) => format!("takes {} off {card}", counted(-count, "token")),
        Event::Points(resource, count @ 1..) => format!("gains {count} {resource}"),
        Event::Points(resource, count) => format!("spends {} {resource}", -count),
        Event::Counted(counter, count) => format!("has {count} {counter}"),
        Event::Drifted(counter, count) => format!("drifts toward Willpower, to {count} {counter}"),
        Event::Delayed => "is delayed".to_owned(),
        Event::DelayPlaced(Some(ref card)) => format!("takes the delay on {card}"),
        Event::DelayPlaced(None) => "takes the delay on the slot, which drops by one".to_owned(),
        Event::Defends(DefencePlan::Ask) => "is asked about each defence".to_owned(),
        Event::Defends(DefencePlan::With(ref defences)) if defences.is_empty() => {
            "will not defend".to_owned()
        }
        Event::Defends(DefencePlan::With(ref defences)) => {
            format!("will defend with {}", listed(defences, "and"))
        }
        Event::Marked(ref mark, None) => format!("is {mark}"),
        Event::Marked(ref mark, Some(turns)) => format!("is {mark} for {}", counted(turns, "round")),
        Event::Unmarked(ref mark) => format!("is no longer {mark}"),
        Event::Recharged => "takes a token off each card".to_owned(),
    })
}

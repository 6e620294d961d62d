//! Squad Mode in words: an ability as it is used or looked up, and what happens to a kill-team.

use crate::deathwatch::{Ability, CombatState, SquadEvent};
use crate::render::names::named;
use crate::render::page::{Page, Span};
use crate::render::parts::after;
use crate::table::AbilitySetup;
use crate::text::{capitalised, joined};

pub fn ability(AbilitySetup { actor, ability, cost, marked, words, .. }: &AbilitySetup) -> Page {
    let price = match cost {
        0 if ability.cost > 0 => ", which is paid for".to_owned(),
        0 => String::new(),
        cost => format!(", for {cost} Cohesion"),
    };
    let verb = if ability.is_solo { "uses" } else { "calls" };
    let marked = after(" on ", marked.as_ref().map(|target| named(target, "a foe")));
    let mut page = Page::new(format!("{} {verb} {}{marked}{price}", named(actor, "Someone"), ability.name));
    page.line(if words.is_empty() { "The book says what it does".to_owned() } else { capitalised(words) });
    page
}

/// For `lookup`, and for homebrew that has just been added.
pub fn ability_in_full(page: &mut Page, ability: &Ability) {
    let kinds = [
        Some(if ability.is_solo {
            "Solo Mode".to_owned()
        } else {
            format!("Squad Mode, {} Cohesion", ability.cost)
        }),
        ability.is_sustained.then(|| "sustained, and paid once until a full rest".to_owned()),
        ability.chapter.as_ref().map(|chapter| format!("for the {chapter}")),
    ];
    page.line(joined(kinds.into_iter().flatten(), "; "));
    let typed = ability.to_string();
    let figures = [
        ("RANK", "the user's Rank"),
        ("MEMBERS", "how many are in Squad Mode"),
        ("LEADER", "the leader's Fellowship Bonus"),
    ];
    let used = figures.into_iter().filter(|(name, _)| typed.contains(name));
    page.footer.extend(used.map(|(name, meaning)| format!("{name} is {meaning}")));
    page.spans([Span::Code(typed)]);
}

/// For the board. A psyker who bears its own power has it among its effects already.
pub fn labels(state: &CombatState) -> impl Iterator<Item = String> {
    let modes = [(state.squad.is_leader, "leader"), (state.is_in_squad, "Squad Mode")];
    let sustained = state.sustains.iter().filter(|power| state.effects.get(&power.name).is_none());
    let modes = modes.into_iter().filter(|&(is, _)| is).map(|(_, word)| word.to_owned());
    modes.chain(sustained.map(|power| format!("sustains {}", power.name)))
}

/// What follows the combatant's name. `None` if it is not worth a word.
pub fn squad_event(event: &SquadEvent) -> Option<String> {
    Some(match event {
        SquadEvent::Leads => "leads the kill-team".to_owned(),
        SquadEvent::StandsDown => "leads no longer".to_owned(),
        SquadEvent::Enters { is_free: true } => "enters Squad Mode".to_owned(),
        SquadEvent::Enters { is_free: false } => "enters Squad Mode, as a Full Action".to_owned(),
        SquadEvent::GoesSolo => "is in Solo Mode".to_owned(),
        SquadEvent::Challenged { roll, cohesion } if roll <= cohesion => {
            format!("passes the Challenge, {roll} against {cohesion}")
        }
        SquadEvent::Challenged { roll, cohesion } => {
            format!("fails the Challenge, {roll} against {cohesion}, and loses the turn")
        }
        SquadEvent::Rallies => "restores 1 Cohesion".to_owned(),
        SquadEvent::Demeanour => "uses the Demeanour, for a free Fate point".to_owned(),
        SquadEvent::DemeanourBack => "has the Demeanour again".to_owned(),
        SquadEvent::Served(ability, _) => format!("has {}", ability.name),
        SquadEvent::CallsOff(name) => format!("calls off {name}"),
        SquadEvent::Steadies { tested, needed, roll } => {
            let verb = if roll <= needed { "passes" } else { "fails" };
            format!("{verb} {tested} to keep Cohesion: {roll} against {needed}")
        }
        SquadEvent::CostsCohesion { .. } => "is hit so hard that it costs 1 Cohesion".to_owned(),
        SquadEvent::FacesFear { .. }
        | SquadEvent::Challenges(_)
        | SquadEvent::Calls(_)
        | SquadEvent::Rattled(_) => return None,
    })
}

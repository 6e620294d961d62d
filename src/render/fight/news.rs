//! What a step of a fight did, in words that anyone may read.

use super::{Worded, line};
use crate::fight::{Event, Fight, HiddenBy, Id, Seat};
use crate::render::counter;
use crate::render::names::doing;
use crate::render::page::{Page, Span};
use crate::table::{Applied, FightChange, Remark, Tracker, each_game};
use crate::text::listed;

/// Past this, the changed lines say it all.
const MOST_NEWS: usize = 4;

pub fn news(tracker: &Tracker, is_by_hand: bool) -> Vec<String> {
    each_game!(&tracker.fight, fight => lines(fight, is_by_hand))
}

/// What time has done to the hidden combatants whose numbers can be seen. `None` if nothing.
pub fn hidden_news(tracker: &Tracker, is_seen: impl Fn(&Seat) -> bool) -> Option<Page> {
    let mut page = Page::new("Only you see these numbers");
    for seat in tracker.seats().into_iter().filter(|seat| seat.is_hidden() && is_seen(seat)) {
        let words = each_game!(&tracker.fight, fight => what_befell(seat.id, fight.log()));
        page.lines(words.map(|words| format!("{} {words}", seat.name)));
    }
    (!page.body.is_empty()).then_some(page)
}

fn what_befell<G: Worded>(id: Id, log: &[Event<G>]) -> Option<String> {
    G::events(log.iter().filter_map(|event| match event {
        Event::Befell(other, event) if *other == id => Some(event),
        _ => None,
    }))
}

/// Whether two events in a row are told in one line.
fn go_together<G: Worded>(first: &Event<G>, second: &Event<G>) -> bool {
    match (first, second) {
        (Event::Joined(..), Event::Joined(..)) | (Event::Left(_), Event::Left(_)) => true,
        (Event::Befell(first, _), Event::Befell(second, _)) => first == second,
        _ => false,
    }
}

fn lines<G: Worded>(fight: &Fight<G>, is_by_hand: bool) -> Vec<String> {
    let seat = |id: Id| fight.position().get(id).map(|combatant| &combatant.seat);
    let told = |events: &[Event<G>]| match &events[0] {
        Event::Joined(first, initiative) => {
            let Seat { name, .. } = &first.seat;
            Some(match events.last() {
                Some(Event::Joined(last, _)) if events.len() > 1 => {
                    let link = if events.len() == 2 { "and" } else { "to" };
                    format!("Joining: {name} {link} {}", last.seat.name.rsplit(' ').next()?)
                }
                _ => format!("Joining: {name}, with initiative {}", initiative.score),
            })
        }
        Event::Left(_) => {
            let names = events
                .iter()
                .filter_map(|event| if let Event::Left(seat) = event { Some(&seat.name) } else { None });
            Some(format!("Leaving: {}", listed(names, "and")))
        }
        Event::Befell(id, _) => {
            let seat = seat(*id)?;
            if seat.is_hidden() {
                // That time has done anything to it is a fact about its sheet.
                return is_by_hand.then(|| format!("A change to {}", seat.name));
            }
            Some(doing(&seat.name, G::is_crowd(fight.fighter(*id).sheet), &what_befell(*id, events)?))
        }
        Event::Reordered(id, initiative) => {
            Some(format!("{} has initiative {}", seat(*id)?.name, initiative.score))
        }
        Event::Refitted(id, _) => Some(format!("{} has a changed sheet", seat(*id)?.name)),
        Event::Hidden(id, HiddenBy::Nobody) => Some(format!("{} is hidden no longer", seat(*id)?.name)),
        Event::Hidden(id, _) => Some(format!("{} is hidden", seat(*id)?.name)),
        _ => None,
    };
    fight.log().chunk_by(go_together).filter_map(told).chain(counted(fight)).collect()
}

fn counted<G: Worded>(fight: &Fight<G>) -> impl Iterator<Item = String> + use<G> {
    fight.counter_edits().into_iter().filter(|edit| !edit.is_secret()).map(|edit| counter::news(&edit))
}

/// The answer to a change by hand: the `news` of it, and the board's lines for those whom it changed.
pub fn changed(tracker: &Tracker, news: &[String]) -> Page {
    fn add<G: Worded>(page: &mut Page, fight: &Fight<G>) {
        let is_changed = |seat: &&Seat| {
            let is_its = |event: &Event<G>| matches!(event, Event::Befell(id, _) | Event::Hidden(id, _) if *id == seat.id);
            fight.log().iter().any(is_its)
        };
        for seat in fight.position().seats().filter(is_changed) {
            page.line(format!("→ {}", line(fight, seat.id, &seat.name, usize::MAX)));
        }
    }
    let mut page = Page::new(news.first().map_or("Nothing has changed", String::as_str));
    news.iter().skip(1).take(MOST_NEWS).for_each(|line| page.heading(line));
    each_game!(&tracker.fight, fight => add(&mut page, fight));
    page
}

/// Adds what a roll did to the fight.
pub fn after_roll(page: &mut Page, effect: &FightChange) {
    fn add<G: Worded>(page: &mut Page, fight: &Fight<G>, applied: &Applied) {
        let name = |id: Id| fight.seat(id).name.as_str();
        page.preface.extend(applied.remarks.iter().map(|remark| match *remark {
            Remark::OutOfTurn(id) => format!("{} acts out of turn", name(id)),
            Remark::ActsAgain(id) => format!("{} acts again this turn, and both count", name(id)),
            Remark::WasDown(id) => format!("{} was down already", name(id)),
        }));
        if let Some(player) = applied.waits_for.and_then(|id| fight.seat(id).player) {
            page.gap();
            page.spans([Span::User(player), " or the GM decides. Next finishes it, undefended.".into()]);
        }
        if !applied.changed.is_empty() {
            page.gap();
        }
        for event in fight.log() {
            if let Event::Befell(id, event) = event
                && let Some(words) =
                    G::event(event).filter(|_| G::is_aside(event) && !fight.seat(*id).is_hidden())
            {
                page.line(format!("{} {words}", name(*id)));
            }
        }
        let changed = applied.changed.iter().map(|&id| line(fight, id, name(id), usize::MAX));
        page.lines(changed.chain(counted(fight)).map(|line| format!("→ {line}")));
    }
    match effect {
        FightChange::None => {}
        FightChange::NotApplied => {
            page.preface.push("That target is not in the fight, so nothing was applied".to_owned());
        }
        FightChange::Applied(applied) => {
            each_game!(&applied.tracker.fight, fight => add(page, fight, applied));
        }
    }
}

//! The board: everyone in the fight, in order, a line each.

use super::{Worded, line, with_facts};
use crate::effect;
use crate::fight::{Fight, Fighter, Id, Seat, Slot, Team, Turns};
use crate::render::counter;
use crate::render::names::short;
use crate::render::page::{Detail, Page, Span};
use crate::render::parts::unless_empty;
use crate::table::{Tracker, each_game};
use crate::text::{Choice, capitalised, clip, joined, listed};

/// `news` is what the last step did.
pub fn board(tracker: &Tracker, news: &[String], detail: Detail) -> Page {
    let mut page = each_game!(&tracker.fight, fight => draw(fight, detail));
    let most = match detail {
        Detail::Full => 12,
        Detail::Brief => 3,
        Detail::Totals => 1,
    };
    page.preface = news.iter().take(most).cloned().collect();
    if news.len() > most && detail != Detail::Totals {
        page.preface.push(format!("and {} more", news.len() - most));
    }
    page.credits.extend(tracker.header.name.clone());
    page
}

/// The board's first line.
pub fn headline(tracker: &Tracker) -> String {
    each_game!(&tracker.fight, fight => verdict(fight, tracker.acting()))
}

fn draw<G: Worded>(fight: &Fight<G>, detail: Detail) -> Page {
    let (position, clock) = (fight.position(), fight.position().clock());
    let acting = fight.turn().filter(|_| !clock.is_over).map(|turn| fight.seat(turn.who));
    let mut page = Page::new(verdict(fight, acting));
    let (name_chars, facts) = match detail {
        Detail::Full => (usize::MAX, usize::MAX),
        Detail::Brief => (24, 3),
        Detail::Totals => (14, 1),
    };
    let row = |page: &mut Page, id: Id, lead: String| {
        let seat = fight.seat(id);
        let text = format!("{lead}{}", line(fight, id, &short(&seat.name, name_chars), facts));
        if acting == Some(seat) {
            let player = seat.player.map(|player| [" ".into(), Span::User(player)]);
            page.spans([format!("▶ {text}").into()].into_iter().chain(player.into_iter().flatten()));
        } else {
            page.step(text);
        }
    };
    if clock.is_over {
        let mut seats: Vec<_> = position.seats().collect();
        seats.sort_by_key(|seat| seat.team);
        for seat in seats {
            page.step(at_the_end(fight, seat, &short(&seat.name, name_chars), facts));
        }
    } else if G::TURNS == Turns::Own {
        for slot in position.slots() {
            row(&mut page, slot.owner, format!("{} ", slot.initiative.score));
        }
    } else {
        page.line(format!("Initiative: {}", slots(fight, detail)));
        for &team in Team::ALL {
            let members = position.seats().filter(|seat| seat.team == team);
            for (place, seat) in members.enumerate() {
                if place == 0 {
                    page.heading(capitalised(team.name()));
                }
                let is_done = clock.has_acted(seat.id) && acting != Some(seat) && fight.is_standing(seat.id);
                row(&mut page, seat.id, if is_done { "✓ " } else { "" }.to_owned());
            }
        }
    }
    counter::on_board(&mut page, fight.counters(), detail);
    if detail != Detail::Totals {
        let open = acting.filter(|seat| !seat.is_hidden());
        page.lines(open.iter().flat_map(|seat| reminders(fight.fighter(seat.id))));
        page.footer = advice(fight, acting);
    }
    page
}

/// What the table must apply by hand, for the one whose turn it is.
pub(super) fn reminders<G: Worded>(fighter: Fighter<'_, G>) -> impl Iterator<Item = String> {
    let in_play = G::in_play(fighter.state).iter().map(|active| &active.effect);
    let held = effect::counted(in_play.chain(G::own_effects(fighter.sheet)));
    held.into_iter()
        .filter(|effect| !effect.reminders.is_empty())
        .map(|effect| format!("{}: {}", effect.name, effect.reminders.join("; ")))
}

/// A character as it will start its next fight, and of a creature, only what is left of it.
fn at_the_end<G: Worded>(fight: &Fight<G>, seat: &Seat, name: &str, most: usize) -> String {
    let fighter = fight.fighter(seat.id);
    if !fighter.is_character || !fight.is_standing(seat.id) {
        return line(fight, seat.id, name, 1);
    }
    let state = G::returning(fighter.sheet, fighter.state);
    with_facts(name, Fighter { state: &state, ..fighter }, most)
}

fn verdict<G: Worded>(fight: &Fight<G>, acting: Option<&Seat>) -> String {
    let clock = fight.position().clock();
    match (clock.round, acting) {
        (0, _) if clock.is_over => "The fight is over before its first round".to_owned(),
        (round, _) if clock.is_over => {
            let winners = winners(fight).map(|team| format!(": the {team} win")).unwrap_or_default();
            format!("The fight is over in round {round}{winners}")
        }
        (0, _) if fight.position().slots().is_empty() => "A fight begins".to_owned(),
        (0, _) => "Before round 1".to_owned(),
        (round, Some(acting)) => format!("Round {round} · {} to act", takers(fight, acting)),
        (round, None) => format!("Round {round}"),
    }
}

fn member_of(team: Team) -> &'static str {
    if team == Team::Heroes { "hero" } else { "foe" }
}

/// Whose turn it is, or may be.
fn takers<G: Worded>(fight: &Fight<G>, acting: &Seat) -> String {
    if fight.open_to().count() > 1 {
        format!("{} or another {}", acting.name, member_of(acting.team))
    } else {
        acting.name.clone()
    }
}

/// The one team that is standing, once the other has fallen.
fn winners<G: Worded>(fight: &Fight<G>) -> Option<Team> {
    let stands = |team| fight.standing(team).next().is_some();
    let has_fallen = |team| !stands(team) && fight.position().seats().any(|seat| seat.team == team);
    Team::ALL.iter().copied().find(|&team| stands(team) && has_fallen(team.other()))
}

fn slots<G: Worded>(fight: &Fight<G>, detail: Detail) -> String {
    let now = fight.turn().map(|turn| turn.slot);
    let is_shown = |slot: &&Slot| {
        detail == Detail::Full || Some(slot.id) == now || !fight.position().clock().is_used(slot)
    };
    let each = fight.live_slots().filter(is_shown).map(|slot| {
        let mark = match fight.position().clock().is_used(slot) {
            true if Some(slot.id) == now => "▶ ",
            true => "✓ ",
            false => "",
        };
        format!("{mark}{} any {}", slot.initiative.score, member_of(slot.team))
    });
    clip(&joined(each, " · "), if detail == Detail::Full { usize::MAX } else { 70 })
}

/// What can be done next, where that is not plain.
fn advice<G: Worded>(fight: &Fight<G>, acting: Option<&Seat>) -> Vec<String> {
    let clock = fight.position().clock();
    if clock.is_over {
        return vec![
            "Characters start their next fight like this, unless they use /character rest".to_owned(),
            "/fight undo brings the fight back".to_owned(),
        ];
    }
    if clock.round == 0 {
        return vec!["Players press Join, and the GM Add foes. Next begins round 1".to_owned()];
    }
    let others: Vec<_> =
        fight.open_to().map(|id| fight.seat(id)).filter(|&other| Some(other) != acting).collect();
    let open = (!others.is_empty()).then(|| {
        let names = clip(&listed(others.iter().map(|other| &other.name), "or"), 80);
        format!("{names} can take this slot instead, with My turn or just by acting")
    });
    let waiting = clock.waiting.iter().filter_map(|attack| fight.position().get(attack.defender));
    let waiting = unless_empty(listed(waiting.map(|defender| &defender.seat.name), "and"))
        .map(|names| format!("An attack waits for {}. Next finishes it, undefended", clip(&names, 80)));
    let won = winners(fight).map(|team| format!("Only the {team} are standing. End fight posts a summary"));
    [open, waiting, won].into_iter().flatten().collect()
}

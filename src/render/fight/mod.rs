//! A fight as pages: the board, one combatant, and what a step did.

mod board;
mod changes;
mod news;

pub use board::{board, headline};
pub use changes::{add_changes, changes, rested, set};
pub use news::{after_roll, changed, hidden_news, news};

use super::page::Page;
use crate::deathwatch::Deathwatch;
use crate::fight::{Fight, Fighter, Health, Id};
use crate::render::parts::unless_empty;
use crate::table::{CharacterSheet, Played, Tracker, each_game};
use crate::text::joined;
use crate::wfrp3::Wfrp3;

/// A game's own words for its combatants.
pub trait Worded: Played {
    /// What follows a name on the board, the most telling first.
    fn board_line(fighter: Fighter<'_, Self>) -> Vec<String>;

    /// How it stands, and its sheet.
    fn in_full(page: &mut Page, fighter: Fighter<'_, Self>);

    fn is_crowd(sheet: &Self::Sheet) -> bool;

    /// What its sheet says that no roll applies, if any of that could change one.
    fn left_out(page: &mut Page, sheet: &Self::Sheet);

    /// What follows a name. `None` if it is not worth a word.
    fn event(event: &Self::Event) -> Option<String>;

    /// The same for several in a row.
    fn events<'e>(events: impl IntoIterator<Item = &'e Self::Event>) -> Option<String> {
        unless_empty(joined(events.into_iter().filter_map(Self::event), "; "))
    }

    /// Whether `event` can follow from a roll whose own page knows nothing of it.
    fn is_aside(_event: &Self::Event) -> bool {
        false
    }
}

fn health(health: Health) -> &'static str {
    match health {
        Health::Unhurt => "unhurt",
        Health::Hurt => "hurt",
        Health::BadlyHurt => "badly hurt",
        Health::Down => "down",
    }
}

/// `name` and at most `most` facts. All that is shown of a hidden combatant is how hurt it is.
fn line<G: Worded>(fight: &Fight<G>, id: Id, name: &str, most: usize) -> String {
    if fight.seat(id).is_hidden() {
        return format!("{name}, {}", health(fight.health(id)));
    }
    with_facts(name, fight.fighter(id), most)
}

fn with_facts<G: Worded>(name: &str, fighter: Fighter<'_, G>, most: usize) -> String {
    let facts = G::board_line(fighter);
    format!("{name} {}", facts[..most.min(facts.len())].join(" · ")).trim_end().to_owned()
}

/// For whoever has just changed hidden combatants, how those stand now.
pub fn hidden_numbers(tracker: &Tracker) -> Page {
    let mut page = Page::new("Only you see these numbers");
    page.steps(tracker.touched_hidden().into_iter().map(|id| line_in_full(tracker, id).verdict));
    page
}

/// One combatant's line of the board, with a hidden one's numbers, for whoever may change it.
pub fn line_in_full(tracker: &Tracker, id: Id) -> Page {
    Page::new(
        each_game!(&tracker.fight, fight => with_facts(&fight.seat(id).name, fight.fighter(id), usize::MAX)),
    )
}

/// Those that the board keeps back on a hidden combatant's turn.
pub fn reminders(tracker: &Tracker, id: Id) -> Vec<String> {
    each_game!(&tracker.fight, fight => board::reminders(fight.fighter(id)).collect())
}

/// What the text of a creature that has just joined has left out. The body is empty if nothing.
pub fn newcomer(tracker: &Tracker, id: Id) -> Page {
    fn page<G: Worded>(fight: &Fight<G>, id: Id, is_typed: bool) -> Page {
        let mut page = Page::new(&fight.seat(id).name);
        if is_typed {
            G::left_out(&mut page, fight.fighter(id).sheet);
        }
        page
    }
    let is_typed = tracker.seat(id).is_some_and(|seat| !tracker.sheets[&seat.sheet].is_only_a_name());
    each_game!(&tracker.fight, fight => page(fight, id, is_typed))
}

pub fn combatant(tracker: &Tracker, id: Id, hides_numbers: bool) -> Page {
    fn page<G: Worded>(fight: &Fight<G>, id: Id, hides_numbers: bool) -> Page {
        let seat = fight.seat(id);
        if hides_numbers {
            let mut page = Page::new(line(fight, id, &seat.name, 0));
            page.line("Only the GM can see its numbers.");
            return page;
        }
        let mut page = Page::new(&seat.name);
        G::in_full(&mut page, fight.fighter(id));
        page.credits.push(format!("with the {}", seat.team));
        page.credits.push(format!("initiative {}", fight.position().initiative(id).score));
        page.credits.extend(seat.is_hidden().then(|| "hidden from players".to_owned()));
        page
    }
    each_game!(&tracker.fight, fight => page(fight, id, hides_numbers))
}

/// A character between fights.
pub(super) fn carried(sheet: &CharacterSheet) -> Vec<String> {
    fn facts<G: Worded>(sheet: &G::Sheet, state: Option<&G::State>) -> Vec<String> {
        state.map(|state| G::board_line(Fighter { sheet, state, is_character: true })).unwrap_or_default()
    }
    match sheet {
        CharacterSheet::Deathwatch(sheet, state) => facts::<Deathwatch>(sheet, state.as_ref()),
        CharacterSheet::Wfrp3(sheet, state) => facts::<Wfrp3>(sheet, state.as_ref()),
    }
}

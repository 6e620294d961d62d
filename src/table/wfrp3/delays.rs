//! Delays, which wait in the fight until they are placed.

use crate::fight::{Id, Seat};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::table::question::{Asked, MenuItem, Question};
use crate::table::state::Table;
use crate::table::tracker::{Played, Tracker};
use crate::text::counted;
use crate::wfrp3::{DELAY_TOKENS, Wfrp3};

/// Those with a delay to place, as far as anyone may know.
pub fn delayed(tracker: &Tracker) -> impl Iterator<Item = &Seat> {
    let combatants =
        Wfrp3::fight_in(&tracker.fight).into_iter().flat_map(|fight| fight.position().combatants());
    let delayed = combatants.filter(|combatant| combatant.state.delays > 0).map(|combatant| &combatant.seat);
    delayed.filter(|seat| !seat.is_hidden() && tracker.is_standing(seat.id))
}

/// The name and the change with which `fight set` puts the delay of `who` in `place`, or with none, the question of where.
pub fn place_delay_of(
    table: &Table,
    fight: i64,
    who: Id,
    place: Option<&str>,
) -> Result<Asked<(String, String)>, Refusal> {
    let tracker = table.fight_in_progress()?;
    let seat = delayed(tracker).find(|seat| tracker.header.id == fight && seat.id == who);
    let Some((seat, fight)) = seat.zip(Wfrp3::fight_in(&tracker.fight)) else {
        refuse!("That delay has been placed already. See fight show.");
    };
    if !tracker.is_played_by(seat, table.viewer) {
        refuse!("The GM places a delay, or the player who suffers it.");
    }
    if let Some(place) = place {
        return Ok(Asked::Done((seat.name.clone(), format!("delay {place}"))));
    }
    let slot = MenuItem::new("The slot", "slot").described("It drops by one in the order");
    let tokens = format!("It takes {}", counted(DELAY_TOKENS, "recharge token"));
    let cards = fight.fighter(who).card_titles();
    let cards = cards.iter().map(|card| MenuItem::new(card, card).described(&tokens));
    let items = [slot].into_iter().chain(cards).take(limits::MENU);
    Ok(Asked::First(Question::menu("Where does the delay go?", items)))
}

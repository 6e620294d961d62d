//! The buttons that only Deathwatch has.

pub mod xenos;

use crate::app::fight_id::FightButton;
use crate::app::reply::{Button, Style};
use crate::fight::Seat;
use crate::table::{Tracker, most_feared};
use crate::text::clip;

pub fn fear_button(tracker: &Tracker, is_seen: impl Fn(&Seat) -> bool) -> Option<Button> {
    let feared = most_feared(tracker, is_seen)?;
    let label = format!("Test Fear {}", feared.rating);
    Some(Button::of_fight(tracker, FightButton::Fear(feared.seat.id), &label))
}

pub fn burn_fate_button(tracker: &Tracker, dead: &Seat) -> Button {
    let label = format!("Burn Fate: {}", clip(&dead.name, 20));
    Button::of_fight(tracker, FightButton::BurnFate(dead.id), &label).styled(Style::Danger)
}

//! The buttons that move a fight on, under its board and its rolls.

use super::button_id::ButtonId;
use super::reply::{Button, Style};
use crate::fight::Seat;
use crate::table::{Tracker, delayed, fortune_to_share};
use crate::text::{clip, possessive};

pub fn next_button(tracker: &Tracker) -> Button {
    Button::new(ButtonId::Next { fight: tracker.header.id, turn: tracker.clock().turns }, "Next")
        .styled(Style::Primary)
}

pub fn delay_button(tracker: &Tracker, delayed: &Seat) -> Button {
    let id = ButtonId::Delay { fight: tracker.header.id, who: delayed.id };
    Button::new(id, &format!("Place {} delay", possessive(&clip(&delayed.name, 20))))
}

/// For as long as the party's fortune holds a point for each character.
pub fn fortune_button(tracker: &Tracker) -> Option<Button> {
    fortune_to_share(tracker).map(|_| Button::new(ButtonId::ShareFortune, "Share fortune"))
}

pub fn board_buttons(tracker: &Tracker) -> Vec<Button> {
    if tracker.clock().is_over {
        return Vec::from_iter(fortune_button(tracker));
    }
    let join = (tracker.clock().round == 0)
        .then(|| Button::new(ButtonId::Join { fight: tracker.header.id }, "Join"));
    let next = tracker.fight.system().map(|_| next_button(tracker));
    let delays = delayed(tracker).take(4).map(|delayed| delay_button(tracker, delayed));
    join.into_iter().chain(next).chain(delays).chain(fortune_button(tracker)).collect()
}

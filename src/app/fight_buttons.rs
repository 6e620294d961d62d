//! The buttons that move a fight on, under its board and its rolls.

use super::button_id::ButtonId;
use super::reply::{Button, Style};
use crate::fight::Seat;
use crate::table::{Tracker, delayed};
use crate::text::{clip, possessive};

pub fn next_button(tracker: &Tracker) -> Button {
    Button::new(ButtonId::Next { fight: tracker.header.id, turn: tracker.clock().turns }, "Next")
        .styled(Style::Primary)
}

pub fn delay_button(tracker: &Tracker, delayed: &Seat) -> Button {
    let id = ButtonId::Delay { fight: tracker.header.id, who: delayed.id };
    Button::new(id, &format!("Place {} delay", possessive(&clip(&delayed.name, 20))))
}

pub fn board_buttons(tracker: &Tracker) -> Vec<Button> {
    if tracker.clock().is_over {
        return Vec::new();
    }
    let join = (tracker.clock().round == 0)
        .then(|| Button::new(ButtonId::Join { fight: tracker.header.id }, "Join"));
    let next = tracker.fight.system().map(|_| next_button(tracker));
    let delays = delayed(tracker).take(4).map(|delayed| delay_button(tracker, delayed));
    join.into_iter().chain(next).chain(delays).collect()
}

//! The buttons that move a fight on, under its board and its rolls.

use serenity::all::{ButtonStyle, CreateButton};

use super::{ButtonId, button};
use crate::fight::Seat;
use crate::table::Tracker;
use crate::text::{clip, possessive};

pub fn next_button(tracker: &Tracker) -> CreateButton {
    button(&ButtonId::Next { fight: tracker.header.id, turn: tracker.clock().turns }, "Next")
        .style(ButtonStyle::Primary)
}

pub fn delay_button(tracker: &Tracker, delayed: &Seat) -> CreateButton {
    let id = ButtonId::Delay { fight: tracker.header.id, who: delayed.id };
    button(&id, &format!("Place {} delay", possessive(&clip(&delayed.name, 20))))
}

pub fn board_buttons(tracker: &Tracker) -> Vec<CreateButton> {
    if tracker.clock().is_over {
        return Vec::new();
    }
    let join =
        (tracker.clock().round == 0).then(|| button(&ButtonId::Join { fight: tracker.header.id }, "Join"));
    let next = tracker.fight.system().map(|_| next_button(tracker));
    let delays = tracker.delayed().take(4).map(|delayed| delay_button(tracker, delayed));
    join.into_iter().chain(next).chain(delays).collect()
}

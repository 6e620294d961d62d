//! The buttons that only WFRP3 has.

use crate::app::button_id::ButtonId;
use crate::app::reply::Button;
use crate::fight::Seat;
use crate::table::{Tracker, fortune_to_share};
use crate::text::{clip, possessive};

pub fn delay_button(tracker: &Tracker, delayed: &Seat) -> Button {
    let id = ButtonId::Delay { fight: tracker.header.id, who: delayed.id };
    Button::new(id, &format!("Place {} delay", possessive(&clip(&delayed.name, 20))))
}

/// For as long as the party's fortune holds a point for each character.
pub fn fortune_button(tracker: &Tracker) -> Option<Button> {
    fortune_to_share(tracker).map(|_| Button::new(ButtonId::ShareFortune, "Share fortune"))
}

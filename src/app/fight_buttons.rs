//! The buttons that move a fight on, under its board and its rolls.

use super::button_id::ButtonId;
use super::fight_id::{Batch, Concealment, FightButton, FoesControl, Numbers};
use super::reply::{Button, Style};
use crate::fight::Seat;
use crate::table::{Tracker, delayed, dying, fortune_to_share, most_feared};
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

pub fn fight_button(tracker: &Tracker, button: FightButton, label: &str) -> Button {
    Button::new(ButtonId::Fight(tracker.header.id, button), label)
}

pub fn foes_button(tracker: &Tracker) -> Button {
    let batch = Batch(Numbers::Copies(1), Concealment::Usual);
    fight_button(tracker, FightButton::Foes(batch, FoesControl::Open), "Add foes")
}

pub fn fear_button(tracker: &Tracker, is_seen: impl Fn(&Seat) -> bool) -> Option<Button> {
    let feared = most_feared(tracker, is_seen)?;
    Some(fight_button(tracker, FightButton::Fear(feared.seat.id), &format!("Test Fear {}", feared.rating)))
}

pub fn burn_fate_button(tracker: &Tracker, dead: &Seat) -> Button {
    let label = format!("Burn Fate: {}", clip(&dead.name, 20));
    fight_button(tracker, FightButton::BurnFate(dead.id), &label).styled(Style::Danger)
}

pub fn undo_button(tracker: &Tracker) -> Button {
    fight_button(tracker, FightButton::Undo(tracker.header.steps), "Undo")
}

/// The last row of a turn, the most needed first. `own` are those of its controls.
pub fn closing_buttons(tracker: &Tracker, own: impl IntoIterator<Item = Button>) -> Vec<Button> {
    let end =
        tracker.is_won().then(|| fight_button(tracker, FightButton::End, "End fight").styled(Style::Best));
    let delays = delayed(tracker).take(4).map(|delayed| delay_button(tracker, delayed));
    let mut buttons: Vec<_> = end.into_iter().chain([next_button(tracker)]).chain(own).collect();
    buttons.extend([undo_button(tracker), fight_button(tracker, FightButton::Panel, "Change")]);
    buttons.extend(dying(tracker).take(4).map(|dead| burn_fate_button(tracker, dead)));
    buttons.extend(fear_button(tracker, |seat| !seat.is_hidden()));
    buttons.into_iter().chain(delays).chain(fortune_button(tracker)).collect()
}

/// While nobody has a turn to take.
pub fn board_buttons(tracker: &Tracker) -> Vec<Button> {
    let clock = tracker.clock();
    if clock.is_over {
        let burns = dying(tracker).take(4).map(|dead| burn_fate_button(tracker, dead));
        return [undo_button(tracker)].into_iter().chain(burns).chain(fortune_button(tracker)).collect();
    }
    let join = (clock.round == 0).then(|| Button::new(ButtonId::Join { fight: tracker.header.id }, "Join"));
    let others = tracker.fight.system().map(|_| closing_buttons(tracker, []));
    let foes = (clock.round == 0).then(|| foes_button(tracker));
    join.into_iter().chain(foes).chain(others.into_iter().flatten()).collect()
}

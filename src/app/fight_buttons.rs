//! The buttons that move a fight on, under its board and its rolls.

use super::button_id::ButtonId;
use super::deathwatch::{burn_fate_button, fear_button};
use super::fight_id::{Batch, Concealment, FightButton, FoesControl, Numbers};
use super::reply::{Button, Style};
use super::wfrp3::{delay_button, fortune_button};
use crate::table::{Tracker, delayed, dying};

pub fn next_button(tracker: &Tracker) -> Button {
    Button::new(ButtonId::Next { fight: tracker.header.id, turn: tracker.clock().turns }, "Next")
        .styled(Style::Primary)
}

pub fn foes_button(tracker: &Tracker) -> Button {
    let batch = Batch(Numbers::Copies(1), Concealment::Usual);
    Button::of_fight(tracker, FightButton::Foes(batch, FoesControl::Open), "Add foes")
}

pub fn undo_button(tracker: &Tracker) -> Button {
    Button::of_fight(tracker, FightButton::Undo(tracker.header.steps), "Undo")
}

/// The last row of a turn, the most needed first. `own` are those of its controls.
pub fn closing_buttons(tracker: &Tracker, own: impl IntoIterator<Item = Button>) -> Vec<Button> {
    let end = tracker
        .is_won()
        .then(|| Button::of_fight(tracker, FightButton::End, "End fight").styled(Style::Best));
    let delays = delayed(tracker).take(4).map(|delayed| delay_button(tracker, delayed));
    let mut buttons: Vec<_> = end.into_iter().chain([next_button(tracker)]).chain(own).collect();
    buttons.extend([undo_button(tracker), Button::of_fight(tracker, FightButton::Panel, "Change")]);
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

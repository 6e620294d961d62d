//! What can be done in a turn, as each game describes it. Nothing here knows how it is drawn or tapped.

use crate::fight::{Event, Fight, Fighter, Id, Seat};
use crate::limits;
use crate::table::call::Call;
use crate::table::option::OptionKind;
use crate::table::state::Table;
use crate::table::tracker::Played;

/// A game whose turns can be played by taps.
pub trait Controlled: Played {
    /// What can be chosen before acting. One may depend on another, as ammunition does on the gun.
    fn settings(turn: &Turn<'_, Self>) -> Vec<Setting>;

    /// All that the actor can do now, the usual things first.
    fn actions(turn: &Turn<'_, Self>) -> Vec<Action>;

    /// The `advise` command for these settings, less its target.
    fn advice(turn: &Turn<'_, Self>) -> Call;

    /// Whether an action's `call` is the advised `play`, but for how it is aimed or from which stance.
    fn is_play(call: &Call, play: &Call) -> bool;

    /// The settings that stay chosen after `call`. `None` puts one back as it usually is.
    fn kept(fighter: Fighter<'_, Self>, call: &Call) -> Vec<(&'static str, Option<String>)>;
}

/// A turn in progress. All that is offered in it is public, so it gives no hidden sheet but the actor's own.
pub struct Turn<'a, G: Played> {
    pub table: &'a Table,
    pub seat: &'a Seat,
    pub fighter: Fighter<'a, G>,
    pub targets: Vec<&'a Seat>,
    pub(super) fight: &'a Fight<G>,
    pub(super) chosen: Vec<Setting>,
}

/// One value of an option. Of those that share an option, at most one is chosen.
#[derive(Clone)]
pub struct Setting {
    pub option: &'static str,
    /// The command's option that it goes into. A gun and a blade are chosen apart, and either is the `weapon`.
    pub fills: &'static str,
    pub value: String,
    pub label: String,
    pub help: String,
    pub is_usual: bool,
}

/// A tap makes `call`, just as if it had been typed.
pub struct Action {
    pub name: String,
    pub cost: Option<String>,
    pub help: String,
    pub call: Call,
    pub targets: Targets,
    pub wants_button: bool,
    /// It is still offered once the turn's action has been rolled.
    pub is_any_time: bool,
}

/// How many of the chosen targets an action takes.
#[derive(Clone, Copy, PartialEq)]
pub enum Targets {
    None,
    One,
    Several,
}

/// Whether `call` is the command of `play`, with those of `options` that `play` gives.
pub fn follows(call: &Call, play: &Call, options: &[&str]) -> bool {
    let agrees = |option: &&str| play.get(option).is_none_or(|wanted| call.get(option) == Some(wanted));
    call.command == play.command && options.iter().all(agrees)
}

/// Keeps what `actor` chose in `call`, for its next turn.
pub fn remember<G: Controlled>(fight: &mut Fight<G>, actor: Id, targets: &[Option<Id>], call: &Call) {
    let mut habit = fight.habit(actor).cloned().unwrap_or_default();
    habit.turn = fight.position().clock().turns;
    let foes = targets.iter().flatten().copied().filter(|&id| fight.seat(id).team != fight.seat(actor).team);
    let foes: Vec<_> = foes.take(limits::TAPPED_TARGETS).collect();
    if !foes.is_empty() {
        habit.targets = foes;
    }
    for (option, value) in G::kept(fight.fighter(actor), call) {
        habit.settings.remove(option);
        let value = value.filter(|value| value.chars().count() <= limits::NAME_CHARS);
        habit.settings.extend(value.map(|value| (option.to_owned(), value)));
    }
    fight.happen(Event::Chose(actor, habit));
}

impl<'a, G: Played> Turn<'a, G> {
    /// A roll by the actor.
    pub fn roll(&self, command: &str) -> Call {
        Call::new(command).with("as", &self.seat.name)
    }

    /// A change to the actor.
    pub fn set(&self, change: impl Into<String>) -> Call {
        Call::new("fight set").with("who", &self.seat.name).with("change", change)
    }

    pub fn chosen(&self, option: &str) -> Option<&str> {
        self.chosen.iter().find(|setting| setting.option == option).map(|setting| setting.value.as_str())
    }

    /// `call` with those of `options` that are chosen.
    pub fn with_chosen(&self, call: Call, options: &[&str]) -> Call {
        let wanted = self.chosen.iter().filter(|setting| options.contains(&setting.option));
        wanted.fold(call, |call, setting| call.with(setting.option, &setting.value))
    }

    /// The actor's side, standing or not, with the actor among them.
    pub fn allies(&self) -> impl Iterator<Item = &'a Seat> + use<'a, G> {
        let team = self.seat.team;
        self.fight.position().seats().filter(move |seat| seat.team == team)
    }

    pub fn is_standing(&self, seat: &Seat) -> bool {
        self.fight.is_standing(seat.id)
    }

    /// Another's sheet and state, unless they are hidden.
    pub fn open(&self, seat: &Seat) -> Option<Fighter<'a, G>> {
        (!seat.is_hidden()).then(|| self.fight.fighter(seat.id))
    }
}

impl Setting {
    pub fn new(option: &'static str, value: impl Into<String>, label: impl Into<String>) -> Self {
        Self {
            option,
            fills: option,
            value: value.into(),
            label: label.into(),
            help: String::new(),
            is_usual: false,
        }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn filling(self, fills: &'static str) -> Self {
        Self { fills, ..self }
    }

    /// It stands until another is chosen.
    pub fn usual_if(self, is_usual: bool) -> Self {
        Self { is_usual, ..self }
    }
}

impl Action {
    /// One in the menu, with no target.
    pub fn new(name: impl Into<String>, call: Call) -> Self {
        let (cost, help, wants_button, is_any_time) = Default::default();
        Self { name: name.into(), cost, help, call, targets: Targets::None, wants_button, is_any_time }
    }

    pub fn at_target(self) -> Self {
        Self { targets: Targets::One, ..self }
    }

    pub fn at_targets(self) -> Self {
        Self { targets: Targets::Several, ..self }
    }

    /// While there is room.
    pub fn on_button(self) -> Self {
        Self { wants_button: true, ..self }
    }

    pub fn costing(self, cost: impl Into<String>) -> Self {
        Self { cost: Some(cost.into()), ..self }
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: help.into(), ..self }
    }

    pub fn is_roll(&self) -> bool {
        self.call.value_of(&OptionKind::ROLLERS).is_some()
    }

    pub fn takes_target(&self) -> bool {
        self.targets != Targets::None
    }

    pub fn takes_several(&self) -> bool {
        self.targets == Targets::Several
    }

    pub fn any_time(self) -> Self {
        Self { is_any_time: true, ..self }
    }
}

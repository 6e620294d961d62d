//! A turn by taps: the controls that a game describes, with what is chosen in them, and who may use them.

mod changes;
mod drawn_at;

pub use changes::PossibleChanges;
pub use drawn_at::{Code, DrawnAt, Picks};

use std::hash::{Hash, Hasher};

use rustc_hash::{FxHashSet, FxHasher};

use crate::dice::Fair;
use crate::fight::{Fight, Id, Seat};
use crate::limits;
use crate::refusal::{Refusal, refuse};
use crate::rulebook::{HouseRules, Star};
use crate::table::call::Call;
use crate::table::controls::{Action, Controlled, Setting, Targets, Turn};
use crate::table::question::{Asked, MenuItem, Question};
use crate::table::request::FightCommand;
use crate::table::state::Table;
use crate::table::tracker::{Tracker, each_game, stored};
use crate::text::joined;

pub struct Controls<'t> {
    pub tracker: &'t Tracker,
    pub drawn: DrawnAt,
    pub actor: &'t Seat,
    /// The other side, while they stand.
    pub foes: Vec<&'t Seat>,
    /// What is chosen, less what can no longer be.
    pub picks: Picks,
    pub settings: Vec<Setting>,
    /// Those of the settings that are in force.
    pub chosen: Vec<Setting>,
    pub actions: Vec<Action>,
    /// `None` without a target to advise on.
    pub advice: Option<Call>,
    /// The game's [`Controlled::is_play`].
    pub is_play: fn(&Call, &Call) -> bool,
}

/// The `advise` command whose best play gets the star.
pub struct StarQuestion {
    pub call: Call,
    /// The same for two questions whose sheets, states and rules are.
    pub key: u64,
}

impl Setting {
    pub fn code(&self) -> Code {
        Code::of(&(self.option, self.value.as_str()))
    }
}

impl Action {
    /// It differs as soon as the call does, so a tap never does other than its button showed.
    pub fn code(&self) -> Code {
        Code::of(&self.call)
    }
}

/// Of each option, the setting that is picked, or else the usual one.
fn in_force(settings: &[Setting], picks: &[Code]) -> Vec<Setting> {
    let is_picked = |setting: &Setting| picks.contains(&setting.code());
    let picked: Vec<_> =
        settings.iter().filter(|setting| is_picked(setting)).map(|each| each.option).collect();
    let stands = |setting: &&Setting| {
        if picked.contains(&setting.option) { is_picked(setting) } else { setting.is_usual }
    };
    settings.iter().filter(stands).cloned().collect()
}

/// Keeps the first of those that a menu could not tell apart.
fn distinct<T>(mut items: Vec<T>, code: fn(&T) -> Code) -> Vec<T> {
    let mut seen = FxHashSet::default();
    items.retain(|item| seen.insert(code(item)));
    items
}

fn remembered<G: Controlled>(fight: &Fight<G>, id: Id) -> Picks {
    fight.habit(id).map_or_else(Picks::default, |habit| Picks {
        targets: habit.targets.clone(),
        settings: habit.settings.iter().map(|(option, value)| Code::of(&(&**option, &**value))).collect(),
    })
}

fn describe<'t, G: Controlled>(
    (table, tracker): (&'t Table, &'t Tracker),
    fight: &'t Fight<G>,
    drawn: DrawnAt,
    picks: Option<&Picks>,
) -> Controls<'t> {
    let actor = fight.seat(drawn.who);
    let picks = picks.cloned().unwrap_or_else(|| remembered(fight, actor.id));
    let is_foe = |seat: &&Seat| seat.team != actor.team && fight.is_standing(seat.id);
    let foes: Vec<_> = fight.position().seats().filter(is_foe).collect();
    let is_target = |seat: &&Seat| foes.len() == 1 || picks.targets.contains(&seat.id);
    let targets = foes.iter().copied().filter(is_target).take(limits::TAPPED_TARGETS).collect();

    let mut turn =
        Turn { table, seat: actor, fighter: fight.fighter(actor.id), targets, fight, chosen: Vec::new() };
    // The second pass finds the settings that depend on those of the first.
    turn.chosen = in_force(&G::settings(&turn), &picks.settings);
    let settings = distinct(G::settings(&turn), Setting::code);
    turn.chosen = in_force(&settings, &picks.settings);

    let is_spent = fight.turn().is_some_and(|turn| turn.is_spent);
    let names = joined(turn.targets.iter().map(|seat| &seat.name), ", ");
    let mut actions = G::actions(&turn);
    actions.retain(|action| match action.targets {
        _ if is_spent && !action.is_any_time => false,
        Targets::None => true,
        Targets::One => !foes.is_empty() && turn.targets.len() <= 1,
        Targets::Several => !foes.is_empty(),
    });
    for action in actions.iter_mut().filter(|action| action.takes_target() && !names.is_empty()) {
        action.call.options.insert("target".to_owned(), names.clone());
    }
    let can_attack = actions.iter().any(Action::takes_target);
    let advice = turn.targets.first().filter(|_| can_attack);
    let advice = advice.map(|target| G::advice(&turn).with("target", &target.name));

    let Turn { targets, chosen, .. } = turn;
    let picks = Picks {
        targets: targets.iter().map(|seat| seat.id).collect(),
        settings: chosen.iter().filter(|setting| !setting.is_usual).map(Setting::code).collect(),
    };
    Controls {
        tracker,
        drawn,
        actor,
        foes,
        picks,
        settings,
        chosen,
        actions: distinct(actions, Action::code),
        advice,
        is_play: G::is_play,
    }
}

impl Controls<'_> {
    pub fn is_chosen(&self, setting: &Setting) -> bool {
        self.chosen.iter().any(|other| (other.option, &other.value) == (setting.option, &setting.value))
    }

    /// The picks once the setting with `code` is chosen, or dropped if it was.
    pub fn toggled(&self, code: Code) -> Result<Picks, Refusal> {
        let Some(setting) = self.settings.iter().find(|setting| setting.code() == code) else {
            refuse!("That can no longer be chosen. The newest board has what can.");
        };
        let others = self.chosen.iter().filter(|other| other.option != setting.option && !other.is_usual);
        let settings: Vec<_> =
            others.map(Setting::code).chain((!self.is_chosen(setting)).then_some(code)).collect();
        if settings.len() > limits::TAPPED_SETTINGS {
            refuse!("The limit is {} choices at once. Choose one again to drop it.", limits::TAPPED_SETTINGS);
        }
        Ok(Picks { settings, ..self.picks.clone() })
    }

    /// What the action with `code` does.
    pub fn call(&self, code: Code) -> Result<&Call, Refusal> {
        match self.actions.iter().find(|action| action.code() == code) {
            None => refuse!(
                "The fight has changed since these controls were drawn, so nothing was done. Use the newest board."
            ),
            Some(action) if action.takes_target() && self.picks.targets.is_empty() => {
                refuse!("{} needs a target. Choose one in the first menu.", action.name)
            }
            Some(action) => Ok(&action.call),
        }
    }
}

impl Table {
    /// Those of the turn in progress, whoever asks. With no `picks`, the actor's last choices stand.
    pub fn controls(&self, picks: Option<&Picks>) -> Option<Controls<'_>> {
        let tracker = self.running_fight()?;
        let drawn = DrawnAt::of(tracker).filter(|drawn| tracker.is_standing(drawn.who))?;
        Some(each_game!(&tracker.fight, fight => describe((self, tracker), fight, drawn, picks)))
    }

    /// The controls that were `drawn` then, if it is still that turn and the viewer may use them.
    pub fn controls_of(&self, drawn: DrawnAt, picks: Option<&Picks>) -> Result<Controls<'_>, Refusal> {
        let tracker = self.fight_in_progress()?;
        let Some(controls) = self.controls(picks).filter(|now| now.drawn.is_same_turn(drawn)) else {
            let now = match tracker.acting() {
                Some(acting) if tracker.is_standing(acting.id) => {
                    format!("It is the turn of {}", acting.name)
                }
                Some(acting) => format!("It is the turn of {}, who is down", acting.name),
                None => "No turn has begun".to_owned(),
            };
            refuse!("Those controls are from an earlier turn. {now}: use the newest board.");
        };
        let actor = controls.actor;
        if !tracker.is_played_by(actor, self.viewer) || !self.viewer.sees(tracker.hiding(actor)) {
            let is_own = |seat: &&Seat| seat.player == Some(self.viewer.user());
            let hint =
                if tracker.open_to().iter().any(is_own) { " Press My turn to take the slot." } else { "" };
            let who = if actor.player.is_some() { "its player or the GM" } else { "the GM" };
            refuse!("It is the turn of {}, so only {who} can use these controls.{hint}", actor.name);
        }
        Ok(controls)
    }

    /// My turn: the step that gives the slot to the viewer's `chosen` or only combatant, or else the question of whom.
    pub fn take_slot(&self, drawn: DrawnAt, chosen: Option<Id>) -> Result<Asked<FightCommand>, Refusal> {
        let (tracker, user) = (self.fight_in_progress()?, Some(self.viewer.user()));
        let mut takers = tracker.open_to();
        if !DrawnAt::of(tracker).is_some_and(|now| now.is_same_turn(drawn)) || takers.is_empty() {
            let acting = tracker.acting().map(|acting| format!(" It is the turn of {}.", acting.name));
            refuse!("That slot has been taken.{}", acting.unwrap_or_default());
        }
        takers.retain(|seat| seat.id != drawn.who && tracker.is_played_by(seat, self.viewer));
        // A GM who also plays means their own character.
        let has_own = takers.iter().any(|seat| seat.player == user);
        takers.retain(|seat| chosen.map_or(!has_own || seat.player == user, |id| id == seat.id));
        match takers[..] {
            [only] => Ok(Asked::Done(FightCommand::Next { who: Some(only.name.clone()) })),
            [] if tracker.acting().is_some_and(|acting| acting.player == user) => {
                refuse!("The slot is yours already. Choose an action.")
            }
            [] => refuse!("You have nobody on that side who has yet to act this round."),
            _ => {
                let (text, placeholder) = ("Who takes this slot?", "Choose a combatant");
                let items = takers.into_iter().map(MenuItem::of_seat).collect();
                Ok(Asked::First(Question::Menu { text, placeholder, items }))
            }
        }
    }

    /// `None` if the table wants no star, or it would tell of a hidden sheet.
    pub fn star_question(&self, controls: &Controls<'_>) -> Option<StarQuestion> {
        let (tracker, call, rules) = (controls.tracker, controls.advice.clone()?, self.rules_in_use());
        let [target] = controls.picks.targets[..] else { return None };
        let mut key = FxHasher::default();
        (tracker.header.id, &call, rules.changes_from(&HouseRules::default())).hash(&mut key);
        for id in [controls.actor.id, target] {
            let seat = tracker.seat(id).filter(|seat| !seat.is_hidden() && rules.star == Star::On)?;
            let state = each_game!(&tracker.fight, fight => stored(fight.fighter(id).state));
            (seat.sheet, state).hash(&mut key);
        }
        Some(StarQuestion { call, key: key.finish() })
    }

    /// The table as Next would leave it, but for what the new turn's dice may do.
    pub fn after_next(&self) -> Option<Self> {
        let mut tracker = self.running_fight()?.fork();
        each_game!(&mut tracker.fight, fight => fight.next(None, &mut Fair::new(Some(0)))).ok()?;
        Some(Self { fight: Some(tracker.into()), ..self.clone() })
    }
}

//! `dw squad`, and Squad Mode among a turn's controls.

use clap::Args;
use serde::Deserialize;

use super::roll::DeathwatchSetup;
use crate::deathwatch::{Ability, Deathwatch, Event, KillTeam, Talent};
use crate::fight::Who;
use crate::limits;
use crate::refusal::{Blame, Refusal, refuse};
use crate::rulebook::{Identity, Kind};
use crate::table::controls::{Action, Turn};
use crate::table::option::OptionKind;
use crate::table::scene::{Parties, Rollable, Scene};
use crate::table::tracker::Played;

#[derive(Args, Deserialize)]
pub struct SquadOptions {
    /// A squad or solo ability
    #[arg(long, value_name = OptionKind::Ability)]
    ability: String,
    /// The foe that it marks, for Strongpoint
    #[arg(long, value_name = OptionKind::Sheet)]
    target: Option<String>,
    /// Who acts, if not you
    #[arg(id = "as", long = "as", value_name = OptionKind::Actor)]
    #[serde(rename = "as")]
    sheet: Option<String>,
}

#[derive(Clone)]
pub struct AbilitySetup {
    pub actor: Identity,
    pub ability: Ability,
    /// In Cohesion, this time.
    pub cost: i32,
    pub marked: Option<Identity>,
    /// What it does, with its numbers.
    pub words: String,
    event: Event,
}

impl AbilitySetup {
    pub fn events(&self) -> Vec<(Who, Event)> {
        let mark = self.marked.as_ref().map(|_| (Who::Target(0), Ability::mark()));
        [(Who::Actor, self.event.clone())].into_iter().chain(mark).collect()
    }
}

impl Rollable for SquadOptions {
    type Setup = DeathwatchSetup;

    fn set_up(&self, scene: &Scene) -> Result<(DeathwatchSetup, Parties), Refusal> {
        let ability = scene.find::<Ability>("ability", &self.ability)?.profile;
        let (actor, defaults) = scene.actor::<Deathwatch>(self.sheet.as_deref())?;
        let Some(fight) = scene.tracker().and_then(|tracker| Deathwatch::fight_in(&tracker.fight)) else {
            refuse!(
                "An ability is used in a Deathwatch fight. Begin one with fight start, or read the ability with lookup."
            );
        };
        let Some((id, actor)) = actor.and_then(|actor| Some((actor.identity.combatant?, actor.identity)))
        else {
            refuse!("as" => "Only someone in the fight can use an ability. Use fight join, or name a combatant.");
        };
        let target =
            self.target.as_deref().map(|typed| scene.target::<Deathwatch>("target", typed)).transpose()?;
        let (name, marked) = (&ability.name, target.map(|target| target.identity));
        match &marked {
            Some(_) if !ability.marks => refuse!("target" => "{name} marks nobody. Leave target out."),
            _ if ability.marks && marked.iter().all(|target| target.combatant.is_none()) => {
                refuse!("target" => "{name} marks one foe. Name one that is in the fight.")
            }
            _ => {}
        }
        let team = KillTeam::of(fight, id);
        let (event, cost, words) =
            (team.using(&ability).blame("ability")?, team.cost(&ability), team.words(&ability));
        let parties = Parties {
            actor: actor.clone(),
            targets: Vec::from_iter(marked.clone()),
            saved: defaults.taken,
            ..Parties::default()
        };
        Ok((
            DeathwatchSetup::Ability(AbilitySetup { actor, ability, cost, marked, words, event }.into()),
            parties,
        ))
    }
}

/// Those that the actor can use now and has not: its Chapter's first.
fn abilities(turn: &Turn<'_, Deathwatch>, team: KillTeam<'_>) -> Vec<Action> {
    let library = turn.table.library(turn.table.profiles());
    let all = library
        .entries(Kind::Ability)
        .take(2 * limits::MENU)
        .filter_map(|entry| library.read::<Ability>(entry).ok());
    let is_open = |ability: &Ability| {
        turn.fighter.state.effects.get(&ability.name).is_none() && team.allows(ability).is_ok()
    };
    let mut all: Vec<_> = all.filter(is_open).collect();
    all.sort_by_key(|ability| ability.chapter.is_none());
    let action = |ability: &Ability| {
        let help = team.words(ability);
        let action =
            Action::new(&*ability.name, turn.roll("dw squad").with("ability", &*ability.name)).help(help);
        let action = if ability.marks { action.at_target() } else { action };
        match team.cost(ability) {
            0 => action,
            cost => action.costing(format!("{cost} Cohesion")),
        }
    };
    all.iter().map(action).collect()
}

/// None of them is the turn's roll. What is sustained can be stopped by anyone, Marine or not.
pub(super) fn actions(turn: &Turn<'_, Deathwatch>) -> Vec<Action> {
    let (state, team) = (turn.fighter.state, KillTeam::of(turn.fight, turn.seat.id));
    let mut all: Vec<_> = state
        .sustained()
        .map(|name| Action::new(format!("Stop {name}"), turn.set(format!("stop {name}"))))
        .collect();
    if turn.fighter.effects().has(Talent::DeathwatchTraining) {
        let (cohesion, has_team) = (team.cohesion(), turn.allies().nth(1).is_some());
        let has_turn = turn.fight.turn().is_some_and(|turn| !turn.is_spent);
        let can_enter = has_turn && !state.is_in_squad && cohesion.is_some_and(|counter| counter.value > 0);
        let is_short = cohesion.is_some_and(|counter| counter.top.is_some_and(|top| counter.value < top));
        let changes = [
            (
                has_team && team.leader().is_none(),
                "Lead the kill-team",
                "leader",
                "Starts Cohesion, for Squad Mode",
            ),
            (can_enter, "Squad Mode", "squad mode", "A Full Action"),
            (
                can_enter,
                "Cohesion Challenge",
                "challenge",
                "Squad Mode for free, on 1d10 up to Cohesion; a failure costs the turn",
            ),
            (state.is_in_squad, "Solo Mode", "solo mode", "Leave Squad Mode"),
            (is_short && state.fate > 0, "Restore Cohesion", "fate cohesion", "1, for a Fate point"),
            (!state.squad.has_used_demeanour, "Demeanour", "demeanour", "A free Fate point, once a session"),
        ];
        let open = changes.into_iter().filter(|&(is_open, ..)| is_open);
        all.extend(open.map(|(_, name, change, help)| Action::new(name, turn.set(change)).help(help)));
        all.extend(abilities(turn, team));
    }
    all.into_iter().map(Action::any_time).collect()
}
